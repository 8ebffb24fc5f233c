-- Executes a tool's requests inside the game's Lua state, through the same API that tests use.
local Test = require("testing.context")
local driver = require("driver")
local probe = require("probe")

local remoteDriver = {}

local SETTLE_TIMEOUT_SECONDS = 5
local MAX_TEXT_COUNT, MAX_TEXT_LENGTH = 40, 60

---The name of a method of the test context `t`, followed by its arguments. The additional names
---"push" and "mockHostFunction" simulate a host.
---@alias segue.tools.Call any[]

---@alias segue.tools.TapTarget { kind: string, x: integer, y: integer }

---@class segue.tools.Observation
---@field stack string[]
---@field visibleScreens string[] topmost first
---@field focusedScreen? string
---@field texts string[] the drawn strings that can be tapped
---@field tapTargets segue.tools.TapTarget[] the interactive widgets that cannot be tapped by text
---@field assetCount integer the number of loaded assets
---@field triggeredRoutes table<string, table<string, true>> the result of `probe.getCoverage`

---@class segue.tools.ExecutionResult
---@field executedCalls segue.tools.Call[] in the form in which a generated test must make them
---@field tick integer
---@field error? string
---@field timeoutSeconds number the time limit that a script exceeded, or 0
---@field lastMockedFunction? string the mocked host function that was called just before `error`
---@field hasQuit boolean
---@field observation? segue.tools.Observation

---A screen's call to `segue.assets.add`, which retains the asset for the lifetime of the game.
---@class segue.tools.AddedAsset
---@field screenName string
---@field location string the "file:line" of the call, or ""
---@field isScreenOpen? boolean the screen was still on the stack when the run finished

---@class segue.tools.RunSummary
---@field error? string
---@field triggeredRoutes table<string, table<string, true>>
---@field addedAssets table<string, segue.tools.AddedAsset> the assets that were not removed, by name

local t = Test.new()
local assets, screens = segue.assets, segue.screens
local getScreenNames, getAssetStats, pushScreen, resetScreens =
  screens.names, assets.stats, screens.push, screens.reset

local drawnTexts, previousVisibleScreens = {}, {}
local lastMockedFunction ---@type string?

local addedAssets = {} ---@type table<string, segue.tools.AddedAsset>

local addAsset, removeAsset = assets.add, assets.remove
rawset(assets, "add", function(name, ...)
  local screenName, location = probe.getRunningScreen()
  if screenName and type(name) == "string" then
    addedAssets[name] = { screenName = screenName, location = location or "" }
  end
  return addAsset(name, ...)
end)
rawset(assets, "remove", function(name)
  if type(name) == "string" then addedAssets[name] = nil end
  return removeAsset(name)
end)

---Steps until the screens are idle. On a timeout it returns the equivalent "step" call, because
---`t:settle` would fail the generated test.
---@return segue.tools.Call? executedCall nil if no tick ran
local function settleScreens()
  local startTick, isBusy, hasQuit, tickSeconds = driver.getStatus()
  local tick, maxTickCount = startTick, math.ceil(SETTLE_TIMEOUT_SECONDS / tickSeconds)
  for _ = 1, maxTickCount do
    if not isBusy or hasQuit then break end
    driver.step(1)
    tick, isBusy, hasQuit = driver.getStatus()
  end
  if tick == startTick then return nil end
  return isBusy and { "step", tick - startTick } or { "settle" }
end

---@param call segue.tools.Call
---@return segue.tools.Call? executedCall nil if `call` does not apply in the current state
local function executeCall(call)
  if call[1] == "settle" then return settleScreens() end
  if call[1] == "texts" then
    drawnTexts = driver.draw()
  elseif call[1] == "push" then
    pushScreen(call[2])
  elseif call[1] == "mockHostFunction" then
    segue.host[call[2]] = segue.host[call[2]] or function() lastMockedFunction = call[2] end
  elseif not pcall(t[call[1]], t, table.unpack(call, 2)) then
    return nil
  end
  return call
end

---@param screenName string
---@param tapTargets segue.tools.TapTarget[]
---@param textCounts table<string, integer> the number of times that each string is drawn
local function addTapTargets(screenName, tapTargets, textCounts)
  local self = driver.getScreenSelf(screenName)
  local ok, widgets = pcall(function() return self and self.widgets and segue.ui.describe(self) end)
  for _, widget in ipairs(ok and widgets or {}) do
    local canTapByText = (widget.kind == "button" or widget.kind == "item")
      and textCounts[widget.text or ""] == 1
    -- The control of a row widget is near its right edge.
    local x = widget.x + widget.width * (widget.kind == "button" and 0.5 or 0.8)
    if widget.interactive and not canTapByText then
      tapTargets[#tapTargets + 1] =
        { kind = widget.kind, x = math.floor(x), y = math.floor(widget.y + widget.height / 2) }
    end
  end
end

---@return segue.tools.Observation
local function captureObservation()
  local visibleScreens, focusedScreen = probe.getVisibleScreens()
  local texts, tapTargets, textCounts = {}, {}, {}
  for i = #drawnTexts, 1, -1 do
    local drawnText = drawnTexts[i]
    local isIncluded = drawnText.x
      and #drawnText.text <= MAX_TEXT_LENGTH
      and #texts < MAX_TEXT_COUNT
    if isIncluded then table.insert(texts, 1, drawnText.text) end
    if isIncluded then textCounts[drawnText.text] = (textCounts[drawnText.text] or 0) + 1 end
  end
  for _, name in ipairs(visibleScreens) do
    addTapTargets(name, tapTargets, textCounts)
    if name == focusedScreen then break end
  end
  local triggeredRoutes = probe.getCoverage(
    table.move(
      visibleScreens,
      1,
      #visibleScreens,
      #previousVisibleScreens + 1,
      previousVisibleScreens
    )
  )
  previousVisibleScreens = table.move(visibleScreens, 1, #visibleScreens, 1, {})
  return {
    stack = getScreenNames(),
    visibleScreens = visibleScreens,
    focusedScreen = focusedScreen,
    texts = texts,
    tapTargets = tapTargets,
    assetCount = getAssetStats().count,
    triggeredRoutes = triggeredRoutes,
  }
end

---Executes `request.calls` in order, and stops at the first error or when the game quits.
---@param request { calls: segue.tools.Call[], shouldObserve?: boolean }
---@return segue.tools.ExecutionResult
function remoteDriver.executeCalls(request)
  local executedCalls, errorMessage = {}, driver.drainErrors()[1]
  for _, call in ipairs(request.calls) do
    if errorMessage or t:hasQuit() then break end
    lastMockedFunction = nil
    local executedCall = executeCall(call)
    errorMessage = driver.drainErrors()[1]
    -- If `draw` fails inside `t:tapText`, record only the draw: the generated test would otherwise
    -- fail because the text is missing.
    executedCalls[#executedCalls + 1] = executedCall or errorMessage and { "texts" } or nil
  end
  local tick, _, hasQuit = driver.getStatus()
  return {
    executedCalls = executedCalls,
    tick = tick,
    error = errorMessage,
    timeoutSeconds = errorMessage and probe.getTimeoutSeconds() or 0,
    lastMockedFunction = errorMessage and lastMockedFunction,
    hasQuit = hasQuit,
    observation = request.shouldObserve and captureObservation() or nil,
  }
end

---@return { actions: string[], width: integer, height: integer }
function remoteDriver.getGameInfo()
  local width, height = segue.graphics.getDimensions()
  return { actions = segue.input.actions(), width = width, height = height }
end

---Unloads the screens, as test teardown does.
---@return segue.tools.RunSummary
function remoteDriver.finishRun()
  local openScreens = {}
  for _, name in ipairs(getScreenNames()) do
    openScreens[name] = true
  end
  driver.closeScreens()
  for _, addedAsset in pairs(addedAssets) do
    addedAsset.isScreenOpen = openScreens[addedAsset.screenName]
  end
  return {
    error = driver.drainErrors()[1],
    triggeredRoutes = probe.getCoverage(),
    addedAssets = addedAssets,
  }
end

---@param request { screenNames: string[], params?: table }
function remoteDriver.resetStack(request)
  pcall(resetScreens, request.screenNames, request.params, { transition = "none" })
end

---@param request { maxDimension: integer, screenName: string }
---@return segue.tools.Screenshot|string result the screenshot, or an error message
function remoteDriver.captureScreenshot(request)
  local ok, png, width, height =
    pcall(probe.captureScreenshot, request.maxDimension, request.screenName)
  return driver.drainErrors()[1] or ok and { png = png, width = width, height = height } or png
end

---@param request { path: string, isTransition: boolean }
---@return string? errorMessage
function remoteDriver.compileShader(request)
  local graphics, screenName = segue.graphics, "shader compilation check"
  local function drawWithShader()
    if not request.isTransition then graphics.setShader(assets.shader(request.path)) end
    graphics.rectangle("fill", 0, 0, graphics.getDimensions())
  end
  screens.register(screenName, { script = { draw = drawWithShader } })
  driver.closeScreens()
  for _, transition in ipairs({
    "none",
    request.isTransition and { shader = request.path, on = 2 } or "none",
  }) do
    resetScreens(screenName, nil, { transition = transition })
    driver.step(2)
  end
  local result = remoteDriver.captureScreenshot({ maxDimension = 16, screenName = screenName })
  return type(result) == "string" and result or nil
end

return remoteDriver
