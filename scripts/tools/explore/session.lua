-- The exploration loop: executes runs with the strategy's interactions, and notifies a listener.
local Coverage = require("tools.explore.coverage")
local Run = require("tools.run")
local Strategy = require("tools.explore.strategy")
local model = require("tools.model")

local session = {}

-- In interactions. A shorter run shrinks faster, but a run must be able to reach every screen.
local BASE_RUN_LENGTH, RUN_LENGTH_PER_STATE = 400, 4

-- Without this limit, a cycle of `push` routes would grow the stack to an unrealistic depth.
local MAX_SCREEN_INSTANCES = 8

-- On average, one in this many random interactions is not followed by "settle", so that the next
-- interaction occurs during a transition.
local SKIP_SETTLE_INTERVAL = 8

local SETTLE_CALL, DRAW_CALL = { "settle" }, { "texts" }

---@class segue.tools.SessionListener
---@field onProgress fun(run: segue.tools.Run, elapsedTicks: integer): boolean? true stops the session
---@field onRunFinished fun(run: segue.tools.Run, summary: segue.tools.RunSummary) may start other runs

---@param interaction segue.tools.Interaction
---@param shouldSettle boolean
---@return segue.tools.Call[]
function session.buildCallGroup(interaction, shouldSettle)
  local calls = { table.unpack(interaction.calls) }
  calls[#calls + 1] = shouldSettle and SETTLE_CALL or nil
  calls[#calls + 1] = DRAW_CALL
  return calls
end

---@param observation segue.tools.Observation
---@return boolean
local function hasTooManyInstances(observation)
  local instanceCount = 0
  for _, name in ipairs(observation.stack) do
    if name == observation.focusedScreen then instanceCount = instanceCount + 1 end
  end
  return instanceCount > MAX_SCREEN_INSTANCES
end

---If no entry edge targets a focusable screen, the host opens the screens. Returns a random
---focusable screen in that case, and nil otherwise.
---@param flow segue.tools.Model
---@return string?
local function chooseHostOpenedScreen(flow)
  local candidates = {}
  for _, edge in ipairs(flow.entryEdges) do
    local screen = flow.screens[edge.target or ""]
    if screen and model.isFocusable(screen) then return nil end
  end
  for _, name in ipairs(flow.screenNames) do
    candidates[#candidates + 1] = model.isFocusable(flow.screens[name]) and name or nil
  end
  return candidates[1] and candidates[math.random(#candidates)]
end

---Simulates a host: mocks each host function with a no-op, and opens a screen if necessary.
---@param flow segue.tools.Model
---@return segue.tools.Interaction
local function createHostSetup(flow)
  local calls, screenName = {}, chooseHostOpenedScreen(flow)
  for name in pairs(flow.hostFunctions) do
    calls[#calls + 1] = { "mockHostFunction", name }
  end
  calls[#calls + 1] = screenName and { "push", screenName }
  return { key = "", calls = calls }
end

---@param strategy segue.tools.Strategy
---@param seed integer
---@return segue.tools.Run
local function startRun(strategy, seed)
  local targetState = strategy:planRun()
  local run = Run.new(targetState and targetState.inputPath.run.seed or seed)
  if not targetState then
    run:execute(session.buildCallGroup(createHostSetup(strategy.flow), true), true)
    return run
  end
  for i = 1, targetState.inputPath.length do
    run:execute(targetState.inputPath.run.callGroups[i], true)
  end
  -- A replay that does not reach `targetState` consumes quota, so that it is not retried forever.
  if run.isFinished or run.observation.focusedScreen ~= targetState.name then
    strategy:consumeQuota(targetState)
  end
  return run
end

---@param strategy segue.tools.Strategy
---@param run segue.tools.Run
---@param shouldContinue fun(): boolean
local function executeInteractions(strategy, run, shouldContinue)
  local initialLength = #run.callGroups
  local state = not run.isFinished and strategy:visitScreen(run) or nil
  while
    state
    and shouldContinue()
    and #run.callGroups - initialLength
      < BASE_RUN_LENGTH + RUN_LENGTH_PER_STATE * #strategy.states
  do
    local observation = assert(run.observation)
    local interaction, mustSettle = strategy:chooseInteraction(state, observation)
    if not interaction or hasTooManyInstances(observation) and #run.callGroups > initialLength then
      return
    end
    run:execute(
      session.buildCallGroup(interaction, mustSettle or math.random(SKIP_SETTLE_INTERVAL) > 1),
      true
    )
    strategy.coverage:merge(run.observation.triggeredRoutes)
    local nextState = not run.isFinished and strategy:visitScreen(run) or nil
    strategy:recordOutcome(state, observation, interaction, nextState)
    state = nextState
  end
end

---@param flow segue.tools.Model
---@return segue.tools.Strategy
function session.createStrategy(flow) return Strategy.new(flow, Coverage.new(flow)) end

---@param strategy segue.tools.Strategy
---@param seed integer
---@param tickBudget integer
---@param listener segue.tools.SessionListener
---@return integer elapsedTicks, integer runCount
function session.run(strategy, seed, tickBudget, listener)
  local elapsedTicks, runCount, shouldStop = 0, 0, false
  repeat
    local tickOffset = Run.totalCostTicks - elapsedTicks
    local run = startRun(strategy, seed + runCount)
    executeInteractions(strategy, run, function()
      shouldStop = listener.onProgress(run, Run.totalCostTicks - tickOffset) or false
      return not shouldStop and Run.totalCostTicks - tickOffset < tickBudget
    end)
    local summary = run:finish()
    strategy.coverage:merge(summary.triggeredRoutes)
    elapsedTicks, runCount = Run.totalCostTicks - tickOffset, runCount + 1
    listener.onRunFinished(run, summary)
  until shouldStop or elapsedTicks >= tickBudget or not strategy.initialState
  return elapsedTicks, runCount
end

return session
