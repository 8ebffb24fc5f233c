---@meta native
-- The C functions for the built-in scripts. bindings/game/native.c registers them.

local native = {}

---Raises `message` as an error at the source location of the innermost game script frame.
---@param message string
function native.raiseError(message) end

---Returns "; did you mean 'x'?" for the closest match to `word` in `names`, or nil if none is
---close.
---@param word string
---@param names any[]
---@return string?
function native.formatHint(word, names) end

---@param path string
---@param mustExist boolean
---@return string? errorMessage
---@return "fileNotFound"? code
function native.validatePath(path, mustExist) end

---@param name string
---@return string? errorMessage
function native.validateButton(name) end

---@param name "transition"|"easing"|"screenKind"|"updatePolicy"|"scaleMode"|"filter"|"assetKind"
---@return string[]
function native.getEnumValues(name) end

---@param message string
function native.logWarning(message) end

---Like `pairs`, but raw, always sorted, and without affecting the game's traversal order.
---@param source table
---@return fun(source: table): any, any
---@return table
function native.sortedPairs(source) end

---@return boolean
function native.isRecording() end

---@return boolean
function native.isDrawing() end

---@return boolean
function native.isReplaying() end

---@param name string
---@return string?
function native.readJournal(name) end

---@param name string
---@param text string
function native.writeJournal(name, text) end

---@param text string
function native.recordHostCommand(text) end

---@param name string
---@param ... any
---@return { results: table, error: string? }
function native.callFunction(name, ...) end

---@param id integer? the screen id
---@return any
function native.getScreen(id) end

---@return any
function native.getInput() end

---Queues a message from the host to the game.
---@param name string?
---@param value any
function native.postMessage(name, value) end

---@param isSuspended boolean
function native.setSuspended(isSuspended) end

---Queues a message from the game to the host.
---@param name string
---@param value any
function native.queueNotice(name, value) end

---@return any[][] notices each notice is a list: { type, name, screen, value }
function native.drainNotices() end

---Returns "file:line" of the innermost game script frame, or "" if there is none.
---@return string
function native.getSourceLocation() end

---Returns the table that game.lua returned.
---@return segue.Game
function native.getGame() end

---Returns whether the running screen is cleared to the default color (cornflower blue) because it
---has no background and no backdrop.
---@return boolean
function native.hasDefaultBackground() end

---@return string?
function native.getGameId() end

---@param fileName string
---@return string? bytes, string? errorMessage
function native.readSave(fileName) end

---@param fileName string
---@param bytes string
---@return string? errorMessage
function native.writeSave(fileName, bytes) end

---@param bytes string
---@return string
function native.computeChecksum(bytes) end

return native
