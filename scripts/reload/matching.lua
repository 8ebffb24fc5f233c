-- Matches each table, function and upvalue of a reloaded file with the object that had the same
-- name in the file's previous execution.
local inspect = require("inspect")
local native = require("native")

local rawNext = inspect.next

local matching = {}

---@param upvalues segue.reload.Upvalue[]
---@return table<string, segue.reload.Upvalue|false> upvaluesByName false for a duplicate name
local function indexUpvaluesByName(upvalues)
  local upvaluesByName = {}
  for _, upvalue in ipairs(upvalues) do
    if upvalue.isDeclaredInFile then
      upvaluesByName[upvalue.name] = upvaluesByName[upvalue.name] == nil and upvalue
    end
  end
  return upvaluesByName
end

---@param record segue.reload.TableRecord?
---@return string? signature equal for tables whose non-object fields are equal
local function computeSignature(record)
  if not record then return nil end
  local parts = {}
  for key, value in native.sortedPairs(record.fields) do
    if inspect.getObjectId(key) == 0 and inspect.getObjectId(value) == 0 then
      parts[#parts + 1] = tostring(key) .. "=" .. tostring(value)
    end
  end
  return table.concat(parts, "\0")
end

---Pairs list items with equal signatures, regardless of index. The remaining items are paired in
---order, if their old and new counts are equal or if no signature matched.
---@param oldSnapshot segue.reload.Snapshot
---@param newSnapshot segue.reload.Snapshot
---@param oldItems any[]
---@param newItems any[]
---@param proposeMatch fun(oldValue: any, newValue: any)
local function proposeItemMatches(oldSnapshot, newSnapshot, oldItems, newItems, proposeMatch)
  local oldIndicesBySignature, isPaired, unpairedNewIndices = {}, {}, {}
  for i = #oldItems, 1, -1 do
    local signature = computeSignature(oldSnapshot.tables[oldItems[i]])
    if signature then
      oldIndicesBySignature[signature] = oldIndicesBySignature[signature] or {}
      table.insert(oldIndicesBySignature[signature], i)
    end
  end
  local pairedCount = 0
  for i = 1, #newItems do
    local candidateIndices =
      oldIndicesBySignature[computeSignature(newSnapshot.tables[newItems[i]])]
    local oldIndex = candidateIndices and table.remove(candidateIndices)
    if oldIndex then
      isPaired[oldIndex], pairedCount = true, pairedCount + 1
      proposeMatch(oldItems[oldIndex], newItems[i])
    else
      unpairedNewIndices[#unpairedNewIndices + 1] = i
    end
  end
  if pairedCount > 0 and #oldItems - pairedCount ~= #unpairedNewIndices then return end
  local unpairedIndex = 0
  for i = 1, #oldItems do
    unpairedIndex = unpairedIndex + (isPaired[i] and 0 or 1)
    if not isPaired[i] then
      proposeMatch(oldItems[i], newItems[unpairedNewIndices[unpairedIndex]])
    end
  end
end

---@param locals any[]
---@return table<string, any> valuesByName for a duplicate name, the value of the last declaration
local function indexLocalsByName(locals)
  local valuesByName = {}
  for i = 1, #locals, 2 do
    valuesByName[locals[i]] = locals[i + 1]
  end
  return valuesByName
end

---@param oldSnapshot segue.reload.Snapshot
---@param newSnapshot segue.reload.Snapshot
---@return table<any, any> matches maps each new table, function and upvalue to its old counterpart
function matching.findMatches(oldSnapshot, newSnapshot)
  local matches, matchedOldValues = {}, {}
  -- An object with several references may be reached through a name that was edited to refer to a
  -- different object, so such pairs are matched last.
  local unambiguousPairs, ambiguousPairs = {}, {}

  ---@param oldValue any
  ---@param newValue any
  ---@return any
  local function canMatch(oldValue, newValue)
    local oldRecord, newRecord = oldSnapshot.tables[oldValue], newSnapshot.tables[newValue]
    return oldRecord
        and newRecord
        and not oldRecord.overwrittenValues
        and not newRecord.overwrittenValues
      or oldSnapshot.functions[oldValue] and newSnapshot.functions[newValue]
  end

  ---@param oldValue any
  ---@param newValue any
  local function proposeMatch(oldValue, newValue)
    if not canMatch(oldValue, newValue) or matches[newValue] then return end
    local hasSingleReference = oldSnapshot.referenceCounts[oldValue] == 1
      or newSnapshot.referenceCounts[newValue] == 1
    local queue = hasSingleReference and unambiguousPairs or ambiguousPairs
    queue[#queue + 1] = { oldValue, newValue }
  end

  ---@param oldValue any
  ---@param newValue any
  ---@return boolean
  local function addMatch(oldValue, newValue)
    if not oldValue or matches[newValue] or matchedOldValues[oldValue] then return false end
    matches[newValue], matchedOldValues[oldValue] = oldValue, true
    return true
  end

  ---@param oldUpvalue segue.reload.Upvalue|false|nil
  ---@param newUpvalue segue.reload.Upvalue
  local function matchUpvalues(oldUpvalue, newUpvalue)
    if oldUpvalue and addMatch(oldUpvalue, newUpvalue) then
      proposeMatch(oldUpvalue.value, newUpvalue.value)
    end
  end

  ---@param oldValue any
  ---@param newValue any
  local function proposeChildMatches(oldValue, newValue)
    if newSnapshot.functions[newValue] then
      local upvaluesByName = {}
      for _, upvalue in ipairs(oldSnapshot.functions[oldValue]) do
        upvaluesByName[upvalue.name] = upvalue
      end
      for _, upvalue in ipairs(newSnapshot.functions[newValue]) do
        matchUpvalues(upvaluesByName[upvalue.name], upvalue)
      end
      return
    end
    local oldRecord, newRecord = oldSnapshot.tables[oldValue], newSnapshot.tables[newValue]
    local itemCount = #newRecord.fields
    if itemCount > 0 then
      proposeItemMatches(oldSnapshot, newSnapshot, oldRecord.fields, newRecord.fields, proposeMatch)
    end
    for key, value in native.sortedPairs(newRecord.fields) do
      local isListItem = math.type(key) == "integer" and key >= 1 and key <= itemCount
      if not isListItem then proposeMatch(oldRecord.fields[matches[key] or key], value) end
    end
    proposeMatch(oldRecord.metatable, newRecord.metatable)
  end

  -- The first name declared for a table identifies it, and `locals` is in declaration order.
  local matchedRoots = { newSnapshot.root }
  local oldLocals = indexLocalsByName(oldSnapshot.locals)
  local newLocals = indexLocalsByName(newSnapshot.locals)
  addMatch(oldSnapshot.root, newSnapshot.root)
  for i = 1, #newSnapshot.locals, 2 do
    local oldValue, newValue = oldLocals[newSnapshot.locals[i]], newLocals[newSnapshot.locals[i]]
    if canMatch(oldValue, newValue) and addMatch(oldValue, newValue) then
      matchedRoots[#matchedRoots + 1] = newValue
    end
  end
  for target, record in rawNext, newSnapshot.tables do
    if
      record.overwrittenValues
      and oldSnapshot.tables[target]
      and oldSnapshot.tables[target].overwrittenValues
      and addMatch(target, target)
    then
      matchedRoots[#matchedRoots + 1] = target
    end
  end
  for _, newValue in ipairs(matchedRoots) do
    proposeChildMatches(matches[newValue], newValue)
  end
  local oldUpvaluesByName, newUpvaluesByName =
    indexUpvaluesByName(oldSnapshot.upvalues), indexUpvaluesByName(newSnapshot.upvalues)
  for _, upvalue in ipairs(newSnapshot.upvalues) do
    if newUpvaluesByName[upvalue.name] == upvalue then
      matchUpvalues(oldUpvaluesByName[upvalue.name], upvalue)
    end
  end

  local ambiguousIndex = 0
  while true do
    local pair = table.remove(unambiguousPairs)
    if not pair then
      ambiguousIndex = ambiguousIndex + 1
      pair = ambiguousPairs[ambiguousIndex]
    end
    if not pair then return matches end
    if addMatch(pair[1], pair[2]) then proposeChildMatches(pair[1], pair[2]) end
  end
end

return matching
