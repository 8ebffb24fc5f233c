-- Validator combinators for game.lua and for arguments of the Lua API.
local native = require("native")
local tables = require("core.tables")

local rules = {}

local EMPTY_TABLE = {}

---Identifies the diagnostics that tools treat specially, so that no code matches message text.
---@alias segue.DiagnosticCode "fileNotFound"|"typeMismatch"

---@class segue.Diagnostic
---@field path any[]
---@field message string
---@field code? segue.DiagnosticCode

---@class segue.ValidationContext
---@field path any[] the key path of the value being validated
---@field diagnostics segue.Diagnostic[]
---@field game? table the table returned by game.lua, if screen and asset names can be resolved

---@alias segue.Rule fun(context: segue.ValidationContext, value: any)

---@param context segue.ValidationContext
---@param message string? if nil, nothing is reported
---@param code? segue.DiagnosticCode
function rules.reportError(context, message, code)
  if not message then return end
  local path = table.move(context.path, 1, #context.path, 1, {})
  context.diagnostics[#context.diagnostics + 1] = { path = path, message = message, code = code }
end

---@param context segue.ValidationContext
---@param expected string
---@param actual string
local function reportTypeMismatch(context, expected, actual)
  rules.reportError(context, ("expected %s, got %s"):format(expected, actual), "typeMismatch")
end

---Formats `value` for the "got ..." part of an error message.
---@param value any
---@return string
function rules.describeValue(value)
  if type(value) == "table" or type(value) == "function" then return "a " .. type(value) end
  return type(value) == "string" and "'" .. value .. "'" or tostring(value)
end

---Formats the kind of the asset `description` for the "got ..." part of an error message.
---@param description table
---@return string
function rules.describeAsset(description)
  for _, kind in ipairs(native.getEnumValues("assetKind")) do
    if rawget(description, kind) then return ("a %s asset"):format(kind) end
  end
  return "an asset with no kind"
end

---@param context segue.ValidationContext
---@param expected string a description of the valid values
---@param value any
function rules.reportMismatch(context, expected, value)
  reportTypeMismatch(context, expected, rules.describeValue(value))
end

---Reports a mismatch unless `value` is a string without NUL bytes.
---@param context segue.ValidationContext
---@param expected string a description of the valid values
---@param value any
---@return boolean isValid
function rules.validateString(context, expected, value)
  if type(value) ~= "string" then
    rules.reportMismatch(context, expected, value)
    return false
  end
  local nulOffset = value:find("\0")
  if nulOffset then
    reportTypeMismatch(context, expected .. " without NUL bytes", "a NUL at byte " .. nulOffset)
  end
  return not nulOffset
end

---@param context segue.ValidationContext
---@param key any
---@param rule segue.Rule
---@param value any
function rules.validateField(context, key, rule, value)
  local depth = #context.path + 1
  context.path[depth] = key
  rule(context, value)
  context.path[depth] = nil
end

---Returns a message suffix that suggests the closest match to `unknownName` in `names`. Without a
---close match, the suffix lists all of `names` if there are at most 20.
---@param unknownName any
---@param names any[]
---@return string
function rules.formatHint(unknownName, names)
  local hint = type(unknownName) == "string" and native.formatHint(unknownName, names)
  if hint or #names == 0 or #names > 20 then return hint or "" end
  local nameStrings = {}
  for i, name in ipairs(names) do
    nameStrings[i] = tostring(name)
  end
  return "; expected one of " .. table.concat(nameStrings, ", ")
end

---@type segue.Rule
function rules.string(context, value) rules.validateString(context, "a string", value) end

---@type segue.Rule
function rules.boolean(context, value)
  if type(value) ~= "boolean" then rules.reportMismatch(context, "true or false", value) end
end

---@type segue.Rule
function rules.literalTrue(context, value)
  if value ~= true then rules.reportMismatch(context, "true", value) end
end

---@type segue.Rule
function rules.table(context, value)
  if type(value) ~= "table" then rules.reportMismatch(context, "a table", value) end
end

---@param minimum number
---@param maximum number
---@param requireInteger? boolean
---@return segue.Rule
function rules.number(minimum, maximum, requireInteger)
  return function(context, value)
    if type(value) == "number" and value >= minimum and value <= maximum then
      if not requireInteger or value % 1 == 0 then return end
    end
    rules.reportMismatch(
      context,
      ("%s from %.14g to %.14g"):format(
        requireInteger and "an integer" or "a number",
        minimum,
        maximum
      ),
      value
    )
  end
end

---Accepts a number from `-limit` to `limit`. The limit only guards against overflow, so a message
---states it only for a number that exceeds it.
---@param limit number
---@return segue.Rule
function rules.guardedNumber(limit)
  local validateRange = rules.number(-limit, limit)
  return function(context, value)
    if type(value) == "number" and value == value then return validateRange(context, value) end
    rules.reportMismatch(context, "a number", value)
  end
end

---@param typeName string
---@param options any[]
---@return segue.Rule
function rules.enum(typeName, options)
  return function(context, value)
    for _, option in ipairs(options) do
      if value == option then return end
    end
    local message = "unknown %s '%s'%s"
    rules.reportError(
      context,
      message:format(typeName, tostring(value), rules.formatHint(value, options))
    )
  end
end

---@param validateItem segue.Rule
---@param expected string
---@param minCount? integer
---@param maxCount? integer
---@return segue.Rule
function rules.list(validateItem, expected, minCount, maxCount)
  return function(context, value)
    if type(value) ~= "table" then return rules.reportMismatch(context, expected, value) end
    local entryCount = 0
    for _ in next, value do
      entryCount = entryCount + 1
    end
    local isSequence = true
    for i = 1, entryCount do
      isSequence = isSequence and rawget(value, i) ~= nil
    end
    if not isSequence or entryCount < (minCount or 0) or entryCount > (maxCount or entryCount) then
      local actual = isSequence and "a list of length " .. entryCount
        or "a table that is not a list"
      return reportTypeMismatch(context, expected, actual)
    end
    for i = 1, entryCount do
      rules.validateField(context, i, validateItem, value[i])
    end
  end
end

rules.size = rules.list(rules.number(1, 16384, true), "{ width, height }", 2, 2)
rules.color =
  rules.list(rules.number(0, 1), "a color of 3 or 4 components, such as { 0.1, 0.2, 0.3 }", 3, 4)

---Accepts a single string or a list of strings.
---@param validateItem segue.Rule
---@param expected string
---@return segue.Rule
function rules.stringOrList(validateItem, expected)
  local validateList = rules.list(validateItem, expected)
  return function(context, value)
    local rule = type(value) == "string" and validateItem or validateList
    rule(context, value)
  end
end

---Accepts a table with arbitrary non-empty string keys.
---@param validateEntry segue.Rule
---@return segue.Rule
function rules.dictionary(validateEntry)
  ---@type segue.Rule
  local function rejectInvalidKey(context)
    local key = context.path[#context.path]
    local message = type(key) == "string" and key ~= "" and "the key must not contain a NUL byte"
      or "the key must be a non-empty string, as in name = ..., got " .. rules.describeValue(key)
    rules.reportError(context, message)
  end
  return function(context, value)
    if type(value) ~= "table" then return rules.reportMismatch(context, "a table", value) end
    for _, key in ipairs(tables.getSortedKeys(value)) do
      local isValidKey = type(key) == "string" and key ~= "" and not key:find("\0")
      rules.validateField(
        context,
        key,
        isValidKey and validateEntry or rejectInvalidKey,
        value[key]
      )
    end
  end
end

---Accepts a table whose keys are in `fields`. If there is no unknown key, `validateConstraints`
---then checks the constraints between fields.
---@param fields table<string, segue.Rule>
---@param validateConstraints? segue.Rule
---@return segue.Rule
function rules.record(fields, validateConstraints)
  ---@type segue.Rule
  local function rejectUnknownKey(context)
    local key = context.path[#context.path]
    local hint = rules.formatHint(key, tables.getSortedKeys(fields))
    rules.reportError(context, ("unknown key '%s'%s"):format(tostring(key), hint))
  end
  return function(context, value)
    if type(value) ~= "table" then return rules.reportMismatch(context, "a table", value) end
    local hasOnlyKnownKeys = true
    for _, key in ipairs(tables.getSortedKeys(value)) do
      rules.validateField(context, key, fields[key] or rejectUnknownKey, value[key])
      hasOnlyKnownKeys = hasOnlyKnownKeys and fields[key] ~= nil
    end
    -- Also validate the fields inherited through `__index`.
    for _, key in ipairs(getmetatable(value) and tables.getSortedKeys(fields) or EMPTY_TABLE) do
      local isInherited = rawget(value, key) == nil and value[key] ~= nil
      if isInherited then rules.validateField(context, key, fields[key], value[key]) end
    end
    if validateConstraints and hasOnlyKnownKeys then validateConstraints(context, value) end
  end
end

---@param keys string[]
---@return segue.Rule
function rules.exactlyOne(keys)
  return function(context, value)
    local presentKeys = {}
    for _, key in ipairs(keys) do
      if value[key] then presentKeys[#presentKeys + 1] = key end
    end
    if #presentKeys == 1 then return end
    local actual = #presentKeys == 0 and "none"
      or ("%d (%s)"):format(#presentKeys, table.concat(presentKeys, ", "))
    local message = "expected exactly one of the keys %s, got %s"
    rules.reportError(context, message:format(table.concat(keys, ", "), actual))
  end
end

---Raises an error at the source location of the calling script if `value` violates `rule`.
---@param messagePrefix string? names the function, or the screen, that received `value`
---@param parameterName string
---@param rule segue.Rule
---@param value any
function rules.validateArgument(messagePrefix, parameterName, rule, value)
  local context = { path = { parameterName }, diagnostics = {} }
  rule(context, value)
  if #context.diagnostics > 0 then
    require("game.report").raiseArgumentError(context.diagnostics, messagePrefix)
  end
end

return rules
