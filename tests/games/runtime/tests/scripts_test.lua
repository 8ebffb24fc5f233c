-- Tests script errors, the sandbox's globals, require and the test API.
local harness = require("lib.harness")

test("an error reports its file, line and cause, and halts the game", function(t)
  local tickCount = 0
  harness.openScreen(t, "failing", {}, {
    update = function()
      tickCount = tickCount + 1
      if tickCount == 2 then error({}) end
    end,
  })
  t:step(10)
  t:equal(tickCount, 2)
  local errors = t:errors()
  t:equal(#errors, 1)
  assert(errors[1]:find("scripts_test.lua:9: table: "), errors[1])
  t:equal(t:errors(), {})
end)

test("infinite recursion raises an ordinary error", function(t)
  local function recurse() return 1 + recurse() end
  harness.openScreen(t, "recursive", {}, { load = recurse })
  assert(t:errors()[1]:find("stack overflow"))
end)

test("a callback cannot run ticks", function(t)
  harness.openScreen(t, "nested", {}, { update = function() t:step() end })
  assert(t:errors()[1]:find("inside a callback"))
end)

test("unsafe libraries and binary chunks are unavailable", function(t)
  for _, name in ipairs({ "io", "os", "debug", "package", "dofile", "loadfile" }) do
    t:equal(_G[name], nil, name)
  end
  t:equal(load("return x", "chunk", "b", { x = 1 })(), 1)
  t:equal(load("return segue")(), segue)
  t:equal((load(string.dump(function() end))), nil)
end)

test("require runs a file once, and reports circular and missing modules on every call", function(t)
  assert(require("lib/harness") == harness and require("table") == table)
  for _ = 1, 2 do
    harness.assertError(t, "circular require: module 'lib/circular.lua'", require, "lib.circular")
    harness.assertError(t, "did you mean 'harness.lua'?", require, "lib.harnes")
  end
  harness.assertError(t, "outside the game directory", require, "../x")
end)

test("the test API works when a game has replaced its globals", function(t)
  for _, name in ipairs({ "type", "pairs", "next", "tostring" }) do
    rawset(_G, name, nil)
  end
  rawset(table, "sort", nil)
  t:equal(pcall(t.equal, t, { a = 1 }, { a = 2 }), false)
  t:equal({ a = { 1 } }, { a = { 1 } })
end)

test("equal compares deeply, and reports the path of each difference", function(t)
  local a, b = {}, {}
  a.self, b.self = a, b
  t:equal(a, b)
  harness.assertError(
    t,
    '.list[2]: expected "b", got nil',
    t.equal,
    t,
    { list = { "a" } },
    { list = { "a", "b" } }
  )
  harness.assertError(t, ".extra: expected nil, got true", t.equal, t, { extra = true }, {})
  harness.assertError(t, "expected 0.3, got 0.30000000000000004", t.equal, t, 0.1 + 0.2, 0.3)
  harness.assertError(t, "expected 1 (within 0.1), got 1.2", t.near, t, 1.2, 1, 0.1)
  harness.assertError(t, "expected 1 (within 0.1), got", t.near, t, 0 / 0, 1, 0.1)
end)

test("settle times out when screen requests never stop", function(t)
  harness.defineScreen("loop", {}, { load = function() segue.screens.replace("loop") end })
  segue.screens.push("loop")
  harness.assertError(t, "t:settle: timed out after 120 seconds", t.settle, t)
end)

test("tapText taps only visible text", function(t)
  harness.openDrawScreen(t, function() segue.graphics.print("Go", 500, 0) end)
  harness.assertError(t, 'no visible string contains "Go"', t.tapText, t, "Go")
end)
