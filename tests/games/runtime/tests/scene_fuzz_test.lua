-- Fuzzes the scene, tween and timer APIs: any call on any object, from any kind of callback, must
-- succeed or raise a descriptive error.
local harness = require("lib.harness")
local scene, tween, timer, random = segue.scene, segue.tween, segue.timer, math.random

local NODE_KINDS =
  { "node", "sprite", "sprite", "layer", "camera", "label", "panel", "tiles", "emitter" }
local NUMBERS = { 0, 0.001, 0.02, 0.1, 1, 3, -1, 1e-30, 3e38, 0 / 0, math.huge }
local FIELD_NAMES = {}
for name in
  ([[x y z rotation scale anchor alpha width height visible clip sortByY blend parent sheet
  texture frame onDraw text columns rows tiles border rate life drag once attached zoom]]):gmatch(
    "%a+"
  )
do
  FIELD_NAMES[#FIELD_NAMES + 1] = name
end

local function chooseRandom(list) return list[random(#list)] end

-- The last result, `outcomeCounts`, holds the number of operations that succeeded and that failed.
local function createFuzzer()
  local nodes, actions, depth, outcomeCounts =
    { scene.node() }, { timer.after(1, type) }, 0, { 0, 0 }
  local sheet, targetTable = scene.sheet("assets/frames.png", 8, 8), { x = 0, y = 0 }
  local function pickNumber() return NUMBERS[random(random(2) == 1 and 5 or #NUMBERS)] end
  local runOperation
  local function createOptions()
    return {
      times = chooseRandom({ 1, 1, 3, math.huge }),
      yoyo = random(3) == 1,
      done = runOperation,
    }
  end
  local function createMember()
    local targetValues = { x = pickNumber(), y = 5 }
    return chooseRandom({
      pickNumber,
      function() return runOperation end,
      function() return chooseRandom(actions) end,
      function()
        return chooseRandom({ tween.to, tween.from })(
          chooseRandom(nodes),
          pickNumber(),
          targetValues,
          createOptions()
        )
      end,
      function() return tween.to(targetTable, pickNumber(), targetValues) end,
      function() return chooseRandom(nodes):play(nil, 30, createOptions()) end,
    })()
  end
  local function storeInRandomSlot(list, value) list[random(math.min(#list + 1, 12))] = value end
  local function trackAction(value)
    if type(value) == "userdata" then storeInRandomSlot(actions, value) end
  end
  local function pickValue()
    return chooseRandom({
      pickNumber(),
      pickNumber(),
      2,
      true,
      false,
      "add",
      "dot",
      sheet,
      runOperation,
      { { 1, 4 } },
      chooseRandom(nodes),
    })
  end
  local OPERATIONS = {
    function()
      storeInRandomSlot(
        nodes,
        scene[chooseRandom(NODE_KINDS)]({ width = 9, height = 9, parent = nodes[1] })
      )
    end,
    function() storeInRandomSlot(nodes, scene.sprite({ sheet = sheet, onDraw = runOperation })) end,
    function() chooseRandom(nodes):add(chooseRandom(nodes)) end,
    function() chooseRandom(nodes)[chooseRandom(FIELD_NAMES)] = pickValue() end,
    function() chooseRandom(nodes)[chooseRandom(FIELD_NAMES)] = pickValue() end,
    function()
      local node = chooseRandom(nodes)
      local method = chooseRandom({
        "remove",
        "detach",
        "clear",
        "draw",
        "hit",
        "getBounds",
        "getChildren",
        "emit",
      })
      node[method](node, 5, 5)
    end,
    function() trackAction(createMember()) end,
    function()
      trackAction(
        chooseRandom({ tween.sequence, tween.parallel })(
          { createMember(), createMember() },
          createOptions()
        )
      )
    end,
    function() trackAction(timer.after(pickNumber(), runOperation)) end,
    function()
      trackAction(timer.task(function()
        local _ <close> = setmetatable({}, { __close = runOperation })
        pcall(timer.wait, chooseRandom({ 0.05, chooseRandom(actions) }))
        runOperation()
      end))
    end,
    function()
      local action = chooseRandom(actions)
      action[chooseRandom({ "cancel", "pause", "resume", "finish", "getElapsed" })](action)
    end,
    function() tween.cancel(chooseRandom({ targetTable, chooseRandom(nodes) })) end,
    function() collectgarbage(random(20) == 1 and "collect" or "step") end,
  }
  function runOperation()
    if depth == 3 or outcomeCounts[1] + outcomeCounts[2] > 6000 then return end
    depth = depth + 1
    local ok, message = pcall(chooseRandom(OPERATIONS))
    depth = depth - 1
    outcomeCounts[ok and 1 or 2] = outcomeCounts[ok and 1 or 2] + 1
    assert(ok or not message:find("attempt to"), message)
  end
  return runOperation, nodes, actions, outcomeCounts
end

for seed = 1, 3 do
  test(
    "random calls from any callback succeed or raise a descriptive error, with seed " .. seed,
    { seed = seed },
    function(t)
      local runOperation, nodes, actions, outcomeCounts
      harness.openScreen(t, "fuzz", nil, {
        load = function()
          runOperation, nodes, actions, outcomeCounts = createFuzzer()
        end,
        update = function()
          for _ = 1, 10 do
            runOperation()
          end
        end,
        draw = function()
          for _, node in ipairs(nodes) do
            if not node:isRemoved() then node:draw() end
          end
        end,
      })
      for _ = 1, 200 do
        t:step()
        t:drawCalls()
      end
      assert(outcomeCounts[1] > 500 and outcomeCounts[2] > 100, table.concat(outcomeCounts, " "))
      local startedActions = table.move(actions, 1, #actions, 1, {})
      segue.screens.pop()
      t:step()
      for _, action in ipairs(startedActions) do
        t:equal(action:isActive(), false)
      end
    end
  )
end
