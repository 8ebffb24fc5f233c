-- Table benchmarks that run both in unmodified Lua and in Segue. Each case's `prepare` returns the
-- function to time and the number of units (keys, items or calls) that one call processes.
local cases = {}

---@param name string
---@param prepare fun(): function, integer
local function addCase(name, prepare) cases[#cases + 1] = { name = name, prepare = prepare } end

local KEY_GENERATORS = {
  string = function(i) return "key" .. i end,
  object = function() return {} end,
  array = function(i) return i end,
}

---@param keyType string
---@param count integer
---@return table
local function createTable(keyType, count)
  local subject = {}
  for i = 1, count do
    subject[KEY_GENERATORS[keyType](i)] = i
  end
  return subject
end

---@param subject table
---@return integer
local function sumValues(subject)
  local total = 0
  for _, value in pairs(subject) do
    total = total + value
  end
  return total
end

for _, keyType in ipairs({ "string", "object", "array" }) do
  for _, count in ipairs({ 8, 1000, 100000 }) do
    addCase(("repeated pairs, %d %s keys"):format(count, keyType), function()
      local subject = createTable(keyType, count)
      return function() sumValues(subject) end, count
    end)
  end
end

addCase("pairs on a new record of 4 keys", function()
  return function() sumValues({ x = 1, y = 2, width = 3, height = 4 }) end, 4
end)

addCase("pairs after each change, 1000 string keys", function()
  local subject, newestIndex = createTable("string", 1000), 1000
  return function()
    newestIndex = newestIndex + 1
    subject["key" .. newestIndex], subject["key" .. newestIndex - 1000] = 1, nil
    sumValues(subject)
  end,
    1000
end)

for _, count in ipairs({ 0, 8, 100000 }) do
  addCase(("next(t), %d string keys"):format(count), function()
    local subject = createTable("string", count)
    return function() return next(subject) end, 1
  end)
end

addCase("table.sort with a comparator, 10000 items", function()
  return function()
    local list = {}
    for i = 1, 10000 do
      list[i] = i * 7919 % 10007
    end
    table.sort(list, function(a, b) return a < b end)
  end,
    10000
end)

local runWorkload, unitCount

---@class Costs
local costs = {}

---Prepares case `index`, and prints its unit count and name for measure.c to parse.
---@param index integer
function costs.prepare(index)
  if not cases[index] then return print("") end
  runWorkload, unitCount = cases[index].prepare()
  print(unitCount .. " " .. cases[index].name)
  collectgarbage()
end

---@param repeatCount integer
function costs.run(repeatCount)
  for _ = 1, repeatCount do
    runWorkload()
  end
end

rawset(_G, "costs", costs)
