-- Tests segue.graphics: shapes, transforms, textures and text.
local harness = require("lib.harness")
local g, assets = segue.graphics, segue.assets

local BLACK, WHITE, RED, GREEN = { 0, 0, 0 }, { 1, 1, 1 }, { 1, 0, 0 }, { 0, 1, 0 }

-- Asserts that `draw` covers `insidePoints` and not `outsidePoints`. Both are flat lists of x, y
-- pairs.
local function assertCoverage(t, draw, insidePoints, outsidePoints)
  harness.openDrawScreen(t, draw)
  for expected, points in pairs({ [WHITE] = insidePoints, [BLACK] = outsidePoints }) do
    for i = 1, #points, 2 do
      harness.assertColor(t, points[i], points[i + 1], expected)
    end
  end
end

test("rectangles cover the expected pixels", function(t)
  assertCoverage(
    t,
    function() g.rectangle("fill", 10, 10, 20, 10) end,
    { 10, 10, 29, 19 },
    { 9, 10, 30, 19, 10, 20 }
  )
  assertCoverage(
    t,
    function() g.rectangle("fill", 10, 10, 40, 40, 12) end,
    { 30, 10, 15, 15 },
    { 11, 11, 48, 48 }
  )
  assertCoverage(t, function()
    g.setLineWidth(4)
    g.rectangle("line", 10, 10, 20, 20)
  end, { 8, 8, 31, 31, 11, 20 }, { 12, 20, 7, 20 })
end)

test("circles, ellipses and arcs cover the expected pixels", function(t)
  assertCoverage(
    t,
    function() g.circle("fill", 40, 40, 20) end,
    { 58, 40, 40, 21 },
    { 61, 40, 56, 56 }
  )
  assertCoverage(t, function() g.ellipse("fill", 40, 40, 30, 10) end, { 12, 40 }, { 40, 28 })
  assertCoverage(
    t,
    function() g.arc("fill", 40, 40, 20, 0, math.pi / 2) end,
    { 42, 42 },
    { 38, 42, 42, 38 }
  )
  assertCoverage(
    t,
    function() g.arc("fill", "closed", 40, 40, 20, 0, math.pi / 2) end,
    { 52, 52 },
    { 44, 44 }
  )
end)

test("lines and polygons cover the expected pixels", function(t)
  assertCoverage(t, function()
    g.setLineWidth(6)
    g.line({ 10, 10, 50, 10, 50, 10, 50, 50 })
  end, { 10, 8, 52, 8, 50, 49 }, { 9, 10, 30, 30 })
  assertCoverage(t, function() g.polygon("fill", 0, 0, 40, 0, 0, 40) end, { 18, 18 }, { 22, 22 })
end)

test("a translucent outline has uniform opacity at its corners", function(t)
  harness.openDrawScreen(t, function()
    g.setColor(1, 1, 1, 0.5)
    g.setLineWidth(6)
    g.rectangle("line", 10, 10, 20, 20)
  end)
  harness.assertColor(t, 10, 10, { 0.5, 0.5, 0.5 })
  harness.assertColor(t, 20, 10, { 0.5, 0.5, 0.5 })
end)

test("transforms nest, and the scissor ignores them", function(t)
  assertCoverage(t, function()
    g.push("all")
    g.translate(40, 10)
    g.rotate(math.pi / 2)
    g.scale(2, 1)
    t:near({ g.transformPoint(5, 10) }, { 30, 20 }, 1e-4)
    t:near({ g.inverseTransformPoint(30, 20) }, { 5, 10 }, 1e-4)
    g.setScissor(0, 0, 100, 25)
    g.intersectScissor(32, 0, 100, 100)
    t:equal({ g.getScissor() }, { 32, 0, 68, 25 })
    g.rectangle("fill", 0, 0, 10, 10)
    g.setColor(RED)
    g.pop()
    g.rectangle("fill", 0, 0, 2, 2)
  end, { 35, 24, 1, 1 }, { 35, 25, 31, 15, 41, 15 })
end)

test("state is reset before each screen draws", function(t)
  harness.openDrawScreen(t, function()
    g.push()
    g.translate(50, 50)
    g.setColor(RED)
    g.setScissor(0, 0, 1, 1)
    g.setFont(assets.font("big"))
  end)
  harness.openScreen(t, "hud", { kind = "overlay" }, {
    draw = function()
      t:equal(g.getFont():getHeight(), 14)
      harness.assertError(t, "transform stack underflow", g.pop)
      g.rectangle("fill", 0, 0, 9, 9)
    end,
  })
  harness.assertColor(t, 5, 5, WHITE)
end)

test("draw applies position, rotation, scale, origin and tint", function(t)
  harness.openDrawScreen(t, function()
    g.draw(assets.texture("sharp"), 40, 40, math.pi / 2, 4, 2, 4, 2)
    g.setColor(1, 1, 1, 0.5)
    g.draw(assets.texture("dot"))
  end)
  harness.assertColor(t, 37, 25, RED)
  harness.assertColor(t, 43, 55, GREEN)
  harness.assertColor(t, 45, 40, BLACK)
  harness.assertColor(t, 7, 7, { 0.5, 0, 0 })
end)

test("a transparent edge has no dark fringe", function(t)
  harness.openScreen(t, "drawing", { background = WHITE }, {
    draw = function() g.draw(assets.texture("assets/edge.png"), 0, 0, 0, 20) end,
  })
  harness.assertColor(t, 40, 10, WHITE)
end)

test("neither images nor quads bleed when they are scaled", function(t)
  local sheet, largeTexture = assets.texture("assets/sheet.png"), assets.texture("assets/large.png")
  harness.openDrawScreen(t, function()
    g.draw(assets.texture("assets/plain.png"), 0, 0, 0, 5)
    g.draw(sheet, g.newQuad(0, 0, 4, 4, sheet), 30, 0, 0, 5)
    g.draw(largeTexture, g.newQuad(600, 0, 600, 600, largeTexture:getDimensions()), 60, 0, 0, 9)
    g.draw(sheet, g.newQuad(4, 0, 40, 4, sheet), 0, 40, 0, 1, 5)
  end)
  harness.assertColor(t, 0, 0, { 0, 0, 1 })
  harness.assertColor(t, 19, 19, { 0, 0, 1 })
  harness.assertColor(t, 49, 19, RED)
  harness.assertColor(t, 60, 0, GREEN)
  harness.assertColor(t, 39, 59, GREEN)
end)

test("scaled and rotated glyphs do not sample adjacent glyphs in the atlas", function(t)
  harness.openDrawScreen(t, function()
    g.print("███", 200, 200, 0, 5.3)
    g.print(".", 0, 0, 0.001, 5.3)
    g.print("█▌", 200, 200, 0, 5.3)
  end)
  harness.assertColor(t, 10, 60, WHITE)
  for x = 0, 24 do
    harness.assertColor(t, x, 52, BLACK)
    harness.assertColor(t, x, 66, BLACK)
  end
end)

test("text has LÖVE's metrics, and wraps and aligns", function(t)
  local font = assets.font(12)
  t:equal({ font:getHeight(), font:getAscent(), font:getDescent() }, { 14, 12, -3 })
  t:equal(font:getWidth("Hello\nHi"), 29)
  t:equal({ font:getWrap("one two three\r\nx", 50) }, { 48, { "one two ", "three", "x" } })
  assertCoverage(t, function()
    g.printf("█", 0, 0, 120, "right")
    g.printf("█ █", 0, 20, 12, "left")
    g.printf("█", 0, 60, 120, "center")
  end, { 115, 6, 4, 26, 4, 40, 60, 66 }, { 4, 6, 16, 26, 50, 66 })
  t:equal(t:texts(), { "█", "█ █", "█" })
end)

test("all quads are drawn when their count exceeds the 16-bit index range", function(t)
  harness.openDrawScreen(t, function()
    for i = 0, 40000 do
      g.setColor(i == 40000 and GREEN or RED)
      g.rectangle("fill", i == 20000 and 5 or 0, 0, 1, 1)
    end
  end)
  harness.assertColor(t, 0, 0, GREEN)
  harness.assertColor(t, 5, 0, RED)
end)

test("NaN, infinite, huge and zero arguments do not affect later draws", function(t)
  harness.openDrawScreen(t, function()
    for _, value in ipairs({ 0 / 0, math.huge, -math.huge, 1e30, 0 }) do
      g.push("all")
      g.setColor(value, value, value, value)
      g.circle("line", value, value, value)
      g.rectangle("fill", value, value, value, value, value)
      g.arc("line", 0, 0, value, value, 1)
      g.printf("a b", value, value, value, "justify", value, value)
      g.draw(
        assets.texture("dot"),
        g.newQuad(value, value, value, value, 8, 8),
        value,
        value,
        value
      )
      g.setScissor(value, value, 1, 1)
      g.pop()
    end
    g.rectangle("fill", 100, 60, 9, 9)
  end)
  harness.assertColor(t, 104, 64, WHITE)
end)

test("an invalid graphics call reports its cause", function(t)
  harness.assertError(
    t,
    "cannot draw outside a screen's `draw` callback",
    g.circle,
    "fill",
    0,
    0,
    1
  )
  harness.openDrawScreen(t, function()
    harness.assertError(
      t,
      "expected one of 'fill', 'line', got 'solid'",
      g.circle,
      "solid",
      0,
      0,
      1
    )
    harness.assertError(t, "Texture, Mesh or Model expected, got Font", g.draw, assets.font(9))
    harness.assertError(t, "expected an even number of coordinates", g.line, 1, 2, 3)
    harness.assertError(t, "expected 2 to 2097152 points, got 1", g.line, 1, 2)
    harness.assertError(t, "a list of 3 or 4 numbers", g.setColor, { 1 })
    g.print("reached")
  end)
  t:equal(t:texts(), { "reached" })
end)
