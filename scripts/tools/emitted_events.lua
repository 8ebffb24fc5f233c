-- Static analysis of the events that a screen's scripts emit.
local catalog = require("stock.catalog")

local emittedEvents = {}

---@class segue.tools.EmittedEvents
---@field literalUsages segue.tools.Usage[] the usages whose event name is a string literal
---@field hasComputedName boolean the script may also emit events with computed names

local eventsByScript = {} ---@type table<segue.tools.Script, segue.tools.EmittedEvents>

---@param script segue.tools.Script
---@return segue.tools.EmittedEvents
function emittedEvents.findInScript(script)
  if eventsByScript[script] then return eventsByScript[script] end
  local events = { literalUsages = {}, hasComputedName = false }
  for _, usage in ipairs(script.usages) do
    local isEmit = usage.callee:find("[sS]creen:emit$")
      or usage.callee == "event=" and script.accessedMembers.ui
    if isEmit and usage.literals then
      events.literalUsages[#events.literalUsages + 1] = usage
    elseif isEmit or usage.callee:find(":emit$") then
      events.hasComputedName = true
    end
  end
  eventsByScript[script] = events
  return events
end

---Conservative: returns false only if `screen` certainly never emits `event`.
---@param screen segue.tools.Screen
---@param event string
---@return boolean
function emittedEvents.canEmit(screen, event)
  for _, script in ipairs(screen.scripts) do
    if script.stringLines[event] or emittedEvents.findInScript(script).hasComputedName then
      return true
    end
  end
  for _, stockEvent in ipairs(screen.entry.stock and catalog.getEvents(screen.entry) or {}) do
    if stockEvent == event then return true end
  end
  return not screen.scripts[1] and not screen.entry.stock
end

---@param screen segue.tools.Screen
---@param routes table<string, segue.Route>
---@return boolean
function emittedEvents.canTriggerAnyRoute(screen, routes)
  for event in pairs(routes) do
    if emittedEvents.canEmit(screen, event) then return true end
  end
  return false
end

return emittedEvents
