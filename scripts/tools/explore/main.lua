-- The entry point of `segue explore`.
local errors = require("tools.explore.errors")
local findings = require("tools.findings")
local gameFile = require("tools.game_file")
local leaks = require("tools.explore.leaks")
local model = require("tools.model")
local session = require("tools.explore.session")
local toolContext = require("tool_context")

local main = {}

local DEFAULT_BASE_TICKS, DEFAULT_TICKS_PER_SCREEN = 100000, 200

-- The minimum number of random interactions before a screen is reported as having no exit.
local MIN_EXIT_ATTEMPTS = 30

---@param strategy segue.tools.Strategy
local function reportCoverageGaps(strategy)
  local flow, coverage = strategy.flow, strategy.coverage
  for _, name in ipairs(flow.screenNames) do
    local screen = flow.screens[name]
    if not coverage.triggeredRoutes[name] then
      findings.add(
        "warning",
        model.getLocation(screen),
        ("screen '%s' was never opened"):format(name)
      )
    end
    for _, event in
      ipairs(coverage.triggeredRoutes[name] and coverage:getUncoveredEvents(name) or {})
    do
      local message = ("route '%s' of screen '%s' was never taken"):format(event, name)
      findings.add("warning", model.getLocation(screen, "on", event), message)
    end
  end
  for _, event in ipairs(coverage:getUncoveredEvents("")) do
    findings.add(
      "warning",
      gameFile.getLocation("on", event),
      ("global route '%s' was never taken"):format(event)
    )
  end
end

---@param strategy segue.tools.Strategy
local function reportScreensWithoutExit(strategy)
  local focusableCount = 0
  for _, screen in pairs(strategy.flow.screens) do
    focusableCount = focusableCount + (model.isFocusable(screen) and 1 or 0)
  end
  for _, state in ipairs(focusableCount > 1 and strategy.states or {}) do
    local screen = strategy.flow.screens[state.name]
    if
      screen
      and not screen.entry.host
      and not state.wasExited
      and state.usedQuota >= MIN_EXIT_ATTEMPTS
    then
      local message = "no exit found from screen '%s' after every button and %d random interactions"
      findings.add(
        "warning",
        model.getLocation(screen),
        message:format(state.name, state.usedQuota)
      )
    end
  end
end

---@param strategy segue.tools.Strategy
---@param tickBudget integer
---@return segue.tools.SessionListener
local function createListener(strategy, tickBudget)
  local reportedWarnings = {}
  local function onProgress(_, elapsedTicks)
    local template = "%d%%: %s, %d errors"
    toolContext.report(
      "progress",
      template:format(
        100 * elapsedTicks // tickBudget,
        strategy.coverage:formatSummary(),
        errors.getCount()
      )
    )
  end
  local function onRunFinished(run, summary)
    for _, warning in ipairs(toolContext.drainWarnings()) do
      local location, message = findings.parseError(warning, { file = "game.lua" })
      local key = location.file .. (location.line or message)
      if not reportedWarnings[key] then findings.add("warning", location, message) end
      reportedWarnings[key] = true
    end
    errors.recordRun(run)
    errors.reportErrors(strategy, strategy.pendingStateCount == 0)
    leaks.analyzeRun(run, summary)
  end
  return { onProgress = onProgress, onRunFinished = onRunFinished }
end

---@param tickBudget integer 0 selects the default
---@param seed integer
function main.run(tickBudget, seed)
  local flow = model.build()
  if findings.reportFindings() or not flow then return end
  if tickBudget == 0 then
    tickBudget = DEFAULT_BASE_TICKS + DEFAULT_TICKS_PER_SCREEN * #flow.screenNames
  end
  local strategy = session.createStrategy(flow)
  local elapsedTicks, runCount =
    session.run(strategy, seed, tickBudget, createListener(strategy, tickBudget))
  errors.reportErrors(strategy, true)
  if strategy.initialState or errors.getCount() == 0 then
    reportCoverageGaps(strategy)
    reportScreensWithoutExit(strategy)
  end
  leaks.reportUnremovedAssets()
  findings.reportFindings()
  local template = "explored %s, in %d ticks and %d runs from seed %d"
  toolContext.report(
    "output",
    template:format(strategy.coverage:formatSummary(), elapsedTicks, runCount, seed)
  )
end

return main
