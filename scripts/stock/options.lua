-- The options screen: volumes, full screen, language, game-defined settings and input bindings.
local native = require("native")
local common = require("stock.common")
local preferences = require("stock.preferences")
local tables = require("core.tables")

local ui = segue.ui

-- Saving is deferred, because a slider can change in each tick and a save blocks on disk I/O.
local SAVE_DELAY_SECONDS = 1

local DEFAULT_VOLUME_GROUPS = { "music", "effects" }

---@class segue.stock.Options: segue.stock.Screen
local Options = { load = common.loadScreen, draw = common.drawBackground }
Options.unload, Options.suspend = preferences.save, preferences.save

---@param volume string|table
---@return segue.Widget
local function createVolumeRow(volume)
  local group, text = common.parseItem(volume, "group")
  return ui.slider({
    text = text,
    step = 0.05,
    value = function() return segue.audio.getVolume(group) end,
    onChange = function(value) preferences.setVolume(group, value) end,
  })
end

---@return segue.Widget|false
local function createLanguageRow()
  local options = {}
  for i, language in ipairs(segue.locale.languages()) do
    options[i] = { value = language, text = segue.locale.name(language) }
  end
  return #options > 1
    and ui.choice({
      text = "Language",
      options = options,
      value = function() return segue.locale.get() end,
      onChange = preferences.setLanguage,
    })
end

---@param setting table
---@return segue.Widget
local function createSettingRow(setting)
  local name, text = common.parseItem(setting, "name")
  local fields = {
    text = text,
    value = function() return segue.state.options[name] end,
    onChange = function(value) preferences.setCustomSetting(name, value) end,
  }
  if setting.options then
    fields.options = {}
    for i, option in ipairs(setting.options) do
      local labeledOption = type(option) == "string"
        and { value = option, text = common.getDisplayName(option) }
      fields.options[i] = labeledOption or option
    end
    return ui.choice(fields)
  end
  if type(setting.default) == "boolean" then return ui.toggle(fields) end
  fields.min, fields.max, fields.step = setting.min, setting.max, setting.step
  return ui.slider(fields)
end

---Replaces `button` with `replacedButton` in each of `actions` except `changedAction`, so that a
---conflicting action keeps a binding.
---@param actions string[]
---@param changedAction string
---@param button string
---@param replacedButton string?
local function swapConflictingBindings(actions, changedAction, button, replacedButton)
  for _, action in ipairs(actions) do
    local buttons = segue.input.bindings(action)
    for index, boundButton in ipairs(action ~= changedAction and buttons or {}) do
      if boundButton == button then
        table.remove(buttons, index)
        if replacedButton then table.insert(buttons, index, replacedButton) end
        segue.input.bind(action, buttons)
        preferences.storeBindings(action)
        break
      end
    end
  end
end

---@param items (string|table)[]
---@return any[]
local function createBindingRows(items)
  if #items == 0 then return {} end
  local rows, actions = { ui.label({ "Controls", style = "small", margin = 2 }) }, {}
  for i, item in ipairs(items) do
    local action, text = common.parseItem(item, "action")
    actions[i] = action
    preferences.captureDefaultBindings(action)
    rows[#rows + 1] = ui.binding({
      text = text,
      action = action,
      onChange = function(button, _, replacedButton)
        preferences.storeBindings(action)
        swapConflictingBindings(actions, action, button, replacedButton)
      end,
    })
  end
  rows[#rows + 1] = ui.button({
    text = "Reset controls",
    onPress = function()
      for _, action in ipairs(actions) do
        preferences.resetBindings(action)
      end
    end,
  })
  return rows
end

---@param items any[]?
---@param createRow fun(item: any): segue.Widget
---@return segue.Widget[]
local function createRows(items, createRow)
  local rows = {}
  for i, item in ipairs(items or {}) do
    rows[i] = createRow(item)
  end
  return rows
end

---@return segue.Widget
function Options:widgets()
  local settings = common.getSettings(self)
  settings.title = settings.title or "Options"
  preferences.applySaved(settings)
  return common.createContainer(settings, 28, {
    common.createHeading(self, settings, "heading"),
    ui.scroll({
      createRows(settings.volumes or DEFAULT_VOLUME_GROUPS, createVolumeRow),
      settings.showFullscreen ~= false and ui.toggle({
        text = "Full screen",
        value = segue.window.getFullscreen,
        onChange = preferences.setFullscreen,
      }),
      settings.showLanguage ~= false and createLanguageRow(),
      createRows(settings.settings, createSettingRow),
      createBindingRows(settings.actions or tables.getSortedKeys(native.getGame().actions or {})),
    }),
    ui.button({
      text = "Back",
      width = common.getStyle(settings).size * 10,
      shortcut = "back",
      onPress = function() common.emitOrExit(self, "back") end,
    }),
  })
end

---Runs the save timer here, because a paused game receives `handleInput` but not `update`.
function Options:handleInput()
  -- Recordings hash the keys of `self`, so `unsavedSince` must keep its name.
  self.unsavedSince = preferences.hasUnsavedChanges() and (self.unsavedSince or segue.getTime())
    or nil
  if self.unsavedSince and segue.getTime() - self.unsavedSince >= SAVE_DELAY_SECONDS then
    preferences.save()
  end
end

return Options
