-- Tests input delivery: focus, consumption, pointers, gamepads and bindings.
local harness = require("lib.harness")
local screens = segue.screens

-- Opens a screen that calls `readInput` in each tick, and appends each truthy result to `inputLog`.
local function openInputLogger(t, name, entry, readInput)
  return harness.openScreen(t, name, entry, {
    load = function(self) self.inputLog = {} end,
    handleInput = function(self, input) table.insert(self.inputLog, readInput(input, self) or nil) end,
  })
end

local function createEdgeReader(name)
  return function(input)
    return input:pressed(name) and "pressed" or input:released(name) and "released"
  end
end

local function readTap(input) return input:tapped() and { input:tapped() } end

test("a press is delivered to exactly one tick, whether a frame runs zero or several", function(t)
  local level = openInputLogger(t, "level", {}, createEdgeReader("fire"))
  t:hold("fire")
  t:frame(0.001)
  t:equal(level.inputLog, {})
  t:frame(3 / 60)
  t:equal(level.inputLog, { "pressed" })
end)

test("the press that closes a menu is not delivered to the screen beneath", function(t)
  local level = openInputLogger(
    t,
    "level",
    {},
    function(input) return createEdgeReader("accept")(input) or readTap(input) end
  )
  openInputLogger(t, "menu", { kind = "popup" }, function(input, self)
    if input:pressed("accept") or input:pressed("mouse:left") then self.screen:exit() end
  end)
  t:press("accept")
  screens.push("menu")
  t:step()
  t:tap(5, 5)
  t:equal(t:stack(), { "base", "level" })
  t:equal(level.inputLog, {})
end)

test("held reflects the device state when focus returns", function(t)
  local level = openInputLogger(
    t,
    "level",
    {},
    function(input, self) self.heldStates = { input:held("left"), input:held("right") } end
  )
  t:hold("left")
  t:step()
  openInputLogger(t, "pause", { kind = "popup" }, function(input) input:consume("right") end)
  t:release("left")
  t:hold("right")
  t:step()
  screens.pop()
  t:step()
  t:equal(level.heldStates, { false, true })
end)

test("a held or repeating button does not confirm the next screen", function(t)
  t:hold("accept")
  t:step()
  local gameOver = openInputLogger(
    t,
    "gameOver",
    {},
    function(input) return input:repeated("accept") or createEdgeReader("accept")(input) end
  )
  t:repeatKey("accept")
  t:step(3)
  t:release("accept")
  t:step()
  t:equal(gameOver.inputLog, {})
end)

test("a new pointer press is discarded while a screen is exiting", function(t)
  t:settle()
  harness.defineScreen("next", { transition = { kind = "fade", on = 1, off = 0.1 } }, {
    handleInput = function(self, input)
      self.tapCount = (self.tapCount or 0) + (input:tapped() and 1 or 0)
    end,
  })
  screens.push("next")
  t:tap(5, 5)
  t:touch("began", 5, 5)
  t:step(5)
  t:touch("ended", 5, 5)
  t:step()
  t:equal(t:screen("next").tapCount, 0)
  t:tap(5, 5)
  t:equal(t:screen("next").tapCount, 1)
end)

test("a popup blocks input to the screens beneath it, unless passInput is set", function(t)
  local tabs = openInputLogger(t, "tabs", {}, createEdgeReader("right"))
  local hud =
    openInputLogger(t, "hud", { kind = "overlay", input = true }, createEdgeReader("right"))
  openInputLogger(t, "modal", { kind = "popup" }, createEdgeReader("right"))
  t:press("right")
  t:equal({ tabs.inputLog, hud.inputLog }, { {}, {} })
  screens.pop()
  local hint =
    openInputLogger(t, "hint", { kind = "popup", passInput = true }, createEdgeReader("right"))
  t:press("right")
  local bothEdges = { "pressed", "released" }
  t:equal({ hint.inputLog, hud.inputLog, tabs.inputLog }, { bothEdges, bothEdges, bothEdges })
end)

test("input that an overlay consumes is hidden from lower screens until it is released", function(t)
  local level = openInputLogger(
    t,
    "level",
    {},
    function(input)
      return createEdgeReader("fire")(input)
        or input:held("fire")
        or readTap(input)
        or input:text():match(".+")
    end
  )
  local hud = openInputLogger(t, "hud", { kind = "overlay", input = true }, function(input)
    if input:pressed("fire") then input:consume("fire") end
    input:consume("text")
    for _, pointer in ipairs(input:pointers()) do
      if pointer.phase == "began" and pointer.x < 10 then input:consume(pointer) end
    end
    return readTap(input)
  end)
  t:type("x")
  t:press("fire")
  t:tap(5, 5)
  t:tap(50, 5)
  t:equal(hud.inputLog, { { 5, 5 }, { 50, 5 } })
  t:equal(level.inputLog, { { 50, 5 } })
end)

test("each touch pointer reports its phases independently", function(t)
  local level = openInputLogger(t, "level", {}, function(input)
    local descriptions = {}
    for i, pointer in ipairs(input:pointers()) do
      descriptions[i] = ("%d %s %d,%d"):format(pointer.id, pointer.phase, pointer.x, pointer.dx)
    end
    return descriptions[1] and table.concat(descriptions, "; ")
  end)
  t:touch("began", 10, 0, 7)
  t:touch("began", 50, 0, 8)
  t:step()
  t:touch("moved", 14, 0, 7)
  t:step()
  t:touch("ended", 15, 0, 7)
  t:touch("cancelled", 0, 0, 8)
  t:touch("began", 30, 0, 9)
  t:touch("ended", 31, 0, 9)
  t:step(2)
  t:equal(level.inputLog, {
    "1 began 10,0; 2 began 50,0",
    "1 moved 14,4; 2 held 50,0",
    "1 ended 15,1; 2 cancelled 50,0; 3 began 30,0; 3 ended 31,1",
  })
end)

test("swipes, text, wheel movement and axes are delivered", function(t)
  local level = openInputLogger(
    t,
    "level",
    {},
    function(input)
      return { { input:swiped() }, input:text(), { input:wheel() }, input:axis("lefty") }
    end
  )
  level.inputLog = {}
  t:touch("began", 50, 60)
  t:touch("ended", 52, 20)
  t:type("añ€")
  t:wheel(0, 2)
  t:axis("lefty", -0.6)
  t:step(2)
  t:near(
    level.inputLog,
    { { { "up", 2, -40 }, "añ€", { 0, 2 }, -0.5 }, { {}, "", { 0, 0 }, -0.5 } }
  )
end)

test("gamepads are numbered in connection order", function(t)
  local level = openInputLogger(
    t,
    "level",
    {},
    function(input)
      return input:padAdded()
        or input:padRemoved() and -input:padRemoved()
        or input:pressed("fire", 2)
    end
  )
  t:plug(1)
  t:press("fire", 1)
  t:plug(2)
  t:step()
  t:press("fire", 2)
  t:unplug(1)
  t:step()
  t:equal(level.inputLog, { 1, 2, true, -1 })
  t:equal(segue.input.pads(), { 2 })
end)

test("an action can be rebound at run time", function(t)
  local level = openInputLogger(t, "level", {}, function(input)
    if input:pressed("fire") then return "fire" end
    if input:anyPressed() then segue.input.bind("fire", { input:anyPressed() }) end
  end)
  t:press("key:j")
  t:equal(segue.input.bindings("fire"), { "key:j" })
  t:press("key:j")
  t:equal(level.inputLog, { "fire" })
  harness.assertError(t, "unknown button 'j'", segue.input.bind, "fire", { "key:k", "j" })
  t:equal(segue.input.bindings("fire"), { "key:j" })
  t:equal(segue.input.actions(), { "accept", "back", "up", "down", "left", "right", "fire" })
end)

test("pointer coordinates follow a popup that is sliding in", function(t)
  t:settle()
  harness.defineScreen("sheet", { kind = "popup", transition = { kind = "slideUp", on = 1 } }, {
    handleInput = function(self, input) self.tap = readTap(input) end,
  })
  screens.push("sheet")
  t:step(28)
  t:tap(10, 50)
  t:near(t:screen("sheet").tap, { 10, 10 }, 0.001)
end)
