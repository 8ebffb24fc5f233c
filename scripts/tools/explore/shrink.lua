-- Minimizes a failing sequence of calls.
local Run = require("tools.run")

local shrink = {}

local TICK_BUDGET = 1500000

-- In a list of up to `MAX_EXHAUSTIVE_LENGTH` groups, removal is tried at every index, and a chunk
-- size up to `MAX_EXHAUSTIVE_CHUNK_SIZE` decreases by 1. This finds short redundant subsequences.
local MAX_EXHAUSTIVE_LENGTH, MAX_EXHAUSTIVE_CHUNK_SIZE = 64, 8

---@alias segue.tools.FailurePredicate fun(calls: segue.tools.Call[]): boolean

---@generic T
---@param list T[]
---@param firstIndex integer
---@param count integer
---@return T[]
local function copyWithoutRange(list, firstIndex, count)
  return table.move(
    list,
    firstIndex + count,
    #list,
    firstIndex,
    table.move(list, 1, firstIndex - 1, 1, {})
  )
end

---@param callGroups segue.tools.Call[][]
---@param isFailing segue.tools.FailurePredicate
---@return segue.tools.Call[][]
local function removeChunks(callGroups, isFailing)
  local chunkSize, initialLength = math.max(1, #callGroups // 2), #callGroups
  while chunkSize > 0 do
    local index, isExhaustive = 1, #callGroups <= MAX_EXHAUSTIVE_LENGTH
    while index <= #callGroups do
      local candidate = copyWithoutRange(callGroups, index, chunkSize)
      if isFailing(Run.flattenCalls(candidate)) then
        callGroups = candidate
      else
        index = index + (isExhaustive and 1 or chunkSize)
      end
    end
    chunkSize = isExhaustive and chunkSize <= MAX_EXHAUSTIVE_CHUNK_SIZE and chunkSize - 1
      or chunkSize // 2
  end
  return #callGroups < initialLength and removeChunks(callGroups, isFailing) or callGroups
end

---@param calls segue.tools.Call[]
---@param isFailing segue.tools.FailurePredicate
local function minimizeStepCounts(calls, isFailing)
  for i, call in ipairs(calls) do
    local low, high = 1, call[1] == "step" and call[2] or 0
    while low < high do
      local midpoint, previousCall = (low + high) // 2, calls[i]
      calls[i] = { "step", midpoint }
      if isFailing(calls) then
        high = midpoint
      else
        low, calls[i] = midpoint + 1, previousCall
      end
    end
  end
end

---@param callGroups segue.tools.Call[][]
---@param isFailing segue.tools.FailurePredicate
---@return segue.tools.Call[]
function shrink.minimizeCalls(callGroups, isFailing)
  local costLimit = Run.totalCostTicks + TICK_BUDGET
  local function isFailingWithinBudget(calls)
    return Run.totalCostTicks < costLimit and isFailing(calls)
  end
  local singleCallGroups = {}
  for i, call in ipairs(Run.flattenCalls(removeChunks(callGroups, isFailingWithinBudget))) do
    singleCallGroups[i] = { call }
  end
  local calls = Run.flattenCalls(removeChunks(singleCallGroups, isFailingWithinBudget))
  minimizeStepCounts(calls, isFailingWithinBudget)
  return calls
end

return shrink
