-- Tests the script timeout, and that the standard library functions that the sandbox replaces to
-- enforce resource limits behave like the originals.
local harness = require("lib.harness")

local function createFinalizedObject(finalizer)
  setmetatable({ name = "first" }, { __gc = finalizer })
end

test(
  "a __gc runs once, between ticks or in collectgarbage, and never inside other code",
  function(t)
    local finalizerLog = {}
    createFinalizedObject(function(object) finalizerLog[#finalizerLog + 1] = object.name end)
    for _ = 1, 200000 do
      local _ = {}
    end
    t:equal(finalizerLog, {})
    t:step()
    t:equal(finalizerLog, { "first" })
    createFinalizedObject(function(object)
      setmetatable(object, { __gc = function() finalizerLog[2] = "second" end })
    end)
    collectgarbage()
    t:equal(finalizerLog, { "first" })
    collectgarbage()
    t:equal(finalizerLog, { "first", "second" })
  end
)

test("an error in a __gc stops neither the game nor other finalizers", function(t)
  local hasRun = false
  createFinalizedObject(function() hasRun = true end)
  createFinalizedObject(function() error("finalizer failed") end)
  collectgarbage()
  t:equal({ hasRun, t:errors() }, { true, {} })
end)

test("setmetatable does not modify the metatable, and respects __metatable", function(t)
  local metatable = { __gc = print, __metatable = "locked" }
  local object = setmetatable({}, metatable)
  t:equal(metatable, { __gc = print, __metatable = "locked" })
  harness.assertError(t, "protected metatable", setmetatable, object, nil)
  metatable.__gc = nil
end)

test("coroutines pass values and errors, and close their variables", function(t)
  local thread = coroutine.create(function(a, b) error({ coroutine.yield(a + b, nil) }) end)
  t:equal(table.pack(coroutine.resume(thread, 1, 2)), { true, 3, n = 3 })
  t:equal({ coroutine.resume(thread, "x") }, { false, { "x" } })
  t:equal({ coroutine.resume(thread, 1, 2) }, { false, "cannot resume dead coroutine" })
  t:equal({ coroutine.close(thread) }, { false, { "x" } })
  t:equal(select(2, coroutine.resume(coroutine.running())), "cannot resume non-suspended coroutine")
  harness.assertError(t, "cannot close a running", coroutine.close, (coroutine.running()))

  local closeError
  local resumeThread = coroutine.wrap(function()
    local _ <close> = setmetatable({}, { __close = function(_, cause) closeError = cause end })
    t:equal({ xpcall(coroutine.yield, print, 1) }, { true, 2 })
    error("coroutine failed", 0)
  end)
  t:equal(resumeThread(), 1)
  harness.assertError(t, "coroutine failed", resumeThread, 2)
  t:equal(closeError, "coroutine failed")
  harness.assertError(t, "dead coroutine", resumeThread)
  t:equal({ xpcall(error, string.upper, "cause") }, { false, "CAUSE" })
end)

test("a game can add methods to strings", function(t)
  rawset(string, "repeatTwice", function(text) return text:rep(2, "-") end)
  t:equal(load("return ('a'):repeatTwice()")(), "a-a")
  t:equal(getmetatable("").__index, string)
  harness.assertError(t, "add methods to `string`", function() getmetatable("").__mod = print end)
  t:equal((""):rep(math.maxinteger), "")
end)

test("an infinite loop in a screen raises an error that t:errors returns", function(t)
  harness.openScreen(t, "infiniteLoop", {}, {
    update = function()
      repeat
      until false
    end,
  })
  assert(t:errors()[1]:find("check for an infinite loop", 1, true))
end)
