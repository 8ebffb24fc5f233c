-- Reports literal events that have no route, and routes whose event is never emitted.
local emittedEvents = require("tools.emitted_events")
local findings = require("tools.findings")
local hints = require("tools.hints")
local model = require("tools.model")
local usages = require("tools.check.usages")

local EMPTY_TABLE = {}

---The screens that load the script that contains one `emit` usage.
---@class segue.tools.Emitters
---@field unroutedScreens segue.tools.Screen[] the screens with this `script` and no route for the event
---@field firstScreen segue.tools.Screen
---@field hasRoute? boolean at least one of the screens has a route for the event

---@param screen segue.tools.Screen
---@param usage segue.tools.Usage
---@param isHeuristic boolean
local function reportMissingRoute(screen, usage, isHeuristic)
  local event = (usage.literals or EMPTY_TABLE)[1]
  local hint = hints.format(event, screen.entry.on or EMPTY_TABLE)
  local message = ("screen '%s' has no route for event '%s'%s"):format(
    screen.name,
    event,
    hint ~= "" and hint or "; add a route to its `on` table in game.lua"
  )
  findings.add(isHeuristic and "warning" or "error", usage, message)
end

---@param flow segue.tools.Model
return function(flow)
  ---@type table<segue.tools.Usage, segue.tools.Emitters>, segue.tools.Usage[]
  local emittersByUsage, emitUsages = {}, {}
  local globalRoutes, routedEvents = flow.game.on or EMPTY_TABLE, {}
  for _, name in ipairs(flow.screenNames) do
    local screen = flow.screens[name]
    local routes = screen.entry.on or EMPTY_TABLE
    for i, script in ipairs(screen.scripts) do
      for _, usage in ipairs(emittedEvents.findInScript(script).literalUsages) do
        local event = (usage.literals or EMPTY_TABLE)[1]
        if not emittersByUsage[usage] then
          emittersByUsage[usage], emitUsages[#emitUsages + 1] =
            { unroutedScreens = {}, firstScreen = screen }, usage
        end
        if routes[event] or globalRoutes[event] then
          emittersByUsage[usage].hasRoute = true
        elseif i == 1 then
          table.insert(emittersByUsage[usage].unroutedScreens, screen)
        end
      end
    end
    for event in pairs(routes) do
      routedEvents[event] = true
      if not emittedEvents.canEmit(screen, event) then
        local message = ("unused route: screen '%s' never emits event '%s'"):format(name, event)
        findings.add("warning", model.getLocation(screen, "on", event), message)
      end
    end
  end

  -- A script that registers screens may also contain their callbacks and routes.
  local registeringFiles = {}
  usages.forEach(flow, function(usage)
    if usage.callee == "segue.screens.register" then registeringFiles[usage.file] = true end
  end)
  for _, usage in ipairs(emitUsages) do
    local emitters = emittersByUsage[usage]
    -- An `event` field may have another purpose, and the receiver may be another screen's handle.
    local canBeOtherScreen = usage.callee ~= "self.screen:emit"
      and routedEvents[(usage.literals or EMPTY_TABLE)[1]]
    local isHeuristic = emitters.hasRoute
      or canBeOtherScreen
      or usage.callee == "event="
      or registeringFiles[usage.file]
      or false
    for _, screen in
      ipairs(
        (emitters.hasRoute or emitters.unroutedScreens[1]) and emitters.unroutedScreens
          or { emitters.firstScreen }
      )
    do
      reportMissingRoute(screen, usage, isHeuristic)
    end
  end
end
