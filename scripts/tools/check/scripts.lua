-- Reports scripts that do not compile, and references to unknown modules, functions and actions.
local files = require("tools.files")
local findings = require("tools.findings")
local hints = require("tools.hints")
local native = require("native")
local usages = require("tools.check.usages")

local STANDARD_LIBRARIES =
  { string = true, table = true, math = true, utf8 = true, coroutine = true, _G = true }
local INPUT_QUERY_METHODS = { pressed = true, held = true, released = true, repeated = true }

---@param name string
---@return string? errorMessage
local function validateModuleName(name)
  local path = files.getModulePath(name)
  if STANDARD_LIBRARIES[name] or name:find("\0") then return nil end
  return files.validateCase(path) or native.validatePath(path, true)
end

---@param callee string
---@param assignedNames table<string, true>
---@return string? errorMessage
local function validateCallee(callee, assignedNames)
  local namespace, prefix = segue, "segue" ---@type any, string
  for key in callee:match("^[^:]*"):gmatch("%.([^.]*)") do
    local isExtensible = type(namespace) ~= "table"
      or namespace == segue.state
      or namespace == segue.host
    if isExtensible or assignedNames[prefix .. "." .. key] then return nil end
    local ok, member = pcall(function() return namespace[key] end)
    if not ok or member == nil then
      return ("unknown field '%s' in %s%s"):format(key, prefix, hints.format(key, namespace))
    end
    namespace, prefix = member, prefix .. "." .. key
  end
  return nil
end

---@param flow segue.tools.Model
local function checkActions(flow)
  local actions, hasComputedBinding = usages.collectLiteralArguments(flow, "segue.input.bind")
  for _, name in ipairs(segue.input.actions()) do
    actions[name] = true
  end
  for name in pairs(flow.game.actions or {}) do
    actions[name] = true
  end
  -- In a script that does not define `handleInput`, `input` may be a library's object.
  local hasInputCallback = {}
  for _, script in ipairs(flow.scripts) do
    for _, definition in ipairs(script.functions) do
      hasInputCallback[script.path] = hasInputCallback[script.path]
        or definition.name == "handleInput"
    end
  end
  usages.forEach(flow, function(usage, reportFinding)
    local name = usage.literals
      and INPUT_QUERY_METHODS[usage.callee:match("^input:(%a+)$") or ""]
      and usage.literals[1]
    if not name or actions[name] or name:find("\0") then return end
    local errorMessage = name:find(":") and native.validateButton(name)
    if not (name:find(":") or hasComputedBinding) then
      errorMessage = ("unknown action '%s'%s"):format(name, hints.format(name, actions))
    end
    reportFinding(errorMessage or nil, not hasInputCallback[usage.file])
  end)
end

---@param flow segue.tools.Model
return function(flow)
  local assignedNames = {}
  for _, script in ipairs(flow.scripts) do
    for qualifiedName in pairs(script.assignedNames) do
      assignedNames[qualifiedName] = true
    end
  end
  for path, compileError in pairs(files.compileErrors) do
    findings.add(
      usages.getSeverity(flow, assert(files.getScript(path))),
      compileError.location,
      compileError.message
    )
  end
  for _, name in ipairs(flow.screenNames) do
    local script = flow.screens[name].scripts[1]
    if script and not script.returnedName and not files.compileErrors[script.path] then
      local message = "a screen's script must return a table of callbacks, "
        .. "but the file has no top-level `return`"
      findings.add("error", { file = script.path, line = 1 }, message)
    end
  end
  usages.forEach(flow, function(usage, reportFinding)
    if usage.callee == "require" and usage.literals then
      reportFinding(validateModuleName(usage.literals[1]))
    end
    if usage.callee:find("^segue%.") then
      reportFinding(validateCallee(usage.callee, assignedNames), true)
    end
    if usage.callee:find("^love%.") then
      reportFinding("global `love` is not defined; use `segue`", true)
    end
  end)
  checkActions(flow)
end
