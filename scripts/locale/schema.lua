-- The schema of the `languages` and `language` keys of game.lua.
local rules = require("game.rules")
local tables = require("core.tables")

local schema = {}

local MAX_DECLARED_TAG_LENGTH = 35

---@param validatePath segue.Rule
---@return segue.Rule
function schema.createLanguagesRule(validatePath)
  local validateEntries = rules.dictionary(function(context, value)
    local tag = context.path[#context.path]
    if #tag > MAX_DECLARED_TAG_LENGTH then
      local message = "a language tag must be at most %d bytes, got %d"
      rules.reportError(context, message:format(MAX_DECLARED_TAG_LENGTH, #tag))
    elseif not (tag .. "-"):find("^%a%a%a?%-[%w-]*$") then
      local message = [[the key must be a language tag such as de or ["pt-BR"], got '%s']]
      rules.reportError(context, message:format(tag))
    end
    validatePath(context, value)
  end)
  return function(context, value)
    validateEntries(context, value)
    if
      type(value) == "table"
      and next(value)
      and not require("locale.tags").getDefaultLanguage(context.game)
    then
      rules.reportError(
        context,
        'no default language; set the `language` key, as in language = "de"'
      )
    end
  end
end

---@type segue.Rule
function schema.validateDefaultLanguage(context, value)
  local languages = context.game.languages
  rules.enum("language", type(languages) == "table" and tables.getSortedKeys(languages) or {})(
    context,
    value
  )
end

return schema
