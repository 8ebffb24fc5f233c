-- Tests hot reloading of scripts: the three-way merge, code replacement and error recovery.
local harness = require("lib.harness")
local loadModule = harness.loadModule

local function openLiveScreen(t, source)
  local _, editSource = loadModule(t, "live", source)
  segue.screens.register("live", { script = "live.lua" })
  segue.screens.push("live")
  t:step()
  return t:screen("live"), editSource
end

local COUNTER_SOURCE = [[
local STEP = 1
local ticks = 0
local Live = {}
function Live:load() self.x = 0 end
function Live:update() ticks = ticks + 1; self.x = self.x + STEP end
function Live:draw() segue.graphics.print("ticks " .. ticks) end
function Live:reloaded() self.reloadCount = (self.reloadCount or 0) + 1 end
return Live
]]

test(
  "a screen preserves its self and current locals, and applies edited initial values",
  function(t)
    local liveScreen, editSource = openLiveScreen(t, COUNTER_SOURCE)
    t:step(4)
    editSource("STEP = 1", "STEP = 10")
    t:step()
    assert(t:screen("live") == liveScreen)
    t:equal({ liveScreen.x, liveScreen.reloadCount, t:texts() }, { 15, 1, { "ticks 6" } })
    editSource("ticks = 0", "ticks = 100")
    editSource('"ticks "', '"count "')
    t:equal(t:texts(), { "count 100" })
  end
)

test("a deleted function is removed, and an added function is called", function(t)
  local liveScreen, editSource = openLiveScreen(t, COUNTER_SOURCE)
  editSource("Live:update", "Live:handleInput")
  t:step()
  t:equal({ liveScreen.update, liveScreen.x }, { nil, 2 })
end)

test("reloading a screen's script notifies only the screens that use it", function(t)
  local otherScreen = harness.openScreen(
    t,
    "other",
    {},
    { reloaded = function(self) self.wasNotified = true end }
  )
  t:edit("counter.lua", COUNTER_SOURCE)
  segue.screens.register("counter", { script = "./counter.lua" })
  segue.screens.push("counter")
  t:step()
  t:edit("counter.lua", COUNTER_SOURCE .. " ")
  t:equal({ t:screen("counter").reloadCount, otherScreen.wasNotified }, { 1 })
end)

test("existing objects, referenced tables and copied functions run the new code", function(t)
  local Enemy, editSource = loadModule(
    t,
    "enemy",
    [[
    local Enemy, Private = {}, {}
    Enemy.__index, Private.__index = Enemy, Private
    function Enemy.new() return setmetatable({}, Enemy) end
    function Enemy.newPrivate() return setmetatable({}, Private) end
    function Enemy.getSound() return "grr" end
    function Private.getSound() return "shh" end
    return Enemy]]
  )
  local boss = loadModule(
    t,
    "boss",
    [[
    local getSound = require("enemy").getSound
    local Boss = {}
    for name, method in pairs(require("enemy")) do Boss[name] = method end
    function Boss.repeatSound() return getSound() .. getSound() end
    return Boss]]
  )
  local enemy, privateEnemy = Enemy.new(), Enemy.newPrivate()
  for _, replacement in ipairs({ { "grr", "roar" }, { "roar", "hiss" } }) do
    editSource(replacement[1], replacement[2])
    t:equal(
      { enemy.getSound(), boss.getSound(), boss.repeatSound() },
      { replacement[2], replacement[2], replacement[2]:rep(2) }
    )
  end
  editSource("shh", "psst")
  t:equal(privateEnemy.getSound(), "psst")
  assert(require("enemy") == Enemy and getmetatable(Enemy.new()) == getmetatable(enemy))
end)

test("classes from a class library preserve their instances and subclasses", function(t)
  loadModule(
    t,
    "class",
    [[
    return function(parent)
      local methods = {}
      for name, method in pairs(parent and parent.methods or {}) do methods[name] = method end
      methods.__index = methods
      local function new() return setmetatable({}, methods) end
      return setmetatable({ methods = methods }, { __newindex = methods, __call = new })
    end]]
  )
  local _, editSource = loadModule(
    t,
    "animal",
    'local A = require("class")() function A.getSound() return 1 end return A'
  )
  local dog = loadModule(t, "dog", 'return require("class")(require("animal"))')()
  editSource("return 1", "return 2")
  t:equal({ dog.getSound(), require("animal")().getSound() }, { 2, 2 })
end)

test("a module that returns a function is replaced in the modules that reference it", function(t)
  local _, editSource = loadModule(t, "add", "local n = 0 return function() n = n + 1 return n end")
  local dependent = loadModule(
    t,
    "user",
    'local add = require("add") return { getValue = function() return add() end }'
  )
  dependent.getValue()
  editSource("n + 1", "n + 10")
  t:equal({ dependent.getValue(), require("add")() }, { 11, 21 })
end)

test("a constant that another file copied is updated", function(t)
  local _, editSource = loadModule(t, "tuning", "return { speed = 2 }")
  local dependent = loadModule(
    t,
    "user",
    [[
    local FAST_SPEED, callCount = require("tuning").speed * 2, 0
    return { getValue = function() callCount = callCount + 1 return FAST_SPEED, callCount end }]]
  )
  dependent.getValue()
  editSource("2", "5")
  t:equal({ dependent.getValue() }, { 10, 2 })
end)

test("tables merge field by field, and an edited list is replaced entirely", function(t)
  local M, editSource = loadModule(
    t,
    "m",
    [[
    local state = { score = 0, rate = 1, obsolete = true, queue = { 1, 2, 3 }, log = {} }
    return { getState = function() return state end }]]
  )
  local state = M.getState()
  state.score, state.extra, state.log[1] = 7, "preserved", table.remove(state.queue)
  editSource("rate = 1, obsolete = true", "rate = 1.0, nested = { list = { 1 } }")
  t:equal(state, {
    score = 7,
    extra = "preserved",
    rate = 1,
    nested = { list = { 1 } },
    queue = { 1, 2 },
    log = { 3 },
  })
  t:equal(math.type(state.rate), "float")
  editSource("1, 2, 3", "1, 2, 3, 4")
  t:equal(M.getState().queue, { 1, 2, 3, 4 })
end)

test("an edit that assigns a different table to a field modifies neither table", function(t)
  local M, editSource = loadModule(
    t,
    "m",
    [[
    local M = { modes = { easy = { lives = 5 }, hard = { lives = 1 } } }
    M.default = M.modes.easy
    return M]]
  )
  local easyMode = M.modes.easy
  editSource("= M.modes.easy", "= M.modes.hard")
  assert(M.default == M.modes.hard and M.modes.easy == easyMode)
  t:equal(M.modes, { easy = { lives = 5 }, hard = { lives = 1 } })
end)

test("globals and segue.state follow the same merge rule", function(t)
  local _, editSource = loadModule(
    t,
    "globals",
    [[
    local callCount = 0
    score, LIMIT, segue.state.level = 0, 5, 1
    Player = Player or {}
    function Player.getValue() callCount = callCount + 1 return callCount end
    function oldHelper() end]]
  )
  local globals = _G
  globals.score, segue.state.level = 30, 4
  globals.Player.getValue()
  for _, change in ipairs({
    { "0, 5", "0, 6" },
    { "callCount + 1", "callCount + 10" },
    { "oldHelper", "newHelper" },
  }) do
    editSource(change[1], change[2])
  end
  t:equal(
    { globals.score, globals.LIMIT, segue.state.level, globals.Player.getValue() },
    { 30, 6, 4, 11 }
  )
  t:equal({ type(globals.oldHelper), type(globals.newHelper) }, { "nil", "function" })
end)

test(
  "a random or time-based initial value is not an edit, and a reload preserves the RNG state",
  function(t)
    local M, editSource = loadModule(
      t,
      "m",
      "return { randomValue = math.random(0), createdTick = segue.getTick(), n = 1 }"
    )
    local randomValue = M.randomValue
    t:step(3)
    math.randomseed(1)
    local expected = math.random(0)
    math.randomseed(1)
    editSource("n = 1", "n = 2")
    t:equal(
      { M, math.random(0), segue.getTick() },
      { { randomValue = randomValue, createdTick = 0, n = 2 }, expected, 3 }
    )
  end
)

test(
  "a stored closure and a suspended coroutine keep their code, but share the new locals",
  function(t)
    local M, editSource = loadModule(
      t,
      "m",
      [[
    local WORD = "old"
    local function getDescription() return "a " .. WORD end
    local M = {}
    function M.createClosure() return function() return "first " .. getDescription() end end
    M.resumeTask = coroutine.wrap(function() for i = 1, 9 do coroutine.yield(i .. getDescription()) end end)
    return M]]
    )
    local storedClosure = M.createClosure()
    M.resumeTask()
    editSource('"old"', '"new"')
    editSource('"a "', '"the "')
    editSource('"first "', '"second "')
    t:equal(
      { storedClosure(), M.createClosure()(), M.resumeTask() },
      { "first the new", "second the new", "2the new" }
    )
  end
)

test(
  "a file that fails to run has no effect, and its error is displayed until it is fixed",
  function(t)
    local liveScreen = openLiveScreen(t, COUNTER_SOURCE)
    local sideEffects = [[
    leaked, segue.state.mainRunCount, require("lib.harness").openScreen = 1, 0, nil
    segue.screens.register("base", { host = true, kind = "popup" })
    segue.input.bind("fire", {})
    segue.screens.pop()
  ]]
    local sourcesByError = {
      ["live.lua:1: the file is empty"] = " \n",
      ["live.lua:5: "] = COUNTER_SOURCE:sub(1, 110),
      ["must return a table as its previous version did, got nil"] = COUNTER_SOURCE:gsub(
        "return Live",
        ""
      ),
      ["live.lua:12: failed"] = sideEffects .. COUNTER_SOURCE:gsub("STEP = 1", "STEP = 9")
        :gsub("return Live", "error('failed')"),
    }
    for expectedText, source in pairs(sourcesByError) do
      local previousX = liveScreen.x
      t:edit("live.lua", source)
      t:step()
      assert(table.concat(t:texts(), "\n"):find(expectedText, 1, true), expectedText)
      t:equal({ #t:errors(), liveScreen.x - previousX, liveScreen.reloadCount }, { 1, 1 })
    end
    t:equal(
      { rawget(_G, "leaked"), segue.state.mainRunCount, type(harness.openScreen) },
      { nil, 1, "function" }
    )
    t:equal({ t:stack(), #segue.input.bindings("fire") }, { { "base", "live" }, 2 })
    t:edit("live.lua", "")
    t:edit("live.lua", COUNTER_SOURCE)
    t:equal({ t:texts(), #t:errors() }, { { "ticks 5" }, 1 })
  end
)

test("a failed reload is retried when its missing dependency is created", function(t)
  local M, editSource = loadModule(t, "m", "return { n = 1 }")
  editSource("1", 'require("modules.dependency")')
  assert(t:errors()[1]:find("m.lua:1: file 'modules/dependency.lua' not found", 1, true))
  t:edit("modules/dependency.lua", "return 2")
  t:equal(M.n, 2)
end)

test("screens that a file registers are reloaded, and its navigation is not repeated", function(t)
  local _, editSource = loadModule(
    t,
    "setup",
    [[
    segue.screens.register("inline", { script = { draw = function() segue.graphics.print("one") end } })
    segue.input.bind("jump", { "key:j" })
    segue.screens.push("inline")]]
  )
  t:step()
  segue.input.bind("jump", { "key:k" })
  editSource("one", "two")
  t:step()
  t:equal(
    { t:stack(), t:texts(), segue.input.bindings("jump") },
    { { "base", "inline" }, { "two" }, { "key:k" } }
  )
end)

test("the error screen displays the source lines, and the game resumes after the fix", function(t)
  local liveScreen, editSource = openLiveScreen(t, COUNTER_SOURCE)
  editSource("+ STEP", "+ STPE")
  t:step(5)
  local displayedText = table.concat(t:texts(), "\n")
  assert(
    displayedText:find("^live.lua:5: attempt to perform arithmetic")
      and displayedText:find("\n3\nlocal Live = {}\n"),
    displayedText
  )
  t:equal(#t:errors(), 1)
  editSource("+ STPE", "+ STEP")
  t:step(2)
  t:equal(liveScreen.x, 3)
end)

test("a screen that failed to load is loaded after the fix, with its params", function(t)
  t:edit("failing.lua", "return { load = ")
  segue.screens.register("failing", { script = "failing.lua" })
  segue.screens.push("failing", { n = 3 })
  t:step()
  t:edit("failing.lua", "return { load = function(self, params) self.n = params.n.x end }")
  t:step()
  t:edit("failing.lua", "return { load = function(self, params) self.n = params.n end }")
  t:step()
  t:equal(
    { #t:errors(), t:screen("failing").n, t:screen("failing").screen.focused },
    { 2, 3, true }
  )
end)

test("random edits preserve each current value unless its initial value changed", function(t)
  local initialValues = {}
  local function generateSource()
    local lines = { "local M, fields = {}, {}" }
    for i = 1, 8 do
      local template = i % 2 == 0 and "local v%d = %s" or "fields.v%d = %s"
      local name = (i % 2 == 0 and "v" or "fields.v") .. i
      lines[#lines + 1] = template:format(i, initialValues[i])
      lines[#lines + 1] = ("M[%d] = function(n) %s = %s + n return %s end"):format(
        i,
        name,
        name,
        name
      )
    end
    return table.concat(lines, "\n") .. "\nreturn M"
  end
  local expected = {}
  for i = 1, 8 do
    initialValues[i], expected[i] = 0, 0
  end
  local M = loadModule(t, "m", generateSource())
  local originalFunctions = table.move(M, 1, 8, 1, {})
  for _ = 1, 300 do
    local i, value = math.random(8), math.random(0, 2)
    if value ~= initialValues[i] then
      initialValues[i], expected[i] = value, value
    end
    t:edit("m.lua", generateSource())
    for j = 1, 8 do
      local increment = math.random(0, 3)
      expected[j] = expected[j] + increment
      t:equal((math.random(2) == 1 and M or originalFunctions)[j](increment), expected[j])
    end
  end
end)
