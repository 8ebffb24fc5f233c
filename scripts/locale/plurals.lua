-- Selects the plural form of a number, using the Unicode CLDR cardinal rules.
local plurals = {}

plurals.FORMS = { zero = true, one = true, two = true, few = true, many = true, other = true }

---The operands have their CLDR names: the absolute value `n`, its integer part `i`, the number of
---visible fraction digits `v`, and those digits as an integer `f`. Returns nil or false for
---"other".
---@alias segue.PluralRule fun(n: number, i: number, v: integer, f: number): string|false|nil

---@type table<string, segue.PluralRule>
local rulesByLanguage = {}

---@param languages string whitespace-separated language tags
---@param rule segue.PluralRule
local function defineRule(languages, rule)
  for language in languages:gmatch("%S+") do
    rulesByLanguage[language] = rule
  end
end

---@param n number
---@param minimum integer
---@param maximum integer
---@return boolean
local function isIntegerInRange(n, minimum, maximum)
  return n >= minimum and n <= maximum and n % 1 == 0
end

---@param n number
---@return boolean
local function hasSingularEnding(n) return n % 10 == 1 and n % 100 ~= 11 end

---@param n number
---@return boolean
local function hasPaucalEnding(n)
  return isIntegerInRange(n % 10, 2, 4) and not isIntegerInRange(n % 100, 12, 14)
end

---@param i number
---@param v integer
---@return string|false
local function selectMillionsForm(i, v) return v == 0 and i ~= 0 and i % 1000000 == 0 and "many" end

---The rule for every language that is not listed below.
---@type segue.PluralRule
local function selectDefaultForm(n) return n == 1 and "one" end

defineRule(
  [[bm bo dz hnj id ig ii ja jbo jv kde kea km ko lkt lo ms my nqo osa sah ses sg su th to tpi vi wo
    yo yue zh]],
  function() end
)
defineRule("am as bn doi fa gu hi kn pcm zu", function(n) return n <= 1 and "one" end)
defineRule("ff hy kab", function(_, i) return i <= 1 and "one" end)
defineRule(
  "ast ca de en et fi fy gl ia io lij nl sc scn sv sw ur yi",
  function(n, _, v) return n == 1 and v == 0 and "one" end
)
defineRule(
  "ak bho guw ln mg nso pa ti wa",
  function(n) return isIntegerInRange(n, 0, 1) and "one" end
)
defineRule(
  "si",
  function(n, i, _, f) return (isIntegerInRange(n, 0, 1) or i == 0 and f == 1) and "one" end
)
defineRule("da", function(n) return n > 0 and n < 2 and "one" end)
defineRule("is", function(n, _, _, f) return (hasSingularEnding(n) or f ~= 0) and "one" end)
defineRule("mk", function(_, i, v, f) return hasSingularEnding(v == 0 and i or f) and "one" end)
defineRule("ceb fil tl", function(_, i, v, f)
  local lastDigit = (v == 0 and i or f) % 10
  return lastDigit ~= 4 and lastDigit ~= 6 and lastDigit ~= 9 and "one"
end)
defineRule("fr pt", function(_, i, v) return i <= 1 and "one" or selectMillionsForm(i, v) end)
defineRule(
  "it pt-pt",
  function(n, i, v) return n == 1 and v == 0 and "one" or selectMillionsForm(i, v) end
)
defineRule("es", function(n, i, v) return n == 1 and "one" or selectMillionsForm(i, v) end)
defineRule(
  "iu naq sat se sma smi smj smn sms",
  function(n) return n == 1 and "one" or n == 2 and "two" end
)
defineRule("lv prg", function(n, _, v, f)
  if n % 10 == 0 or isIntegerInRange(n % 100, 11, 19) or v == 2 and isIntegerInRange(f, 11, 19) then
    return "zero"
  end
  return (hasSingularEnding(n) or f % 10 == 1) and "one"
end)
defineRule("lt", function(n, _, _, f)
  if f ~= 0 then return "many" end
  return not isIntegerInRange(n % 100, 11, 19) and (n % 10 == 1 and "one" or n % 10 > 1 and "few")
end)
defineRule("ro", function(n, _, v)
  if n == 1 and v == 0 then return "one" end
  return (v ~= 0 or n == 0 or isIntegerInRange(n % 100, 2, 19)) and "few"
end)
defineRule("bs hr sh sr", function(_, i, v, f)
  local significantPart = v == 0 and i or f
  return hasSingularEnding(significantPart) and "one" or hasPaucalEnding(significantPart) and "few"
end)
defineRule("sl", function(_, i, v)
  if v ~= 0 or isIntegerInRange(i % 100, 3, 4) then return "few" end
  return i % 100 == 1 and "one" or i % 100 == 2 and "two"
end)
defineRule("dsb hsb", function(_, i, v, f)
  local significantPart = (v == 0 and i or f) % 100
  return significantPart == 1 and "one"
    or significantPart == 2 and "two"
    or isIntegerInRange(significantPart, 3, 4) and "few"
end)
defineRule(
  "cs sk",
  function(n, _, v)
    return v ~= 0 and "many" or n == 1 and "one" or isIntegerInRange(n, 2, 4) and "few"
  end
)
defineRule(
  "pl",
  function(n, _, v) return v == 0 and (n == 1 and "one" or hasPaucalEnding(n) and "few" or "many") end
)
defineRule(
  "ru uk",
  function(n, _, v)
    return v == 0 and (hasSingularEnding(n) and "one" or hasPaucalEnding(n) and "few" or "many")
  end
)
defineRule(
  "be",
  function(n, _, _, f)
    return f == 0 and (hasSingularEnding(n) and "one" or hasPaucalEnding(n) and "few" or "many")
  end
)
defineRule(
  "he",
  function(n, _, v)
    return v == 0 and (n == 1 and "one" or n == 2 and "two" or n > 10 and n % 10 == 0 and "many")
  end
)
defineRule("ar ars", function(n)
  if isIntegerInRange(n, 0, 2) then return n == 0 and "zero" or n == 1 and "one" or "two" end
  return isIntegerInRange(n % 100, 3, 10) and "few" or isIntegerInRange(n % 100, 11, 99) and "many"
end)
defineRule("mt", function(n)
  if n == 0 or isIntegerInRange(n % 100, 2, 10) then return "few" end
  return n == 1 and "one" or isIntegerInRange(n % 100, 11, 19) and "many"
end)
defineRule(
  "ga",
  function(n)
    return n == 1 and "one"
      or n == 2 and "two"
      or isIntegerInRange(n, 3, 6) and "few"
      or isIntegerInRange(n, 7, 10) and "many"
  end
)
defineRule("gd", function(n)
  if not isIntegerInRange(n, 1, 19) then return end
  return n % 10 == 1 and "one" or n % 10 == 2 and "two" or "few"
end)
defineRule(
  "tzm",
  function(n) return (isIntegerInRange(n, 0, 1) or isIntegerInRange(n, 11, 99)) and "one" end
)
defineRule("lag", function(n) return n == 0 and "zero" or n < 2 and "one" end)
defineRule("ksh", function(n) return n == 0 and "zero" or n == 1 and "one" end)
defineRule("shi", function(n) return n <= 1 and "one" or isIntegerInRange(n, 2, 10) and "few" end)
defineRule("gv", function(n, _, v)
  if v ~= 0 then return "many" end
  return n % 10 == 1 and "one" or n % 10 == 2 and "two" or n % 20 == 0 and "few"
end)
local BRETON_FORMS = { "one", "two", "few", "few", [9] = "few" }
defineRule("br", function(n, i, _, f)
  local tensDigit = i % 100 // 10
  return tensDigit ~= 1 and tensDigit ~= 7 and tensDigit ~= 9 and BRETON_FORMS[n % 10]
    or f == 0 and selectMillionsForm(i, 0)
end)
defineRule("kw", function(n)
  local remainder = n % 100000
  local isRoundThousands = n % 1000 == 0
    and remainder > 0
    and (remainder <= 20000 or remainder % 20000 == 0)
  if n % 20 == 2 or isRoundThousands or n % 1000000 == 100000 then return "two" end
  return n == 0 and "zero" or n == 1 and "one" or n % 20 == 3 and "few" or n % 20 == 1 and "many"
end)
local WELSH_FORMS = { [0] = "zero", "one", "two", "few", [6] = "many" }
defineRule("cy", function(n) return WELSH_FORMS[n] end)

---@param normalizedTag string a lowercase language tag
---@param numberText string the number as displayed, such as "2" or "1.50"
---@return string form
function plurals.selectForm(normalizedTag, numberText)
  local integerDigits, fractionDigits = numberText:match("^[-+]?(%d+)[.,]?(%d*)$")
  if not integerDigits then return "other" end
  local rule = rulesByLanguage[normalizedTag]
    or rulesByLanguage[normalizedTag:match("^%a+")]
    or selectDefaultForm
  local i, f = tonumber(integerDigits) or 0, tonumber(fractionDigits) or 0
  return rule(f == 0 and i or i + f / 10 ^ #fractionDigits, i, #fractionDigits, f) or "other"
end

return plurals
