-- Tests canvases, blend modes, texture wrap modes and anti-aliasing.
local harness = require("lib.harness")
local images = require("lib.images")
local g = segue.graphics

local RED, GREEN, BLUE, BLACK, WHITE =
  { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 }, { 1, 1, 1 }

local function fillRectangle(color, x, y, width, height)
  g.setColor(color)
  g.rectangle("fill", x, y, width, height)
  g.setColor(WHITE)
end

test("a canvas rendered outside a frame retains its contents and orientation", function(t)
  local canvas = g.newCanvas(20, 10)
  canvas:renderTo(function(color) fillRectangle(color, 0, 0, 20, 4) end, RED)
  harness.openDrawScreen(t, function() g.draw(canvas, 10, 10) end)
  t:step(5)
  t:texts()
  for _ = 1, 2 do
    harness.assertColor(t, 12, 12, RED)
    harness.assertColor(t, 12, 18, BLACK)
  end
  t:equal({ canvas:getDimensions() }, { 20, 10 })
end)

test("canvas commands from a frame that is never presented are preserved", function(t)
  local canvas, renderCount = g.newCanvas(), 0
  harness.openDrawScreen(t, function()
    if canvas:isBlank() then
      renderCount = renderCount + 1
      canvas:renderTo(fillRectangle, GREEN, 0, 0, 5, 5)
    end
    g.draw(canvas)
  end)
  t:texts()
  t:step(3)
  harness.assertColor(t, 2, 2, GREEN)
  t:equal(renderCount, 1)
end)

test("random draws, copies and clears match a reference model", function(t)
  local canvases, model = {}, {}
  for i = 1, 3 do
    canvases[i], model[i] = g.newCanvas(8, 1), {}
  end
  local tintShader =
    g.newShader("extern vec4 tint; vec4 effect(vec4 c, Image i, vec2 uv, vec2 p) { return tint; }")
  local pixelMesh = g.newMesh({ { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } })
  harness.openDrawScreen(t, function()
    for i, canvas in ipairs(canvases) do
      g.draw(canvas, 0, i)
    end
  end)
  for _ = 1, 8 do
    for _ = 1, 60 do
      local targetIndex, sourceIndex, x = math.random(3), math.random(3), math.random(0, 7)
      local color, choice = { math.random(), math.random(), math.random(), 1 }, math.random(12)
      g.setCanvas(canvases[targetIndex])
      if choice == 1 then
        g.clear()
        model[targetIndex] = {}
      elseif choice <= 3 and sourceIndex ~= targetIndex then
        g.draw(canvases[sourceIndex])
        for column, copiedColor in pairs(model[sourceIndex]) do
          model[targetIndex][column] = copiedColor
        end
      else
        tintShader:send("tint", color)
        g.setShader(choice <= 8 and tintShader or nil)
        g.setColor(color)
        local _ = choice % 2 == 0 and g.draw(pixelMesh, x, 0)
          or choice % 2 == 1 and fillRectangle(color, x, 0, 1, 1)
        model[targetIndex][x] = { table.unpack(color, 1, 3) }
      end
      g.setColor(WHITE)
      g.setShader()
      g.setCanvas()
      local _ = math.random(4) == 1 and t:step() or math.random(9) == 1 and t:texts()
    end
    for i = 1, 3 do
      for x = 0, 7 do
        harness.assertColor(t, x, i, model[i][x] or BLACK)
      end
    end
  end
end)

test("setCanvas preserves the transform, and push('all') saves the canvas", function(t)
  local canvas = g.newCanvas(40, 40, { dpiscale = 2 })
  t:equal({ canvas:getPixelWidth(), canvas:getDPIScale() }, { 80, 2 })
  harness.openDrawScreen(t, function()
    g.translate(10, 0)
    g.push("all")
    g.setCanvas(canvas)
    assert(g.getCanvas() == canvas)
    fillRectangle(RED, 0, 0, 4, 4)
    g.pop()
    assert(g.getCanvas() == nil)
    g.draw(canvas, 0, 20)
  end)
  harness.assertColor(t, 21, 21, RED)
  harness.assertColor(t, 11, 1, BLACK)
  harness.assertColor(t, 25, 21, BLACK)
end)

test("a screen in transition can use a canvas", function(t)
  local canvas = g.newCanvas()
  harness.openDrawScreen(t, function() end)
  harness.defineScreen(
    "dialog",
    { kind = "popup", dim = 0, transition = { kind = "fade", on = 1 } },
    {
      draw = function()
        canvas:renderTo(g.clear, RED)
        g.draw(canvas)
      end,
    }
  )
  segue.screens.push("dialog")
  t:step(30)
  harness.assertColor(t, 5, 5, { 0.5, 0, 0 })
end)

test("translucent pixels preserve their color through a canvas", function(t)
  local canvas = g.newCanvas()
  canvas:renderTo(fillRectangle, { 1, 1, 1, 0.5 }, 0, 0, 10, 10)
  harness.openDrawScreen(t, function()
    g.draw(canvas)
    g.setBlendMode("alpha", "premultiplied")
    g.draw(canvas, 20, 0)
  end)
  harness.assertColor(t, 5, 5, { 0.5, 0.5, 0.5 })
  harness.assertColor(t, 25, 5, { 0.5, 0.5, 0.5 })
end)

test("an invalid canvas call reports its cause", function(t)
  local canvas = g.newCanvas(4, 4)
  harness.assertError(t, "cannot be drawn into itself", canvas.renderTo, canvas, g.draw, canvas)
  harness.assertError(
    t,
    "expected a canvas, got an image",
    g.setCanvas,
    segue.assets.texture("dot")
  )
  harness.assertError(t, "`width` must be 1 to 16384", g.newCanvas, 0, 4)
  harness.assertError(
    t,
    "must be at most 16384 pixels, got 18000 x 8",
    g.newCanvas,
    9000,
    4,
    { dpiscale = 2 }
  )
  harness.assertError(t, "did you mean 'dpiscale'", g.newCanvas, 4, 4, { dpiScale = 2 })
  harness.assertError(t, "only inside draw", canvas.isBlank, canvas)
  t:equal({ canvas:release(), canvas:release() }, { true, false })
  harness.assertError(t, "cannot use a canvas that has been released", g.setCanvas, canvas)
  local largestCanvas = g.newCanvas(16384, 16384)
  harness.assertError(t, "exceed the total limit of 1024 MiB", g.newCanvas, 4, 4)
  largestCanvas:release()
  for _ = 1, 8 do
    g.newCanvas(10000, 10000)
  end
end)

test("each blend mode follows its formula", function(t)
  local expectedColors = {
    alpha = { 0.6, 0.4, 0.3 },
    add = { 0.8, 0.7, 0.5 },
    subtract = { 0, 0.5, 0.3 },
    screen = { 0.64, 0.64, 0.46 },
    multiply = { 0.16, 0.06, 0.04 },
    lighten = { 0.4, 0.6, 0.4 },
    darken = { 0.4, 0.1, 0.1 },
    replace = { 0.4, 0.1, 0.1 },
  }
  local mode
  harness.openDrawScreen(t, function()
    g.clear(0.4, 0.6, 0.4)
    g.setBlendMode(mode)
    assert(g.getBlendMode() == mode)
    fillRectangle({ 0.8, 0.2, 0.2, 0.5 }, 0, 0, 4, 4)
  end)
  for name, color in pairs(expectedColors) do
    mode = name
    harness.assertColor(t, 1, 1, color)
  end
end)

test("a quad larger than its texture clamps, repeats or mirrors", function(t)
  t:edit("quadrants.tga", images.createQuadrantImage(6))
  local texture = g.newImage("quadrants.tga")
  local quad = g.newQuad(0, 0, 24, 24, texture)
  harness.openDrawScreen(t, function() g.draw(texture, quad) end)
  harness.assertColor(t, 7, 1, GREEN)
  texture:setWrap("repeat")
  harness.assertColor(t, 7, 1, RED)
  harness.assertColor(t, 7, 10, BLUE)
  texture:setWrap("mirroredrepeat", "clamp")
  t:equal({ texture:getWrap() }, { "mirroredrepeat", "clamp" })
  harness.assertColor(t, 7, 1, GREEN)
  harness.assertColor(t, 10, 7, BLUE)
end)

local function measureCoverage(t, size)
  local area, partialCount = 0, 0
  for y = 0, size - 1 do
    for x = 0, size - 1 do
      local coverage = t:pixel(x, y)
      area, partialCount =
        area + coverage, partialCount + (coverage > 0.05 and coverage < 0.95 and 1 or 0)
    end
  end
  return area, partialCount
end

test(
  "a smooth shape's coverage equals its area, and a rough shape has no partial coverage",
  function(t)
    local shapes = {
      { math.pi * 36, g.circle, "fill", 8.2, 7.7, 6, 64 },
      { math.pi * 5.3 ^ 2, g.circle, "fill", 8.2, 7.7, 5.3 },
      { math.pi * 20, g.circle, "line", 8, 7.5, 5 },
      { 77 - (4 - math.pi) * 3.5 ^ 2, g.rectangle, "fill", 2.3, 2, 11, 7, 3.5 },
      { 2 * (16 + math.pi * 6), g.rectangle, "line", 3, 3.4, 10, 10, 3 },
      { 60, g.polygon, "fill", 2, 2, 14, 4, 2, 12 },
      { 60, g.polygon, "fill", 2, 12, 14, 4, 2, 2 },
      { 26, g.line, 2, 4, 14, 9 },
      { math.pi * 20, g.circle, "line", 8, 8, 5, 64 },
    }
    local shape, style
    harness.openDrawScreen(t, function()
      g.setLineStyle(style)
      g.setLineWidth(2)
      shape[2](table.unpack(shape, 3))
    end)
    for _, testCase in ipairs(shapes) do
      shape, style = testCase, "smooth"
      local area, partialCount = measureCoverage(t, 16)
      t:near(area, shape[1], 1.5)
      assert(partialCount > 10)
    end
    style = "rough"
    t:equal(select(2, measureCoverage(t, 16)), 0)
  end
)

test(
  "a rounded rectangle's straight edges are sharp at integer coordinates for any radius",
  function(t)
    local radius
    harness.openDrawScreen(t, function() g.rectangle("fill", 2, 2, 30, 30, radius) end)
    for _, testRadius in ipairs({ 2, 3.5, 6.25, 12 }) do
      radius = testRadius
      for coordinate, coverage in pairs({ [1] = 0, [2] = 1, [31] = 1, [32] = 0 }) do
        t:near({ t:pixel(coordinate, 16), (t:pixel(16, coordinate)) }, { coverage, coverage }, 0.01)
      end
    end
  end
)

test("adjacent axis-aligned rectangles have no seam", function(t)
  harness.openDrawScreen(t, function()
    g.rectangle("fill", 0, 0, 4.4, 8)
    g.rectangle("fill", 4.4, 0, 4, 8)
  end)
  t:equal({ measureCoverage(t, 8) }, { 64, 0 })
end)
