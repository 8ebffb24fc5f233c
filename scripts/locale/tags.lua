-- Normalization, matching and fallback of language tags such as "pt-BR".
local tables = require("core.tables")

local tags = {}

local RIGHT_TO_LEFT_LANGUAGES = " ar ars ckb dv fa he ks ps sd syr ug ur yi "
local RIGHT_TO_LEFT_SCRIPTS = " adlm arab hebr nkoo syrc thaa "

-- Maps legacy or alternative language codes that systems report to the codes that games declare.
local ALIASES = { iw = "he", ["in"] = "id", ji = "yi", jw = "jv", mo = "ro", no = "nb", tl = "fil" }

local TRADITIONAL_CHINESE_SUBTAGS = { tw = true, hk = true, mo = true, hant = true }

---Returns the canonical form of `tag` for comparison. A Chinese tag gets a script subtag, because
---the script is more significant than the region.
---@param tag string a language tag, or a POSIX locale name such as "pt_BR.UTF-8"
---@return string normalizedTag
function tags.normalize(tag)
  local language, subtags = tag:lower():gsub("_", "-"):match("^(%a*)([%w-]*)")
  local secondSubtag = subtags:match("^%-(%a*)") or ""
  if language == "zh" and #secondSubtag ~= 4 then
    return (TRADITIONAL_CHINESE_SUBTAGS[secondSubtag] and "zh-hant" or "zh-hans") .. subtags
  end
  return (ALIASES[language] or language) .. subtags
end

---@param tag string
---@return string baseTag the normalized tag without region and variant subtags
local function getLanguageAndScript(tag)
  local normalizedTag = tags.normalize(tag)
  return normalizedTag:match("^%a+%-%a%a%a%a%f[%W]") or normalizedTag:match("^%a*")
end

---@param tag string
---@return boolean
function tags.isRightToLeft(tag)
  local language, script = getLanguageAndScript(tag):match("^(%a*)%-?(%a*)")
  if script ~= "" then return RIGHT_TO_LEFT_SCRIPTS:find(" " .. script .. " ", 1, true) ~= nil end
  return RIGHT_TO_LEFT_LANGUAGES:find(" " .. language .. " ", 1, true) ~= nil
end

---Returns the keys of `languages` that equal `tag` or are a subtag prefix of it, longest first.
---@param tag string
---@param languages table<string, string>
---@return string[]
function tags.listAncestors(tag, languages)
  local ancestors, normalizedTag = {}, tags.normalize(tag) .. "-"
  for _, language in ipairs(tables.getSortedKeys(languages)) do
    local prefix = tags.normalize(language) .. "-"
    if normalizedTag:sub(1, #prefix) == prefix then ancestors[#ancestors + 1] = language end
  end
  table.sort(ancestors, function(a, b) return #tags.normalize(a) > #tags.normalize(b) end)
  return ancestors
end

---Returns the longest ancestor of `tag` in `languages`. Without one, returns a key with the same
---language and script, or else with the same language.
---@param tag string
---@param languages table<string, string>
---@return string?
function tags.findBestMatch(tag, languages)
  local ancestor, requestedBase, sameLanguageMatch =
    tags.listAncestors(tag, languages)[1], getLanguageAndScript(tag), nil
  if ancestor then return ancestor end
  for _, language in ipairs(tables.getSortedKeys(languages)) do
    local candidateBase = getLanguageAndScript(language)
    if candidateBase == requestedBase then return language end
    sameLanguageMatch = sameLanguageMatch
      or candidateBase:match("^%a*") == requestedBase:match("^%a*") and language
      or nil
  end
  return sameLanguageMatch
end

---Returns the language that must define every message, or nil if game.lua does not determine one.
---@param game segue.Game
---@return string?
function tags.getDefaultLanguage(game)
  local languages = game.languages or {}
  local declaredTags = tables.getSortedKeys(languages)
  return game.language or languages.en and "en" or #declaredTags == 1 and declaredTags[1] or nil
end

return tags
