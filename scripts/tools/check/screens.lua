-- Reports unknown screens, unreachable screens, and screens that have no exit.
local emittedEvents = require("tools.emitted_events")
local files = require("tools.files")
local findings = require("tools.findings")
local hints = require("tools.hints")
local model = require("tools.model")
local usages = require("tools.check.usages")

local OPEN_OPERATIONS = { push = true, replace = true, reset = true }

---@param flow segue.tools.Model
---@return boolean hasComputedTarget a script opens screens by computed names
local function checkEdgeTargets(flow)
  local hasComputedTarget = flow.hasDynamicRegistration
  for _, script in ipairs(flow.scripts) do
    for _, edge in ipairs(model.getScriptEdges(script)) do
      hasComputedTarget = hasComputedTarget
        or not edge.target and OPEN_OPERATIONS[edge.operation]
        or false
      if edge.target and not flow.screens[edge.target] then
        local message = ("unknown screen '%s'%s"):format(
          edge.target,
          hints.format(edge.target, flow.screens)
        )
        findings.add(
          flow.hasDynamicRegistration and "warning" or usages.getSeverity(flow, script),
          edge.usage,
          message
        )
      end
    end
  end
  return hasComputedTarget
end

---Returns an entry edge for each screen that may be opened without an edge in the model. If
---`hasComputedTarget` is true, any string literal that equals a screen name is a possible target.
---@param flow segue.tools.Model
---@param hasComputedTarget boolean
---@return segue.tools.Edge[]
local function findImplicitEdges(flow, hasComputedTarget)
  local possibleTargets, edges = {}, {}
  for _, script in ipairs(flow.scripts) do
    for text in pairs(hasComputedTarget and script.stringLines or {}) do
      possibleTargets[text] = true
    end
    for _, usage in ipairs(script.usages) do
      local isTargetField = OPEN_OPERATIONS[usage.callee:match("^(.*)=$") or ""]
        or usage.callee == "overlays="
      if isTargetField then usages.collectStrings(usage.literals or false, possibleTargets) end
    end
  end
  for _, name in ipairs(flow.screenNames) do
    for _, edge in ipairs(hasComputedTarget and flow.screens[name].edges or {}) do
      usages.collectStrings(edge.params or false, possibleTargets)
    end
  end
  for _, name in ipairs(flow.screenNames) do
    local screen = flow.screens[name]
    if possibleTargets[name] or screen.entry.host or screen.registration then
      edges[#edges + 1] = { target = name }
    end
  end
  return edges
end

---@param edges segue.tools.Edge[]
---@param screenName? string an edge to this screen is a self-loop, not an exit
---@return boolean
local function hasExitEdge(edges, screenName)
  for _, edge in ipairs(edges) do
    if edge.operation ~= "overlay" and (edge.target == nil or edge.target ~= screenName) then
      return true
    end
  end
  return false
end

---@param flow segue.tools.Model
---@param screen segue.tools.Screen
---@return boolean
local function canExit(flow, screen)
  for _, name in ipairs(model.toNameList(screen.entry.overlays)) do
    if flow.screens[name] and hasExitEdge(flow.screens[name].edges, screen.name) then
      return true
    end
  end
  local script = screen.scripts[1]
  local hasUnknownEdges = script and files.compileErrors[script.path]
    or not script and not screen.entry.stock
  return hasUnknownEdges and true or hasExitEdge(screen.edges, screen.name)
end

---@param flow segue.tools.Model
local function checkExits(flow)
  local screensWithoutExit, focusableCount = {}, 0
  for _, name in ipairs(flow.screenNames) do
    local screen = flow.screens[name]
    if screen.entry.persistent and hasExitEdge(screen.edges) then return end
    focusableCount = focusableCount + (model.isFocusable(screen) and 1 or 0)
    if model.isFocusable(screen) and not canExit(flow, screen) then
      screensWithoutExit[#screensWithoutExit + 1] = screen
    end
  end
  -- A game with a single focusable screen needs no exit.
  for _, screen in ipairs(focusableCount > 1 and screensWithoutExit or {}) do
    if not emittedEvents.canTriggerAnyRoute(screen, flow.game.on or {}) then
      local message = "screen '%s' has no exit; add a route, or call self.screen:exit()"
      findings.add("warning", model.getLocation(screen), message:format(screen.name))
    end
  end
end

---@param flow segue.tools.Model
return function(flow)
  local predecessors =
    model.findReachableScreens(flow, findImplicitEdges(flow, checkEdgeTargets(flow)))
  -- If `start` is unset, the host opens the screens, so reachability is not checked.
  for _, name in ipairs(model.toNameList(flow.game.start)[1] and flow.screenNames or {}) do
    if not predecessors[name] then
      local message = "screen '%s' is unreachable; add a route to the screen, or remove it"
      findings.add("warning", model.getLocation(flow.screens[name]), message:format(name))
    end
  end
  checkExits(flow)
end
