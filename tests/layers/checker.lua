-- Finds the includes and symbol references that layers.lua does not allow.
local checker = {}

local function toSet(words)
  local set = {}
  for word in words:gmatch("%S+") do
    set[word] = true
  end
  return set
end

local function getDirectory(path) return path:match("^([^/]+/[^/]+)/") end

---Returns the set of usable directories, for each directory.
local function computeAllowedDirectories(layers)
  local allowedDirectories, runtimeDirectories = {}, {}
  for _, root in ipairs({ "runtime", "bindings" }) do
    local lowerLayers = {}
    for _, row in ipairs(layers[root]) do
      local directory = root .. "/" .. row[1]
      local usableDirectories = { [directory] = true }
      for name in pairs(row[2] == "*" and lowerLayers or toSet(row[2])) do
        assert(
          lowerLayers[name],
          ("%s uses %s, which is not a lower layer"):format(directory, name)
        )
        usableDirectories[root .. "/" .. name] = true
      end
      for dependency in pairs(root == "bindings" and runtimeDirectories or {}) do
        usableDirectories[dependency] = true
      end
      for dependency, users in pairs(layers.restricted) do
        if dependency ~= directory and not toSet(users)[directory] then
          usableDirectories[dependency] = nil
        end
      end
      allowedDirectories[directory], lowerLayers[row[1]] = usableDirectories, true
      if root == "runtime" then runtimeDirectories[directory] = true end
    end
  end
  return allowedDirectories
end

local function findIncludeViolation(layers, usableDirectories, path, delimiter, header)
  if delimiter == '"' or header:find("^runtime/") or header:find("^bindings/") then
    if header:find("%.%.") or not (header:find("^runtime/") or header:find("^bindings/")) then
      return ("the include of %s must be a path from runtime/ or bindings/"):format(header)
    end
    return not usableDirectories[getDirectory(header)] and ("may not include %s"):format(header)
  end
  for prefix, patterns in pairs(layers.systemHeaders) do
    for pattern in patterns:gmatch("%S+") do
      if header:find(pattern) and path:sub(1, #prefix) ~= prefix then
        return ("<%s> may be included only in %s"):format(header, prefix)
      end
    end
  end
end

local function checkIncludes(layers, allowedDirectories, sources, violations)
  for path, text in pairs(sources) do
    local usableDirectories = allowedDirectories[getDirectory(path)]
    if not usableDirectories then
      table.insert(violations, path .. ":1: its directory is not in layers.lua")
    end
    local lineNumber = 0
    for line in (usableDirectories and text or ""):gmatch("[^\n]*") do
      lineNumber = lineNumber + 1
      local delimiter, header = line:match('^%s*#%s*include%s*(["<])([^">]+)')
      local message = header
        and findIncludeViolation(layers, usableDirectories, path, delimiter, header)
      if message then table.insert(violations, ("%s:%d: %s"):format(path, lineNumber, message)) end
    end
  end
end

local function checkSymbols(layers, allowedDirectories, symbols, violations)
  local definitions = {}
  for _, symbol in ipairs(symbols) do
    if symbol.isDefined then definitions[symbol.name] = symbol.path end
  end
  local exporters, clients = toSet(layers.exporters), toSet(layers.clients)
  for _, symbol in ipairs(symbols) do
    local directory, definition = getDirectory(symbol.path), definitions[symbol.name]
    local isPublic = symbol.name:find("^segue_")
    if symbol.isDefined and isPublic and not exporters[directory] then
      table.insert(violations, ("%s: may not define %s"):format(symbol.path, symbol.name))
    end
    local isChecked = definition
      and allowedDirectories[directory]
      and not (isPublic and clients[directory])
    if
      isChecked
      and not symbol.isDefined
      and not allowedDirectories[directory][getDirectory(definition)]
    then
      local message = "%s: may not use %s, which %s defines"
      table.insert(violations, message:format(symbol.path, symbol.name, definition))
    end
  end
end

---@param sources table<string, string> the text of each C file, by its path in the source tree
---@param symbols { path: string, name: string, isDefined: boolean }[] global symbols, by source path
---@return string[] violations sorted
function checker.findViolations(layers, sources, symbols)
  local allowedDirectories, violations = computeAllowedDirectories(layers), {}
  checkIncludes(layers, allowedDirectories, sources, violations)
  checkSymbols(layers, allowedDirectories, symbols, violations)
  table.sort(violations)
  return violations
end

return checker
