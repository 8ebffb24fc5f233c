-- Generates the test files that reproduce the failures found by exploration.
local native = require("native")
local toolContext = require("tool_context")

local testWriter = {}

local NON_INPUT_CALLS = { settle = true, step = true, texts = true, mockHostFunction = true }
local CALL_TEMPLATES = {
  texts = "t:texts() -- runs the draw callbacks",
  push = "segue.screens.push(%s)",
  mockHostFunction = "segue.host[%s] = function() end",
}
local MAX_TEST_NAME_LENGTH = 90

---@param value string|number
---@return string
local function formatLiteral(value)
  if type(value) ~= "string" then return tostring(value) end
  local literal = ("%q"):format(value):gsub("\\\n", "\\n")
  if utf8.len(literal) then return literal end
  return (literal:gsub("[\128-\255]", function(byte) return ("\\x%02x"):format(byte:byte()) end))
end

---@param calls segue.tools.Call[]
---@param indent string
---@return string
function testWriter.formatCalls(calls, indent)
  local lines = {}
  for i, call in ipairs(calls) do
    local arguments = {}
    for j = 2, #call do
      arguments[j - 1] = formatLiteral(call[j])
    end
    local template = CALL_TEMPLATES[call[1]] or ("t:" .. call[1] .. "(%s)")
    lines[i] = indent .. template:format(table.concat(arguments, ", ")) .. "\n"
  end
  return table.concat(lines)
end

---@param calls segue.tools.Call[]
---@return string
function testWriter.formatInputCount(calls)
  local inputCount = 0
  for _, call in ipairs(calls) do
    inputCount = inputCount + (NON_INPUT_CALLS[call[1]] and 0 or 1)
  end
  return inputCount == 1 and "1 input" or inputCount .. " inputs"
end

---@param sourcePath string the path from which the test's file name is derived
---@param testName string
---@param seed integer
---@param body string
---@return string? path
function testWriter.writeTest(sourcePath, testName, seed, body)
  local stem = sourcePath:gsub("%.lua$", ""):match("[^/]*$"):gsub("%W+", "_"):sub(1, 40)
  local endOffset = utf8.len(testName) and utf8.offset(testName, MAX_TEST_NAME_LENGTH)
    or #testName + 1
  local source = ("-- Found by `segue explore`.\ntest(%s, { seed = %d }, function(t)\n%send)\n"):format(
    formatLiteral(testName:sub(1, endOffset - 1)),
    seed,
    body
  )
  return toolContext.saveTest(
    ("explore_%s_%s"):format(stem, native.computeChecksum(testName):sub(-6)),
    source
  )
end

return testWriter
