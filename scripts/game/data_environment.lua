-- The global environment of game.lua and data files: Lua's basic functions and libraries, without
-- access to the runtime.
local dataEnvironment = {}

local ALLOWED_FUNCTIONS =
  [[assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen rawset
  select setmetatable tonumber tostring type xpcall]]

local HIDDEN_GLOBALS =
  [[segue require print load loadfile dofile collectgarbage coroutine io os debug
  package warn]]

---An undefined global is usually a string with missing quotes; returning nil would hide the error.
---@param _ table
---@param name any
local function rejectUndefinedGlobal(_, name)
  for hiddenName in HIDDEN_GLOBALS:gmatch("%S+") do
    if name == hiddenName then return nil end
  end
  error(("undefined global '%s'; if it is a string, put it in quotes"):format(tostring(name)), 2)
end

---@return table
function dataEnvironment.createEnvironment()
  local environment = {}
  for name in ALLOWED_FUNCTIONS:gmatch("%S+") do
    environment[name] = _ENV[name]
  end
  for name, library in next, { math = math, string = string, table = table, utf8 = utf8 } do
    environment[name] = setmetatable({}, { __index = library, __metatable = name })
  end
  environment._G = environment
  return setmetatable(environment, { __index = rejectUndefinedGlobal })
end

return dataEnvironment
