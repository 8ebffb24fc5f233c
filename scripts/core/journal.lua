-- Records external inputs, such as save data and host function results, and reads them in a replay.
-- Each entry's `name` and the keys of its table are stored in recordings, so they must not change.
local native = require("native")
local serializer = require("serializer")

local journal = {}

---In a replay, returns the entry recorded under `name` at this point, or nil if there is none.
---@param name string
---@return table?
function journal.readEntry(name)
  local text = native.readJournal(name)
  return text and serializer.deserialize(text)
end

---@param name string
---@param entry table
function journal.writeEntry(name, entry)
  if native.isRecording() then native.writeJournal(name, serializer.serialize(entry)) end
end

---Calls `computeResult` and records its result. A replay uses the recorded result instead.
---@param name string
---@param computeResult fun(): table
---@param defaultResult table the result in a replay that has no entry at this point
---@return table
function journal.runQuery(name, computeResult, defaultResult)
  local result = native.isReplaying() and (journal.readEntry(name) or defaultResult)
    or computeResult()
  journal.writeEntry(name, result)
  return result
end

return journal
