-- Tests segue.tween: timing, repeats, groups, lifetimes and argument validation.
local harness = require("lib.harness")
local scene, tween, timer = segue.scene, segue.tween, segue.timer

-- Registers `testFunction` twice: with a node as the target, whose fields are stored in C, and with
-- a table.
local function testOnNodeAndTable(name, testFunction)
  test(name .. ", on a node", function(t) testFunction(t, scene.node()) end)
  test(name .. ", on a table", function(t) testFunction(t, { x = 0, y = 0, alpha = 1 }) end)
end

testOnNodeAndTable(
  "a tween reaches its exact target values in the expected tick",
  function(t, target)
    local doneCount = 0
    local action = tween.to(
      target,
      1,
      { x = 60, alpha = 0 },
      { done = function() doneCount = doneCount + 1 end }
    )
    t:equal({ target.x, action:getDuration() }, { 0, 1 })
    t:step(30)
    t:near({ target.x, target.alpha, action:getElapsed() }, { 30, 0.5, 0.5 }, 1e-4)
    t:step(29)
    t:equal({ doneCount, action:isActive() }, { 0, true })
    t:step()
    t:equal({ target.x, target.alpha, doneCount, action:isActive() }, { 60, 0, 1, false })
    t:step(5)
    t:equal(doneCount, 1)
  end
)

testOnNodeAndTable(
  "a delayed tween starts from the field values at the end of the delay",
  function(t, target)
    tween.to(target, 0.5, { x = 20 }, { delay = 0.5, ease = "inQuad" })
    t:step(20)
    target.x = 10
    t:step(25)
    t:near(target.x, 12.5, 1e-4)
  end
)

testOnNodeAndTable("from sets its values immediately", function(t, target)
  target.x = 8
  tween.from(target, 0.5, { x = 100 }, { delay = 0.5 })
  t:equal(target.x, 100)
  t:step(45)
  t:near(target.x, 54, 1e-4)
  t:step(15)
  t:equal(target.x, 8)
end)

testOnNodeAndTable("times repeats a tween, and yoyo reverses it", function(t, target)
  local repeatingTween = tween.to(target, 0.5, { x = 30 }, { times = 3 })
  local yoyoTween = tween.to(target, 0.5, { y = 30 }, { times = 2, yoyo = true })
  t:equal({ repeatingTween:getDuration(), yoyoTween:getDuration() }, { 1.5, 2 })
  t:step(40)
  t:near({ target.x, target.y }, { 10, 20 }, 1e-4)
  t:step(80)
  t:equal(
    { target.x, target.y, repeatingTween:isActive(), yoyoTween:isActive() },
    { 30, 0, false, false }
  )
end)

testOnNodeAndTable("the most recently started tween controls a field", function(t, target)
  local slowTween = tween.to(target, 2, { x = 120, y = 120 })
  t:step(30)
  tween.to(target, 0.5, { x = 0 })
  t:step(60)
  t:near({ target.x, target.y }, { 0, 90 }, 1e-4)
  t:equal(slowTween:isActive(), true)
  tween.to(target, 0.1, { y = 0 })
  t:step(10)
  t:equal({ target.x, target.y, slowTween:isActive() }, { 0, 0, false })
end)

testOnNodeAndTable("a tween can be canceled, paused, resumed and finished", function(t, target)
  local doneCount = 0
  local options = { done = function() doneCount = doneCount + 1 end }
  local action = tween.to(target, 1, { x = 60 }, options)
  t:step(10)
  action:pause()
  t:step(10)
  action:resume()
  t:step(10)
  t:near(target.x, 20, 1e-4)
  action:finish()
  action:finish()
  t:equal({ target.x, doneCount }, { 60, 1 })
  local firstTween, secondTween =
    tween.to(target, 1, { x = 0 }, options), tween.to(target, 1, { y = 9 }, options)
  firstTween:cancel()
  tween.cancel(target)
  t:equal(secondTween:isActive(), false)
  tween.to(target, 0, { alpha = 0 })
  t:step(90)
  t:equal({ target.x, target.y, target.alpha, doneCount }, { 60, 0, 0, 1 })
end)

testOnNodeAndTable(
  "sequences and parallels nest, and lose no time between members",
  function(t, target)
    local callLog = {}
    local sequence = tween.sequence({
      tween.to(target, 0.105, { x = 10 }),
      function() callLog[#callLog + 1] = target.x end,
      0.395,
      tween.parallel({ tween.to(target, 1, { x = 70 }), tween.to(target, 0.5, { y = 30 }) }),
    }, { done = function() callLog[#callLog + 1] = "done" end })
    t:near(sequence:getDuration(), 1.5)
    t:step(45)
    t:near({ target.x, target.y }, { 25, 15 }, 1e-4)
    t:step(45)
    t:equal({ target.x, target.y, callLog }, { 70, 30, { 10, "done" } })
  end
)

testOnNodeAndTable(
  "a group's yoyo plays it in reverse, and calls functions only in the forward direction",
  function(t, target)
    local callCount = 0
    tween.sequence({
      tween.to(target, 0.5, { x = 30 }),
      function() callCount = callCount + 1 end,
      tween.to(target, 0.5, { x = 90 }),
    }, { yoyo = true, times = 2 })
    local samples = {}
    for i = 1, 16 do
      t:step(15)
      samples[i] = target.x
    end
    t:near(samples, { 15, 30, 60, 90, 60, 30, 15, 0, 15, 30, 60, 90, 60, 30, 15, 0 }, 1e-3)
    t:equal(callCount, 2)
  end
)

testOnNodeAndTable(
  "finish skips the intermediate iterations of a billion repeats",
  function(t, target)
    local callCount = 0
    local innerSequence = tween.sequence(
      { tween.to(target, 1, { x = 5 }), function() callCount = callCount + 1 end },
      { times = 1e9 }
    )
    tween.sequence({ innerSequence }):finish()
    t:equal({ target.x, callCount }, { 5, 2 })
  end
)

test("nested fields, colors, scales and sizes can be tweened", function(t)
  local target, sprite = { color = { 0, 0, 0 }, list = { 4 } }, scene.sprite({ texture = "dot" })
  tween.to(target, 1, { color = { 1, 0.5 }, list = { [1] = 8 } })
  local width = sprite.width
  tween.to(sprite, 1, { color = { 0, 1, 0 }, scale = { 3, 5 }, width = width + 10 })
  t:step(30)
  t:near(target, { color = { 0.5, 0.25, 0 }, list = { 6 } })
  t:near({ sprite.color, sprite.scaleX, sprite.scaleY }, { { 0.5, 1, 0.5, 1 }, 2, 3 })
  t:near(sprite.width, width + 5)
end)

test(
  "removing a node cancels its tweens, and a repeating group that animates only that node",
  function(t)
    local node, hasCompleted = scene.node(), false
    local nodeTween = tween.to(node, 9, { y = 1 })
    local loopingSequence = tween.sequence(
      { tween.to(node, 0.1, { x = 1 }), 0.1 },
      { times = math.huge }
    )
    tween.sequence({
      tween.to(node, 0.5, { alpha = 0 }),
      function() node:remove() end,
      0.1,
      function() hasCompleted = true end,
    })
    t:step(60)
    t:equal(
      { nodeTween:isActive(), loopingSequence:isActive(), hasCompleted },
      { false, false, true }
    )
  end
)

test("a tween continues when nothing else references it or its target", function(t)
  local doneCount = 0
  for _ = 1, 50 do
    local innerTween = tween.to(
      scene.node(),
      0.1,
      { x = 1 },
      { done = function() doneCount = doneCount + 1 end }
    )
    tween.sequence({ 0.1, innerTween, tween.to({ x = 0 }, 0.1, { x = 1 }) })
  end
  for _ = 1, 20 do
    collectgarbage()
    t:step()
  end
  t:equal(doneCount, 50)
end)

test("a finished or canceled tween releases its references", function(t)
  local weakTable = setmetatable({}, { __mode = "v" })
  local function startTweens()
    weakTable[1], weakTable[2], weakTable[3] = { x = 0 }, scene.node(), { x = 0 }
    tween.sequence({
      tween.to(weakTable[1], 0.1, { x = 1 }),
      tween.to(weakTable[2], 0.1, { x = 1 }),
    })
    tween.to(weakTable[3], 99, { x = 1 }):cancel()
  end
  collectgarbage("stop")
  startTweens()
  t:step(20)
  collectgarbage()
  collectgarbage()
  t:equal(next(weakTable), nil)
end)

test("an invalid tween call reports its cause", function(t)
  local node, target = scene.node(), { x = 0, s = "a" }
  local function assertError(expectedText, ...) harness.assertError(t, expectedText, ...) end
  assertError("table or Node expected", tween.to, 5, 1, {})
  assertError("`seconds` must be finite", tween.to, target, 0 / 0, {})
  assertError("`seconds` must be finite", tween.to, target, -1, {})
  assertError(
    "cannot tween field 'y': expected a number in `target` to match `values`, got nil",
    tween.to,
    target,
    1,
    { y = 1 }
  )
  assertError(
    "expected a number in `target` to match `values`, got string",
    tween.to,
    target,
    1,
    { s = 1 }
  )
  assertError("must be a finite number, got inf", tween.to, target, 1, { x = math.huge })
  assertError("did you mean 'alpha'?", tween.to, node, 1, { alpah = 1 })
  assertError("cannot tween node field 'z'", tween.to, node, 1, { z = 1 })
  assertError("did you mean 'outQuad'?", tween.to, target, 1, {}, { ease = "outQaud" })
  assertError(
    "unknown option 'repeats'; expected one of 'ease'",
    tween.to,
    target,
    1,
    {},
    { repeats = 2 }
  )
  assertError(
    "`times` must be an integer from 1 to 1000000000 or math.huge, got 0",
    tween.to,
    target,
    1,
    {},
    { times = 0 }
  )
  assertError(
    "repeating tween or timer must be at least 0.001 seconds",
    tween.to,
    target,
    0,
    {},
    { times = math.huge }
  )
  assertError(
    "repeating tween or timer must be at least 0.001 seconds",
    tween.sequence,
    { print },
    { times = math.huge }
  )
  assertError("`members[2]` must be a tween", tween.sequence, { 1, "x" })
  assertError(
    "`members[1]` is a task, which cannot be a member",
    tween.sequence,
    { timer.task(timer.wait, 1) }
  )
  local cyclicTable, infiniteTween =
    { x = 0 }, tween.to(target, 1, { x = 1 }, { times = math.huge })
  cyclicTable.self = cyclicTable
  assertError(
    "`values` exceeds the maximum nesting depth of 8",
    tween.to,
    cyclicTable,
    1,
    cyclicTable
  )
  local wideTable = {}
  for _ = 1, 7 do
    local parentTable = {}
    for i = 1, 1000 do
      parentTable[i] = wideTable
    end
    wideTable = parentTable
  end
  assertError("tweened fields exceed the limit of 65536", tween.to, wideTable, 1, wideTable)
  assertError(
    "cannot finish an animation that repeats forever",
    infiniteTween.finish,
    infiniteTween
  )
  t:step()
  assertError("`members[1]` has already started", tween.parallel, { infiniteTween })
  local member = tween.to(target, 1, {})
  assertError("`members[2]` is already a member of a group", tween.parallel, { member, member })
  assertError("`members[1]` exceeds the maximum group nesting depth of 32", function()
    local group = tween.sequence({})
    for _ = 1, 40 do
      group = tween.sequence({ group })
    end
  end)
  node:remove()
  assertError("cannot use a removed node", tween.to, node, 1, { x = 1 })
  t:step(2)
end)

test("a tween cannot start inside draw", function(t)
  harness.openDrawScreen(t, function() tween.to({ x = 0 }, 1, { x = 1 }) end)
  t:drawCalls()
  assert(t:errors()[1]:find("cannot start a tween, timer, task or emitter inside draw"))
end)

-- Returns a random tree of groups, and a reference model from which `computeExpectedValues` derives
-- each leaf's value at any time. Appends the target of each leaf to `leaves`.
local function createRandomAction(depth, leaves)
  local options = { times = math.random(3), yoyo = math.random(3) == 1 }
  options.delay = math.random(0, 2) * 0.07
  local model = { options = options, members = {} }
  local action
  if depth == 0 or math.random(4) == 1 then
    model.target, model.seconds = math.random(2) == 1 and scene.node() or { x = 0 }, 0.03
    model.seconds = model.seconds + math.random() * 0.2
    leaves[#leaves + 1] = model.target
    action = tween.to(model.target, model.seconds, { x = 1 }, options)
  else
    local isSequence, members = math.random(2) == 1, {}
    model.seconds = 0
    for i = 1, math.random(3) do
      local member, memberModel = createRandomAction(depth - 1, leaves)
      members[i], model.members[i], memberModel.offset =
        member, memberModel, isSequence and model.seconds or 0
      model.seconds = math.max(model.seconds, memberModel.offset + memberModel.totalSeconds)
    end
    action = (isSequence and tween.sequence or tween.parallel)(members, options)
  end
  model.runCount = options.times * (options.yoyo and 2 or 1)
  model.totalSeconds = options.delay + model.seconds * model.runCount
  return action, model
end

local function computeExpectedValues(model, time, values)
  local elapsedRuns =
    math.max(0, math.min((time - model.options.delay) / model.seconds, model.runCount))
  local runIndex = math.min(math.floor(elapsedRuns), model.runCount - 1)
  local progress = model.options.yoyo and runIndex % 2 == 1 and 1 - (elapsedRuns - runIndex)
    or elapsedRuns - runIndex
  if model.target then values[#values + 1] = progress end
  for _, member in ipairs(model.members) do
    computeExpectedValues(member, progress * model.seconds - member.offset, values)
  end
  return values
end

test("a random tree of groups matches a closed-form reference model", { seed = 6 }, function(t)
  for iteration = 1, 40 do
    local leaves = {}
    local action, model = createRandomAction(3, leaves)
    t:near(action:getDuration(), model.totalSeconds)
    local tickCount, shouldFinish =
      math.min(150, math.ceil(model.totalSeconds * 60) + 1), iteration % 2 == 0
    for tick = 1, tickCount + 1 do
      if tick <= tickCount then t:step() end
      if tick > tickCount and shouldFinish then action:finish() end
      local actual = {}
      for i, leaf in ipairs(leaves) do
        actual[i] = leaf.x
      end
      local time = tick > tickCount and shouldFinish and model.totalSeconds
        or math.min(tick, tickCount) / 60
      t:near(
        actual,
        computeExpectedValues(model, time, {}),
        1e-3,
        ("iteration %d, tick %d"):format(iteration, tick)
      )
    end
    action:cancel()
  end
end)

-- A node's tween uses a fast path in most ticks, which a table's tween never uses.
test(
  "node and table tweens agree through random starts, pauses and cancellations",
  { seed = 8 },
  function(t)
    local node, targetTable, actionPairs = scene.node(), { x = 0, y = 0, rotation = 0 }, {}
    local FIELD_NAMES, METHOD_NAMES =
      { "x", "y", "rotation" }, { "pause", "resume", "resume", "cancel", "finish" }
    for tick = 1, 3000 do
      local choice = math.random(30)
      if choice <= 2 then
        local values =
          { [FIELD_NAMES[math.random(3)]] = math.random(9), [FIELD_NAMES[math.random(3)]] = 0 }
        local options = { times = math.random(3), yoyo = math.random(2) == 1, ease = "outBack" }
        options.delay = math.random(0, 1) * math.random()
        local startTween, seconds = choice == 1 and tween.to or tween.from, 0.01 + math.random()
        table.insert(actionPairs, 1, {
          startTween(node, seconds, values, options),
          startTween(targetTable, seconds, values, options),
        })
        actionPairs[5] = nil
      elseif choice <= 6 and actionPairs[1] then
        local methodName = METHOD_NAMES[math.random(#METHOD_NAMES)]
        for _, action in ipairs(actionPairs[math.random(#actionPairs)]) do
          action[methodName](action)
        end
      end
      t:step()
      t:near(
        { x = node.x, y = node.y, rotation = node.rotation },
        targetTable,
        1e-3,
        "tick " .. tick
      )
      for _, actionPair in ipairs(actionPairs) do
        t:equal(actionPair[1]:isActive(), actionPair[2]:isActive())
        if actionPair[1]:isActive() then
          t:near(actionPair[1]:getElapsed(), actionPair[2]:getElapsed())
        end
      end
    end
  end
)

test("an error about a table key does not call its __tostring", function(t)
  local key = setmetatable({}, { __tostring = function() error("metamethod called") end })
  harness.assertError(
    t,
    "`values.<table>` must be a finite number, got 'x'",
    tween.to,
    { [key] = 1 },
    1,
    { [key] = "x" }
  )
end)
