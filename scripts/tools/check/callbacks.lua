-- Reports screen functions that are never called and whose names resemble those of callbacks.
local findings = require("tools.findings")
local native = require("native")
local toolContext = require("tool_context")

local MAX_LENGTH_DIFFERENCE = 2

-- Maps the callback names of LÖVE and its scene libraries to Segue's.
local LOVE_CALLBACK_EQUIVALENTS = {
  init = "load",
  enter = "load",
  leave = "unload",
  destroy = "unload",
  render = "draw",
  input = "handleInput",
  keypressed = "handleInput",
  keyreleased = "handleInput",
  mousepressed = "handleInput",
  mousereleased = "handleInput",
  mousemoved = "handleInput",
  wheelmoved = "handleInput",
  touchpressed = "handleInput",
  textinput = "handleInput",
  gamepadpressed = "handleInput",
}

local CALLBACK_NAMES = { "widgets", "snapshot", table.unpack(toolContext.getCallbackNames()) }

---@param name string
---@return string? callbackName the callback that `name` equals or resembles
local function guessIntendedCallback(name)
  local normalizedName = name:gsub("^on_?([%u_])", "%1"):gsub("_", ""):lower()
  local closestName = (native.formatHint(normalizedName, CALLBACK_NAMES) or ""):match("'(.*)'")
  return LOVE_CALLBACK_EQUIVALENTS[normalizedName]
    or closestName and math.abs(#closestName - #normalizedName) <= MAX_LENGTH_DIFFERENCE and closestName
    or nil
end

---@param script segue.tools.Script
---@param referencedNames table<string, any>
local function checkScript(script, referencedNames)
  local definitionLines = {}
  for _, definition in ipairs(script.functions) do
    if definition.owner == script.returnedName then
      definitionLines[definition.name] = definition.line
    end
  end
  for name, line in pairs(definitionLines) do
    local callback = not referencedNames[name] and guessIntendedCallback(name)
    if callback and (not definitionLines[callback] or LOVE_CALLBACK_EQUIVALENTS[name]) then
      local message = "function '%s' is not a callback and is never called; did you mean '%s'?"
      findings.add("warning", { file = script.path, line = line }, message:format(name, callback))
    end
  end
end

---@param flow segue.tools.Model
return function(flow)
  local referencedNames, checkedScripts = {}, {}
  for _, script in ipairs(flow.scripts) do
    for name in pairs(script.accessedMembers) do
      referencedNames[name] = true
    end
    for name in pairs(script.stringLines) do
      referencedNames[name] = true
    end
  end
  for _, name in ipairs(flow.screenNames) do
    local script = flow.screens[name].scripts[1]
    if script and not checkedScripts[script] then checkScript(script, referencedNames) end
    checkedScripts[script or checkedScripts] = true
  end
end
