-- Captures a screenshot of each screen, during exploration or else by opening the screen directly.
local Run = require("tools.run")
local findings = require("tools.findings")
local model = require("tools.model")
local session = require("tools.explore.session")
local toolContext = require("tool_context")

local screenshots = {}

---@alias segue.tools.Screenshot { png: string, width: integer, height: integer }

-- Exploration times out after this many ticks without a new screen. The retry is for the screens
-- that cannot be opened directly.
local INITIAL_TIMEOUT_TICKS, RETRY_TIMEOUT_TICKS, TICK_BUDGET = 10000, 100000, 200000

-- Waits long enough for a screen's own entrance animations to finish.
local WARMUP_CALLS = { { "settle" }, { "step", 30 }, { "settle" }, { "texts" } }

local renderErrors = {} ---@type table<string, string> for each screen that fails only with OpenGL

---@param run segue.tools.Run
---@param screenName string
---@param maxDimension integer
---@return segue.tools.Screenshot?
local function captureScreen(run, screenName, maxDimension)
  if run.isFinished then return nil end
  local result = toolContext.callRemote(
    "captureScreenshot",
    { maxDimension = maxDimension, screenName = screenName }
  )
  if type(result) == "table" then return result end
  renderErrors[screenName], run.isFinished = result:match("[^\n]*"), true
  return nil
end

---@param run segue.tools.Run
---@param screenshotsByName table<string, segue.tools.Screenshot>
---@return string[] names the visible screens that have neither a screenshot nor a render error
local function listUncapturedScreens(run, screenshotsByName)
  local names = {}
  for _, name in
    ipairs(not run.isFinished and run.observation and run.observation.visibleScreens or {})
  do
    names[#names + 1] = not (screenshotsByName[name] or renderErrors[name]) and name or nil
  end
  return names
end

---@param run segue.tools.Run
---@param screenshotsByName table<string, segue.tools.Screenshot>
---@param maxDimension integer
---@return integer processedCount the number of new screenshots and render errors
local function captureVisibleScreens(run, screenshotsByName, maxDimension)
  if not listUncapturedScreens(run, screenshotsByName)[1] then return 0 end
  run:execute(WARMUP_CALLS, true)
  local processedCount = 0
  for _, name in ipairs(listUncapturedScreens(run, screenshotsByName)) do
    screenshotsByName[name] = captureScreen(run, name, maxDimension)
    processedCount = processedCount + ((screenshotsByName[name] or renderErrors[name]) and 1 or 0)
  end
  return processedCount
end

---@param strategy segue.tools.Strategy
---@param screenshotsByName table<string, segue.tools.Screenshot>
---@param maxDimension integer
---@param timeoutTicks integer
local function captureByExploring(strategy, screenshotsByName, maxDimension, timeoutTicks)
  local remainingCount, lastCaptureTick = 0, 0
  for _, name in ipairs(strategy.flow.screenNames) do
    remainingCount = remainingCount + ((screenshotsByName[name] or renderErrors[name]) and 0 or 1)
  end
  local function onProgress(run, elapsedTicks)
    local processedCount = captureVisibleScreens(run, screenshotsByName, maxDimension)
    remainingCount, lastCaptureTick =
      remainingCount - processedCount, processedCount > 0 and elapsedTicks or lastCaptureTick
    toolContext.report("progress", ("%d screenshots remaining"):format(remainingCount))
    return remainingCount <= 0 or elapsedTicks - lastCaptureTick > timeoutTicks
  end
  if remainingCount > 0 then
    session.run(
      strategy,
      1,
      TICK_BUDGET,
      { onProgress = onProgress, onRunFinished = function() end }
    )
  end
end

---Returns a stack that displays `screenName` above the backdrops in `start` and, for a popup or an
---overlay, above its predecessor.
---@param flow segue.tools.Model
---@param screenName string
---@param predecessor segue.tools.Predecessor?
---@return string[]
local function buildStack(flow, screenName, predecessor)
  local stack = {}
  for _, startName in ipairs(model.toNameList(flow.game.start)) do
    if flow.screens[startName].kind == "backdrop" and startName ~= screenName then
      stack[#stack + 1] = startName
    end
  end
  local kind = flow.screens[screenName].kind
  if kind == "popup" or kind == "overlay" then
    stack[#stack + 1] = predecessor and predecessor.screenName
  end
  if not (predecessor and predecessor.edge.operation == "overlay") then
    stack[#stack + 1] = screenName
  end
  return stack
end

---@param flow segue.tools.Model
---@param screenshotsByName table<string, segue.tools.Screenshot>
---@param maxDimension integer
---@return table<string, string> scriptErrors the error raised by opening each screen, if any
local function captureByOpening(flow, screenshotsByName, maxDimension)
  local predecessors, scriptErrors, run = model.findReachableScreens(flow, {}), {}, nil
  for _, name in ipairs(flow.screenNames) do
    local predecessor = predecessors[name]
    for _, stack in ipairs({ buildStack(flow, name, predecessor), { name } }) do
      if screenshotsByName[name] or renderErrors[name] then break end
      if not run or run.isFinished then
        run = Run.new(1)
        run:execute(WARMUP_CALLS)
      end
      if not run.isFinished then
        toolContext.callRemote(
          "resetStack",
          { screenNames = stack, params = predecessor and predecessor.edge.params }
        )
      end
      run:execute({ { "step", 1 }, { "texts" } }, true)
      -- `fallbackScreenshot` is used if the screen exits during `WARMUP_CALLS`.
      local fallbackScreenshot = not run.isFinished
        and run.observation.focusedScreen == name
        and captureScreen(run, name, maxDimension)
      captureVisibleScreens(run, screenshotsByName, maxDimension)
      screenshotsByName[name] = screenshotsByName[name] or fallbackScreenshot or nil
      scriptErrors[name] = run.error and run.error:match("[^\n]*")
    end
  end
  return scriptErrors
end

---@param flow segue.tools.Model
---@param maxDimension integer the length of each screenshot's longer edge, in pixels
---@return table<string, segue.tools.Screenshot>
function screenshots.captureAll(flow, maxDimension)
  local screenshotsByName, strategy = {}, session.createStrategy(flow)
  captureByExploring(strategy, screenshotsByName, maxDimension, INITIAL_TIMEOUT_TICKS)
  local scriptErrors = captureByOpening(flow, screenshotsByName, maxDimension)
  captureByExploring(strategy, screenshotsByName, maxDimension, RETRY_TIMEOUT_TICKS)
  for _, name in ipairs(flow.screenNames) do
    if not screenshotsByName[name] then
      local message = "cannot capture a screenshot of screen '%s': %s"
      findings.add(
        "warning",
        model.getLocation(flow.screens[name]),
        message:format(
          name,
          renderErrors[name] or scriptErrors[name] or "the screen does not remain open"
        )
      )
    end
  end
  return screenshotsByName
end

return screenshots
