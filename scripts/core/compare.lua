-- Formats values and their differences for test failure messages.
local tables = require("core.tables")

local compare = {}

local MAX_ITEMS, MAX_DEPTH, MAX_DIFFERENCES = 12, 3, 10

---Formats `value` as Lua source, truncated to MAX_ITEMS entries per table and MAX_DEPTH levels.
---@param value any
---@param depth? integer
---@return string
function compare.formatValue(value, depth)
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if math.type(value) == "float" and tonumber(tostring(value)) ~= value then
    return ("%.17g"):format(value)
  end
  if type(value) ~= "table" then return tostring(value) end
  if next(value) == nil then return "{}" end
  depth = depth or 1
  if depth > MAX_DEPTH then return "{ ... }" end
  local items = {}
  for i, key in ipairs(tables.getSortedKeys(value)) do
    if i > MAX_ITEMS then
      items[i] = "..."
      break
    end
    local label = key == i and "" or tables.formatAccessor(key):gsub("^%.", "") .. " = "
    items[i] = label .. compare.formatValue(rawget(value, key), depth + 1)
  end
  return "{ " .. table.concat(items, ", ") .. " }"
end

---@param a any
---@param b any
---@param tolerance number?
---@return boolean
local function isEqualWithin(a, b, tolerance)
  if a == b then return true end
  if type(a) ~= "number" or type(b) ~= "number" then return false end
  return a ~= a and b ~= b or tolerance ~= nil and math.abs(a - b) <= tolerance
end

---Describes how `actual` differs from `expected`. Returns nil if they are deeply equal, with
---numbers compared to within `tolerance`.
---@param actual any
---@param expected any
---@param tolerance? number
---@return string?
function compare.formatDifference(actual, expected, tolerance)
  local differences, visitedPairs = {}, {}

  ---@param path string
  ---@param actualValue any
  ---@param expectedValue any
  local function collectDifferences(path, actualValue, expectedValue)
    if #differences == MAX_DIFFERENCES or isEqualWithin(actualValue, expectedValue, tolerance) then
      return
    end
    if type(actualValue) ~= "table" or type(expectedValue) ~= "table" then
      local lineFormat = "    %s: expected %s, got %s"
      differences[#differences + 1] = lineFormat:format(
        path,
        compare.formatValue(expectedValue),
        compare.formatValue(actualValue)
      )
      return
    end
    visitedPairs[actualValue] = visitedPairs[actualValue] or {}
    if visitedPairs[actualValue][expectedValue] then return end
    visitedPairs[actualValue][expectedValue] = true
    for _, key in ipairs(tables.getSortedKeys(expectedValue)) do
      collectDifferences(
        path .. tables.formatAccessor(key),
        rawget(actualValue, key),
        rawget(expectedValue, key)
      )
    end
    for _, key in ipairs(tables.getSortedKeys(actualValue)) do
      if rawget(expectedValue, key) == nil then
        collectDifferences(path .. tables.formatAccessor(key), rawget(actualValue, key), nil)
      end
    end
  end

  collectDifferences("", actual, expected)
  if #differences == 0 then return nil end
  local toleranceSuffix = tolerance and (" (within %g)"):format(tolerance) or ""
  local summary = ("expected %s%s, got %s"):format(
    compare.formatValue(expected),
    toleranceSuffix,
    compare.formatValue(actual)
  )
  if type(actual) ~= "table" or type(expected) ~= "table" then return summary end
  return summary .. "\n" .. table.concat(differences, "\n")
end

return compare
