-- The preferences set on an options screen. Only changed values are saved, so a later change to a
-- default still applies to players who never overrode it.
local native = require("native")
local rules = require("game.rules")

local preferences = {}

local SAVE_SLOT = "options"

---@class segue.stock.Overrides the saved table; its keys are part of the save format
---@field volumes table<string, number>
---@field bindings table<string, string[]>
---@field settings table<string, any>
---@field fullscreen? boolean
---@field language? string

local overrides ---@type segue.stock.Overrides
local isDirty, hasSaveFailed = false, false

---The bindings of each action before the player's overrides.
local defaultBindings = {} ---@type table<string, string[]>

---@param rule segue.Rule
---@param value any
---@return boolean
local function satisfiesRule(rule, value)
  local context = { path = {}, diagnostics = {} }
  rule(context, value)
  return #context.diagnostics == 0
end

local validateButtonList = rules.list(function(context, value)
  rules.string(context, value)
  if #context.diagnostics == 0 then rules.reportError(context, native.validateButton(value)) end
end, "a list of buttons", 0, 32)

---@param action any
---@return boolean
local function isAction(action)
  for _, name in ipairs(segue.input.actions()) do
    if name == action then return true end
  end
  return false
end

---Validates each value, because the save may have been written by another version of the game.
local function loadPreferences()
  local savedData = segue.save.read(SAVE_SLOT) or {}
  overrides = { volumes = {}, bindings = {}, settings = {} }
  for _, key in ipairs({ "volumes", "bindings", "settings" }) do
    if type(savedData[key]) == "table" then overrides[key] = savedData[key] end
  end
  for group, volume in native.sortedPairs(overrides.volumes) do
    if satisfiesRule(rules.number(0, 1), volume) then
      pcall(segue.audio.setVolume, group, volume)
    end
  end
  for action, buttons in native.sortedPairs(overrides.bindings) do
    if isAction(action) and satisfiesRule(validateButtonList, buttons) then
      defaultBindings[action] = segue.input.bindings(action)
      segue.input.bind(action, buttons)
    end
  end
  if type(savedData.fullscreen) == "boolean" then
    preferences.setFullscreen(savedData.fullscreen)
  end
  for _, language in ipairs(segue.locale.languages()) do
    if language == savedData.language then preferences.setLanguage(language) end
  end
  isDirty = false
end

---@param setting table
---@param value any
---@return boolean
local function isValidSettingValue(setting, value)
  for _, option in ipairs(setting.options or {}) do
    if option == value or type(option) == "table" and option.value == value then return true end
  end
  if setting.options then return false end
  if type(setting.default) == "boolean" then return type(value) == "boolean" end
  return satisfiesRule(rules.number(setting.min or 0, setting.max or 1), value)
end

---Loads the preferences on the first call, and copies `entry.settings` values to
---`segue.state.options`.
---@param entry table the entry of an options screen
function preferences.applySaved(entry)
  if not overrides then loadPreferences() end
  for _, setting in ipairs(entry.settings or {}) do
    local value = overrides.settings[setting.name]
    if not isValidSettingValue(setting, value) then value = setting.default end
    segue.state.options = segue.state.options or {}
    segue.state.options[setting.name] = value
  end
end

---@param group string
---@param volume number
function preferences.setVolume(group, volume)
  segue.audio.setVolume(group, volume)
  overrides.volumes[group], isDirty = volume, true
end

---@param fullscreen boolean
function preferences.setFullscreen(fullscreen)
  segue.window.setFullscreen(fullscreen)
  overrides.fullscreen, isDirty = fullscreen, true
end

---@param language string
function preferences.setLanguage(language)
  overrides.language, isDirty = segue.locale.set(language), true
end

---@param name string
---@param value any
function preferences.setCustomSetting(name, value)
  segue.state.options[name], overrides.settings[name], isDirty = value, value, true
end

---Stores the current bindings of `action` as its defaults, unless the player has overridden them.
---@param action string
function preferences.captureDefaultBindings(action)
  if not (overrides.bindings[action] and defaultBindings[action]) then
    defaultBindings[action] = segue.input.bindings(action)
  end
end

---@param action string
function preferences.storeBindings(action)
  overrides.bindings[action], isDirty = segue.input.bindings(action), true
end

---@param action string
function preferences.resetBindings(action)
  segue.input.bind(action, defaultBindings[action])
  overrides.bindings[action], isDirty = nil, true
end

---@return boolean
function preferences.hasUnsavedChanges() return isDirty end

---Writes unsaved changes. A failed write, such as on a full disk, is retried by the next call.
function preferences.save()
  if isDirty or hasSaveFailed then
    hasSaveFailed = not segue.save.write(SAVE_SLOT, overrides, { setAside = true })
  end
  isDirty = false
end

return preferences
