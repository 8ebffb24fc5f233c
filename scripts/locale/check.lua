-- Compares each language of a game with the default language, for `segue check`.
local lineIndex = require("game.line_index")
local messages = require("locale.messages")
local native = require("native")
local plurals = require("locale.plurals")
local tables = require("core.tables")
local tags = require("locale.tags")

local check = {}

-- The counts 0 to MAX_SAMPLE_COUNT cover every plural form that common integer counts select.
local MAX_SAMPLE_COUNT, MAX_HINTS = 19, 100

---@class segue.locale.Diagnostic
---@field file string
---@field line integer
---@field message string
---@field code? "unreadableFile"|"missingTranslation"

---@class segue.locale.File: segue.Catalog
---@field lines table<string, integer> the line number of each message key

---@param path string
---@return segue.locale.File
local function readLanguageFile(path)
  local catalog, source = messages.readCatalog(path)
  local keyLines = {}
  for _, entry in ipairs(lineIndex.listFields(source)) do
    keyLines[table.concat(entry.path, ".", 2)] = entry.line
  end
  return { path = catalog.path, messages = catalog.messages, lines = keyLines }
end

---@param message segue.Message
---@return table<string, boolean>
local function collectPlaceholders(message)
  local names = { count = type(message) == "table" or nil }
  local templates = type(message) == "table" and message or { message } ---@type table<any, any>
  for _, template in next, templates do
    local parts = messages.parseTemplate(template)
    for i = 2, #parts, 2 do
      names[parts[i]] = true
    end
  end
  return names
end

---@param message segue.Message
---@param language string
---@return table<string, boolean>
local function findMissingForms(message, language)
  local missingForms = {}
  for count = 0, type(message) == "table" and MAX_SAMPLE_COUNT or -1 do
    local form = plurals.selectForm(tags.normalize(language), tostring(count))
    if not (message[count] or message[form]) then missingForms[form] = true end
  end
  return missingForms
end

---@param ancestors string[]
---@param files table<string, segue.locale.File>
---@param key string
---@return boolean
local function isTranslated(ancestors, files, key)
  for _, ancestor in ipairs(ancestors) do
    if not files[ancestor] or files[ancestor].messages[key] then return true end
  end
  return false
end

---@param game segue.Game must have passed schema validation
---@return segue.locale.Diagnostic[]
function check.collectDiagnostics(game)
  local languages, files, diagnostics = game.languages or {}, {}, {}
  for _, language in ipairs(tables.getSortedKeys(languages)) do
    local path = languages[language]
    local ok, result = pcall(readLanguageFile, path)
    if ok then
      files[language] = result
    else
      local file, line, message = tostring(result):match("^(.-):(%d+): (.*)")
      diagnostics[#diagnostics + 1] = {
        file = file or path,
        line = tonumber(line) or 1,
        message = message or result,
        code = "unreadableFile",
      }
    end
  end
  local defaultFile = files[tags.getDefaultLanguage(game) or false]
  local defaultKeys = defaultFile and tables.getSortedKeys(defaultFile.messages) or {}

  for _, language in ipairs(tables.getSortedKeys(files)) do
    local file, ancestors = files[language], tags.listAncestors(language, languages)
    local function addDiagnostic(key, messageFormat, ...)
      diagnostics[#diagnostics + 1] = {
        file = file.path,
        line = file.lines[key] or file.lines[""] or 1,
        message = messageFormat:format(key, ...),
      }
    end
    for _, key in ipairs(defaultKeys) do
      if not isTranslated(ancestors, files, key) then
        addDiagnostic(
          key,
          "message '%s' is not translated; it is defined at %s:%d",
          defaultFile.path,
          defaultFile.lines[key] or 1
        )
        diagnostics[#diagnostics].code = "missingTranslation"
      end
    end
    for _, key in ipairs(tables.getSortedKeys(file.messages)) do
      local message, defaultMessage = file.messages[key], defaultFile and defaultFile.messages[key]
      for _, form in ipairs(tables.getSortedKeys(findMissingForms(message, language))) do
        addDiagnostic(key, "message '%s' is missing the plural form '%s'", form)
      end
      if defaultFile and not defaultMessage and key ~= "languageName" then
        local hint = #diagnostics < MAX_HINTS and native.formatHint(key, defaultKeys) or ""
        addDiagnostic(key, "message '%s' is not defined in %s%s", defaultFile.path, hint)
      end
      local defaultPlaceholders = collectPlaceholders(defaultMessage or message)
      for _, name in ipairs(tables.getSortedKeys(collectPlaceholders(message))) do
        if not defaultPlaceholders[name] then
          addDiagnostic(
            key,
            "message '%s' uses the placeholder {%s}, which it does not use in %s",
            name,
            defaultFile.path
          )
        end
      end
    end
  end
  return diagnostics
end

---Returns the messages of the default language by key, or an empty table if its file cannot be
---read.
---@param game segue.Game
---@return table<string, segue.Message>
function check.readDefaultMessages(game)
  local path = game.languages and game.languages[tags.getDefaultLanguage(game)]
  local ok, catalog = pcall(messages.readCatalog, path)
  return ok and catalog.messages or {}
end

return check
