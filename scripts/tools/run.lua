-- One execution of the game from startup. Creating a run terminates the previous run.
local toolContext = require("tool_context")

---@class segue.tools.Snapshot
---@field stackKey string the screen names on the stack, joined with "\0"
---@field focusedScreen string
---@field assetCount integer

---@class segue.tools.Run
---@field seed integer
---@field callGroups segue.tools.Call[][] the executed calls, one group per `Run:execute`
---@field snapshots segue.tools.Snapshot[] the state after each observed call group
---@field tickCount integer
---@field error? string the first script error
---@field lastMockedFunction? string copied from the last `ExecutionResult`
---@field isFinished boolean the game has raised an error or quit
---@field observation? segue.tools.Observation the most recent observation
---@field private isStarted boolean
local Run = {}
Run.__index = Run

-- The cost of starting a game, in ticks of approximately equal duration.
local STARTUP_COST_TICKS = 100

-- The cost of each second that a script runs before it times out.
local TIMEOUT_COST_TICKS_PER_SECOND = 50000

---The cost of all runs. Budgets are in ticks rather than seconds, so that a seed is deterministic.
Run.totalCostTicks = 0

---@param seed integer
---@return segue.tools.Run
function Run.new(seed)
  local errorMessage = toolContext.startGame(seed)
  Run.totalCostTicks = Run.totalCostTicks + STARTUP_COST_TICKS
  local run = {
    seed = seed,
    callGroups = {},
    snapshots = {},
    tickCount = 0,
    error = errorMessage,
    isStarted = not errorMessage,
  }
  run.isFinished = errorMessage ~= nil
  return setmetatable(run, Run)
end

---@param calls segue.tools.Call[]
---@param shouldObserve? boolean update `observation` and `snapshots` after the calls
---@return segue.tools.Call[] executedCalls
function Run:execute(calls, shouldObserve)
  if self.isFinished then return {} end
  ---@type segue.tools.ExecutionResult
  local result =
    toolContext.callRemote("executeCalls", { calls = calls, shouldObserve = shouldObserve })
  Run.totalCostTicks = Run.totalCostTicks + math.max(1, result.tick - self.tickCount)
  Run.totalCostTicks = Run.totalCostTicks
    + math.floor(result.timeoutSeconds * TIMEOUT_COST_TICKS_PER_SECOND)
  self.callGroups[#self.callGroups + 1] = result.executedCalls
  self.tickCount, self.observation, self.error =
    result.tick, result.observation or self.observation, result.error
  local observation = result.observation
  self.snapshots[#self.callGroups] = observation
    and {
      stackKey = table.concat(observation.stack, "\0"),
      focusedScreen = observation.focusedScreen or "",
      assetCount = observation.assetCount,
    }
  self.lastMockedFunction = result.lastMockedFunction
  self.isFinished = result.hasQuit or result.error ~= nil
  return result.executedCalls
end

---Unloads the screens. An error in an `unload` callback sets `error` if it is still nil.
---@return segue.tools.RunSummary
function Run:finish()
  local summary = self.isStarted and toolContext.callRemote("finishRun")
    or { triggeredRoutes = {}, addedAssets = {} }
  self.error, self.isFinished = self.error or summary.error, true
  return summary
end

---@param callGroups segue.tools.Call[][]
---@param firstIndex? integer
---@param lastIndex? integer
---@return segue.tools.Call[]
function Run.flattenCalls(callGroups, firstIndex, lastIndex)
  local calls = {}
  for i = firstIndex or 1, lastIndex or #callGroups do
    table.move(callGroups[i], 1, #callGroups[i], #calls + 1, calls)
  end
  return calls
end

return Run
