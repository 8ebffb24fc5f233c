-- Implements segue.save. A slot consists of two files: the save, and a backup of the previous save.
local journal = require("core.journal")
local native = require("native")
local serializer = require("serializer")
local rules = require("game.rules")

local save = {}

local FORMAT_VERSION = 1
local MAX_SLOT_LENGTH = 100

---@param functionName string
---@param slot any
local function checkSlotName(functionName, slot)
  local function raiseError(message, ...)
    native.raiseError(functionName .. ": " .. message:format(...))
  end
  if type(slot) ~= "string" then raiseError("`slot` must be a string, got %s", type(slot)) end
  if #slot > MAX_SLOT_LENGTH then
    raiseError("`slot` must be at most %d bytes, got %d", MAX_SLOT_LENGTH, #slot)
  end
  if not slot:find("^[%w_\128-\255][%w_ .\128-\255-]*$") then
    local message = "`slot` must start with a letter, digit or '_' and contain only letters, "
      .. "digits, spaces, '.', '-' and '_', got %q"
    raiseError(message, slot)
  end
  if not native.getGameId() then
    raiseError('segue.save requires an `id` in game.lua, such as id = "my-game"')
  end
end

---The keys `body` and `problem` and the journal names "read SLOT" and "write SLOT" are stored in
---recordings, so they must not change.
---@class segue.SaveFile
---@field body? string the serialized table; nil if the file is missing or unusable
---@field value? table the deserialized `body`
---@field problem? string the error message
---@field isNewerFormat? boolean
---@field corruptBytes? string the contents of a file that is not a valid save

---@param fileName string
---@return segue.SaveFile
local function readFile(fileName)
  local contents, errorMessage = native.readSave(fileName)
  if not contents then return { problem = errorMessage } end
  local bytes = contents:sub(1, 3) == "\u{FEFF}" and contents:sub(4) or contents
  local version = bytes:match("^segue save (%d+)")
  if version and tonumber(version) > FORMAT_VERSION then
    local message = "save file '%s' has format version %s, which requires a newer version of Segue"
      .. " (this version supports up to %d)"
    errorMessage = message:format(fileName, version, FORMAT_VERSION)
    return { problem = errorMessage, isNewerFormat = true }
  end
  local checksum, bodyOffset = bytes:match("^segue save 1 (%x+)\r?\n()")
  local body = bodyOffset and bytes:sub(bodyOffset, -1 - #bytes:sub(-2):match("\r?\n?$"))
  local isChecksumValid = body and native.computeChecksum(body) == checksum
  local value = isChecksumValid and serializer.tryDeserialize(body)
  if type(value) == "table" then return { body = body, value = value } end
  local cause = not body and "invalid header"
    or not isChecksumValid and "checksum mismatch"
    or "the body is not a serialized table"
  errorMessage = ("save file '%s' is corrupt (%s)"):format(fileName, cause)
  return { problem = errorMessage, corruptBytes = contents }
end

---@param slot string
---@return segue.SaveFile
local function readSlot(slot)
  local primaryFile = readFile(slot .. ".save")
  if not primaryFile.problem or primaryFile.isNewerFormat then return primaryFile end
  local backupFile = readFile(slot .. ".save.old")
  backupFile.problem = primaryFile.problem
    .. (backupFile.body and "; the previous save was read instead" or "")
  return backupFile
end

---@param slot string
---@return table? value
---@return string? errorMessage
function save.read(slot)
  checkSlotName("segue.save.read", slot)
  -- If the code has changed, a replay may read a slot that the recorded run did not read.
  local result = journal.readEntry("read " .. slot) or readSlot(slot)
  journal.writeEntry("read " .. slot, { body = result.body, problem = result.problem })
  if result.problem then native.logWarning(result.problem) end
  return result.value or result.body and serializer.deserialize(result.body), result.problem
end

---@param body string
---@return string
local function formatSaveFile(body)
  return ("segue save %d %s\n"):format(FORMAT_VERSION, native.computeChecksum(body)) .. body .. "\n"
end

---Writes `bytes` to the first SLOT.save.damaged[N] file that is missing or has the same contents.
---@param slot string
---@param bytes string
---@return string? errorMessage
local function backUpCorruptSave(slot, bytes)
  local fileName, suffixNumber = slot .. ".save.damaged", 1
  while (native.readSave(fileName) or bytes) ~= bytes do
    suffixNumber = suffixNumber + 1
    fileName = slot .. ".save.damaged" .. suffixNumber
  end
  return native.writeSave(fileName, bytes)
end

---Returns whether `errorMessage`, from reading the save, concerns the save directory, as with an
---invalid game id. An error about one file names that file, so it differs from the backup's error.
---@param slot string
---@param errorMessage string
---@return boolean
local function isDirectoryError(slot, errorMessage)
  return select(2, native.readSave(slot .. ".save.old")) == errorMessage
end

---@param slot string
---@param body string
---@param options { overwrite?: boolean, setAside?: boolean }
---@return string? errorMessage
local function writeSlot(slot, body, options)
  local existingFile = readFile(slot .. ".save")
  if existingFile.corruptBytes and options.setAside then
    local errorMessage = backUpCorruptSave(slot, existingFile.corruptBytes)
    if errorMessage then return errorMessage end
  elseif existingFile.problem and not options.overwrite then
    if isDirectoryError(slot, existingFile.problem) then return existingFile.problem end
    return existingFile.problem
      .. "; pass { overwrite = true } to segue.save.write to replace the file"
  end
  -- Ignore a failure to write the backup: the disk may still have space for the save itself.
  if existingFile.body then
    native.writeSave(slot .. ".save.old", formatSaveFile(existingFile.body))
  end
  return native.writeSave(slot .. ".save", formatSaveFile(body))
end

local validateWriteOptions = rules.record({ overwrite = rules.boolean, setAside = rules.boolean })

---@param slot string
---@param value table
---@param options? { overwrite?: boolean, setAside?: boolean }
---@return boolean ok
---@return string? errorMessage
function save.write(slot, value, options)
  checkSlotName("segue.save.write", slot)
  rules.validateArgument("segue.save.write", "value", rules.table, value)
  rules.validateArgument("segue.save.write", "options", validateWriteOptions, options or {})
  local body = serializer.serialize(value)
  local function performWrite() return { problem = writeSlot(slot, body, options or {}) } end
  local errorMessage = journal.runQuery("write " .. slot, performWrite, {}).problem
  if errorMessage then native.logWarning(errorMessage) end
  return not errorMessage, errorMessage
end

return save
