-- Persists the screen stack, segue.state and each screen's snapshot between runs.
local native = require("native")
local save = require("core.save")

local resume = {}

-- The slot name, the keys of its table (`screens`, `state`, `removed`) and the fields of
-- segue.ResumedScreen are stored in saves, so they must not change.
local SAVE_SLOT = "segue-resume"

---@class segue.ResumedScreen
---@field name string
---@field params? table
---@field snapshot? any
---@field owned? boolean true for an overlay that its owner screen or `main` reopens

---@type table<string, segue.ResumedScreen[]> screens not yet loaded, by name, topmost first
local pendingScreens = {}

---@type table<any, boolean> the keys of segue.state after `main` has run
local initialKeys = {}

---@param keyPath string
---@param value any
---@param expectedType string
---@return string? errorMessage
local function validateType(keyPath, value, expectedType)
  if type(value) == expectedType then return nil end
  local message = "save slot '%s' is corrupt: `%s` must be a %s, got %s"
  return message:format(SAVE_SLOT, keyPath, expectedType, type(value))
end

---@param saveData table
---@param isScreen fun(name: string): boolean
---@return string? errorMessage
local function validateSave(saveData, isScreen)
  local errorMessage = validateType("screens", saveData.screens, "table")
    or validateType("state", saveData.state, "table")
  if errorMessage then return errorMessage end
  for index, screen in ipairs(saveData.screens) do
    local keyPath = ("screens[%d]"):format(index)
    errorMessage = validateType(keyPath, screen, "table")
      or validateType(keyPath .. ".name", screen.name, "string")
      or validateType(keyPath .. ".params", screen.params or {}, "table")
    if errorMessage then return errorMessage end
    if not screen.owned and not isScreen(screen.name) then
      return ("the saved screen '%s' is no longer defined"):format(screen.name)
    end
  end
  return nil
end

---A key set by `main` keeps its value unless the previous run saved or removed that key, so a new
---version of a game can add keys to `state`.
---@param state table
---@param saveData table
local function restoreState(state, saveData)
  for key in pairs(type(saveData.removed) == "table" and saveData.removed or {}) do
    state[key] = nil
  end
  for key, value in pairs(saveData.state) do
    state[key] = value
  end
end

---@param state table
---@param shouldResume boolean false to ignore the save
---@param isScreen fun(name: string): boolean
---@return segue.ResumedScreen[]? screens the screens to open instead of `start`
function resume.loadState(state, shouldResume, isScreen)
  for key in pairs(state) do
    initialKeys[key] = true
  end
  local saveData = shouldResume and save.read(SAVE_SLOT)
  if not saveData then return nil end
  local errorMessage = validateSave(saveData, isScreen)
  if errorMessage then
    return native.logWarning("cannot resume the previous run: " .. errorMessage)
  end
  if #saveData.screens == 0 then return nil end
  restoreState(state, saveData)
  for _, screen in ipairs(saveData.screens) do
    pendingScreens[screen.name] = pendingScreens[screen.name] or {}
    table.insert(pendingScreens[screen.name], 1, screen)
  end
  return saveData.screens
end

---@param name string
---@return any snapshot
function resume.popSnapshot(name)
  local screen = pendingScreens[name] and table.remove(pendingScreens[name])
  return screen and screen.snapshot
end

---@param state table
---@param screens segue.ResumedScreen[] if empty, the next run does not resume
function resume.saveState(state, screens)
  if #screens == 0 then
    save.write(SAVE_SLOT, { screens = screens, state = {} }, { setAside = true })
    return
  end
  local removedKeys = {}
  for key in pairs(initialKeys) do
    removedKeys[key] = state[key] == nil or nil
  end
  save.write(
    SAVE_SLOT,
    { screens = screens, state = state, removed = removedKeys },
    { setAside = true }
  )
end

return resume
