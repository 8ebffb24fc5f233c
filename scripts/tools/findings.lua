-- Collects a tool's errors and warnings, and reports them deduplicated and sorted by file and line.
local toolContext = require("tool_context")

local findings = {}

---@class segue.tools.SourceLocation
---@field file string
---@field line? integer

---@alias segue.tools.Severity "error"|"warning"

---@type { file: string, line: integer, severity: segue.tools.Severity, text: string }[]
local pendingFindings = {}
local addedTexts = {} ---@type table<string, true>

---Prevents a name from the game from injecting report lines or terminal escape sequences.
---@param text string
---@return string
function findings.escapeControlCharacters(text)
  return (text:gsub("%c", function(character) return ("\\%d"):format(character:byte()) end))
end

---@param severity segue.tools.Severity
---@param location segue.tools.SourceLocation
---@param message string
---@param details? string[] lines to print indented below `message`
function findings.add(severity, location, message, details)
  local prefix = location.line and location.file .. ":" .. location.line or location.file
  local text = findings.escapeControlCharacters(("%s: %s: %s"):format(prefix, severity, message))
  if addedTexts[text] then return end
  addedTexts[text] = true
  for _, detail in ipairs(details or {}) do
    text = text .. "\n    " .. findings.escapeControlCharacters(detail)
  end
  pendingFindings[#pendingFindings + 1] =
    { file = location.file, line = location.line or 0, severity = severity, text = text }
end

---Splits a script error into its source location, its message and the remaining lines.
---@param errorValue any
---@param defaultLocation segue.tools.SourceLocation used if `errorValue` has no "file:line:"
---@return segue.tools.SourceLocation location, string message, string[] details
function findings.parseError(errorValue, defaultLocation)
  local firstLine, remainingLines = tostring(errorValue):match("^([^\n]*)(.*)")
  local file, line, message = firstLine:match("^(.-):(%d+): (.*)")
  local details = {}
  for detail in remainingLines:gmatch("\n *([^\n]+)") do
    details[#details + 1] = detail
  end
  return file and { file = file, line = tonumber(line) } or defaultLocation,
    message or firstLine,
    details
end

---@return boolean hasError
function findings.reportFindings()
  table.sort(pendingFindings, function(a, b)
    if a.file ~= b.file then return a.file < b.file end
    return a.line < b.line
  end)
  local hasError = false
  for _, finding in ipairs(pendingFindings) do
    toolContext.report(finding.severity, finding.text)
    hasError = hasError or finding.severity == "error"
  end
  pendingFindings = {}
  return hasError
end

return findings
