-- Generates random values, either of a declared type or arbitrary.
local types = require("types")

local values = { objects = {}, objectsByClass = {}, seed = 1, arbitraryPercent = 0 }

-- Uses a private generator, because math.random is one of the fuzzed bindings.
function values.generateRandomBelow(bound)
  values.seed = values.seed * 6364136223846793005 + 1442695040888963407
  return (values.seed >> 33) % bound
end

local generateRandomBelow = values.generateRandomBelow

local function chooseRandom(list) return list[generateRandomBelow(math.max(#list, 1)) + 1] end
values.chooseRandom = chooseRandom

local function splitWords(text)
  local list = {}
  for word in text:gmatch("%S+") do
    list[#list + 1] = word
  end
  return list
end

local NAMES =
  splitWords([[plain popup overlay dot dot.png body beep beep.wav texts texts.lua screen.lua
  open close accept key:a pad:a mouse:left en ar hello count master x y alpha width linear
  tint tint.glsl card cube amount offsets colorMatrix secondImage grade]])
values.NAMES = NAMES

-- stylua: ignore
local EDGE_CASES = {
  0, -0.0, -1, 0.5, 1e-30, 5e-324, 255, 256, 4097, 65536, 65537, 1000000, -1000000, 0x7FFFFFFF,
  0x80000000, -0x80000000, 0xFFFFFFFF, 2 ^ 53, 3e38, -3e38, 1e39, 1e308, 1 / 0, -1 / 0, 0 / 0,
  math.mininteger, math.maxinteger, true, false, "", "\0", "dot\0", "12", "%s%n{x}", "../..", "/",
  "\255\192\128", "\n\r\t", ("long "):rep(400), "שלום مرحبا 日本 👩‍👩‍👧 e\u{301}\u{202E}\u{FEFF}",
}

local function generateEdgeCaseTable()
  local result, choice = {}, generateRandomBelow(7)
  if choice == 0 then
    result[1], result.x, result[result] = result, result, result
  end
  for _ = 1, choice == 1 and 300 or 0 do
    result = { result, children = { result } }
  end
  for _ = 1, choice == 2 and generateRandomBelow(8) or 0 do
    result[#result + 1] = chooseRandom(EDGE_CASES)
  end
  for _ = 1, choice == 3 and 3 or 0 do
    result[chooseRandom(types.memberNames)] = chooseRandom(EDGE_CASES)
  end
  if choice == 4 then
    result[1], result[2], result[4], result[1 << 40] = 1, 2, 4, 5
  end
  if choice < 5 then return result end
  -- These metamethods call other bindings re-entrantly while a binding accesses the table.
  local function runMetamethod()
    values.runNestedCalls()
    return generateRandomBelow(4) > 0 and generateRandomBelow(9) or nil
  end
  return setmetatable(result, {
    __index = runMetamethod,
    __len = runMetamethod,
    __newindex = runMetamethod,
    __call = runMetamethod,
  })
end

local function createCallback()
  local shouldYield = generateRandomBelow(4) == 0
  return function()
    values.runNestedCalls()
    if shouldYield and coroutine.isyieldable() then coroutine.yield() end
  end
end

function values.generateArbitrary()
  local choice = generateRandomBelow(12)
  if choice < 5 then return chooseRandom(EDGE_CASES) end
  if choice < 7 then return chooseRandom(values.objects) end
  if choice == 7 then return generateEdgeCaseTable() end
  if choice == 8 then
    return generateRandomBelow(2) == 0 and createCallback() or coroutine.create(createCallback())
  end
  if choice == 9 then
    return chooseRandom(generateRandomBelow(2) == 0 and NAMES or types.memberNames)
  end
  return choice == 10 and generateRandomBelow(20) or nil
end

local PRIMITIVE_GENERATORS = {
  number = function()
    return generateRandomBelow(2) == 0 and generateRandomBelow(9) / 8 or generateRandomBelow(40)
  end,
  integer = function() return generateRandomBelow(3) > 0 and 1 or generateRandomBelow(20) end,
  boolean = function() return generateRandomBelow(2) == 0 end,
  string = function() return chooseRandom(NAMES) end,
  table = function()
    return {
      x = 1,
      [chooseRandom(types.memberNames)] = generateRandomBelow(3) == 0 and generateRandomBelow(3)
        or nil,
    }
  end,
  ["function"] = createCallback,
  ["true"] = function() return true end,
  ["false"] = function() return false end,
  ["nil"] = function() end,
}

local function addFields(result, fields, depth)
  for _, field in ipairs(fields) do
    if not field.isOptional or generateRandomBelow(math.max(#fields // 2, 2)) == 0 then
      result[field.name:find("^%[") and 1 or field.name] =
        values.generateTyped(field.type, depth + 1)
    end
  end
  return result
end

local function generateClassTable(class, result, depth)
  for parent in class.parents:gmatch("[%w_.]+") do
    if types.classes[parent] then generateClassTable(types.classes[parent], result, depth) end
  end
  return addFields(result, class.fields, depth)
end

local function generateTable(typeName, depth)
  local result, itemType, fieldList = {}, typeName:match("^(.*)%[%]$"), typeName:match("^{(.*)}$")
  for i = 1, itemType and chooseRandom({ 0, 1, 2, 3, 3, 4, 4, 6, 8 }) or 0 do
    result[i] = values.generateTyped(itemType, depth + 1)
  end
  if typeName:find("^table<") then
    local keyValueTypes = types.splitTopLevel(typeName:sub(7, -2), ",")
    local key = values.generateTyped(keyValueTypes[1], depth + 1)
    if key and key == key then result[key] = values.generateTyped(keyValueTypes[2], depth + 1) end
  end
  for _, text in ipairs(fieldList and types.splitTopLevel(fieldList, ",") or {}) do
    if text ~= "" then addFields(result, { types.parseField(text) }, depth) end
  end
  return result
end

local unionMembers = setmetatable({}, {
  __index = function(cache, typeName)
    cache[typeName] = types.splitTopLevel(typeName:gsub("%?$", ""), "|")
    return cache[typeName]
  end,
})

function values.generateTyped(unionType, depth)
  if generateRandomBelow(100) < values.arbitraryPercent then return values.generateArbitrary() end
  if depth > 3 then return nil end
  local typeName = chooseRandom(unionMembers[unionType])
  if PRIMITIVE_GENERATORS[typeName] then return PRIMITIVE_GENERATORS[typeName]() end
  if typeName:find('^"') then return typeName:sub(2, -2) end
  if typeName:find("^fun%(") then return createCallback() end
  if typeName:find("^%b()$") then return values.generateTyped(typeName:sub(2, -2), depth) end
  if types.aliases[typeName] then return values.generateTyped(types.aliases[typeName], depth) end
  if values.objectsByClass[typeName] then return chooseRandom(values.objectsByClass[typeName]) end
  if types.classes[typeName] then return generateClassTable(types.classes[typeName], {}, depth) end
  if typeName:find("[%]}>]$") then return generateTable(typeName, depth) end
  return tonumber(typeName) or values.generateArbitrary()
end

return values
