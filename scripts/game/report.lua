-- Formats schema diagnostics as error messages. Loaded lazily, when an error must be reported.
local lineIndex = require("game.line_index")
local native = require("native")
local tables = require("core.tables")

local report = {}

---@param diagnostic segue.Diagnostic
---@return string
function report.formatDiagnostic(diagnostic)
  local accessors = {}
  for i, key in ipairs(diagnostic.path) do
    accessors[i] = tables.formatAccessor(key)
  end
  local keyPath = table.concat(accessors):gsub("^%.", "")
  return keyPath == "" and diagnostic.message or keyPath .. ": " .. diagnostic.message
end

---Raises a single error that has one line per diagnostic, sorted by line number in game.lua.
---@param diagnostics segue.Diagnostic[]
---@param source string
function report.raiseGameErrors(diagnostics, source)
  local entries, locatedErrors = lineIndex.listFields(source), {}
  for i, diagnostic in ipairs(diagnostics) do
    locatedErrors[i] = {
      line = lineIndex.findLine(entries, diagnostic.path),
      text = report.formatDiagnostic(diagnostic),
    }
  end
  table.sort(locatedErrors, function(a, b) return a.line < b.line end)
  local messages = {}
  for i, locatedError in ipairs(locatedErrors) do
    messages[i] = ("game.lua:%d: %s"):format(locatedError.line, locatedError.text)
  end
  error(table.concat(messages, "\n"), 0)
end

---Raises the first of `diagnostics` at the source location of the calling script.
---@param diagnostics segue.Diagnostic[]
---@param messagePrefix string?
function report.raiseArgumentError(diagnostics, messagePrefix)
  local message = report.formatDiagnostic(diagnostics[1])
  native.raiseError(messagePrefix and messagePrefix .. ": " .. message or message)
end

---@param source string the source text of game.lua
---@param ... string the key path of a field
---@return string
function report.getSourceLocation(source, ...)
  return ("game.lua:%d"):format(lineIndex.findLine(lineIndex.listFields(source), { ... }))
end

return report
