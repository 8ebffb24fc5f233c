-- Table utilities: sorted keys, deep copy, deep equality and key formatting.
local native = require("native")

local tables = {}

---@param source table
---@return any[]
function tables.getSortedKeys(source)
  local keys = {}
  for key in native.sortedPairs(source) do
    keys[#keys + 1] = key
  end
  return keys
end

---@generic T
---@param value T
---@param copies? table<table, table> the copy of each visited table, to preserve shared references
---@return T
function tables.deepCopy(value, copies)
  if type(value) ~= "table" then return value end
  copies = copies or {}
  if copies[value] then return copies[value] end
  local copy = {}
  copies[value] = copy
  for key, fieldValue in native.sortedPairs(value) do
    copy[key] = tables.deepCopy(fieldValue, copies)
  end
  local metatable = getmetatable(value)
  return type(metatable) == "table" and setmetatable(copy, metatable) or copy
end

---Compares raw contents and ignores metatables. NaN equals NaN.
---@param a any
---@param b any
---@param visitedPairs? table<table, table<table, true>> compared pairs, to terminate on cycles
---@return boolean
function tables.deepEqual(a, b, visitedPairs)
  if a == b or a ~= a and b ~= b then return true end
  if type(a) ~= "table" or type(b) ~= "table" then return false end
  visitedPairs = visitedPairs or {}
  visitedPairs[a] = visitedPairs[a] or {}
  if visitedPairs[a][b] then return true end
  visitedPairs[a][b] = true
  for key, value in native.sortedPairs(a) do
    if not tables.deepEqual(value, rawget(b, key), visitedPairs) then return false end
  end
  for key in native.sortedPairs(b) do
    if rawget(a, key) == nil then return false end
  end
  return true
end

---Formats `key` as a Lua index expression: `.name` or `[1]`.
---@param key any
---@return string
function tables.formatAccessor(key)
  if type(key) ~= "string" then return "[" .. tostring(key) .. "]" end
  return key:find("^[%a_][%w_]*$") and "." .. key or ("[%q]"):format(key)
end

return tables
