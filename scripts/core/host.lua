-- Implements host commands and segue.host. Each host command is a serializable table, so a
-- recording can store it and a replay can run it without a host.
local journal = require("core.journal")
local native = require("native")
local serializer = require("serializer")

local host = {}

---The field names and the values of `op` are stored in recordings, so they must not change.
---@class segue.HostCommand
---@field op string
---@field name? string
---@field value? any
---@field transition? any
---@field screen? integer

local screenFunctions = {}
for name, screenFunction in native.sortedPairs(segue.screens) do
  screenFunctions[name] = screenFunction
end

local listeners = {} ---@type table<string, function>

-- The commands issued by the running host callback, or nil outside a host callback.
local callbackCommands = nil ---@type segue.HostCommand[]?

local COMMAND_HANDLERS = {} ---@type table<string, fun(command: segue.HostCommand)>
for _, operation in ipairs({ "push", "replace", "popTo", "reset" }) do
  COMMAND_HANDLERS[operation] = function(command)
    screenFunctions[operation](
      command.name or {},
      command.value,
      { transition = command.transition }
    )
  end
end
function COMMAND_HANDLERS.pop(command)
  screenFunctions.pop(command.value, { transition = command.transition })
end
function COMMAND_HANDLERS.emit(command)
  native.getScreen(command.screen):emit(command.name, command.value)
end
function COMMAND_HANDLERS.exit(command) native.getScreen(command.screen):exit(command.value) end
function COMMAND_HANDLERS.remove(command) screenFunctions.remove(native.getScreen(command.screen)) end
function COMMAND_HANDLERS.consume(command) native.getInput():consume(command.name) end
function COMMAND_HANDLERS.message(command) native.postMessage(command.name, command.value) end
function COMMAND_HANDLERS.suspend() native.setSuspended(true) end
function COMMAND_HANDLERS.resume() native.setSuspended(false) end

---@param command segue.HostCommand
function host.runCommand(command)
  -- Record the command before running it, because its side effects may be recorded too.
  if callbackCommands then
    callbackCommands[#callbackCommands + 1] = command
  elseif native.isRecording() then
    native.recordHostCommand(serializer.serialize(command))
  end
  COMMAND_HANDLERS[command.op](command)
end

---@param text string
function host.replayCommand(text) host.runCommand(serializer.deserialize(text)) end

---Calls a host callback and records its result and the commands that it issued. A replay runs the
---recorded commands instead, and ignores any that the callback issues. `journalName` and the keys
---`results`, `error` and `acts` (the commands) are stored in recordings, so they must not change.
---@param journalName string
---@param invokeCallback fun(...): table returns a table with `results` or `error`
---@param callbackKind "function"|"event"|"tick" a replay also invokes "event" and "tick" callbacks
---@param ... any
---@return table result
local function callWithJournal(journalName, invokeCallback, callbackKind, ...)
  if native.isReplaying() then
    local result = journal.readEntry(journalName)
    if callbackKind ~= "function" then invokeCallback(...) end
    for _, command in ipairs(result and result.acts or {}) do
      -- The command may also have failed in the recorded run.
      pcall(COMMAND_HANDLERS[command.op], command)
    end
    if result then journal.writeEntry(journalName, result) end
    return result or {}
  end
  local enclosingCommands = callbackCommands
  callbackCommands = {}
  local _ <close> = setmetatable(
    {},
    { __close = function() callbackCommands = enclosingCommands end }
  )
  local result = invokeCallback(...)
  result.acts = callbackCommands[1] and callbackCommands
  -- A callback that can run twice in one tick is recorded on every call, so that a replay can
  -- determine which call issued the commands.
  if result.acts or result.error or callbackKind ~= "tick" then
    journal.writeEntry(journalName, result)
  end
  return result
end

---@param screenId integer
---@param callbackName string
---@param invokeCallback fun(...): table
---@param ... any
---@return string? errorMessage
function host.callScreen(screenId, callbackName, invokeCallback, ...)
  if callbackName == "draw" then return invokeCallback(...).error end
  local callbackKind = (callbackName == "update" or callbackName == "handleInput") and "tick"
    or "event"
  return callWithJournal(callbackName .. " " .. screenId, invokeCallback, callbackKind, ...).error
end

---Adds the host functions in `names` to segue.host. A replay uses the recorded names instead.
---@param names string[]
function host.defineFunctions(names)
  for _, name in ipairs(journal.runQuery("functions", function() return names end, {})) do
    segue.host[name] = function(...)
      if native.isDrawing() then
        local message = "segue.host.%s cannot be called inside draw, "
          .. "because a replay could not reproduce the frame; call it in update"
        native.raiseError(message:format(name))
      end
      local result = callWithJournal("host " .. name, native.callFunction, "function", name, ...)
      if result.error then native.raiseError(result.error) end
      return table.unpack(result.results or {}, 1, result.results and result.results.n or 0)
    end
  end
end

---@param name string
---@param listener function?
function host.on(name, listener)
  if type(name) ~= "string" then
    native.raiseError("segue.host.on: `name` must be a string, got " .. type(name))
  end
  if listener ~= nil and type(listener) ~= "function" then
    native.raiseError("segue.host.on: `listener` must be a function or nil, got " .. type(listener))
  end
  listeners[name] = listener
end

---@param name string
---@param value any
function host.dispatchMessage(name, value)
  if listeners[name] then listeners[name](value) end
end

---@param name string
---@param value any
function host.send(name, value)
  if type(name) ~= "string" then
    native.raiseError("segue.host.send: `name` must be a string, got " .. type(name))
  end
  -- The round trip copies the current contents of `value`, and verifies that it is serializable.
  native.queueNotice(name, serializer.deserialize(serializer.serialize(value)))
end

return host
