-- The bindings' entry points for hot reload: tracks each loaded file's definitions, and reloads it.
local execution = require("reload.execution")
local inspect = require("inspect")

local rawNext = inspect.next

-- The maximum number of entries per live table to search for replaced functions.
local MAX_SEARCHED_ENTRIES = 2000

local modules = {}

---@class segue.reload.Module
---@field argument string the first argument passed to the file's chunk
---@field clockSnapshot string the tick and the random state at the first execution
---@field snapshot segue.reload.Snapshot
---@field requiredPaths table<string, boolean> the files that its top level requires
---@field dependentPaths table<string, boolean>? the files whose top level has ever required it
---@field isRequired boolean? true if any script has required it
---@field loadOrder integer increases as files finish loading, so dependencies come first
---@field isStale boolean? true if it must run again, even if it was not edited

local modulesByPath = {} ---@type table<string, segue.reload.Module>
local loadedCount = 0

-- The replacements that `applyPendingReplacements` has not yet applied to the other files.
local pendingReplacements = {}

-- Maps each replaced function to its next version, for the callbacks of nodes, tweens and timers.
local newerVersions = setmetatable({}, { __mode = "k" })

---@param callback function
---@return function
function modules.getLatestVersion(callback)
  while newerVersions[callback] do
    callback = newerVersions[callback]
  end
  return callback
end

---Records that a file's top level starts a tween, a timer, a task or an emitter.
---@param callback any
---@return boolean shouldCancel true in a reload, because the first execution's instance continues
function modules.recordAnimationStart(callback)
  local currentExecution = execution.current
  if currentExecution and type(callback) == "function" then
    table.insert(currentExecution.callbacks, callback)
  end
  return currentExecution ~= nil and currentExecution.isReload
end

---Runs a file for the first time.
---@param path string
---@param argument string
---@return any
function modules.load(path, argument)
  local clockSnapshot = inspect.swapClockSnapshot()
  local newSnapshot, finishedExecution =
    execution.runTopLevel(path, inspect.compile(path), argument)
  loadedCount = loadedCount + 1
  modulesByPath[path] = {
    argument = argument,
    clockSnapshot = clockSnapshot,
    snapshot = newSnapshot,
    requiredPaths = finishedExecution.requiredPaths,
    loadOrder = loadedCount,
  }
  return newSnapshot.root.value
end

---@param path string
---@param value any
function modules.recordRequire(path, value)
  modulesByPath[path].isRequired = true
  if not execution.current then return end
  execution.current.requiredPaths[path] = true
  modulesByPath[path].dependentPaths = modulesByPath[path].dependentPaths or {}
  modulesByPath[path].dependentPaths[execution.current.path] = true
  execution.current:watchTables(value)
end

---Records a call to `segue.screens.register` or `segue.input.bind` from a file's top level.
---@param apiFunction function
---@param name string
---@param value any
---@return boolean isDeferred true in a reload: the call runs after the top level has finished
function modules.recordCall(apiFunction, name, value)
  local currentExecution = execution.current
  if not currentExecution then return false end
  local key = (apiFunction == segue.input.bind and "bind " or "register ") .. name
  table.insert(
    currentExecution.calls,
    { key = key, apiFunction = apiFunction, name = name, value = value }
  )
  return currentExecution.isReload
end

---Applies `pendingReplacements` to every loaded file and to each screen's `self`. Files often cache
---another file's function in a local, and class libraries copy methods into subclasses.
---@return table<string, boolean> pathsWithCopies the files whose tables held a replaced value
function modules.applyPendingReplacements()
  local replacements, pathsWithCopies = pendingReplacements, {}
  if rawNext(replacements) == nil then return pathsWithCopies end
  pendingReplacements = {}
  for path, module in rawNext, modulesByPath do
    for target, record in rawNext, module.snapshot.tables do
      inspect.replace(target, replacements, MAX_SEARCHED_ENTRIES)
      if record.overwrittenValues then
        inspect.replace(record.overwrittenValues, replacements, MAX_SEARCHED_ENTRIES)
      end
      if inspect.replace(record.fields, replacements, MAX_SEARCHED_ENTRIES) then
        pathsWithCopies[path] = true
      end
    end
    for _, upvalue in ipairs(module.snapshot.upvalues) do
      local _, currentValue = inspect.getUpvalue(upvalue.closure, upvalue.index)
      if replacements[currentValue] then
        inspect.setUpvalue(upvalue.closure, upvalue.index, replacements[currentValue])
      end
      upvalue.value = replacements[upvalue.value] or upvalue.value
    end
  end
  for _, screenSelf in ipairs(select(2, inspect.getRoots())) do
    inspect.replace(screenSelf, replacements, MAX_SEARCHED_ENTRIES)
  end
  return pathsWithCopies
end

---Runs the top level with the tick and the random state of its first execution, so that values
---derived from them do not count as edits.
---@param path string
---@param module segue.reload.Module
---@return segue.reload.Snapshot, segue.reload.Execution
local function rerunTopLevel(path, module)
  local chunk = inspect.compile(path, true)
  local currentClock = inspect.swapClockSnapshot(module.clockSnapshot)
  local _ <close> = setmetatable(
    {},
    { __close = function() inspect.swapClockSnapshot(currentClock) end }
  )
  local newSnapshot, finishedExecution =
    execution.runTopLevel(path, chunk, module.argument, module.snapshot)
  local oldType, newType = type(module.snapshot.root.value), type(newSnapshot.root.value)
  if oldType ~= newType and oldType ~= "nil" then
    local message = "%s:1: the file must return a %s as its previous version did, got %s "
      .. "(possibly an incomplete write)"
    error(message:format(path, oldType, newType), 0)
  end
  return newSnapshot, finishedExecution
end

---Omits each `segue.input.bind` call whose buttons are unchanged, to preserve the player's
---bindings.
---@param calls table[]
---@param previousCalls table the calls of the previous execution, by key
---@return table[]
local function filterChangedCalls(calls, previousCalls)
  local deepEqual, changedCalls = require("core.tables").deepEqual, {}
  for _, call in ipairs(calls) do
    local previousCall = previousCalls[call.key]
    if
      not previousCall
      or call.apiFunction ~= segue.input.bind
      or not deepEqual(previousCall.value, call.value)
    then
      changedCalls[#changedCalls + 1] = call
    end
  end
  return changedCalls
end

---Marks as stale the files whose top level requires `path`; only those in `pathFilter`, if set.
---@param path string
---@param pathFilter table<string, boolean>?
local function markStale(path, pathFilter)
  for dependentPath in rawNext, modulesByPath[path].dependentPaths or {} do
    if
      modulesByPath[dependentPath]
      and modulesByPath[dependentPath].requiredPaths[path]
      and (not pathFilter or pathFilter[dependentPath])
    then
      modulesByPath[dependentPath].isStale = true
    end
  end
end

---Returns the files whose top level requires `path`, directly or transitively, in dependency order.
---@param path string
---@return string[]
local function listDependents(path)
  local dependents, visitedPaths = { path }, { [path] = true }
  for _, requiredPath in ipairs(dependents) do
    for dependentPath in rawNext, modulesByPath[requiredPath].dependentPaths or {} do
      if modulesByPath[dependentPath] and not visitedPaths[dependentPath] then
        dependents[#dependents + 1], visitedPaths[dependentPath] = dependentPath, true
      end
    end
  end
  table.remove(dependents, 1)
  table.sort(
    dependents,
    function(a, b) return modulesByPath[a].loadOrder < modulesByPath[b].loadOrder end
  )
  return dependents
end

---Reloads the file at `path`. If its top level fails, raises an error and changes nothing.
---@param path string
---@param isEdited boolean if false, only a stale file runs, and `applyPendingReplacements` must follow
---@return boolean affectsAllScreens false for a script that is used only as a screen's script
---@return string[]? dependents the files that may have become stale; nil if the file did not run
function modules.reload(path, isEdited)
  local module = modulesByPath[path]
  if not (isEdited or module.isStale) then return false end
  module.isStale = true
  local newSnapshot, finishedExecution = rerunTopLevel(path, module)
  local calls = #finishedExecution.calls > 0
      and filterChangedCalls(finishedExecution.calls, module.snapshot.root)
    or {}
  local mergeResult = require("reload.merge").apply(module.snapshot, newSnapshot)
  module.snapshot, module.requiredPaths, module.isStale =
    newSnapshot, finishedExecution.requiredPaths, false
  local value = newSnapshot.root.value
  inspect.getRoots()[path] = value == nil or value
  for original, replacement in rawNext, mergeResult.replacements do
    pendingReplacements[original] = replacement
    if type(original) == "function" then newerVersions[original] = replacement end
  end
  local pathsWithCopies = isEdited and modules.applyPendingReplacements() or nil
  for _, call in ipairs(calls) do
    call.apiFunction(call.name, mergeResult:resolveValue(call.value))
  end
  local affectsDependents = mergeResult.hasValueChanges or mergeResult.hasFunctionChanges
  if affectsDependents then
    markStale(path, not mergeResult.hasValueChanges and pathsWithCopies or nil)
  end
  return module.isRequired or module.argument == "main",
    affectsDependents and listDependents(path) or {}
end

return modules
