-- Tests segue.window: scale modes, rotation, fullscreen and the safe area.
local harness = require("lib.harness")
local g, window = segue.graphics, segue.window

local BLACK, WHITE, RED, GREEN = { 0, 0, 0 }, { 1, 1, 1 }, { 1, 0, 0 }, { 0, 1, 0 }

local function openMarkerScreen(t)
  return harness.openScreen(t, "marker", { background = WHITE }, {
    resize = function(self, ...) self.size = { ... } end,
    draw = function() g.draw(segue.assets.texture("dot"), -2, -2) end,
  })
end

local function assertWindowColor(t, x, y, expected)
  harness.assertColor(t, x, y, expected, t.windowPixel)
end

test(
  "fit letterboxes and clips the frame, and a high-density display loads @2x textures",
  function(t)
    openMarkerScreen(t)
    assertWindowColor(t, 5, 5, RED)
    t:resize(400, 160)
    assertWindowColor(t, 79, 5, BLACK)
    assertWindowColor(t, 80, 5, GREEN)
    assertWindowColor(t, 92, 5, WHITE)
    assertWindowColor(t, 320, 5, BLACK)
    t:equal({ segue.assets.texture("dot"):getDimensions() }, { 8, 8 })
    t:equal({ segue.assets.texture("dot"):getPixelDimensions() }, { 16, 16 })
    harness.assertColor(t, 5, 5, RED)
    t:equal(segue.assets.texture("dot"):getDPIScale(), 2)
  end
)

test("expand increases the logical size, and notifies the screens", function(t)
  local screen = openMarkerScreen(t)
  window.setScale("expand")
  t:resize(400, 160)
  t:step()
  t:equal(screen.size, { 200, 80 })
  t:equal({ g.getDimensions() }, { 200, 80 })
  assertWindowColor(t, 399, 159, WHITE)
end)

test("fill crops, integer uses an integer scale factor, and stretch distorts", function(t)
  openMarkerScreen(t)
  t:resize(300, 180)
  window.setScale("fill")
  t:near({ window.getVisibleArea() }, { 0, 4, 120, 72 })
  assertWindowColor(t, 14, 4, GREEN)
  assertWindowColor(t, 14, 5, WHITE)
  window.setScale("integer")
  t:equal(window.getDensity(), 2)
  assertWindowColor(t, 30, 9, BLACK)
  assertWindowColor(t, 30, 10, GREEN)
  window.setScale("stretch")
  assertWindowColor(t, 14, 12, GREEN)
  assertWindowColor(t, 14, 14, WHITE)
end)

test("rotation applies to the frame, the scissor and fading layers", function(t)
  harness.openDrawScreen(t)
  harness.defineScreen("corner", { kind = "overlay", transition = { kind = "fade", on = 1 } }, {
    draw = function()
      g.setScissor(0, 0, 20, 10)
      g.rectangle("fill", 0, 0, 120, 80)
    end,
  })
  segue.screens.push("corner")
  t:step(30)
  for degrees, point in pairs({ [90] = { 75, 15 }, [180] = { 105, 75 }, [270] = { 5, 105 } }) do
    window.setRotation(degrees)
    assertWindowColor(t, point[1], point[2], { 0.5, 0.5, 0.5 })
    assertWindowColor(t, 40, 40, BLACK)
  end
end)

test("a script can request fullscreen", function(t)
  window.setFullscreen(true)
  t:equal(window.getFullscreen(), true)
end)

test("the safe area excludes insets, except where the letterbox already covers them", function(t)
  local screen = openMarkerScreen(t)
  t:resize(400, 160)
  t:step()
  screen.size = nil
  t:insets(60, 20, 100, 0)
  t:step()
  t:equal({ window.getSafeArea() }, { 0, 10, 110, 70 })
  t:equal(screen.size, { 120, 80 })
  t:insets(400, 400, 400, 400)
  t:equal({ select(3, window.getSafeArea()) }, { 0, 0 })
  harness.assertError(t, "16384", t.insets, t, -1, 0, 0, 0)
end)

test("the safe area rotates with the frame", function(t)
  window.setRotation(90)
  t:resize(80, 120)
  t:insets(0, 10, 0, 0)
  t:equal({ window.getSafeArea() }, { 10, 0, 110, 80 })
end)
