-- Checks that the type definitions in scripts/types match the API that the runtime exposes.
local projectRoot = ...
local definitions = dofile(projectRoot .. "/tools/reference/definitions.lua")
local api = definitions.read(projectRoot)
local diagnostics, comparedClasses = {}, {}

local function reportError(format, ...) diagnostics[#diagnostics + 1] = format:format(...) end

local function compareMembers(name, runtimeMembers, label)
  local definedMembers = definitions.getMembers(api, name)
  comparedClasses[name], label = true, label or name
  for key, value in pairs(runtimeMembers) do
    if not definedMembers[key] then
      reportError("%s.%s has no definition", label, key)
    elseif type(value) == "function" and not definedMembers[key].type:find("^fun") then
      reportError(
        "%s: %s.%s is a function at run time, but is not defined as one",
        definedMembers[key].sourceLocation,
        label,
        key
      )
    end
  end
  for key, member in pairs(definedMembers) do
    if runtimeMembers[key] == nil then
      reportError(
        "%s: %s.%s is defined, but does not exist at run time",
        member.sourceLocation,
        label,
        key
      )
    end
  end
end

local function collectKeys(...)
  local keys = {}
  for _, source in ipairs({ ... }) do
    for key in pairs(source) do
      keys[key] = type(key) == "string" or nil
    end
  end
  return keys
end

---Returns the first upvalue named `upvalueName`, searching `closure` and its function upvalues
---breadth-first.
local function findUpvalue(closure, upvalueName)
  local queue, visitedFunctions = { closure }, {}
  for _, currentFunction in ipairs(queue) do
    for i = 1, debug.getinfo(currentFunction, "u").nups do
      local name, value = debug.getupvalue(currentFunction, i)
      if name == upvalueName then return value end
      if type(value) == "function" and not visitedFunctions[value] then
        queue[#queue + 1], visitedFunctions[value] = value, true
      end
    end
  end
  error(("upvalue '%s' not found"):format(upvalueName))
end

local function readStringArray(path, marker)
  local file <close> = assert(io.open(projectRoot .. "/" .. path))
  local source, strings = file:read("a"), {}
  for value in source:match("%b{}", (assert(source:find(marker, 1, true)))):gmatch('"(%a+)"') do
    strings[value] = true
  end
  return strings
end

local function compareModules()
  local topLevelMembers = {}
  for name, value in pairs(segue) do
    if type(value) == "table" and name ~= "state" then
      compareMembers("segue." .. name, value)
    else
      topLevelMembers[name] = value
    end
  end
  compareMembers("segue", topLevelMembers)
end

local function compareHandles()
  for _, metatable in pairs(debug.getregistry()) do
    local name = type(metatable) == "table" and rawget(metatable, "__metatable")
    local members = type(name) == "string" and metatable.__index
    if name == "Screen" then
      members = readStringArray("bindings/screens/screen.c", "NAMES[FIELD_COUNT]")
      for key in pairs(members) do
        members[key] = segue.state.handle[key]
      end
      name = "ScreenHandle"
    elseif type(members) == "function" then
      members = select(2, debug.getupvalue(members, 1))
    end
    if members then compareMembers("segue." .. name, members) end
  end
  local callbacks = readStringArray("runtime/flow/screen.c", "SEG_CALLBACK_NAMES[")
  -- Not in SEG_CALLBACK_NAMES: bindings/screens/{widgets,resume}.c call these two callbacks.
  compareMembers("segue.Callbacks", collectKeys(callbacks, { widgets = true, snapshot = true }))
end

local function requireBuiltIn(name)
  segue.ui.getTheme()
  for _, loadedModules in pairs(debug.getregistry()) do
    if type(loadedModules) == "table" and rawget(loadedModules, "game.schema") then
      return findUpvalue(loadedModules["game.schema"].checkGame, "_ENV").require(name)
    end
  end
end

local function compareWidgets()
  local nodes = requireBuiltIn("ui.nodes")
  compareMembers("segue.Widget", collectKeys(nodes.methods, nodes.getters))
  for name, member in pairs(definitions.getMembers(api, "segue.ui")) do
    local firstParameter = member.parameters[1]
    if firstParameter and firstParameter.name == "fields" then
      local kind = findUpvalue(requireBuiltIn("ui.api")[name], "kind")
      kind = type(kind) == "string" and requireBuiltIn(kind) or kind
      compareMembers(
        firstParameter.type:match("[%w.]+"),
        collectKeys(kind.fields),
        "segue.ui." .. name
      )
    end
  end
end

local function compareGame()
  local schema, catalog = requireBuiltIn("game.schema"), requireBuiltIn("stock.catalog")
  local game = findUpvalue(findUpvalue(schema.validateGame, "game"), "fields")
  compareMembers("segue.Game", collectKeys(game))
  compareMembers("segue.Route", collectKeys(findUpvalue(game.on, "fields")))
  compareMembers("segue.AssetEntry", collectKeys(findUpvalue(game.assets, "fields")))
  local screen = collectKeys(findUpvalue(game.screens, "screenFields"))
  for _, kind in pairs(findUpvalue(catalog.getFieldRules, "KINDS")) do
    screen = collectKeys(screen, kind.fields)
  end
  compareMembers("segue.ScreenEntry", screen)
end

compareModules()
compareHandles()
compareWidgets()
compareGame()
for name in pairs(api.byName) do
  for parent in pairs(comparedClasses[name] and api.byName[name].parents or {}) do
    comparedClasses[api.byName[name].parents[parent]] = true
  end
end
for _, owner in ipairs(api.owners) do
  -- segue.Test is defined by its implementation, so there is nothing to compare.
  local needsBinding = not comparedClasses[owner.name]
    and owner.name ~= "segue.Test"
    and owner.name ~= ""
  for _, member in ipairs(owner.members) do
    if member.parameters and needsBinding then
      reportError("%s: class %s has no runtime counterpart", member.sourceLocation, owner.name)
    end
    if member.description == "" and not member.name:find("^%[") then
      reportError("%s: %s.%s has no description", member.sourceLocation, owner.name, member.name)
    end
  end
end
if diagnostics[1] then
  io.stderr:write(table.concat(diagnostics, "\n"), "\n")
  error(#diagnostics .. " errors in the type definitions", 0)
end
