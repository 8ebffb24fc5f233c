-- "Did you mean" hints for findings. Each hint scans every candidate, so their number is limited.
local native = require("native")
local tables = require("core.tables")

local hints = {}

local remainingHintCount = 200

---@param unknownName string
---@param candidates table<string, any> the keys are the valid names
---@return string
function hints.format(unknownName, candidates)
  remainingHintCount = remainingHintCount - 1
  return remainingHintCount >= 0
      and native.formatHint(unknownName, tables.getSortedKeys(candidates))
    or ""
end

return hints
