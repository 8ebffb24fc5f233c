-- Merges a reloaded file into the running game with a three-way merge. Each local and each field
-- has an old initial value (`oldValue`), a new initial value (`newValue`) and a current value
-- (`currentValue`). If the two initial values are equal, the current value is kept. Tables keep
-- their identity, so references need no update and the cost is independent of the heap size.
local inspect = require("inspect")
local matching = require("reload.matching")
local native = require("native")

local rawNext = inspect.next

local merge = {}

---@class segue.reload.Merge
---@field oldSnapshot segue.reload.Snapshot
---@field newSnapshot segue.reload.Snapshot
---@field matches table maps each new table, function and upvalue to its old counterpart
---@field replacements table maps old functions to new functions, and new tables to old tables
---@field hasValueChanges boolean a local or a field that is not a function was edited
---@field hasFunctionChanges boolean a function was added to or removed from a table
local Merge = {}
Merge.__index = Merge

---Returns the live table that matches `value` if it is a matched new table, and otherwise `value`.
---@param value any
---@return any
function Merge:resolveValue(value) return type(value) == "table" and self.matches[value] or value end

---@param value any
---@return boolean
local function isCoroutine(value)
  return type(value) == "thread"
    or type(value) == "function"
      and inspect.getObjectId(value) > 0
      and not inspect.getSourceFile(value)
end

local STATEFUL_TYPE_NAMES = " Action Node Sprite Layer Camera Label Panel Tiles Emitter "

---Returns whether `value` is a coroutine, an action or a node. Its initial state cannot be
---compared, so the merge keeps the current value.
---@param value any
---@return boolean
local function isStatefulObject(value)
  return isCoroutine(value)
    or type(value) == "userdata"
      and STATEFUL_TYPE_NAMES:find((" %s "):format(getmetatable(value))) ~= nil
end

---@param oldValue any
---@param newValue any
---@return boolean
function Merge:isUnchanged(oldValue, newValue)
  if type(oldValue) == "number" and type(newValue) == "number" then
    return math.type(oldValue) == math.type(newValue)
      and (oldValue == newValue or oldValue ~= oldValue and newValue ~= newValue)
  end
  if rawequal(oldValue, newValue) or isStatefulObject(oldValue) and isStatefulObject(newValue) then
    return true
  end
  return oldValue ~= nil and rawequal(self.matches[newValue], oldValue)
end

---Like `isUnchanged`, but also compares the fields of a table that has a single reference. A table
---with several references is merged through its other name.
---@param oldValue any
---@param newValue any
---@return boolean
function Merge:isDeeplyUnchanged(oldValue, newValue)
  if not self:isUnchanged(oldValue, newValue) then return false end
  local oldRecord, newRecord = self.oldSnapshot.tables[oldValue], self.newSnapshot.tables[newValue]
  if not (oldRecord and newRecord) or self.newSnapshot.referenceCounts[newValue] > 1 then
    return true
  end
  local unmatchedCount = 0
  for _ in rawNext, oldRecord.fields do
    unmatchedCount = unmatchedCount + 1
  end
  for key, value in rawNext, newRecord.fields do
    if not self:isDeeplyUnchanged(oldRecord.fields[self:resolveValue(key)], value) then
      return false
    end
    unmatchedCount = unmatchedCount - 1
  end
  return unmatchedCount == 0
end

---Returns the merged value of a local or a field.
---@param currentValue any
---@param oldValue any
---@param newValue any
---@param isListItem? boolean true for an item of a list, which the running game may have reordered
---@return any
function Merge:mergeValue(currentValue, oldValue, newValue, isListItem)
  local isReassigned = not isListItem and not rawequal(currentValue, oldValue)
  if
    self:isUnchanged(oldValue, newValue)
    and (not isReassigned or self:isDeeplyUnchanged(oldValue, newValue))
  then
    return type(currentValue) == "function" and self.replacements[currentValue] or currentValue
  end
  self:recordChange(newValue == nil and oldValue or newValue)
  return self:resolveValue(newValue)
end

---@param value any
function Merge:recordChange(value)
  if type(value) == "function" then
    self.hasFunctionChanges = true
  elseif type(value) ~= "userdata" then
    self.hasValueChanges = true
  end
end

---Resets `target` to `oldItems` if any item changed, so that the merge replaces the entire list.
---Mixing new items with current items would leave holes or duplicates.
---@param target table
---@param oldItems table
---@param newItems table
function Merge:resetChangedList(target, oldItems, newItems)
  for i = 1, math.max(#oldItems, #newItems) do
    if not self:isUnchanged(oldItems[i], newItems[i]) then
      for j = rawlen(target), 1, -1 do
        rawset(target, j, nil)
      end
      for j = 1, #oldItems do
        rawset(target, j, oldItems[j])
      end
      return
    end
  end
end

---@param list table
---@param item any
local function removeItem(list, item)
  local length, isFound = rawlen(list), false
  for i = 1, length do
    isFound = isFound or rawequal(rawget(list, i), item)
    if isFound then rawset(list, i, rawget(list, i + 1)) end
  end
end

---@param target table the live table
---@param oldRecord segue.reload.TableRecord
---@param newRecord segue.reload.TableRecord
---@return table initialFields the new initial values, which are the base of the next merge
function Merge:mergeTable(target, oldRecord, newRecord)
  local initialFields = {}
  if not newRecord.overwrittenValues then
    self:resetChangedList(target, oldRecord.fields, newRecord.fields)
    inspect.setMetatable(
      target,
      self:mergeValue(inspect.getMetatable(target), oldRecord.metatable, newRecord.metatable)
    )
  end
  for newKey, newValue in native.sortedPairs(newRecord.fields) do
    local key = self:resolveValue(newKey)
    local oldValue, isListItem = oldRecord.fields[key], math.type(key) == "integer"
    -- Other files may have appended to the list since this file last ran.
    local isAppended = isListItem
      and newRecord.overwrittenValues
      and oldValue == nil
      and newRecord.overwrittenValues[key] == nil
    local targetKey = isAppended and rawget(target, key) ~= nil and rawlen(target) + 1 or key
    rawset(
      target,
      targetKey,
      self:mergeValue(rawget(target, targetKey), oldValue, newValue, isListItem)
    )
    initialFields[key] = self:resolveValue(newValue)
  end
  for key, oldValue in rawNext, oldRecord.fields do
    if initialFields[key] == nil then
      self:recordChange(oldValue)
      if
        oldRecord.overwrittenValues
        and math.type(key) == "integer"
        and oldRecord.overwrittenValues[key] == nil
      then
        removeItem(target, oldValue)
      else
        rawset(target, key, oldRecord.overwrittenValues and oldRecord.overwrittenValues[key])
      end
    end
  end
  return initialFields
end

---@param target table
---@param newRecord segue.reload.TableRecord
---@return table initialFields
function Merge:adoptTable(target, newRecord)
  local initialFields = {}
  for key, value in rawNext, newRecord.fields do
    rawset(target, key, nil)
    initialFields[self:resolveValue(key)] = self:resolveValue(value)
  end
  for key, value in rawNext, initialFields do
    rawset(target, key, value)
  end
  inspect.setMetatable(target, self:resolveValue(newRecord.metatable))
  return initialFields
end

---Merges the upvalues' values, then joins them so that old and new closures share the same
---variables.
function Merge:mergeUpvalues()
  for _, upvalue in ipairs(self.newSnapshot.upvalues) do
    local oldUpvalue = self.matches[upvalue] ---@type segue.reload.Upvalue?
    local value = self:resolveValue(upvalue.value)
    if oldUpvalue then
      local _, currentValue, upvalueId = inspect.getUpvalue(oldUpvalue.closure, oldUpvalue.index)
      -- An upvalue that both executions share belongs to another file, whose function created both
      -- closures.
      local belongsToOtherFile = upvalueId
        == select(3, inspect.getUpvalue(upvalue.closure, upvalue.index))
      value = belongsToOtherFile and currentValue
      if not belongsToOtherFile then
        value = self:mergeValue(currentValue, oldUpvalue.value, upvalue.value)
      end
      inspect.setUpvalue(oldUpvalue.closure, oldUpvalue.index, value)
    end
    inspect.setUpvalue(upvalue.closure, upvalue.index, value)
  end
  for closure, upvalues in rawNext, self.newSnapshot.functions do
    for index, upvalue in ipairs(upvalues) do
      local oldUpvalue = self.matches[upvalue]
      if oldUpvalue then
        inspect.joinUpvalue(closure, index, oldUpvalue.closure, oldUpvalue.index)
      end
    end
  end
end

---@param oldSnapshot segue.reload.Snapshot
---@param newSnapshot segue.reload.Snapshot modified in place to refer to the live objects
---@return segue.reload.Merge
function merge.apply(oldSnapshot, newSnapshot)
  local matches, replacements = matching.findMatches(oldSnapshot, newSnapshot), {}
  for newValue, oldValue in rawNext, matches do
    if newSnapshot.functions[newValue] then replacements[oldValue] = newValue end
    if newSnapshot.tables[newValue] then replacements[newValue] = oldValue end
  end
  local self = setmetatable({
    oldSnapshot = oldSnapshot,
    newSnapshot = newSnapshot,
    matches = matches,
    replacements = replacements,
    hasValueChanges = false,
    hasFunctionChanges = false,
  }, Merge)
  self:mergeUpvalues()
  local tables, referenceCounts = {}, {}
  for newValue, newRecord in rawNext, newSnapshot.tables do
    local target = self:resolveValue(newValue)
    local oldRecord = matches[newValue] and oldSnapshot.tables[target]
      or newRecord.overwrittenValues and { fields = {}, overwrittenValues = {} }
    local initialFields = oldRecord and self:mergeTable(target, oldRecord, newRecord)
      or self:adoptTable(target, newRecord)
    if not newRecord.overwrittenValues or rawNext(initialFields) ~= nil and not tables[target] then
      tables[target] = {
        fields = initialFields,
        metatable = self:resolveValue(newRecord.metatable),
        overwrittenValues = newRecord.overwrittenValues,
      }
    end
  end
  for value, referenceCount in rawNext, newSnapshot.referenceCounts do
    referenceCounts[self:resolveValue(value)] = referenceCount
  end
  for _, upvalue in ipairs(newSnapshot.upvalues) do
    upvalue.value = self:resolveValue(upvalue.value)
  end
  for i = 2, #newSnapshot.locals, 2 do
    newSnapshot.locals[i] = self:resolveValue(newSnapshot.locals[i])
  end
  newSnapshot.root, newSnapshot.tables, newSnapshot.referenceCounts =
    oldSnapshot.root, tables, referenceCounts
  return self
end

return merge
