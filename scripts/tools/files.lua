-- A case-sensitive index of the game's files, and a cache of its scanned scripts.
local findings = require("tools.findings")
local scanner = require("tools.scanner")
local toolContext = require("tool_context")

local files = {}

files.paths = toolContext.listFiles()

local pathSet, pathsByLowerCase = {}, {} ---@type table<string, true>, table<string, string>
for _, path in ipairs(files.paths) do
  pathSet[path], pathsByLowerCase[path:lower()] = true, pathsByLowerCase[path:lower()] or path
end

---@param rawPath string
---@return boolean
function files.exists(rawPath) return pathSet[toolContext.normalizePath(rawPath) or ""] ~= nil end

---Returns the first file path that equals `rawPath` when letter case is ignored.
---@param rawPath string
---@return string?
function files.findIgnoringCase(rawPath)
  return pathsByLowerCase[(toolContext.normalizePath(rawPath) or ""):lower()]
end

---Windows and macOS open a path in the wrong letter case, so the developer may never see it fail.
---@param rawPath string
---@return string? errorMessage
function files.validateCase(rawPath)
  local actualPath = not files.exists(rawPath) and files.findIgnoringCase(rawPath)
  local message =
    "path '%s' has the wrong letter case, which fails on Linux and in a pack; use '%s'"
  return actualPath and message:format(rawPath, actualPath) or nil
end

---Returns the path that `require(moduleName)` loads, assuming that its letter case is correct.
---@param moduleName string
---@return string
function files.getModulePath(moduleName)
  local stem = moduleName:gsub("%.", "/")
  local isDirectory = not files.findIgnoringCase(stem .. ".lua")
    and files.findIgnoringCase(stem .. "/init.lua")
  return stem .. (isDirectory and "/init.lua" or ".lua")
end

local scriptCache = {} ---@type table<string, segue.tools.Script>

---The error of each script that `files.compile` failed to read or compile, by path.
---@type table<string, { location: segue.tools.SourceLocation, message: string }>
files.compileErrors = {}

---@param path string a normalized path
---@return string source empty if the file cannot be read
function files.compile(path)
  local source = ""
  local ok, errorMessage = pcall(function()
    source = toolContext.readFile(path)
    toolContext.compile(path, source)
  end)
  if not ok then
    local location, message = findings.parseError(errorMessage, { file = path })
    location.file = path
    files.compileErrors[path] = { location = location, message = message }
  end
  return source
end

---@param rawPath string
---@return segue.tools.Script? script nil if the file does not exist
function files.getScript(rawPath)
  local path = files.exists(rawPath) and toolContext.normalizePath(rawPath)
    or files.findIgnoringCase(rawPath)
  if path then
    scriptCache[path] = scriptCache[path] or scanner.scanScript(path, files.compile(path))
  end
  return path and scriptCache[path]
end

local dependencyCache = {} ---@type table<segue.tools.Script, segue.tools.Script[]>

---@param script segue.tools.Script
---@return segue.tools.Script[]
local function getDirectDependencies(script)
  if dependencyCache[script] then return dependencyCache[script] end
  local modules = {}
  for _, usage in ipairs(script.usages) do
    local moduleName = usage.callee == "require" and usage.literals and usage.literals[1]
    modules[#modules + 1] = moduleName and files.getScript(files.getModulePath(moduleName)) or nil
  end
  dependencyCache[script] = modules
  return modules
end

---Returns the script at `rawPath`, then every module that it transitively requires by literal name.
---@param rawPath any
---@return segue.tools.Script[]
function files.getScriptWithDependencies(rawPath)
  local scripts = { type(rawPath) == "string" and files.getScript(rawPath) or nil }
  local visitedScripts = {}
  for _, script in ipairs(scripts) do
    visitedScripts[script] = true
    for _, module in ipairs(getDirectDependencies(script)) do
      if not visitedScripts[module] then
        scripts[#scripts + 1], visitedScripts[module] = module, true
      end
    end
  end
  return scripts
end

return files
