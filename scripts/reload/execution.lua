-- Executes a file's top level and tracks its writes to existing tables: the globals, segue.state,
-- the modules that it requires, and the tables nested in those.
local inspect = require("inspect")
local snapshot = require("reload.snapshot")

local rawNext = inspect.next

-- A table with more than MAX_WATCHED_ENTRIES entries is treated as game data, which is too costly
-- to copy for each file. Nested tables share a total of NESTED_ENTRY_BUDGET entries.
local MAX_WATCHED_ENTRIES, NESTED_ENTRY_BUDGET = 2000, 1000

---@class segue.reload.Execution
---@field path string
---@field isReload boolean if true, side effects are deferred
---@field initialCopies table<table, table|false> by watched table; false if too large to copy
---@field liveCopies table<table, table> in a reload, copies made before `undoPreviousWrites`
---@field remainingBudget integer the unused part of NESTED_ENTRY_BUDGET
---@field requiredPaths table<string, boolean>
---@field calls table[] the recorded API calls, each with its function and arguments
---@field callbacks function[] the callbacks of the actions that the top level starts
---@field locals any[] the top-level locals, as alternating names and values
---@field parent segue.reload.Execution? the execution that was running when this one started
local Execution = {}
Execution.__index = Execution

---@type { current: segue.reload.Execution?, runTopLevel: function }
local execution = { current = nil }

---@param root any
function Execution:watchTables(root)
  local queue, lastRootIndex = { root }, 1
  for i, target in ipairs(queue) do
    if type(target) == "table" and self.initialCopies[target] == nil and target ~= segue then
      local maxEntries = i <= lastRootIndex and MAX_WATCHED_ENTRIES or self.remainingBudget
      local copy, entryCount = inspect.copy(target, target ~= _G and maxEntries or nil)
      self.initialCopies[target] = copy or false
      self.remainingBudget = self.remainingBudget
        - (i > lastRootIndex and (entryCount or maxEntries // 4) or 0)
      for _, value in rawNext, self.remainingBudget > 0 and copy or {} do
        if type(value) == "table" then queue[#queue + 1] = value end
      end
      if target == _G then lastRootIndex = #queue end
    end
  end
end

---Replaces the contents of `target` with the contents of `copy`.
---@param target table
---@param copy table
local function restoreTable(target, copy)
  for key in rawNext, target do
    if copy[key] == nil then rawset(target, key, nil) end
  end
  for key, value in rawNext, copy do
    if not rawequal(rawget(target, key), value) then rawset(target, key, value) end
  end
end

---Temporarily undoes the writes of the previous execution, so that the file behaves as it did the
---first time: `X = X or {}` creates a new table, a wrapper wraps the original function, and an
---appended item gets its original index.
---@param previousSnapshot segue.reload.Snapshot
function Execution:undoPreviousWrites(previousSnapshot)
  for target, record in rawNext, previousSnapshot.tables do
    if record.overwrittenValues then
      self.liveCopies[target] = inspect.copy(target)
      local length = rawlen(target)
      for key in rawNext, record.fields do
        local isAppended = math.type(key) == "integer"
          and record.overwrittenValues[key] == nil
          and key > 0
        for index = isAppended and key or length + 1, length do
          rawset(target, index, nil)
        end
        length = isAppended and math.min(length, key) or length
        rawset(target, key, record.overwrittenValues[key])
      end
      self.initialCopies[target] = inspect.copy(target)
    end
  end
end

---@param target table
---@param initialCopy table
---@return segue.reload.TableRecord
local function collectWrites(target, initialCopy)
  local fields, overwrittenValues = {}, {}
  for key, value in rawNext, target do
    local initialValue = initialCopy[key]
    if not rawequal(initialValue, value) and (initialValue == initialValue or value == value) then
      fields[key], overwrittenValues[key] = value, initialValue
    end
  end
  return { fields = fields, overwrittenValues = overwrittenValues }
end

---Applies `fields` to the ancestors' copies of `target`, so that the writes of a file's first
---execution are not attributed to the files that are requiring it.
---@param target table
---@param fields table
function Execution:hideWritesFromAncestors(target, fields)
  local ancestor = self.parent
  while ancestor do
    for _, copy in ipairs({ ancestor.initialCopies[target] or {}, ancestor.liveCopies[target] }) do
      for key, value in rawNext, fields do
        copy[key] = value
      end
    end
    ancestor = ancestor.parent
  end
end

---Collects the writes to the watched tables. A reload also reverts them; the merge decides which to
---apply.
---@return table<table, segue.reload.TableRecord> writes
function Execution:finish()
  local writes = {}
  for target, initialCopy in rawNext, self.initialCopies do
    local record = initialCopy and collectWrites(target, initialCopy)
    if record and (rawNext(record.fields) ~= nil or self.liveCopies[target]) then
      writes[target] = record
      if not self.isReload then self:hideWritesFromAncestors(target, record.fields) end
    end
    if initialCopy and self.isReload then
      restoreTable(target, self.liveCopies[target] or initialCopy)
    end
  end
  self.initialCopies, execution.current = {}, self.parent
  return writes
end

function Execution:__close() self:finish() end

---@param path string
---@param chunk function the result of inspect.compile
---@param argument string
---@param previousSnapshot segue.reload.Snapshot? set for a reload
---@return segue.reload.Snapshot
---@return segue.reload.Execution
function execution.runTopLevel(path, chunk, argument, previousSnapshot)
  local state = {
    path = path,
    isReload = previousSnapshot ~= nil,
    remainingBudget = NESTED_ENTRY_BUDGET,
    parent = execution.current,
  }
  state.initialCopies, state.liveCopies = {}, {}
  state.requiredPaths, state.calls, state.locals = {}, {}, {}
  local self <close> = setmetatable(state, Execution)
  if previousSnapshot then self:undoPreviousWrites(previousSnapshot) end
  -- `undoPreviousWrites` may have copied _G already, which would make `watchTables` skip the tables
  -- nested in it.
  self.initialCopies[_G] = nil
  self:watchTables(segue.state)
  self:watchTables(_G)
  execution.current = self
  local root = {}
  self.callbacks = {}
  root.callbacks = self.callbacks
  root.value = chunk(argument, setmetatable(self.locals, { __close = inspect.listLocals }))
  local writes = self:finish()
  for _, call in ipairs(self.calls) do
    root[call.key] = call
  end
  return snapshot.capture(root, writes, self.locals, path), self
end

return execution
