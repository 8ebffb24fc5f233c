-- Loads a language file into a message catalog, and substitutes values into message templates.
local plurals = require("locale.plurals")
local rules = require("game.rules")
local tables = require("core.tables")
local localeNative = require("locale.native")

local messages = {}

local MAX_DEPTH, MAX_ENTRIES = 16, 1000000

---A template, or a table of templates keyed by plural form name or by exact count.
---@alias segue.Message string|table<string|number, string>

---@class segue.Catalog
---@field path string
---@field messages table<string, segue.Message> by key; nested keys are joined with dots

---@param entry table
---@return boolean
local function isPluralTable(entry)
  local hasNamedForm = false
  for key in next, entry do
    if type(key) ~= "number" and not plurals.FORMS[key] then return false end
    hasNamedForm = hasNamedForm or type(key) == "string"
  end
  return hasNamedForm
end

---@type segue.Rule
local function validateText(context, value)
  if type(value) ~= "string" then return rules.reportMismatch(context, "a string", value) end
  local length, invalidOffset = utf8.len(value)
  if not length then
    local message = "invalid UTF-8 at byte %d of the string; save the file as UTF-8"
    rules.reportError(context, message:format(invalidOffset))
  end
end

---@type segue.Rule
local function validatePluralForms(context, forms)
  if forms.other == nil then
    rules.reportError(context, "missing the required plural form 'other'")
  end
  for _, form in ipairs(tables.getSortedKeys(forms)) do
    rules.validateField(context, form, validateText, forms[form])
  end
end

---@param messagesByKey table<string, segue.Message>
---@return segue.Rule
local function createCollectorRule(messagesByKey)
  local entryCount = 0
  ---@type segue.Rule
  local function collectEntry(context, value)
    local depth, isTable = #context.path, type(value) == "table"
    entryCount = entryCount + 1
    if depth > MAX_DEPTH then
      local message = "a depth of %d exceeds the limit of %d nesting levels"
      return rules.reportError(context, message:format(depth, MAX_DEPTH))
    end
    if entryCount > MAX_ENTRIES then
      local message = "the file exceeds the limit of %d entries"
      return rules.reportError(context, message:format(MAX_ENTRIES))
    end
    if depth > 0 and not (isTable and not isPluralTable(value)) then
      local key, rule =
        table.concat(context.path, "."), isTable and validatePluralForms or validateText
      if messagesByKey[key] then
        rules.reportError(context, "duplicate key; another entry has the same dot-separated path")
      end
      messagesByKey[key] = value
      return rule(context, value)
    end
    for _, key in ipairs(tables.getSortedKeys(value)) do
      if #context.diagnostics > 0 then return end
      local isValidKey = type(key) == "string" or math.type(key) == "integer"
      if not isValidKey then
        return rules.reportMismatch(context, "a string or integer key", key)
      end
      rules.validateField(context, key, collectEntry, value[key])
    end
  end
  return collectEntry
end

---Raises an error with the file and line if the file is not a valid language file.
---@param declaredPath string the path as written in game.lua
---@return segue.Catalog
---@return string source
function messages.readCatalog(declaredPath)
  local data, source, path = localeNative.readData(declaredPath)
  local messagesByKey, context = {}, { path = {}, diagnostics = {} }
  createCollectorRule(messagesByKey)(context, data)
  local diagnostic = context.diagnostics[1]
  if diagnostic then
    local lineIndex = require("game.line_index")
    local line, key =
      lineIndex.findLine(lineIndex.listFields(source), diagnostic.path),
      table.concat(diagnostic.path, ".")
    error(
      ("%s:%d: %s%s"):format(path, line, key == "" and "" or key .. ": ", diagnostic.message),
      0
    )
  end
  return { path = path, messages = messagesByKey }, source
end

---Like `tostring`, but formats a float with an integer value without a decimal point.
---@param value any
---@return string
local function formatValue(value)
  return tostring(type(value) == "number" and math.tointeger(value) or value)
end

---@param message segue.Message
---@param normalizedTag string the result of `tags.normalize` for the language of `message`
---@param count any
---@return string
function messages.selectTemplate(message, normalizedTag, count)
  if type(message) == "string" then return message end
  return type(count) == "number" and message[count]
    or message[plurals.selectForm(normalizedTag, formatValue(count))]
    or message.other
end

---Splits `template` into literal text at odd indices and placeholder names at even indices.
---@param template string
---@return string[]
function messages.parseTemplate(template)
  local parts, literalParts, offset = {}, {}, 1
  while true do
    local braceOffset = template:find("[{}]", offset)
    literalParts[#literalParts + 1] = template:sub(offset, braceOffset and braceOffset - 1)
    if not braceOffset then break end
    local name, nextOffset = template:match("^{([%w_]+)}()", braceOffset)
    local character = template:sub(braceOffset, braceOffset)
    if name then
      parts[#parts + 1], parts[#parts + 2], literalParts = table.concat(literalParts), name, {}
    else
      literalParts[#literalParts + 1] = character
    end
    offset = nextOffset
      or braceOffset + (template:sub(braceOffset + 1, braceOffset + 1) == character and 2 or 1)
  end
  parts[#parts + 1] = table.concat(literalParts)
  return parts
end

-- The UTF-8 lead bytes of U+0580 to U+07FF, the range that contains Hebrew and Arabic.
local RIGHT_TO_LEFT_BYTES = "[\xD6-\xDF]"

---Formats `value`. A string whose direction is opposite to the template's is wrapped in Unicode
---bidirectional isolates (FSI and PDI), so that it cannot reorder the surrounding text.
---@param value any
---@param isRightToLeft boolean
---@return string
local function isolateDirection(value, isRightToLeft)
  local text = formatValue(value)
  local hasOppositeDirection = type(value) == "string"
    and text:find(isRightToLeft and "%a" or RIGHT_TO_LEFT_BYTES)
  return hasOppositeDirection and "\u{2068}" .. text .. "\u{2069}" or text
end

local templateCache = setmetatable({}, { __mode = "v" }) ---@type table<string, string[]>

---Replaces each `{name}` in `template` with `values[name]`. A placeholder with no value is kept.
---@param template string
---@param values table
---@param isRightToLeft boolean
---@return string
function messages.formatTemplate(template, values, isRightToLeft)
  local parts = templateCache[template] or messages.parseTemplate(template)
  templateCache[template] = parts
  if #parts == 1 then return parts[1] end
  local outputParts = { parts[1] }
  for i = 2, #parts, 2 do
    local value = values[parts[i]]
    outputParts[i] = value == nil and "{" .. parts[i] .. "}"
      or isolateDirection(value, isRightToLeft)
    outputParts[i + 1] = parts[i + 1]
  end
  return table.concat(outputParts)
end

return messages
