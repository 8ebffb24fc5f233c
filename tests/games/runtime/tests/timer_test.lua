-- Tests segue.timer: timers, tasks, waiting for screen results, and reloading.
local harness = require("lib.harness")
local tween, timer, screens = segue.tween, segue.timer, segue.screens

local function openWithTask(t, taskFunction, entry)
  return harness.openScreen(
    t,
    "taskOwner",
    entry,
    { load = function(self) self.task = timer.task(taskFunction, self) end }
  )
end

test("timers fire in the expected tick, and do not drift", function(t)
  local firedTicks, unlimitedCount, limitedCount = {}, 0, 0
  timer.after(0.5, function() firedTicks[#firedTicks + 1] = segue.getTick() end)
  timer.every(0.025, function() unlimitedCount = unlimitedCount + 1 end)
  timer.every(0.1, function() limitedCount = limitedCount + 1 end, 3)
  t:step(6000)
  t:equal({ firedTicks, unlimitedCount, limitedCount }, { { 30 }, 4000, 3 })
end)

test("a timer with an interval below one tick fires once per interval, until canceled", function(t)
  local fireCount = 0
  timer.every(0.001, function(handle)
    fireCount = fireCount + 1
    if fireCount == 20 then handle:cancel() end
  end)
  t:step()
  t:equal(fireCount, 16)
  t:step(3)
  t:equal(fireCount, 20)
  harness.assertError(t, "at least 0.001 seconds", timer.every, 0, print)
  harness.assertError(t, "function expected", timer.after, 1, 5)
end)

test("a zero-delay timer that restarts itself fires once per tick", function(t)
  local fireCount = 0
  local function restartTimer()
    fireCount = fireCount + 1
    timer.after(0, restartTimer)
  end
  timer.after(0, restartTimer)
  t:step(5)
  t:equal(fireCount, 5)
end)

test(
  "timers, tweens and tasks pause with their screen or the game, and end with the screen",
  function(t)
    local fireCount, target, isClosed = 0, { x = 0 }, false
    local screen = openWithTask(t, function(self)
      local _ <close> = setmetatable({}, { __close = function() isClosed = true end })
      self.timer = timer.every(1 / 60, function() fireCount = fireCount + 1 end)
      tween.to(target, 10, { x = 600 })
      timer.wait(100)
    end)
    t:step(9)
    t:equal(fireCount, 10)
    harness.openScreen(t, "menu", { kind = "popup" })
    t:step(30)
    segue.pause()
    screens.pop()
    t:step(30)
    t:near({ fireCount, target.x }, { 10, 10 })
    segue.resume()
    t:step(5)
    t:near({ fireCount, target.x }, { 15, 15 })
    screens.pop()
    t:step(30)
    t:equal(
      { fireCount, isClosed, screen.timer:isActive(), screen.task:isActive() },
      { 15, true, false, false }
    )
  end
)

test("a timer created outside any screen belongs to the game, and pauses with it", function(t)
  local fireCount = 0
  timer.every(1 / 60, function() fireCount = fireCount + 1 end)
  harness.openScreen(t, "menu", { kind = "popup" })
  segue.pause()
  t:step(5)
  t:equal(fireCount, 1)
end)

test("a task waits for time, a tick, a tween and another task", function(t)
  local log, target = {}, { x = 0 }
  local function appendLog(...) log[#log + 1] = { segue.getTick(), ... } end
  local task = timer.task(function(a, b)
    appendLog(a, b)
    timer.wait(0.5)
    appendLog()
    timer.wait()
    coroutine.yield()
    appendLog(timer.wait(tween.to(target, 0.5, { x = 1 })), target.x)
    local canceledTween = tween.to(target, 9, { x = 0 })
    timer.after(0.1, function() canceledTween:cancel() end)
    appendLog(timer.wait(canceledTween))
    appendLog(timer.wait(timer.task(function() end)))
  end, "a", "b")
  t:step(100)
  t:equal(log, { { 0, "a", "b" }, { 30 }, { 62, true, 1 }, { 68, false }, { 68, true } })
  t:equal(task:isActive(), false)
end)

test("repeated waits do not drift", function(t)
  local iterationCount = 0
  timer.task(function()
    while true do
      timer.wait(0.025)
      iterationCount = iterationCount + 1
    end
  end)
  t:step(600)
  t:equal(iterationCount, 400)
end)

test("ask returns the same values that the result callback receives", function(t)
  harness.defineScreen("confirm", { kind = "popup" })
  local screen = openWithTask(
    t,
    function(self) self.askResults = { timer.ask("confirm", { n = 1 }) } end
  )
  t:step(20)
  t:equal({ t:stack()[3], t:screen("confirm").params.n, screen.askResults }, { "confirm", 1 })
  harness.drainCalls()
  screens.pop("yes")
  t:step()
  t:equal(screen.askResults, { "yes", "confirm" })
  assert(harness.drainCalls():find("taskOwner.result(yes, confirm)", 1, true))
end)

test(
  "each task receives the result of the screen that it opened, or of its replacement",
  function(t)
    harness.defineScreen("confirm", { kind = "popup" })
    harness.defineScreen("replacement", { kind = "popup" })
    local results = {}
    openWithTask(t, function()
      timer.task(function() results.lower = timer.ask("confirm") end)
      results.upper = timer.ask("confirm")
    end, { update = "always" })
    screens.replace("replacement")
    screens.push("confirm")
    screens.pop("unrequested")
    t:step(3)
    t:equal(results, {})
    screens.pop(2)
    t:step(3)
    t:equal(results, { upper = 2 })
    screens.pop(1)
    t:step()
    t:equal(results, { lower = 1, upper = 2 })
  end
)

test("waitResult returns a route's result, or nil if the event is discarded", function(t)
  harness.defineScreen("confirm", { kind = "popup" })
  local results = {}
  local function emitAndWait(self, key)
    self.screen:emit("confirm")
    results[key] = { timer.waitResult() }
  end
  openWithTask(t, function(self)
    timer.task(emitAndWait, self, "first")
    emitAndWait(self, "second")
  end, { on = { confirm = { push = "confirm" } } })
  screens.pop(true)
  t:step()
  t:equal(results, { first = { true, "confirm" }, second = {} })
end)

test("a global task can call ask, which returns nil if reset closes the screen", function(t)
  harness.defineScreen("confirm", { kind = "popup" })
  local result
  timer.task(function() result = { timer.ask("confirm") } end)
  t:settle()
  screens.reset("base")
  t:step()
  t:equal(result, { nil, "confirm" })
end)

test("waiting in an invalid context reports its cause", function(t)
  t:settle()
  harness.assertError(t, "cannot wait outside a task", timer.wait, 1)
  harness.assertError(t, "cannot wait outside a task", timer.ask, "base")
  harness.assertError(
    t,
    "cannot wait outside a task",
    timer.task,
    coroutine.wrap(function() timer.wait() end)
  )
  harness.assertError(
    t,
    "waitResult must directly follow the push or emit",
    timer.task,
    timer.waitResult
  )
  harness.assertError(t, "a task cannot wait across a C call", timer.task, function()
    ("x"):gsub(".", function() timer.wait() end)
  end)
  harness.assertError(t, "did you mean 'base'?", timer.task, timer.ask, "bsae")
  t:settle()
  t:equal(t:stack(), { "base" })
end)

test("an error in a task or a timer has its line and its traceback", function(t)
  local runJob = harness.loadModule(
    t,
    "jobs",
    [[local function raiseError() error("task failed") end
    return function()
      segue.timer.wait(0.1)
      raiseError()
    end]]
  )
  local task = timer.task(runJob)
  t:step(10)
  local message = t:errors()[1]
  assert(message:find("^jobs.lua:1: task failed") and message:find("at jobs.lua:4"), message)
  t:equal(task:isActive(), false)
end)

test("closing, resuming or canceling a task's coroutine directly is safe", function(t)
  local threads, finishedCount = {}, 0
  for i = 1, 3 do
    timer.task(function()
      threads[i] = coroutine.running()
      timer.wait(0.1)
      finishedCount = finishedCount + 1
    end)
  end
  coroutine.close(threads[1])
  coroutine.resume(threads[2])
  local task
  task = timer.task(function()
    timer.wait()
    task:cancel()
    timer.wait()
    error("the task continued after cancel")
  end)
  t:step(10)
  t:equal(finishedCount, 2)
end)

local JOBS_SOURCE = [[
local jobs = { log = {} }
local function getVersion() return "old" end
function jobs.onTimer() jobs.log.namedFunction = "old" end
function jobs.start()
  segue.timer.after(0.1, jobs.onTimer)
  segue.timer.after(0.1, function() jobs.log.closure = "old " .. getVersion() end)
  segue.timer.task(function()
    segue.timer.wait(0.1)
    jobs.log.task = "old " .. getVersion()
  end)
end
return jobs]]

test(
  "after a reload, timers, closures and tasks call the new versions of named functions",
  function(t)
    local jobs = harness.loadModule(t, "jobs", JOBS_SOURCE)
    jobs.start()
    t:step()
    t:edit("jobs.lua", (JOBS_SOURCE:gsub("old", "mid")))
    t:edit("jobs.lua", (JOBS_SOURCE:gsub("old", "new")))
    t:step(10)
    t:equal(jobs.log, { namedFunction = "new", closure = "old new", task = "old new" })
  end
)

test("a reload updates the callbacks of top-level timers without starting them again", function(t)
  local clock, editSource = harness.loadModule(
    t,
    "clock",
    [[local clock = { total = 0 }
    clock.timer = segue.timer.every(0.1, function() clock.total = clock.total + 1 end)
    return clock]]
  )
  t:step(12)
  editSource("+ 1", "+ 10")
  t:step(6)
  t:equal(clock.total, 12)
  editSource("return clock", "error('failed')")
  t:equal(#t:errors(), 1)
  t:step(6)
  t:equal({ clock.total, clock.timer:isActive() }, { 22, true })
end)

test("timers from a failed load are canceled before the load is retried", function(t)
  local source = [[return { load = function()
    segue.timer.every(0.1, function() segue.state.fireCount = segue.state.fireCount + 1 end)
    error("failed")
  end }]]
  segue.state.fireCount = 0
  t:edit("failing.lua", source)
  screens.register("failing", { script = "failing.lua" })
  screens.push("failing")
  t:step()
  t:equal(#t:errors(), 1)
  t:edit("failing.lua", (source:gsub('error%("failed"%)', "")))
  t:step(6)
  t:equal(segue.state.fireCount, 1)
end)
