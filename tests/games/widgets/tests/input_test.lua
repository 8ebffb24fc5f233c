-- Tests keyboard, gamepad, mouse and touch input to widgets.
local harness = require("lib.harness")
local ui = segue.ui

local function createButtons(pressLog, names)
  local buttons = {}
  for name in names:gmatch("%S+") do
    buttons[#buttons + 1] =
      ui.button({ name, id = name, onPress = function() pressLog[#pressLog + 1] = name end })
  end
  return buttons
end

local function traceFocus(t, screen, moves, padIndex)
  local focusedTexts = {}
  for move in moves:gmatch("%S+") do
    t:press(move, padIndex)
    focusedTexts[#focusedTexts + 1] = harness.getFocusedText(screen)
  end
  return table.concat(focusedTexts, " ")
end

test("focus moves through a grid, and wraps around vertically", function(t)
  local screen = harness.showWidget(
    t,
    ui.column({ ui.grid({ columns = 3, createButtons({}, "a b c d e") }), createButtons({}, "z") })
  )
  t:equal(traceFocus(t, screen, "right right right down left down down up up"), "b c c e d z b z e")
  t:equal(traceFocus(t, screen, "key:tab key:tab"), "z a")
  t:hold("key:lshift")
  t:equal(traceFocus(t, screen, "key:tab"), "z")
  ui.find(screen, "z").neighbors = { left = "c" }
  t:equal(traceFocus(t, screen, "left", 1), "c")
end)

test(
  "a direction precedes `accept` in the same tick, and a button bound to both only accepts",
  function(t)
    local pressLog = {}
    harness.showWidget(t, ui.column(createButtons(pressLog, "a b c")))
    t:hold("down")
    t:press("accept")
    t:release("down")
    segue.input.bind("up", "key:return")
    t:press("accept")
    t:equal(pressLog, { "b", "b" })
  end
)

test("a held stick auto-repeats, and stops at the last widget", function(t)
  local screen = harness.showWidget(t, ui.column(createButtons({}, "a b c d")))
  t:axis("lefty", 1)
  t:step(20)
  t:equal(harness.getFocusedText(screen), "b")
  t:step(100)
  t:equal(harness.getFocusedText(screen), "d")
end)

test("focus skips disabled and hidden widgets, and moves off a newly disabled widget", function(t)
  local pressLog = {}
  local buttons = createButtons(pressLog, "a b c d")
  buttons[1].enabled, buttons[3].visible = false, false
  local screen = harness.showWidget(t, ui.column(buttons))
  t:equal(traceFocus(t, screen, "down down"), "d b")
  t:tap(harness.getCenter(buttons[1]))
  buttons[2].enabled = false
  t:press("accept")
  t:equal(pressLog, { "d" })
  t:equal(buttons[1]:focus(), false)
end)

test("focus is restored when a popup closes", function(t)
  local screen = harness.showWidget(t, ui.column(createButtons({}, "a b c")))
  harness.pressSequence(t, "down down")
  segue.screens.push("confirm")
  t:settle()
  t:move(harness.getCenter(ui.find(screen, "a")))
  harness.pressSequence(t, "right accept")
  t:settle()
  t:step(3)
  t:equal({ t:stack(), harness.getFocusedText(screen) }, { { "title", "page" }, "c" })
  t:move(harness.getCenter(ui.find(screen, "b")))
  t:step()
  t:equal(harness.getFocusedText(screen), "b")
end)

test("a slide transition under a stationary mouse does not move focus", function(t)
  t:move(240, 220)
  local column = ui.column(createButtons({}, "a b c"))
  local screen = harness.openScreen(t, function() return column end, { transition = "slideLeft" })
  t:step(2)
  t:equal(harness.getFocusedText(screen), "a")
end)

test("a press requires the pointer to begin and end on the button", function(t)
  local pressLog = {}
  local buttons = createButtons(pressLog, "a b")
  harness.showWidget(t, ui.column(buttons))
  local x, y = harness.getCenter(buttons[1])
  harness.dragFinger(t, x, y, 0, 41, 2)
  t:touch("began", x, y)
  t:step()
  t:equal(buttons[1].pressed, true)
  t:touch("cancelled", x, y)
  t:step()
  t:equal({ pressLog, buttons[1].pressed }, { {}, false })
  t:touch("began", x, y, 1)
  t:touch("began", x, y + 41, 2)
  t:touch("ended", x, y + 41, 2)
  t:step()
  t:touch("ended", x, y, 1)
  t:step()
  t:equal(pressLog, { "b", "a" })
end)

local function createInputLogger(inputLog)
  return {
    handleInput = function(_, input)
      inputLog[#inputLog + 1] = input:anyPressed()
      if input:tapped() then inputLog[#inputLog + 1] = "tap" end
      if input:text() ~= "" then inputLog[#inputLog + 1] = "text" end
    end,
  }
end

test("input consumed by widgets reaches neither their screen nor lower screens", function(t)
  local popupLog, lowerScreenLog, pressLog = {}, {}, {}
  harness.openScreen(t, function() end, nil, createInputLogger(lowerScreenLog))
  local panel = ui.panel(createButtons(pressLog, "a b"))
  harness.openScreen(
    t,
    function() return panel end,
    { kind = "popup", passInput = true },
    createInputLogger(popupLog)
  )
  harness.pressSequence(t, "down accept")
  local x, y = panel:getBounds()
  t:tap(x + 2, y + 20)
  t:equal({ pressLog, popupLog, lowerScreenLog }, { { "b" }, {}, {} })
  t:press("fire")
  t:tap(5, 5)
  t:equal(popupLog, { "key:f", "mouse:left", "tap" })
  t:equal(lowerScreenLog, popupLog)
end)

test("an overlay's widgets consume no keys except their shortcuts", function(t)
  local inputLog, pressLog = {}, {}
  harness.openScreen(t, function() end, nil, createInputLogger(inputLog))
  local button = createButtons(pressLog, "a")[1]
  button.shortcut = "fire"
  harness.openScreen(t, function() return button end, { kind = "overlay", input = true })
  t:tap(harness.getCenter(button))
  harness.pressSequence(t, "down accept fire")
  t:equal({ pressLog, inputLog }, { { "a", "a" }, { "key:down", "key:return" } })
end)

test("a toggle, a slider and a choice handle key and pointer input", function(t)
  local changes = {}
  local function recordChange(value) changes[#changes + 1] = value end
  local toggle = ui.toggle({ "Toggle", onChange = recordChange })
  local slider = ui.slider({ step = 0.1, value = 0.2, onChange = recordChange })
  local choice =
    ui.choice({ options = { "a", { value = 7, text = "Seven" }, "c" }, onChange = recordChange })
  harness.showWidget(t, ui.column({ width = 300, toggle, slider, choice }))
  t:equal(choice.value, "a")
  harness.pressSequence(t, "accept down right left left left left down right accept right left", 1)
  t:equal(changes, { true, 0.3, 0.2, 0.1, 0, 7, "c", "a", "c" })
  changes = {}
  t:tap(harness.getCenter(toggle))
  local x, y = harness.getCenter(slider)
  t:tap(x, y)
  harness.dragFinger(t, x, y, 400, 100, 1)
  x, y = harness.getCenter(choice)
  t:tap(x - 120, y)
  t:tap(x + 120, y)
  t:equal(changes, { false, 0.5, 1, 7, "c" })
end)

test("a `value` getter takes precedence over the player's input", function(t)
  local volume = 5
  local slider = ui.slider({
    max = 10,
    step = 1,
    value = function() return volume end,
    onChange = function(value) volume = math.min(value, 6) end,
  })
  harness.showWidget(t, slider)
  harness.pressSequence(t, "right right right")
  t:equal(slider.value, 6)
  volume = 2
  t:equal(slider.value, 2)
end)

test("the theme's `moveSound` and `pressSound` play on input", function(t)
  ui.setTheme({ moveSound = "click", pressSound = "click" })
  harness.showWidget(t, ui.column(createButtons({}, "a b")))
  harness.pressSequence(t, "left down accept")
  t:equal(t:sounds(), { "assets/click.wav", "assets/click.wav" })
end)

test("a scroll widget scrolls to the focused child, and a drag presses no child", function(t)
  local pressLog = {}
  local buttons, slider = createButtons(pressLog, "a b c d e f g h i j k l"), ui.slider({})
  local screen = harness.showWidget(
    t,
    ui.column({ ui.scroll({ slider, buttons }), createButtons(pressLog, "z") })
  )
  local x, y = harness.getCenter(slider)
  harness.dragFinger(t, x, y, 2, -15, 15)
  t:equal({ slider.value, select(2, harness.getCenter(slider)) < y }, { 0, true })
  x, y = harness.getCenter(buttons[4])
  harness.dragFinger(t, x, y, 0, -60, 30)
  t:step(200)
  buttons[10]:focus()
  t:equal(traceFocus(t, screen, "down down down up"), "k l z l")
  t:step(30)
  t:tap(harness.getCenter(buttons[12]))
  t:tap(harness.getCenter(ui.find(screen, "z")))
  t:equal(pressLog, { "l", "z" })
end)

test("a list calls `row` only for visible rows, and only when drawn", function(t)
  local rowCallCount, pressedIndices = 0, {}
  local list = ui.list({
    count = 100000,
    rowHeight = 30,
    height = 300,
    row = function(index)
      rowCallCount = rowCallCount + 1
      return index % 2 == 0 and "Row " .. index
        or ui.row({ ui.image("skin"), ui.label("Row " .. index) })
    end,
    onPress = function(index) pressedIndices[#pressedIndices + 1] = index end,
  })
  harness.showWidget(t, list)
  harness.pressSequence(t, "down key:pagedown accept key:end up accept")
  t:step(30)
  t:equal(rowCallCount, 0)
  local texts = t:texts()
  t:equal({ rowCallCount, #texts, texts[1], texts[10] }, { 10, 10, "Row 99991", "Row 100000" })
  t:texts()
  t:equal(rowCallCount, 15, "widget rows are cached")
  t:tapText("Row 99993")
  t:equal(pressedIndices, { 12, 99999, 99993 })
end)

test("a list scrolls by wheel, scrollbar and fling, and a touch stops the fling", function(t)
  local pressedIndices = {}
  local function recordPress(index) pressedIndices[1] = index end
  local list = ui.list({
    count = 1000,
    rowHeight = 30,
    height = 300,
    onPress = recordPress,
  })
  harness.showWidget(t, list)
  local function getFirstVisibleRow() return tonumber(t:texts()[1]) end
  local x, y = harness.getCenter(list)
  t:move(x, y)
  t:wheel(0, -2)
  t:step(30)
  t:equal(getFirstVisibleRow(), 4)
  harness.dragFinger(t, x, y, 0, -120, 6)
  t:step(10)
  local rowAfterFling = getFirstVisibleRow()
  assert(rowAfterFling > 10, rowAfterFling)
  harness.tapFinger(t, x, y)
  t:step(60)
  t:equal({ getFirstVisibleRow(), pressedIndices }, { rowAfterFling, {} })
  local left, _, width = list:getBounds()
  t:tap(left + width - 2, y)
  t:near(getFirstVisibleRow(), 496, 1)
end)

test("a list updates when items are added or removed", function(t)
  local items = { "a", "b", "c" }
  local list = ui.list({ items = items, event = "open" })
  harness.openScreen(t, function() return list end, { on = { open = { push = "splash" } } })
  harness.pressSequence(t, "down down")
  items[3], items[2], items[1] = nil, nil, nil
  harness.pressSequence(t, "down accept")
  t:equal({ t:texts(), list.value, #t:stack() }, { {}, 0, 2 })
  items[1] = "greeting"
  t:equal(t:texts(), { "greeting" })
  t:press("accept")
  t:equal(t:screen("splash").params, { index = 1 })
end)

test("a reload rebuilds the widgets, and preserves focus and the player's values", function(t)
  local source = [[local ui, Page = segue.ui, {}
    function Page:widgets()
      return ui.column({ ui.toggle({ "Unchanged", id = "unchanged" }),
        ui.slider({ "Edited", id = "edited", value = 0.5 }),
        ui.button({ "Go", onPress = function() self.pressedVersion = "old" end }) })
    end
    return Page]]
  t:edit("page.lua", source)
  segue.screens.register("page", { script = "page.lua" })
  segue.screens.push("page")
  t:settle()
  local screen = t:screen("page")
  harness.pressSequence(t, "accept down right down")
  t:edit(
    "page.lua",
    (source:gsub("old", "new"):gsub("0.5", "0.9"):gsub("column%({", "%0 ui.button('First'),"))
  )
  t:press("accept")
  t:equal(
    { screen.pressedVersion, ui.find(screen, "unchanged").value, ui.find(screen, "edited").value },
    { "new", true, 0.9 }
  )
  t:equal(t:texts(), { "First", "Unchanged", "Edited", "Go" })
end)

test("a drag continues across the rebuilds that it triggers", function(t)
  local screen = harness.openScreen(t, function(self)
    return ui.slider({ id = "s", width = 300, onChange = function() ui.rebuild(self) end })
  end)
  harness.dragFinger(t, 240, 180, 200, 0, 5)
  t:equal(ui.find(screen, "s").value, 1)
end)
