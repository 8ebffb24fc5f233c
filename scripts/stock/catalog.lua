-- The stock screen definitions: the game.lua fields that each accepts, and the events it emits.
local native = require("native")
local rules = require("game.rules")
local tables = require("core.tables")

local catalog = {}

local validateSeconds = rules.number(0, 3600)

---@type segue.Rule
local function validateStringOrFalse(context, value)
  if value ~= false then rules.validateString(context, "a string or false", value) end
end

---Returns a rule that accepts a path, or the name of an asset of `kind` declared in game.lua.
---@param kind string
---@return segue.Rule
local function createAssetRule(kind)
  return function(context, value)
    if type(value) ~= "string" then
      return rules.reportMismatch(context, "an asset name or path", value)
    end
    local assets = context.game and type(context.game.assets) == "table" and context.game.assets
      or {}
    if type(assets[value]) == "table" then
      if assets[value][kind] then return end
      local message = "asset '%s' must be a %s, got %s"
      rules.reportError(context, message:format(value, kind, rules.describeAsset(assets[value])))
    elseif value:find("[./]") then
      rules.reportError(context, native.validatePath(value:gsub("#%d+$", ""), context.game ~= nil))
    elseif context.game then
      local hint = rules.formatHint(value, tables.getSortedKeys(assets))
      rules.reportError(context, ("unknown asset '%s'%s"):format(value, hint))
    end
  end
end

---@type segue.Rule
function catalog.validateTheme(context, value)
  require("ui.theme").createRule(createAssetRule)(context, value)
end

---@type segue.Rule
local function validateAction(context, value)
  if type(value) ~= "string" then return rules.reportMismatch(context, "an action name", value) end
  if not context.game then return end
  local actionNames = { "accept", "back", "up", "down", "left", "right" }
  local declaredNames =
    tables.getSortedKeys(type(context.game.actions) == "table" and context.game.actions or {})
  rules.enum("action", table.move(declaredNames, 1, #declaredNames, #actionNames + 1, actionNames))(
    context,
    value
  )
end

---Returns a rule for a list whose items are each a name, or a table with the name at `nameKey`.
---@param nameKey string
---@param validateName segue.Rule
---@param fields table<string, segue.Rule>
---@return segue.Rule
local function createItemListRule(nameKey, validateName, fields)
  fields[nameKey], fields.text = validateName, rules.string
  local validateRecord = rules.record(fields, function(context, value)
    if value[nameKey] == nil then
      rules.reportError(context, ("missing required key '%s'"):format(nameKey))
    end
  end)
  return rules.list(function(context, value)
    local rule = type(value) == "table" and validateRecord or validateName
    rule(context, value)
  end, ("a list of %s names or tables"):format(nameKey))
end

---@type segue.Rule
local function validateSettingValue(context, value)
  if type(value) ~= "boolean" and type(value) ~= "number" and type(value) ~= "string" then
    rules.reportMismatch(context, "true, false, a number or a string", value)
  end
end

local validateNumber = rules.guardedNumber(1e15)

local validateSetting = rules.record({
  name = rules.string,
  text = rules.string,
  default = validateSettingValue,
  min = validateNumber,
  max = validateNumber,
  step = rules.number(1e-9, 1e15),
  options = function(context, value) require("ui.controls").validateOptions(context, value) end,
}, function(context, value)
  if value.name == nil or value.default == nil then
    local missingKey = value.name == nil and "name" or "default"
    rules.reportError(context, ("missing required key '%s'"):format(missingKey))
  elseif type(value.default) == "string" and not value.options then
    local message = "'options' is required when 'default' is a string, got default = '%s'"
    rules.reportError(context, message:format(value.default))
  end
end)

local SHORT_TRANSITION = { on = 0.15, off = 0.15 }

---@class segue.stock.Definition
---@field fields table<string, segue.Rule>
---@field entryDefaults? table the default values of the screen entry
---@field events? string[] each is emitted if it has a route; otherwise the screen exits

-- tests/api/definitions.lua finds the upvalue `KINDS` by name.
---@type table<string, segue.stock.Definition>
local KINDS = {
  splash = {
    fields = { seconds = validateSeconds, skippable = rules.boolean },
    events = { "done" },
  },
  menu = {
    fields = {
      items = createItemListRule(
        "event",
        rules.string,
        { params = rules.table, needs = rules.string, shortcut = validateAction }
      ),
      back = rules.string,
    },
  },
  confirm = {
    entryDefaults = { kind = "popup", transition = SHORT_TRANSITION },
    fields = {
      yes = rules.string,
      no = validateStringOrFalse,
      focus = rules.enum("button", { "yes", "no" }),
    },
    events = { "yes", "no" },
  },
  options = {
    fields = {
      volumes = createItemListRule("group", rules.string, {}),
      actions = createItemListRule("action", validateAction, {}),
      settings = rules.list(validateSetting, "a list of settings"),
      showFullscreen = rules.boolean,
      showLanguage = rules.boolean,
    },
    events = { "back" },
  },
  loading = {
    entryDefaults = { kind = "overlay", persistent = true, transition = SHORT_TRANSITION },
    fields = {},
  },
  toast = {
    entryDefaults = { kind = "overlay", persistent = true, transition = SHORT_TRANSITION },
    fields = { seconds = validateSeconds, anchor = rules.enum("anchor", { "top", "bottom" }) },
  },
}

for _, definition in native.sortedPairs(KINDS) do
  local fields = definition.fields
  fields.title, fields.text, fields.image, fields.theme =
    rules.string, rules.string, createAssetRule("texture"), catalog.validateTheme
end

local validateStockName = rules.enum("stock screen", tables.getSortedKeys(KINDS))

---@param entry table
---@return table<string, segue.Rule> fields the rules of the stock-specific fields
function catalog.getFieldRules(entry) return KINDS[entry.stock].fields end

---@param entry table
---@return string
function catalog.getScreenKind(entry)
  local defaults = KINDS[entry.stock] and KINDS[entry.stock].entryDefaults
  return entry.kind or defaults and defaults.kind or "screen"
end

---@param entry table
---@param game table?
---@param event any
---@return boolean
function catalog.hasRoute(entry, game, event)
  return type(entry.on) == "table" and entry.on[event] ~= nil
    or game ~= nil and type(game.on) == "table" and game.on[event] ~= nil
end

---Returns the events that the stock screen `entry` can emit.
---@param entry table
---@return string[]
function catalog.getEvents(entry)
  local events = tables.deepCopy(KINDS[entry.stock].events or {})
  for _, item in ipairs(entry.items or {}) do
    events[#events + 1] = type(item) == "table" and item.event or item
  end
  events[#events + 1] = entry.back
  return events
end

---Returns whether the stock screen `entry` can exit without following a route.
---@param entry table
---@param game table?
---@return boolean
function catalog.canExit(entry, game)
  for _, event in ipairs(KINDS[entry.stock].events or {}) do
    if not catalog.hasRoute(entry, game, event) then return true end
  end
  return entry.stock == "toast"
end

---Validates that the menu's events have routes, and that a game with an options screen has an `id`.
---@type segue.Rule
local function validateAgainstGame(context, entry)
  local game = context.game or native.getGame()
  ---@type segue.Rule
  local function validateRoute(_, event)
    if type(event) ~= "string" or catalog.hasRoute(entry, game, event) then return end
    local hint =
      rules.formatHint(event, tables.getSortedKeys(type(entry.on) == "table" and entry.on or {}))
    rules.reportError(context, ("event '%s' has no route in 'on'%s"):format(event, hint))
  end
  rules.validateField(context, "back", validateRoute, entry.back)
  rules.validateField(context, "items", function()
    for index, item in ipairs(type(entry.items) == "table" and entry.items or {}) do
      rules.validateField(
        context,
        index,
        validateRoute,
        type(item) == "table" and item.event or item
      )
    end
  end)
  if entry.stock == "options" and not game.id then
    rules.reportError(
      context,
      'an options screen requires an id in game.lua to save its settings, such as id = "my-game"'
    )
  end
end

---@param context segue.ValidationContext
---@param entry table
---@param screenFields table<string, segue.Rule> the rules of the fields common to all screens
---@param validateConstraints segue.Rule validates the combination of those fields
function catalog.validateEntry(context, entry, screenFields, validateConstraints)
  if not KINDS[entry.stock] then
    return rules.validateField(context, "stock", validateStockName, entry.stock)
  end
  local fields = tables.deepCopy(screenFields)
  for key, rule in native.sortedPairs(KINDS[entry.stock].fields) do
    fields[key] = rule
  end
  rules.record(fields, function()
    validateConstraints(context, entry)
    validateAgainstGame(context, entry)
  end)(context, entry)
end

---The most recently expanded entry of each stock screen, by screen name.
---@type table<string, table>
catalog.latestEntries = {}

---Converts the stock `entry` to an ordinary screen entry, whose script is loaded on first access.
---@param name string
---@param entry table
---@return table
function catalog.expandEntry(name, entry)
  local expandedEntry, defaults = tables.deepCopy(entry), KINDS[entry.stock].entryDefaults or {}
  if catalog.getScreenKind(entry) == defaults.kind then
    for key, value in native.sortedPairs(defaults) do
      if expandedEntry[key] == nil then expandedEntry[key] = value end
    end
  end
  catalog.latestEntries[name] = tables.deepCopy(expandedEntry)
  expandedEntry.script = setmetatable({}, {
    __index = function(script, key)
      return setmetatable(script, { __index = require("stock." .. expandedEntry.stock) })[key]
    end,
  })
  return expandedEntry
end

---Applies the preferences saved by a previous run.
function catalog.applySavedPreferences()
  for _, entry in native.sortedPairs(catalog.latestEntries) do
    if entry.stock == "options" then require("stock.preferences").applySaved(entry) end
  end
end

return catalog
