-- Iterates over the calls in the game's scripts and over their literal arguments.
local findings = require("tools.findings")

local usages = {}

---Adds a finding at the current usage, unless `message` is nil. A heuristic finding is a warning.
---@alias segue.tools.FindingReporter fun(message: string?, isHeuristic?: boolean)

---A script that is not statically reachable may never run, so its findings are only warnings.
---@param flow segue.tools.Model
---@param script segue.tools.Script
---@return segue.tools.Severity
function usages.getSeverity(flow, script)
  return flow.reachableScripts[script] and "error" or "warning"
end

---@param flow segue.tools.Model
---@param visitUsage fun(usage: segue.tools.Usage, reportFinding: segue.tools.FindingReporter)
function usages.forEach(flow, visitUsage)
  for _, script in ipairs(flow.scripts) do
    local currentUsage ---@type segue.tools.Usage
    ---@type segue.tools.FindingReporter
    local function reportFinding(message, isHeuristic)
      if not message then return end
      findings.add(
        isHeuristic and "warning" or usages.getSeverity(flow, script),
        currentUsage,
        message
      )
    end
    for _, usage in ipairs(script.usages) do
      currentUsage = usage
      visitUsage(usage, reportFinding)
    end
  end
end

---@param flow segue.tools.Model
---@param callee string
---@return table<string, true> literals the literal first arguments of the calls to `callee`
---@return boolean hasComputedArgument
function usages.collectLiteralArguments(flow, callee)
  local literals, hasComputedArgument = {}, false
  usages.forEach(flow, function(usage)
    if usage.callee ~= callee then return end
    if usage.literals then literals[usage.literals[1]] = true end
    hasComputedArgument = hasComputedArgument or not usage.literals
  end)
  return literals, hasComputedArgument
end

---Recursively adds the strings in `value` to the set `strings`.
---@param value any
---@param strings table<any, any> also receives the visited tables, so that each is traversed once
---@return table<any, any> strings
function usages.collectStrings(value, strings)
  if strings[value] or type(value) ~= "string" and type(value) ~= "table" then return strings end
  strings[value] = true
  for _, element in next, type(value) == "table" and value or {} do
    if element == element then usages.collectStrings(element, strings) end
  end
  return strings
end

return usages
