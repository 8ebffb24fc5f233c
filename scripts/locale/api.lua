-- Implements segue.locale. Each language file is loaded on first use.
local messages = require("locale.messages")
local native = require("native")
local rules = require("game.rules")
local tables = require("core.tables")
local tags = require("locale.tags")
local localeNative = require("locale.native")

local locale = {}

local EMPTY_VALUES, MAX_TAG_LENGTH, MAX_WARNINGS = {}, 64, 100

---@class segue.locale.Source
---@field catalog segue.Catalog
---@field normalizedTag string
---@field isRightToLeft boolean

---@type table<string, string>, string?
local languagePaths, defaultLanguage = {}, nil
local catalogs = {} ---@type table<string, segue.Catalog> keyed by the path as written in game.lua
local requestedTag = localeNative.getSystemLanguage()
local currentLanguage, fallbackChain = requestedTag, {} ---@type string, segue.locale.Source[]
local revision, warnedKeys, warningCount = 0, {}, 0

---@param path string
---@return segue.Catalog
local function loadCatalog(path)
  catalogs[path] = catalogs[path] or messages.readCatalog(path)
  return catalogs[path]
end

---Loads every required catalog before changing any state, so that an error leaves the current
---language in effect.
---@param tag string
---@param newLanguages table<string, string>
---@param newDefault string?
local function switchLanguage(tag, newLanguages, newDefault)
  local selectedLanguage = tags.findBestMatch(tag, newLanguages) or newDefault or tag
  local lookupOrder, sources = tags.listAncestors(selectedLanguage, newLanguages), {}
  local defaultAncestors = newDefault and tags.listAncestors(newDefault, newLanguages) or {}
  table.move(defaultAncestors, 1, #defaultAncestors, #lookupOrder + 1, lookupOrder)
  for i, language in ipairs(lookupOrder) do
    local normalizedTag, isRightToLeft = tags.normalize(language), tags.isRightToLeft(language)
    sources[i] = {
      catalog = loadCatalog(newLanguages[language]),
      normalizedTag = normalizedTag,
      isRightToLeft = isRightToLeft,
    }
  end
  -- Only a language that the game declares is used for text shaping, so that the result is the same
  -- on every system.
  localeNative.setLanguage(
    newDefault and selectedLanguage,
    newDefault and tags.isRightToLeft(selectedLanguage)
  )
  requestedTag, currentLanguage, fallbackChain, languagePaths, defaultLanguage =
    tag, selectedLanguage, sources, newLanguages, newDefault
  revision = revision + 1
end

---Applies the language settings of game.lua, at startup and after a reload.
---@param game segue.Game
function locale.configure(game)
  switchLanguage(requestedTag, game.languages or {}, tags.getDefaultLanguage(game))
end

---@param path string the path of a modified file
---@return boolean isUsed whether `path` is a loaded language file
function locale.reload(path)
  local isUsed = false
  for _, catalog in next, catalogs do
    if catalog.path == path then
      catalog.messages, isUsed = messages.readCatalog(path).messages, true
      revision = revision + 1
    end
  end
  return isUsed
end

---@param functionName string
---@param key any
---@return segue.Message? message
---@return segue.locale.Source? source
local function findMessage(functionName, key)
  if type(key) ~= "string" then rules.validateArgument(functionName, "key", rules.string, key) end
  for i = 1, #fallbackChain do
    local message = fallbackChain[i].catalog.messages[key]
    if message then return message, fallbackChain[i] end
  end
end

---@param key string
local function warnMissingKey(key)
  if not defaultLanguage or warnedKeys[key] or warningCount == MAX_WARNINGS then return end
  warnedKeys[key], warningCount = true, warningCount + 1
  local catalog = loadCatalog(languagePaths[defaultLanguage])
  local hint = native.formatHint(key, tables.getSortedKeys(catalog.messages)) or ""
  native.logWarning(("message key '%s' not found in %s%s"):format(key, catalog.path, hint))
end

---@param key string
---@param values? table
---@return string
function locale.text(key, values)
  if values == nil then values = EMPTY_VALUES end
  if type(values) ~= "table" then
    rules.validateArgument("segue.locale.text", "values", rules.table, values)
  end
  local message, source = findMessage("segue.locale.text", key)
  if not (message and source) then
    warnMissingKey(key)
    return messages.formatTemplate(key, values, false)
  end
  if type(message) == "table" and values.count == nil then
    local messageFormat =
      "segue.locale.text: message '%s' has plural forms; pass { count = ... } in `values`"
    native.raiseError(messageFormat:format(key))
  end
  local template = messages.selectTemplate(message, source.normalizedTag, values.count)
  return messages.formatTemplate(template, values, source.isRightToLeft)
end

---@param key string
---@return boolean
function locale.has(key) return findMessage("segue.locale.has", key) ~= nil end

---@return string
function locale.get() return currentLanguage end

---@return string
function locale.system() return localeNative.getSystemLanguage() end

---@param functionName string
---@param tag any
local function checkTag(functionName, tag)
  rules.validateArgument(functionName, "language", rules.string, tag)
  if #tag > MAX_TAG_LENGTH then
    local message = "%s: `language` must be at most %d bytes, got %d"
    native.raiseError(message:format(functionName, MAX_TAG_LENGTH, #tag))
  end
end

---@param tag? string
---@return string language
function locale.set(tag)
  if tag ~= nil then checkTag("segue.locale.set", tag) end
  if native.isDrawing() then native.raiseError("segue.locale.set cannot be called inside draw") end
  switchLanguage(tag or localeNative.getSystemLanguage(), languagePaths, defaultLanguage)
  return currentLanguage
end

---@return string[]
function locale.languages() return tables.getSortedKeys(languagePaths) end

---@param tag? string
---@return string
function locale.name(tag)
  tag = tag or currentLanguage
  checkTag("segue.locale.name", tag)
  local name = languagePaths[tag] and loadCatalog(languagePaths[tag]).messages.languageName
  return type(name) == "string" and name or tag
end

---@return "ltr"|"rtl"
function locale.direction()
  return fallbackChain[1] and fallbackChain[1].isRightToLeft and "rtl" or "ltr"
end

---@return integer
function locale.revision() return revision end

return locale
