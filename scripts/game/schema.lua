-- The schema of game.lua. Also validates the screens, assets and options that scripts pass to the
-- API.
local localeSchema = require("locale.schema")
local native = require("native")
local rules = require("game.rules")
local tables = require("core.tables")

local schema = {}

local MAX_TRANSITION_SECONDS = 3600

---@param mustExist boolean
---@return segue.Rule
local function createPathRule(mustExist)
  return function(context, value)
    if not rules.validateString(context, "a path", value) then return end
    rules.reportError(context, native.validatePath(value, mustExist))
  end
end

local validateExistingPath, validateAssetPath = createPathRule(true), createPathRule(false)

---@param context segue.ValidationContext
---@param section string
---@return table
local function getDeclarations(context, section)
  local entries = context.game and context.game[section]
  return type(entries) == "table" and entries or {}
end

---Creates a rule for a name declared in `section`. Without `context.game` any name is accepted,
---because a screen registered by a script may refer to one that is registered later.
---@param section "screens"|"assets"
---@return segue.Rule
local function createReferenceRule(section)
  local expected = section == "screens" and "a screen name" or "an asset name"
  return function(context, value)
    if type(value) ~= "string" then return rules.reportMismatch(context, expected, value) end
    local entries = getDeclarations(context, section)
    if not context.game or entries[value] ~= nil then return end
    local hint = rules.formatHint(value, tables.getSortedKeys(entries))
    rules.reportError(context, ("unknown %s '%s'%s"):format(section:sub(1, -2), value, hint))
  end
end

local validateScreenName = createReferenceRule("screens")
local validateScreenNames =
  rules.stringOrList(validateScreenName, "a screen name or a list of screen names")

---@param entry table
---@return string
local function getEntryKind(entry)
  return entry.stock and require("stock.catalog").getScreenKind(entry) or entry.kind or "screen"
end

---@param context segue.ValidationContext
---@param name any
---@return string? kind nil for an unknown screen
local function findScreenKind(context, name)
  local entry = getDeclarations(context, "screens")[name]
  return type(entry) == "table" and getEntryKind(entry) or nil
end

---@type segue.Rule
local function validateOverlayName(context, value)
  validateScreenName(context, value)
  local kind = findScreenKind(context, value) or "overlay"
  if kind ~= "overlay" then
    local message = "screen '%s' must be an overlay, got kind %s; set its kind = \"overlay\""
    rules.reportError(context, message:format(value, rules.describeValue(kind)))
  end
end

local validateTransitionKind = rules.enum("transition", native.getEnumValues("transition"))
local validateDuration = rules.number(0, MAX_TRANSITION_SECONDS)
local validateSingleEffect = rules.exactlyOne({ "kind", "mask", "shader", "script" })

local validateTransitionTable = rules.record({
  kind = validateTransitionKind,
  mask = validateExistingPath,
  shader = validateExistingPath,
  script = validateExistingPath,
  on = validateDuration,
  off = validateDuration,
  ease = rules.enum("easing", native.getEnumValues("easing")),
  color = rules.color,
}, function(context, value)
  if value.mask or value.shader or value.script then validateSingleEffect(context, value) end
  local isFade = (value.kind or value.mask or value.shader or value.script or "fade") == "fade"
  if value.color and not isFade then
    local actual = value.kind and "kind " .. rules.describeValue(value.kind)
      or value.mask and "a mask transition"
      or value.shader and "a shader transition"
      or "a script transition"
    rules.validateField(
      context,
      "color",
      rules.reportError,
      'requires kind = "fade", got ' .. actual
    )
  end
end)

---@type segue.Rule
local function validateTransition(context, value)
  if type(value) == "string" then return validateTransitionKind(context, value) end
  if type(value) == "table" then return validateTransitionTable(context, value) end
  rules.reportMismatch(context, "a transition name or a table", value)
end

local validateRoutes = rules.dictionary(rules.record({
  push = validateScreenName,
  replace = validateScreenName,
  popTo = validateScreenName,
  reset = validateScreenNames,
  pop = rules.literalTrue,
  quit = rules.literalTrue,
  transition = validateTransition,
  params = rules.table,
}, rules.exactlyOne({ "push", "replace", "popTo", "reset", "pop", "quit" })))

local validateAssetName = createReferenceRule("assets")

---Accepts the name of a sound asset, a file path, or false.
---@type segue.Rule
local function validateMusic(context, value)
  local entry = getDeclarations(context, "assets")[value]
  if type(entry) == "table" and not entry.sound then
    local message = "asset '%s' must be a sound, got %s"
    rules.reportError(context, message:format(value, rules.describeAsset(entry)))
  elseif value ~= false and not entry then
    local rule = type(value) == "string" and value:find("[./]") and validateAssetPath
      or validateAssetName
    rule(context, value)
  end
end

local validateSingleImplementation = rules.exactlyOne({ "script", "stock", "host" })

---@param context segue.ValidationContext
---@param value table
---@param key string
---@param isAllowed boolean
---@param constraint string
---@param describeActual? fun(value: table): string formats the "got ..." part of the message
local function rejectKeyUnless(context, value, key, isAllowed, constraint, describeActual)
  if isAllowed or not value[key] then return end
  local message = describeActual and constraint .. ", got " .. describeActual(value) or constraint
  rules.validateField(context, key, rules.reportError, message)
end

local screenFields = {
  script = function(context, value)
    if context.game or type(value) ~= "table" then validateExistingPath(context, value) end
  end,
  host = rules.boolean,
  stock = rules.string,
  kind = rules.enum("kind", native.getEnumValues("screenKind")),
  update = rules.enum("update policy", native.getEnumValues("updatePolicy")),
  background = function(context, value)
    if value ~= false then rules.color(context, value) end
  end,
  dim = rules.number(0, 1),
  transition = validateTransition,
  overlays = rules.stringOrList(validateOverlayName, "a list of overlay names"),
  assets = rules.stringOrList(validateAssetName, "a list of asset names"),
  music = validateMusic,
  persistent = rules.boolean,
  input = rules.boolean,
  passInput = rules.boolean,
  on = validateRoutes,
}

---@param entry table
---@return string
local function describeKind(entry) return "kind " .. rules.describeValue(getEntryKind(entry)) end

---@type segue.Rule
local function validateScreenConstraints(context, value)
  validateSingleImplementation(context, value)
  local kind = getEntryKind(value)
  local isPopup, isOverlay = kind == "popup", kind == "overlay"
  if not (isPopup or isOverlay or kind == "screen" or kind == "backdrop") then return end
  rejectKeyUnless(context, value, "dim", isPopup, 'requires kind = "popup"', describeKind)
  rejectKeyUnless(context, value, "passInput", isPopup, 'requires kind = "popup"', describeKind)
  rejectKeyUnless(
    context,
    value,
    "persistent",
    isOverlay,
    'requires kind = "overlay"',
    describeKind
  )
  rejectKeyUnless(context, value, "input", isOverlay, 'requires kind = "overlay"', describeKind)
  rejectKeyUnless(context, value, "overlays", not isOverlay, 'not allowed with kind = "overlay"')
end

local validateCustomScreen = rules.record(screenFields, validateScreenConstraints)

---@type segue.Rule
local function validateScreen(context, value)
  if type(value) ~= "table" or value.stock == nil then
    return validateCustomScreen(context, value)
  end
  require("stock.catalog").validateEntry(context, value, screenFields, validateScreenConstraints)
end

local validateSingleAssetKind = rules.exactlyOne(native.getEnumValues("assetKind"))

local validateFontPaths = rules.list(validateAssetPath, "a list of up to 8 font paths", 0, 8)

local validateAsset = rules.record({
  texture = validateAssetPath,
  font = function(context, value)
    if value ~= true then validateAssetPath(context, value) end
  end,
  sound = validateAssetPath,
  shader = validateAssetPath,
  model = validateAssetPath,
  volume = validateAssetPath,
  data = validateAssetPath,
  depth = rules.number(1, 16384, true),
  size = rules.number(1, 1024),
  fallbacks = validateFontPaths,
  filter = rules.enum("filter", native.getEnumValues("filter")),
}, function(context, value)
  validateSingleAssetKind(context, value)
  local function restrictKey(key, isAllowed, allowedKinds)
    rejectKeyUnless(
      context,
      value,
      key,
      isAllowed,
      "allowed only for " .. allowedKinds,
      rules.describeAsset
    )
  end
  restrictKey("fallbacks", value.font, "a font")
  rejectKeyUnless(
    context,
    value,
    "fallbacks",
    context.game ~= nil or not value.font,
    "allowed only for a font declared in game.lua"
  )
  restrictKey("size", value.font, "a font")
  restrictKey("filter", value.texture or value.volume, "a texture or a volume")
  restrictKey("depth", value.volume, "a volume")
end)

local validateButtons = rules.stringOrList(function(context, value)
  if not rules.validateString(context, "a button name", value) then return end
  rules.reportError(context, native.validateButton(value))
end, 'a list of buttons such as { "key:space" }')

---@type segue.Rule
local function validateAction(context, value)
  local name = context.path[#context.path]
  if name:find(":") then
    rules.reportError(context, ("an action name must not contain ':', got '%s'"):format(name))
  end
  validateButtons(context, value)
end

---The fallback must contain a screen that can take focus; otherwise it would be reopened every
---tick.
---@type segue.Rule
local function validateFallback(context, value)
  validateScreenNames(context, value)
  local names = type(value) == "table" and value or { value }
  for _, name in ipairs(names) do
    local kind = findScreenKind(context, name)
    if kind ~= "overlay" and kind ~= "backdrop" then return end
  end
  local actual = names[1] == nil and "an empty list" or "only overlays and backdrops"
  rules.reportError(context, 'must include an entry of kind "screen" or "popup", got ' .. actual)
end

-- tests/api/definitions.lua finds the upvalues `game`, `screenFields` and (in rules.record) `fields`
-- by name.
local game = rules.record({
  title = rules.string,
  id = function(context, value)
    if type(value) == "string" and value:find("^[%w_][%w_.%- ]*$") then return end
    local expected = "a name of letters, digits, spaces, '.', '-' and '_' "
      .. "that starts with a letter, a digit or '_'"
    rules.reportMismatch(context, expected, value)
  end,
  size = rules.size,
  window = rules.size,
  scale = rules.enum("scale mode", native.getEnumValues("scaleMode")),
  rotation = rules.enum("rotation", { 0, 90, 180, 270 }),
  fullscreen = rules.boolean,
  step = rules.number(0.001, 1),
  transition = validateTransition,
  theme = function(context, value) require("stock.catalog").validateTheme(context, value) end,
  main = validateExistingPath,
  start = validateScreenNames,
  fallback = validateFallback,
  loading = validateScreenName,
  resume = rules.boolean,
  languages = localeSchema.createLanguagesRule(validateExistingPath),
  language = localeSchema.validateDefaultLanguage,
  fallbackFonts = validateFontPaths,
  actions = rules.dictionary(validateAction),
  assets = rules.dictionary(validateAsset),
  screens = rules.dictionary(validateScreen),
  on = validateRoutes,
}, function(context, value)
  if value.start == nil then
    rules.reportError(
      context,
      "missing required key 'start'; set it to the name of the first screen"
    )
  end
  rejectKeyUnless(context, value, "resume", value.id, 'requires an `id`, such as id = "my-game"')
  if value.screens == nil then
    rules.reportError(
      context,
      "missing required key 'screens'; set it to a table of screens by name"
    )
  end
end)

---@param value any the value returned by game.lua
---@return segue.Diagnostic[]
function schema.validateGame(value)
  local context = { path = {}, diagnostics = {}, game = value }
  if type(value) == "table" then
    game(context, value)
  else
    rules.reportError(
      context,
      "the file must return a table with the keys 'start' and 'screens', got " .. type(value)
    )
  end
  return context.diagnostics
end

---@param value any
---@param source string
function schema.checkGame(value, source)
  local diagnostics = schema.validateGame(value)
  if #diagnostics > 0 then require("game.report").raiseGameErrors(diagnostics, source) end
end

---@param name string
---@param entry table
function schema.checkScreen(name, entry)
  rules.validateArgument("segue.screens.register", name, validateScreen, entry)
end

---@param name string
---@param description table
function schema.checkAsset(name, description)
  rules.validateArgument("segue.assets.add", name, validateAsset, description)
end

local validateRequestOptions = rules.record({ transition = validateTransition })

---@param value any
function schema.checkOptions(value)
  rules.validateArgument("stack request", "options", validateRequestOptions, value)
end

local validateNumber = rules.guardedNumber(math.huge)
local validatePlayOptions = rules.record({
  volume = validateNumber,
  pitch = validateNumber,
  pan = validateNumber,
  loop = rules.boolean,
  group = rules.string,
})

---@param value any
function schema.checkPlayOptions(value)
  rules.validateArgument("segue.audio.play", "options", validatePlayOptions, value)
end

return schema
