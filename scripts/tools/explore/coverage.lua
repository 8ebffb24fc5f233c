-- Tracks the screens opened and the routes triggered during exploration.
local tables = require("core.tables")

---@class segue.tools.Coverage
---@field flow segue.tools.Model
---@field triggeredRoutes table<string, table<string, true>> by opened screen; "" for global routes
---@field openedScreenCount integer
---@field triggeredRouteCount integer
---@field totalRouteCount integer
local Coverage = {}
Coverage.__index = Coverage

local EMPTY_TABLE = {}

---@param flow segue.tools.Model
---@return segue.tools.Coverage
function Coverage.new(flow)
  local routeCount = #tables.getSortedKeys(flow.game.on or EMPTY_TABLE)
  for _, entry in pairs(flow.game.screens) do
    routeCount = routeCount + #tables.getSortedKeys(entry.on or EMPTY_TABLE)
  end
  return setmetatable({
    flow = flow,
    triggeredRoutes = {},
    openedScreenCount = 0,
    triggeredRouteCount = 0,
    totalRouteCount = routeCount,
  }, Coverage)
end

---@param screenName string "" for the global routes
---@return table<string, segue.Route>
function Coverage:getRoutes(screenName)
  return (screenName == "" and self.flow.game or self.flow.game.screens[screenName] or EMPTY_TABLE).on
    or EMPTY_TABLE
end

---@param triggeredRoutes table<string, table<string, true>>
function Coverage:merge(triggeredRoutes)
  for name, events in pairs(triggeredRoutes) do
    if not self.triggeredRoutes[name] then
      self.triggeredRoutes[name], self.openedScreenCount =
        {}, self.openedScreenCount + (self.flow.screens[name] and 1 or 0)
    end
    local coveredEvents, routes = self.triggeredRoutes[name], self:getRoutes(name)
    for event in pairs(events) do
      if routes[event] and not coveredEvents[event] then
        coveredEvents[event], self.triggeredRouteCount = true, self.triggeredRouteCount + 1
      end
    end
  end
end

---@param screenName string "" for the global routes
---@return string[] events
function Coverage:getUncoveredEvents(screenName)
  local events = {}
  for event in pairs(self:getRoutes(screenName)) do
    if not (self.triggeredRoutes[screenName] or EMPTY_TABLE)[event] then
      events[#events + 1] = event
    end
  end
  return events
end

---@return string
function Coverage:formatSummary()
  local template = "%d of %d screens, %d of %d routes"
  return template:format(
    self.openedScreenCount,
    #self.flow.screenNames,
    self.triggeredRouteCount,
    self.totalRouteCount
  )
end

return Coverage
