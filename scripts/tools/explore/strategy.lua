-- Chooses the next interaction. The first phase tries every listed interaction of each screen. The
-- second phase is random, and navigates to the nearest screen that has not used its quota of
-- interactions. The quotas double when every screen has used its quota.
local interactions = require("tools.explore.interactions")
local model = require("tools.model")

-- A screen that has uncovered routes, or that was never exited, has high priority.
local LOW_PRIORITY_QUOTA, HIGH_PRIORITY_QUOTA = 8, 48
local MAX_TAPS, MAX_EDGE_FAILURES, MAX_SAMPLE_ATTEMPTS, MAX_RUNS_PER_STATE = 64, 2, 4, 12

---A deterministic path to a screen: the first `length` call groups of an earlier run.
---@class segue.tools.InputPath
---@field run segue.tools.Run
---@field length integer

---An observed change of focus between two screens.
---@class segue.tools.StateEdge
---@field interaction segue.tools.Interaction
---@field failureCount integer the number of times that `interaction` did not reach the target
---@field isBackEdge boolean the target screen was already on the stack

---The exploration state of one focused screen.
---@class segue.tools.ScreenState
---@field name string
---@field buttons string[]
---@field staticInteractions segue.tools.Interaction[]
---@field outcomes table<string, "sameScreen"|"otherScreen"|"runFinished"> by interaction key
---@field tapCount integer the number of distinct taps tried
---@field isPending boolean the screen has untried interactions
---@field usedQuota integer
---@field runCount integer the number of runs started to reach this screen
---@field isHighPriority boolean
---@field routeOwners string[] the names of the screen and its overlays
---@field edges table<segue.tools.ScreenState, segue.tools.StateEdge> by target
---@field wasExited? boolean an interaction has changed the focus or finished the run
---@field inputPath segue.tools.InputPath

---@class segue.tools.Strategy
---@field flow segue.tools.Model
---@field coverage segue.tools.Coverage
---@field states segue.tools.ScreenState[]
---@field initialState? segue.tools.ScreenState
---@field private statesByName table<string, segue.tools.ScreenState>
---@field private quotaMultiplier integer
---@field pendingStateCount integer the number of states with `isPending` set
---@field private plannedPath segue.tools.ScreenState[] in reverse order: the next state is last
local Strategy = {}
Strategy.__index = Strategy

---@param flow segue.tools.Model
---@param coverage segue.tools.Coverage
---@return segue.tools.Strategy
function Strategy.new(flow, coverage)
  local strategy = {
    flow = flow,
    coverage = coverage,
    states = {},
    statesByName = {},
    quotaMultiplier = 1,
    plannedPath = {},
  }
  strategy.pendingStateCount = 0
  return setmetatable(strategy, Strategy)
end

---Returns the state of the focused screen of `run`, and creates it on the first visit.
---@param run segue.tools.Run
---@return segue.tools.ScreenState
function Strategy:visitScreen(run)
  local observation = assert(run.observation)
  local name, inputPath = observation.focusedScreen or "", { run = run, length = #run.callGroups }
  local state = self.statesByName[name]
  if not state then
    local screen, buttons =
      self.flow.screens[name], interactions.listButtons(self.flow, observation)
    state = {
      name = name,
      buttons = buttons,
      staticInteractions = interactions.listStatic(buttons, screen, observation),
      outcomes = {},
      tapCount = 0,
      isPending = true,
      usedQuota = 0,
      runCount = 0,
      isHighPriority = true,
      routeOwners = { name, table.unpack(model.toNameList(screen and screen.entry.overlays)) },
      edges = {},
      inputPath = inputPath,
    }
    self.statesByName[name], self.states[#self.states + 1] = state, state
    self.pendingStateCount = self.pendingStateCount + 1
  end
  if inputPath.length < state.inputPath.length then state.inputPath = inputPath end
  self.initialState = self.initialState or state
  return state
end

---@param state segue.tools.ScreenState
---@return boolean
function Strategy:isEligible(state)
  if self.pendingStateCount > 0 then return state.isPending end
  return state.usedQuota
    < self.quotaMultiplier * (state.isHighPriority and HIGH_PRIORITY_QUOTA or LOW_PRIORITY_QUOTA)
end

---Counts one interaction against the quota of `state`, and clears `state.isPending`.
---@param state segue.tools.ScreenState
function Strategy:consumeQuota(state)
  self.pendingStateCount = self.pendingStateCount - (state.isPending and 1 or 0)
  state.isPending, state.usedQuota = false, state.usedQuota + 1
end

---@param names string[]
---@return table<string, true>
local function toSet(names)
  local set = {}
  for _, name in ipairs(names) do
    set[name] = true
  end
  return set
end

---Performs a breadth-first search over the observed edges.
---@param startState segue.tools.ScreenState
---@param stack string[] a back edge is followed only if its target is in `stack`
---@param targetName? string a screen name; by default, the nearest eligible screen
---@return segue.tools.ScreenState[]? path in reverse order, excluding `startState`
function Strategy:findPath(startState, stack, targetName)
  local predecessors, queue, openScreens =
    { [startState] = startState }, { startState }, toSet(stack)
  for _, state in ipairs(queue) do
    if state.name == targetName or not targetName and self:isEligible(state) then
      local path = {}
      while state ~= startState do
        path[#path + 1], state = state, predecessors[state]
      end
      return path
    end
    for neighbor, edge in pairs(state.edges) do
      if
        not predecessors[neighbor]
        and edge.failureCount < MAX_EDGE_FAILURES
        and (openScreens[neighbor.name] or not edge.isBackEdge)
      then
        predecessors[neighbor], queue[#queue + 1] = state, neighbor
      end
    end
  end
  return nil
end

---@param state segue.tools.ScreenState
---@param observation segue.tools.Observation
---@return segue.tools.Interaction
---@return boolean isUntried
function Strategy:chooseScreenInteraction(state, observation)
  local candidates = interactions.listTaps(observation)
  for _, interaction in ipairs(state.tapCount < MAX_TAPS and candidates or {}) do
    if not state.outcomes[interaction.key] then
      state.tapCount = state.tapCount + 1
      return interaction, true
    end
  end
  for _, interaction in ipairs(state.staticInteractions) do
    if not state.outcomes[interaction.key] then return interaction, true end
    candidates[#candidates + 1] = interaction
  end
  self:consumeQuota(state)
  for attempt = 1, math.random(3) > 1 and MAX_SAMPLE_ATTEMPTS or 0 do
    local interaction = candidates[math.random(#candidates)]
    local outcome = state.outcomes[interaction.key]
    -- The effect of a key depends on the menu selection, so no `outcome` excludes a candidate.
    if
      outcome == "sameScreen"
      or math.random(outcome == "runFinished" and 16 or 2) == 1
      or attempt == MAX_SAMPLE_ATTEMPTS
    then
      return interaction, false
    end
  end
  return interactions.generateRandom(state.buttons, state.isHighPriority), false
end

---@param state segue.tools.ScreenState
---@param observation segue.tools.Observation
---@return segue.tools.Interaction? interaction nil if a new run must be started
---@return boolean? mustSettle the caller must wait for the screens to settle after the interaction
function Strategy:chooseInteraction(state, observation)
  if self:isEligible(state) then
    self.plannedPath = {}
    return self:chooseScreenInteraction(state, observation)
  end
  if not self.plannedPath[1] then
    self.plannedPath = self:findPath(state, observation.stack) or {}
  end
  local edge = state.edges[self.plannedPath[#self.plannedPath] or state]
  return edge and edge.interaction, true
end

---@param state segue.tools.ScreenState
---@param observation segue.tools.Observation captured before `interaction`
---@param interaction segue.tools.Interaction
---@param nextState segue.tools.ScreenState? nil if the run is finished
function Strategy:recordOutcome(state, observation, interaction, nextState)
  state.outcomes[interaction.key] = nextState == state and "sameScreen"
    or nextState and "otherScreen"
    or "runFinished"
  state.wasExited = state.wasExited or nextState ~= state
  local expectedState = table.remove(self.plannedPath)
  if expectedState and expectedState ~= nextState then
    state.edges[expectedState].failureCount, self.plannedPath =
      state.edges[expectedState].failureCount + 1, {}
  end
  if nextState and nextState ~= state then
    local existingEdge = state.edges[nextState]
    if not existingEdge or existingEdge.failureCount > 0 then
      state.edges[nextState] = {
        interaction = interaction,
        failureCount = 0,
        isBackEdge = toSet(observation.stack)[nextState.name] or false,
      }
    end
  end
  state.isHighPriority = not state.wasExited
  for _, name in ipairs(state.routeOwners) do
    state.isHighPriority = state.isHighPriority or self.coverage:getUncoveredEvents(name)[1] ~= nil
  end
end

---Returns the shortest known sequence of interactions from `initialState` to `screenName`.
---@param screenName string
---@return segue.tools.Interaction[]?
function Strategy:findInteractionPath(screenName)
  local path, sequence = self.initialState and self:findPath(self.initialState, {}, screenName), {}
  if not path then return nil end
  for i = #path, 1, -1 do
    sequence[#sequence + 1] = (path[i + 1] or self.initialState).edges[path[i]].interaction
  end
  return sequence
end

---Starting a run is expensive, so it counts against the quota of its target `state`. Otherwise a
---splash screen would consume every run.
---@param state segue.tools.ScreenState
function Strategy:addRunCost(state)
  state.runCount = state.runCount + 1
  if state.runCount > MAX_RUNS_PER_STATE and not state.isHighPriority then
    self:consumeQuota(state)
  end
  if not state.isPending then state.usedQuota = state.usedQuota + LOW_PRIORITY_QUOTA end
end

---@return segue.tools.ScreenState? state a target that no known edge reaches; replay its `inputPath`
function Strategy:planRun()
  self.plannedPath = {}
  local path = self.initialState and self:findPath(self.initialState, {})
  if path then return self:addRunCost(path[1] or self.initialState) end
  for _, state in ipairs(self.states) do
    if self:isEligible(state) then
      self:addRunCost(state)
      return state
    end
  end
  self.quotaMultiplier = self.initialState and self.quotaMultiplier * 2 or 1
  return nil
end

return Strategy
