-- Tests widget layout, themes, drawing and field validation.
local harness = require("lib.harness")
local ui = segue.ui

local function createBox(width, height, fields)
  fields = fields or {}
  fields.width, fields.height = width, height
  return ui.stack(fields)
end

local function getBounds(widget) return { widget:getBounds() } end

test("a row distributes free space by `grow`, and a column stretches its children", function(t)
  local a, b, c =
    createBox(50, 20), createBox(nil, 40, { grow = 1 }), createBox(nil, 10, { grow = 3 })
  local secondRow = createBox(nil, 30)
  harness.showWidget(
    t,
    ui.column({ anchor = "fill", gap = 5, padding = 10, ui.row({ gap = 5, a, b, c }), secondRow })
  )
  t:equal(getBounds(a), { 10, 20, 50, 20 })
  t:equal(getBounds(b), { 65, 10, 100, 40 })
  t:equal(getBounds(c), { 170, 25, 300, 10 })
  t:equal(getBounds(secondRow), { 10, 55, 460, 30 })
  a.visible = false
  t:equal(getBounds(a), {})
  t:equal(getBounds(b)[1], 10)
end)

test("a grid has equal columns, and rows as tall as their tallest cell", function(t)
  local cells = { createBox(nil, 10), createBox(nil, 30), createBox(nil, nil), createBox(nil, 20) }
  harness.showWidget(t, ui.grid({ anchor = "topLeft", width = 320, columns = 3, gap = 10, cells }))
  t:equal(getBounds(cells[1]), { 0, 10, 100, 10 })
  t:equal(getBounds(cells[3]), { 220, 0, 100, 30 })
  t:equal(getBounds(cells[4]), { 0, 40, 100, 20 })
end)

test("anchors use the safe area unless `safe` is false", function(t)
  local cornerBox = createBox(40, 20, { anchor = "bottomRight", margin = 5 })
  local centeredBox, fullScreenBox =
    createBox(40, 20, { x = 3 }), ui.stack({ anchor = "fill", safe = false })
  harness.openScreen(t, function() return fullScreenBox, cornerBox, centeredBox end)
  t:equal(getBounds(cornerBox), { 435, 335, 40, 20 })
  t:insets(0, 0, 40, 20)
  t:equal(getBounds(cornerBox), { 395, 315, 40, 20 })
  t:equal(getBounds(centeredBox), { 203, 160, 40, 20 })
  t:equal(getBounds(fullScreenBox), { 0, 0, 480, 360 })
end)

test("a long label wraps without shrinking its sibling", function(t)
  local label, button = ui.label(("word "):rep(60)), ui.button("Fine")
  local screen = harness.showWidget(t, ui.row({ label, button }))
  local buttonWidth = getBounds(button)[3]
  assert(getBounds(label)[4] > 60 and getBounds(button)[1] + buttonWidth <= 480)
  label.text = "word"
  t:equal(getBounds(button)[3], buttonWidth)
  t:equal(ui.describe(screen)[2].text, "word")
end)

test("a locale change updates labels and row direction, also beneath a popup", function(t)
  local state = { count = 1 }
  local greetingLabel, coinsLabel = ui.label("greeting"), ui.label({ "coins", values = state })
  harness.showWidget(
    t,
    ui.row({ greetingLabel, coinsLabel, ui.label(function() return "greeting" end) })
  )
  t:equal(t:texts(), { "Hello", "1 coin", "greeting" })
  local width = getBounds(greetingLabel)[3]
  harness.openScreen(t, function() end, { kind = "popup" })
  segue.locale.set("de")
  state.count = 2
  t:equal(t:texts(), { "Einen schönen guten Tag", "2 Münzen", "greeting" })
  assert(
    getBounds(greetingLabel)[3] > width and getBounds(greetingLabel)[1] < getBounds(coinsLabel)[1]
  )
  segue.locale.set("he")
  assert(getBounds(greetingLabel)[1] > getBounds(coinsLabel)[1])
end)

test("descendants inherit a theme, and lengths are derived from its `size`", function(t)
  local defaultButton, largeButton = ui.button("A"), ui.button("B")
  harness.showWidget(
    t,
    ui.column({ defaultButton, ui.column({ theme = { size = 30 }, largeButton }) })
  )
  t:equal({ getBounds(defaultButton)[4], getBounds(largeButton)[4] }, { 34, 69 })
  ui.setTheme({ size = 10, accent = { 1, 0, 0 } })
  t:equal({ getBounds(defaultButton)[4], getBounds(largeButton)[4] }, { 23, 69 })
  t:equal(
    { t:pixel(getBounds(defaultButton)[1] + 3, getBounds(defaultButton)[2] + 11) },
    { 1, 0, 0, 1 }
  )
  t:equal(ui.getTheme().gap, 5)
end)

test("widgets are drawn after the screen's draw, with the graphics state reset", function(t)
  local g = segue.graphics
  harness.openScreen(
    t,
    function() return createBox(20, 20, { background = { 0, 1, 0 }, radius = 0 }) end,
    nil,
    {
      draw = function()
        g.clear(1, 0, 0)
        g.push()
        g.translate(100, 0)
        g.setScissor(0, 0, 1, 1)
      end,
    }
  )
  t:equal({ t:pixel(240, 180) }, { 0, 1, 0, 1 })
end)

test("an invalid field raises an error with its source location and a hint", function(t)
  harness.expectError(t, "layout_test.lua:", function() ui.button({ onPres = print }) end)
  harness.expectError(
    t,
    "unknown button field 'onPres'; did you mean 'onPress'?",
    ui.button,
    { onPres = print }
  )
  harness.expectError(t, "row.gap: expected a number", ui.row, { gap = 0 / 0 })
  harness.expectError(
    t,
    "segue.ui.column: child 1 must be a widget or a list of widgets, got 'Play'",
    ui.column,
    { "Play" }
  )
  harness.expectError(t, "unknown action 'jmp'", ui.button, { shortcut = "jmp" })
  harness.expectError(t, "list.count: expected an integer", ui.list, { count = 1e12 })
  harness.expectError(t, "theme.acent: unknown key", ui.setTheme, { acent = { 1, 1, 1 } })
  harness.expectError(
    t,
    "segue.ui.find: `self` must be a screen's `self` table, got 3",
    ui.find,
    3,
    "a"
  )
  local label = ui.label("A")
  harness.expectError(
    t,
    "label.align: unknown alignment 'middle'",
    function() label.align = "middle" end
  )
  t:equal(label.align, "start")
  harness.expectError(t, "label.width: expected a number", function()
    label.width = function() return "wide" end
  end)
end)

for name, invalidFields in pairs({
  ["event"] = { event = "nowhere" },
  ["getter result"] = { width = function() return "wide" end },
  ["image"] = { image = "nothing.png" },
  ["sound"] = { theme = { pressSound = "nothing" } },
}) do
  test(("an invalid %s is reported at the widget's source location"):format(name), function(t)
    segue.screens.register(
      "invalid",
      { script = { widgets = function() return (ui.button(invalidFields)) end } }
    )
    segue.screens.push("invalid")
    t:step()
    t:press("accept")
    assert(t:errors()[1]:find("^[^\n]*layout_test.lua:%d+: "))
  end)
end

test("a widget that appears twice in the tree is an error", function(t)
  local label = ui.label("A")
  segue.screens.register("duplicate", { script = { widgets = function() return label, label end } })
  segue.screens.push("duplicate")
  t:step()
  assert(t:errors()[1]:find("the same label appears twice in the widget tree"))
end)

local function createGallery()
  return ui.row({
    anchor = "fill",
    margin = 10,
    align = "stretch",
    ui.column({
      width = 290,
      ui.row({ ui.image("skin"), ui.label({ "Widgets", style = "heading", grow = 1 }) }),
      ui.grid({
        columns = 3,
        ui.button("Play"),
        ui.button({ "Box", image = "skin" }),
        ui.button({ "Locked", enabled = false }),
      }),
      ui.toggle({ "Toggle", value = true }),
      ui.slider({ "Slider", value = 0.6 }),
      ui.choice({ "Choice", options = { "Easy", "Hard" } }),
      ui.field({ "Field", placeholder = "Your name" }),
      ui.binding({ "Jump", action = "jump" }),
      ui.progress(0.3),
      ui.label({ "Small text, which wraps where it is too long for its column.", style = "small" }),
    }),
    ui.panel({ grow = 1, padding = 8, ui.list({ count = 100000, value = 50000, grow = 1 }) }),
  })
end

test("a gallery of widget kinds matches its golden image", function(t)
  harness.openScreen(t, createGallery)
  t:screenshot("gallery")
end)

test("`panelImage` and `buttonImage` replace the default backgrounds", function(t)
  ui.setTheme({
    panelImage = "skin",
    buttonImage = "skin",
    accent = { 1, 1, 0.6 },
  })
  harness.showWidget(
    t,
    ui.panel({ width = 200, ui.label("Skinned"), ui.button("One"), ui.button("Two") })
  )
  t:screenshot("skinned")
end)

test("a menu uses one draw call, and allocates no memory while idle", function(t)
  t:settle()
  t:equal(t:drawCalls(), 1)
  collectgarbage("stop")
  local function measureAllocation(tickCount)
    local initialKilobytes = collectgarbage("count")
    t:step(tickCount)
    return collectgarbage("count") - initialKilobytes
  end
  measureAllocation(1)
  t:equal(measureAllocation(200), measureAllocation(1))
end)

test("each colored span of a label is translated", function(t)
  local label = ui.label({ text = { { 1, 0, 0 }, "greeting", { 0, 1, 0 }, " █" }, size = 40 })
  local screen = harness.showWidget(t, label)
  t:equal(ui.describe(screen)[1].text, "Hello █")
  ui.setTheme({ text = { 1, 1, 1 } })
  local x, y, width, height = label:getBounds()
  t:equal({ t:pixel(x + width - 12, y + height / 2) }, { 0, 1, 0, 1 })
end)

test("an image preserves the aspect ratio of a texture quad or a canvas", function(t)
  local g, skin = segue.graphics, segue.assets.texture("skin")
  local quadImage = ui.image({ skin, quad = g.newQuad(0, 0, 12, 24, skin), height = 48 })
  local canvas = ui.image({ g.newCanvas(40, 10), width = 80 })
  harness.showWidget(t, ui.row({ quadImage, canvas }))
  t:equal(
    { { select(3, quadImage:getBounds()) }, { select(3, canvas:getBounds()) } },
    { { 24, 48 }, { 80, 20 } }
  )
  local x, y = harness.getCenter(quadImage)
  t:near({ t:pixel(x + 6, y) }, { 0x7a / 255, 0x4a / 255, 0x2a / 255, 1 }, 0.01)
end)
