-- Detects asset leaks: screen cycles that increase the asset count in every iteration, and assets
-- that a screen adds and never removes.
local Run = require("tools.run")
local findings = require("tools.findings")
local gameFile = require("tools.game_file")
local shrink = require("tools.explore.shrink")
local testWriter = require("tools.explore.test_writer")

local leaks = {}

-- Warm-up iterations may fill caches. A leak increases the asset count in every later iteration.
local WARMUP_ITERATIONS, TOTAL_ITERATIONS = 2, 10
local MAX_CANDIDATES, MAX_CANDIDATES_PER_RUN = 40, 3

local TEST_BODY_TEMPLATE = [[
%s  local function runCycle()
%s  end
  for _ = 1, %d do
    runCycle()
  end
  local baselineCount = segue.assets.stats().count
  for _ = 1, %d do
    runCycle()
  end
  t:equal(segue.assets.stats().count, baselineCount, "loaded asset count")
]]

local totalCandidateCount = 0
local reportedLocations = {} ---@type table<string, true>
local unremovedAssetWarnings = {} ---@type table<string, string> by location of `segue.assets.add`

---Returns true if `executedCalls` matches `calls`, so that a generated test can repeat `calls`
---unchanged. A "settle" call may be absent from `executedCalls`.
---@param calls segue.tools.Call[]
---@param executedCalls segue.tools.Call[]
---@return boolean
local function isExactReplay(calls, executedCalls)
  local index = 1
  for _, call in ipairs(calls) do
    local wasExecuted = executedCalls[index] ~= nil and executedCalls[index][1] == call[1]
    if not wasExecuted and call[1] ~= "settle" then return false end
    index = wasExecuted and index + 1 or index
  end
  return index > #executedCalls
end

---@param seed integer
---@param setupCalls segue.tools.Call[]
---@param cycleCalls segue.tools.Call[]
---@return segue.tools.Run? run nil unless each iteration returns to the same stack with more assets
local function reproduceLeak(seed, setupCalls, cycleCalls)
  local run = Run.new(seed)
  if not isExactReplay(setupCalls, run:execute(setupCalls, true)) then return nil end
  for iteration = 1, TOTAL_ITERATIONS do
    if not isExactReplay(cycleCalls, run:execute(cycleCalls, true)) or run.isFinished then
      return nil
    end
    local previousSnapshot, snapshot = run.snapshots[iteration], run.snapshots[iteration + 1]
    if
      snapshot.stackKey ~= previousSnapshot.stackKey
      or iteration > WARMUP_ITERATIONS and snapshot.assetCount <= previousSnapshot.assetCount
    then
      return nil
    end
  end
  return run
end

---@param run segue.tools.Run
---@return string location the "file:line" that adds an asset in each iteration, or ""
local function findLeakLocation(run)
  local countsByLocation, leakLocation = {}, nil
  for _, addedAsset in pairs(run:finish().addedAssets) do
    countsByLocation[addedAsset.location] = (countsByLocation[addedAsset.location] or 0) + 1
    if countsByLocation[addedAsset.location] >= TOTAL_ITERATIONS - WARMUP_ITERATIONS then
      leakLocation = addedAsset.location
    end
  end
  return leakLocation or ""
end

---@param run segue.tools.Run
---@param firstIndex integer the index of the cycle's first call group
---@param lastIndex integer
local function checkCycle(run, firstIndex, lastIndex)
  local setupCalls, cycleCalls =
    Run.flattenCalls(run.callGroups, 1, firstIndex - 1),
    Run.flattenCalls(run.callGroups, firstIndex, lastIndex)
  local leakingRun = reproduceLeak(run.seed, setupCalls, cycleCalls)
  local leakLocation = leakingRun and findLeakLocation(leakingRun)
  if not leakLocation or reportedLocations[leakLocation] then return end
  reportedLocations[leakLocation] = true
  cycleCalls = shrink.minimizeCalls(
    table.move(run.callGroups, firstIndex, lastIndex, 1, {}),
    function(calls) return reproduceLeak(run.seed, setupCalls, calls) ~= nil end
  )
  setupCalls = shrink.minimizeCalls(
    table.move(run.callGroups, 1, firstIndex - 1, 1, {}),
    function(calls) return reproduceLeak(run.seed, calls, cycleCalls) ~= nil end
  )
  local screenName = assert(leakingRun).observation.focusedScreen or ""
  local location =
    findings.parseError(leakLocation .. ": ", gameFile.getLocation("screens", screenName))
  local testBody = TEST_BODY_TEMPLATE:format(
    testWriter.formatCalls(setupCalls, "  "),
    testWriter.formatCalls(cycleCalls, "    "),
    WARMUP_ITERATIONS,
    TOTAL_ITERATIONS - WARMUP_ITERATIONS
  )
  local testName = ("returning to screen '%s' leaks no assets"):format(screenName)
  local testPath = testWriter.writeTest(location.file, testName, run.seed, testBody)
  local message = "asset leak: the loaded asset count increases on each return to screen '%s'; "
    .. "load assets in the screen that uses them, or call segue.assets.remove"
  findings.add("error", location, message:format(screenName), {
    testPath and ("%s reproduces the leak with %s per iteration"):format(
      testPath,
      testWriter.formatInputCount(cycleCalls)
    ),
  })
  findings.reportFindings()
end

---@param run segue.tools.Run
---@param summary segue.tools.RunSummary
function leaks.analyzeRun(run, summary)
  for assetName, addedAsset in pairs(summary.addedAssets) do
    local message = "screen '%s' adds asset '%s', which remains loaded after the screen exits; "
      .. "call segue.assets.remove in `unload`, or add the asset in `main`"
    if not (addedAsset.isScreenOpen or unremovedAssetWarnings[addedAsset.location]) then
      unremovedAssetWarnings[addedAsset.location] = message:format(addedAsset.screenName, assetName)
    end
  end
  local lastIndices, maxAssetCounts, increaseCounts, candidateCount = {}, {}, {}, 0
  for i, snapshot in ipairs(run.snapshots) do
    local stackKey = snapshot.stackKey
    local hasIncreased = lastIndices[stackKey] and snapshot.assetCount > maxAssetCounts[stackKey]
    increaseCounts[stackKey] = (increaseCounts[stackKey] or 0) + (hasIncreased and 1 or 0)
    local isWithinLimits = totalCandidateCount < MAX_CANDIDATES
      and candidateCount < MAX_CANDIDATES_PER_RUN
    if hasIncreased and increaseCounts[stackKey] >= WARMUP_ITERATIONS and isWithinLimits then
      totalCandidateCount, candidateCount = totalCandidateCount + 1, candidateCount + 1
      checkCycle(run, lastIndices[stackKey] + 1, i)
    end
    lastIndices[stackKey], maxAssetCounts[stackKey] =
      i, math.max(maxAssetCounts[stackKey] or 0, snapshot.assetCount)
  end
end

function leaks.reportUnremovedAssets()
  for location, message in pairs(unremovedAssetWarnings) do
    if not reportedLocations[location] then
      findings.add(
        "warning",
        (findings.parseError(location .. ": ", { file = "game.lua" })),
        message
      )
    end
  end
end

return leaks
