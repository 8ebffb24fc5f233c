-- Reports each distinct script error as a finding, and generates a test that reproduces it.
local Run = require("tools.run")
local findings = require("tools.findings")
local session = require("tools.explore.session")
local shrink = require("tools.explore.shrink")
local testWriter = require("tools.explore.test_writer")
local toolContext = require("tool_context")

local errors = {}

local MAX_TEST_COUNT = 20

-- The maximum number of call groups, excluding cycles, of a failure that is reported immediately.
local MAX_IMMEDIATE_REPORT_LENGTH = 80

local failedRuns = {} ---@type segue.tools.Run[] the shortest run for each distinct error
local reportedIndices = {} ---@type table<integer, true>
local indicesBySignature = {} ---@type table<string, integer>

---Errors on the same source line have the same signature, whatever values their messages contain.
---@param errorMessage string
---@return string
local function getErrorSignature(errorMessage)
  local location, message = findings.parseError(errorMessage, { file = "" })
  return location.line and location.file .. ":" .. location.line or (message:gsub("%d+", ""))
end

---Returns `run.callGroups` without the subsequences that return to an earlier screen stack.
---@param run segue.tools.Run
---@return segue.tools.Call[][]
local function removeCycles(run)
  local snapshots, lastEntryIndices, callGroups = run.snapshots, {}, {}
  for i = 1, #run.callGroups - 1 do
    if i == 1 or snapshots[i].stackKey ~= snapshots[i - 1].stackKey then
      lastEntryIndices[snapshots[i].stackKey] = i
    end
  end
  local i = 1
  while i <= #run.callGroups do
    callGroups[#callGroups + 1] = run.callGroups[i]
    i = math.max(i, lastEntryIndices[snapshots[i].stackKey] or i) + 1
  end
  return callGroups
end

---Returns the shortest known path to the last screen of `run`, followed by the calls made there.
---@param run segue.tools.Run
---@param strategy segue.tools.Strategy
---@return segue.tools.Call[][]?
local function rebuildWithShortestPath(run, strategy)
  local entryIndex, callGroups = #run.callGroups - 1, { run.callGroups[1] }
  local path = entryIndex > 0
    and strategy:findInteractionPath(run.snapshots[entryIndex].focusedScreen)
  if not path then return nil end
  while
    entryIndex > 1
    and run.snapshots[entryIndex - 1].stackKey == run.snapshots[entryIndex].stackKey
  do
    entryIndex = entryIndex - 1
  end
  for i, interaction in ipairs(path) do
    callGroups[i + 1] = session.buildCallGroup(interaction, true)
  end
  return table.move(run.callGroups, entryIndex + 1, #run.callGroups, #callGroups + 1, callGroups)
end

---@param failedRun segue.tools.Run
---@param strategy segue.tools.Strategy
---@return segue.tools.Call[]? calls nil if the error is not reproducible
local function shrinkFailure(failedRun, strategy)
  local signature, shortestCalls = getErrorSignature(assert(failedRun.error)), nil
  ---@type segue.tools.FailurePredicate
  local function isFailing(calls)
    local run = Run.new(failedRun.seed)
    local executedCalls = run:execute(calls)
    run:finish()
    local isSameError = run.error ~= nil and getErrorSignature(run.error) == signature
    shortestCalls = isSameError and executedCalls or shortestCalls
    return isSameError
  end
  for _, callGroups in pairs({
    rebuildWithShortestPath(failedRun, strategy),
    removeCycles(failedRun),
    failedRun.callGroups,
  }) do
    if isFailing(Run.flattenCalls(callGroups)) then
      shrink.minimizeCalls(callGroups, isFailing)
      return isFailing(assert(shortestCalls)) and shortestCalls
        or Run.flattenCalls(failedRun.callGroups)
    end
  end
  return nil
end

---@param run segue.tools.Run
function errors.recordRun(run)
  if not run.error then return end
  if run.lastMockedFunction then
    local location, message = findings.parseError(run.error, { file = "game.lua" })
    local template = "%s (segue.host.%s is mocked and returned no value)"
    return findings.add("warning", location, template:format(message, run.lastMockedFunction))
  end
  local signature = getErrorSignature(run.error)
  local index = indicesBySignature[signature] or #failedRuns + 1
  indicesBySignature[signature] = index
  if not failedRuns[index] or #run.callGroups < #failedRuns[index].callGroups then
    failedRuns[index] = run
  end
end

---@return integer
function errors.getCount() return #failedRuns end

---@param run segue.tools.Run
---@param strategy segue.tools.Strategy
---@param shouldWriteTest boolean
local function reportFailure(run, strategy, shouldWriteTest)
  local location, message, details = findings.parseError(run.error, { file = "game.lua" })
  toolContext.report(
    "progress",
    "shrinking an error in " .. findings.escapeControlCharacters(location.file)
  )
  local calls = shouldWriteTest and run.callGroups[1] and shrinkFailure(run, strategy)
  if calls then
    local testName = ("no error in %s: %s"):format(location.file, message)
    local testPath =
      testWriter.writeTest(location.file, testName, run.seed, testWriter.formatCalls(calls, "  "))
    details[#details + 1] = testPath
      and ("%s reproduces the error with %s"):format(testPath, testWriter.formatInputCount(calls))
  end
  findings.add("error", location, message, details)
  findings.reportFindings()
end

---Reports the unreported errors. An error with a long run is deferred until `includeDeferred` is
---true, when the paths between screens are known.
---@param strategy segue.tools.Strategy
---@param includeDeferred boolean
function errors.reportErrors(strategy, includeDeferred)
  for i, run in ipairs(failedRuns) do
    if
      not reportedIndices[i]
      and (includeDeferred or #removeCycles(run) <= MAX_IMMEDIATE_REPORT_LENGTH)
    then
      reportedIndices[i] = true
      reportFailure(run, strategy, i <= MAX_TEST_COUNT)
    end
  end
end

return errors
