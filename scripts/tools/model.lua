-- The screen graph of a game: its screens, and the edges found in game.lua and in its scripts.
local files = require("tools.files")
local gameFile = require("tools.game_file")
local catalog = require("stock.catalog")
local tables = require("core.tables")

local model = {}

local OPERATIONS = { "push", "replace", "reset", "popTo", "pop", "quit" }

local OPERATIONS_BY_CALLEE =
  { ["segue.quit"] = "quit", ["segue.screens.remove"] = "pop", ["segue.timer.ask"] = "push" }
for _, operation in ipairs(OPERATIONS) do
  OPERATIONS_BY_CALLEE["segue.screens." .. operation] = operation
end

---An edge of the screen graph: an operation that opens one screen, or that exits the source screen.
---@class segue.tools.Edge
---@field operation? string a route operation, or "overlay", "start", "fallback" or "loading"
---@field target? string the name of the target screen
---@field event? string the event that triggers the route
---@field params? table
---@field usage? segue.tools.Usage the call, if a script performs the operation

---@class segue.tools.Screen
---@field name string
---@field entry segue.ScreenEntry
---@field kind string
---@field scripts segue.tools.Script[] the screen's script, then its transitive dependencies
---@field edges segue.tools.Edge[]
---@field registration? segue.tools.Usage the call that registers the screen, if it is not in game.lua

---@class segue.tools.Model
---@field game segue.Game
---@field screens table<string, segue.tools.Screen>
---@field screenNames string[] sorted
---@field scripts segue.tools.Script[] every Lua file except tests and data files
---@field reachableScripts table<segue.tools.Script, true> transitively referenced by game.lua
---@field entryEdges segue.tools.Edge[] the startup edges, and those of scripts that belong to no screen
---@field globalEdges segue.tools.Edge[] the edges of the routes that apply to every screen
---@field transitions { transition: table, keyPath: any[] }[] the transition tables in game.lua
---@field hostFunctions table<string, true> the names of the host functions that scripts call
---@field hasDynamicRegistration boolean a script registers screens under computed names

---@param names any one name, or a list of names
---@return string[]
function model.toNameList(names)
  if type(names) ~= "table" then return { type(names) == "string" and names or nil } end
  local nameList = {}
  for _, key in ipairs(tables.getSortedKeys(names)) do
    nameList[#nameList + 1] = type(names[key]) == "string" and names[key] or nil
  end
  return nameList
end

---@param edges segue.tools.Edge[]
---@param targets any one screen name, or a list of names
---@param prototype segue.tools.Edge
local function addEdges(edges, targets, prototype)
  for _, name in ipairs(model.toNameList(targets)) do
    edges[#edges + 1] = setmetatable({ target = name }, { __index = prototype })
  end
end

---@param routes table<string, segue.Route>?
---@return segue.tools.Edge[]
local function buildRouteEdges(routes)
  local edges = {}
  for event, route in pairs(routes or {}) do
    local edge, previousCount = { event = event, params = route.params }, #edges
    for _, operation in ipairs(OPERATIONS) do
      edge.operation = route[operation] and operation or edge.operation
    end
    addEdges(edges, route[edge.operation or ""], edge)
    if #edges == previousCount then edges[previousCount + 1] = edge end
  end
  return edges
end

local scriptEdgeCache = {} ---@type table<segue.tools.Script, segue.tools.Edge[]>

---@param script segue.tools.Script
---@return segue.tools.Edge[]
function model.getScriptEdges(script)
  if scriptEdgeCache[script] then return scriptEdgeCache[script] end
  local edges = {}
  for _, usage in ipairs(script.usages) do
    local operation = OPERATIONS_BY_CALLEE[usage.callee]
      or usage.callee:find("[sS]creen:exit$") and "pop"
    local edge = { operation = operation, usage = usage }
    if operation and usage.literals and operation ~= "pop" and operation ~= "quit" then
      addEdges(edges, usage.literals, edge)
    elseif operation then
      edges[#edges + 1] = edge
    end
  end
  scriptEdgeCache[script] = edges
  return edges
end

---Adds a "pop" edge for each unrouted event of a stock screen, which exits on such an event.
---@param edges segue.tools.Edge[]
---@param entry segue.ScreenEntry
---@param game segue.Game
local function addStockExitEdges(edges, entry, game)
  for _, event in ipairs(catalog.canExit(entry, game) and catalog.getEvents(entry) or {}) do
    if not catalog.hasRoute(entry, game, event) then
      edges[#edges + 1] = { operation = "pop", event = event }
    end
  end
end

---@param name string
---@param entry segue.ScreenEntry
---@param game segue.Game
---@return segue.tools.Screen
local function buildScreen(name, entry, game)
  local edges, scripts = buildRouteEdges(entry.on), files.getScriptWithDependencies(entry.script)
  local kind = tostring(catalog.getScreenKind(entry))
  addEdges(edges, entry.overlays, { operation = "overlay" })
  if entry.stock then addStockExitEdges(edges, entry, game) end
  for _, script in ipairs(scripts) do
    for _, edge in ipairs(model.getScriptEdges(script)) do
      -- An exiting overlay removes only itself, so its exit is not an edge.
      local isOverlayExit = kind == "overlay"
        and edge.operation == "pop"
        and edge.usage.callee ~= "segue.screens.pop"
      if not isOverlayExit then edges[#edges + 1] = edge end
    end
  end
  return { name = name, entry = entry, kind = kind, scripts = scripts, edges = edges }
end

---@param game segue.Game
---@return segue.tools.Script[]
local function readScripts(game)
  local excludedPaths, scripts = { ["game.lua"] = true }, {}
  for _, asset in pairs(game.assets or {}) do
    excludedPaths[type(asset.data) == "string" and files.findIgnoringCase(asset.data) or ""] = true
  end
  for _, path in ipairs(model.toNameList(game.languages)) do
    excludedPaths[files.findIgnoringCase(path) or ""] = true
  end
  for _, path in ipairs(files.paths) do
    if path:find("%.lua$") and not path:find("^tests/") and not excludedPaths[path] then
      scripts[#scripts + 1] = files.getScript(path)
    end
  end
  return scripts
end

---Records the host functions that `script` calls and the screens that it registers.
---@param flow segue.tools.Model
---@param script segue.tools.Script
local function recordCalls(flow, script)
  for _, usage in ipairs(script.usages) do
    local hostFunction = usage.callee:match("^segue%.host%.([%w_]+)$")
    if hostFunction and not segue.host[hostFunction] then
      flow.hostFunctions[hostFunction] = true
    end
    if usage.callee == "segue.screens.register" then
      local name = usage.literals and usage.literals[1]
      flow.hasDynamicRegistration = flow.hasDynamicRegistration or not name
      if name and not flow.screens[name] then
        flow.screens[name] = buildScreen(name, {}, flow.game)
        flow.screens[name].registration = usage
      end
    end
  end
end

---@param game segue.Game
---@return { transition: table, keyPath: any[] }[]
local function collectTransitions(game)
  local declarations = {}
  local function addTransition(parent, ...)
    local keyPath = { ... }
    keyPath[#keyPath + 1] = "transition"
    if type(parent.transition) == "table" then
      declarations[#declarations + 1] = { transition = parent.transition, keyPath = keyPath }
    end
  end
  addTransition(game)
  for event, route in pairs(game.on or {}) do
    addTransition(route, "on", event)
  end
  for name, entry in pairs(game.screens) do
    addTransition(entry, "screens", name)
    for event, route in pairs(entry.on or {}) do
      addTransition(route, "screens", name, "on", event)
    end
  end
  return declarations
end

---@return segue.tools.Model? flow nil if game.lua does not return a table
function model.build()
  local game = gameFile.read()
  if not game then return nil end
  ---@type segue.tools.Model
  local flow = {
    game = game,
    screens = {},
    screenNames = {},
    scripts = readScripts(game),
    reachableScripts = {},
    entryEdges = {},
    globalEdges = buildRouteEdges(game.on),
    transitions = collectTransitions(game),
    hostFunctions = {},
    hasDynamicRegistration = false,
  }
  for name, entry in pairs(game.screens) do
    flow.screens[name] = buildScreen(name, entry, game)
    for _, script in ipairs(flow.screens[name].scripts) do
      flow.reachableScripts[script] = true
    end
  end
  for _, key in ipairs({ "start", "fallback", "loading" }) do
    addEdges(flow.entryEdges, game[key], { operation = key })
  end
  for _, script in ipairs(flow.scripts) do
    recordCalls(flow, script)
    local edges = flow.reachableScripts[script] and {} or model.getScriptEdges(script)
    table.move(edges, 1, #edges, #flow.entryEdges + 1, flow.entryEdges)
  end
  local nonScreenPaths = { game.main }
  for _, declaration in ipairs(flow.transitions) do
    nonScreenPaths[#nonScreenPaths + 1] = declaration.transition.script
  end
  for _, path in ipairs(nonScreenPaths) do
    for _, script in ipairs(files.getScriptWithDependencies(path)) do
      flow.reachableScripts[script] = true
    end
  end
  flow.screenNames = tables.getSortedKeys(flow.screens)
  return flow
end

---@param screen segue.tools.Screen
---@param ... any a key path within the screen's entry
---@return segue.tools.SourceLocation
function model.getLocation(screen, ...)
  return screen.registration or gameFile.getLocation("screens", screen.name, ...)
end

---@param screen segue.tools.Screen
---@return boolean
function model.isFocusable(screen) return screen.kind == "screen" or screen.kind == "popup" end

---The edge through which the search first reached a screen.
---@class segue.tools.Predecessor
---@field edge segue.tools.Edge
---@field screenName? string the source screen of `edge`; nil for an entry edge or a global edge

---Performs a breadth-first search of the screen graph.
---@param flow segue.tools.Model
---@param extraEntryEdges segue.tools.Edge[]
---@return table<string, segue.tools.Predecessor> predecessors by the name of each reachable screen
---@return string[] visitOrder
function model.findReachableScreens(flow, extraEntryEdges)
  local predecessors, visitOrder = {}, {}
  local function visitEdges(edges, sourceName)
    for _, edge in ipairs(edges) do
      if
        flow.screens[edge.target or ""]
        and not predecessors[edge.target]
        and edge.operation ~= "popTo"
      then
        predecessors[edge.target], visitOrder[#visitOrder + 1] =
          { edge = edge, screenName = sourceName }, edge.target
      end
    end
  end
  visitEdges(flow.entryEdges)
  visitEdges(flow.globalEdges)
  visitEdges(extraEntryEdges)
  for _, name in ipairs(visitOrder) do
    visitEdges(flow.screens[name].edges, name)
  end
  return predecessors, visitOrder
end

return model
