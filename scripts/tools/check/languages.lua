-- Reports missing translations, and literal keys that are missing from the default language.
local findings = require("tools.findings")
local hints = require("tools.hints")
local localeCheck = require("locale.check")
local usages = require("tools.check.usages")

---@param flow segue.tools.Model
return function(flow)
  local game = flow.game
  if not game.languages then return end
  for _, diagnostic in ipairs(localeCheck.collectDiagnostics(game)) do
    local isError = diagnostic.code == "unreadableFile" or diagnostic.code == "missingTranslation"
    findings.add(
      isError and "error" or "warning",
      { file = diagnostic.file, line = diagnostic.line },
      diagnostic.message
    )
  end
  local translationKeys = localeCheck.readDefaultMessages(game)
  usages.forEach(flow, function(usage, reportFinding)
    local key = usage.callee == "segue.locale.text" and usage.literals and usage.literals[1]
    if key and next(translationKeys) and not translationKeys[key] then
      reportFinding(
        ("translation key '%s' not found in the default language%s"):format(
          key,
          hints.format(key, translationKeys)
        )
      )
    end
  end)
end
