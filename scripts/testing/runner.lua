-- Collects the tests that a file declares, and runs one test by index.
local Test = require("testing.context")
local driver = require("driver")
local native = require("native")
local rules = require("game.rules")

local runner = {}

local tests = {} ---@type { body: fun(t: segue.Test), options: segue.TestOptions? }[]
local getScreenNames = segue.screens.names

local validateTestOptions = rules.record({
  size = rules.size,
  seed = function(context, value)
    if math.type(value) ~= "integer" then rules.reportMismatch(context, "an integer", value) end
  end,
  locale = rules.string,
  timeout = rules.number(0.001, 86400),
})

---Runs `chunk`, the top level of a test file, and returns the names of the tests that it declares.
---@param chunk function
---@return string[] names
function runner.loadTestFile(chunk)
  local names, isDeclaring = {}, true
  rawset(_G, "test", function(name, body, options)
    if not isDeclaring then
      native.raiseError("test() must be called at the top level of the file, not inside a test")
    end
    if type(body) == "table" then
      body, options = options, body
    end
    local usage = 'use test("name", function(t) ... end)'
    if type(name) ~= "string" then
      native.raiseError(("test: `name` must be a string, got %s; %s"):format(type(name), usage))
    end
    if type(body) ~= "function" then
      native.raiseError(("test: `body` must be a function, got %s; %s"):format(type(body), usage))
    end
    if options ~= nil then
      rules.validateArgument("test", "options", validateTestOptions, options)
    end
    names[#names + 1], tests[#tests + 1] = name, { body = body, options = options }
  end)
  chunk()
  isDeclaring = false
  return names
end

---@param index integer
function runner.runTest(index)
  local test = tests[index]
  if test.options then driver.configure(test.options) end
  test.body(Test.new())
end

---Unloads the screens and builds the failure report. An error during unloading also fails the test.
---@param errorMessage string? the error that aborted the test
---@return string? report nil if the test passed
function runner.finishTest(errorMessage)
  local stack = table.concat(getScreenNames(), ", ")
  local stateSummary = ("at tick %d, with the stack { %s }"):format(driver.getStatus(), stack)
  driver.closeScreens()
  local errorMessages = driver.drainErrors()
  errorMessages[#errorMessages + 1] = errorMessage
  if #errorMessages == 0 then return nil end
  return table.concat(errorMessages, "\n") .. "\n" .. stateSummary
end

return runner
