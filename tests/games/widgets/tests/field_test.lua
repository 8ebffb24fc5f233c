-- Tests the text field and its virtual keyboard.
local harness = require("lib.harness")
local ui = segue.ui

local FAMILY_EMOJI, FLAG_EMOJI, ACCENTED_LETTER = "👨‍👩‍👧", "🇯🇵", "e\u{301}"

local function showField(t, fields)
  local textField = ui.field(fields or {})
  return textField, harness.showWidget(t, ui.column({ width = 300, textField, ui.button("Next") }))
end

local function typeText(t, text)
  t:type(text)
  t:step()
end

test("a field is edited by grapheme cluster", function(t)
  local textField = showField(t, { value = "a" .. FAMILY_EMOJI .. FLAG_EMOJI .. ACCENTED_LETTER })
  t:press("key:backspace")
  t:equal(textField.value, "a" .. FAMILY_EMOJI .. FLAG_EMOJI)
  harness.pressSequence(t, "key:left key:left")
  typeText(t, "ü")
  t:press("key:delete")
  t:equal(textField.value, "aü" .. FLAG_EMOJI)
end)

test("typing replaces a selection, and Ctrl moves and deletes by word", function(t)
  local textField = showField(t, { value = "one two three" })
  t:hold("key:lctrl")
  t:press("key:backspace")
  t:hold("key:rshift")
  t:press("key:left")
  t:release("key:lctrl")
  t:release("key:rshift")
  t:step()
  t:screenshot("selection")
  typeText(t, "2")
  t:equal(textField.value, "one 2")
  t:hold("key:lctrl")
  t:press("key:a")
  t:press("key:delete")
  t:equal(textField.value, "")
end)

test("`maxLength` counts grapheme clusters, and control characters are dropped", function(t)
  local textField = showField(t, { maxLength = 3 })
  typeText(t, FAMILY_EMOJI .. "\t" .. FLAG_EMOJI .. "e")
  typeText(t, "\u{301}xyz")
  t:equal(textField.value, FAMILY_EMOJI .. FLAG_EMOJI .. ACCENTED_LETTER)
end)

test("text keys trigger no action while a field is focused", function(t)
  segue.input.bind("down", { "key:down", "key:s" })
  local submittedValue
  local textField, screen = showField(t, { onSubmit = function(value) submittedValue = value end })
  t:type("s ")
  harness.pressSequence(t, "key:s key:space")
  t:equal({ textField.focused, textField.value, submittedValue }, { true, "s " })
  harness.pressSequence(t, "key:return key:down")
  typeText(t, "x")
  t:equal(
    { harness.getFocusedText(screen), textField.value, submittedValue },
    { "Next", "s ", "s " }
  )
end)

test("a click positions the caret, including in a scrolled `secret` field", function(t)
  local textField = showField(t, { value = ("é"):rep(80) .. "end", secret = true })
  local x, y, width = textField:getBounds()
  t:equal(t:texts()[1], ("•"):rep(83))
  t:tap(x + width - 2, y + 9)
  typeText(t, "!")
  t:press("key:home")
  t:tap(x + 1, y + 9)
  typeText(t, "?")
  t:equal(textField.value, "?" .. ("é"):rep(80) .. "end!")
end)

test("a gamepad types on the virtual keyboard, and focus returns to the field", function(t)
  local submittedValue
  local textField = showField(t, { "Name", onSubmit = function(value) submittedValue = value end })
  harness.pressSequence(t, "accept right accept down accept", 1)
  t:equal(textField.value, "ws")
  t:step(20)
  t:screenshot("keyboard")
  harness.pressSequence(t, "down down right accept up accept back", 1)
  t:equal({
    textField.value:sub(1, 2),
    textField.value:find("^%u$", 3),
    textField.focused,
    submittedValue,
  }, { "ws", 3, true })
end)

test("touch input types on a virtual keyboard with custom `keyboard` rows", function(t)
  local submittedValue
  local textField =
    showField(t, { keyboard = { "абв" }, onSubmit = function(value) submittedValue = value end })
  harness.tapFinger(t, harness.getCenter(textField))
  for _, key in ipairs({ "⇧", "Б", "а", "в", "⌫", "Done" }) do
    t:tapText(key)
  end
  t:equal({ submittedValue, t:texts() }, { "Ба", { "Ба", "Next" } })
end)

test("random edits match a model list of grapheme clusters", function(t)
  local textField, model, caret = showField(t, { maxLength = 12 }), {}, 0
  local graphemes = { "a", " ", FAMILY_EMOJI, FLAG_EMOJI, ACCENTED_LETTER, "語", "ש", "कि" }
  for iteration = 1, 400 do
    local operation = math.random(8)
    if operation <= 4 then
      local grapheme = graphemes[math.random(#graphemes)]
      typeText(t, grapheme)
      if #model < 12 then
        caret = caret + 1
        table.insert(model, caret, grapheme)
      end
    elseif operation == 5 then
      t:press("key:backspace")
      if caret > 0 then table.remove(model, caret) end
      caret = math.max(0, caret - 1)
    elseif operation == 6 then
      t:press("key:delete")
      if caret < #model then table.remove(model, caret + 1) end
    else
      t:press(operation == 7 and "key:left" or "key:right")
      caret = math.max(0, math.min(#model, caret + (operation == 7 and -1 or 1)))
    end
    t:equal(textField.value, table.concat(model), "iteration " .. iteration)
  end
end)

test(
  "the virtual keyboard persists across a rebuild, and closes when its field is removed",
  function(t)
    local screen = harness.openScreen(t, function(self)
      local function rebuildWithValue(value)
        self.typedText = value
        ui.rebuild(self)
      end
      return ui.column({
        self.typedText ~= "qq" and ui.field({ onChange = rebuildWithValue }),
        ui.button("Next"),
      })
    end)
    harness.pressSequence(t, "accept accept accept", 1)
    t:equal(
      { screen.typedText, t:texts(), harness.getFocusedText(screen) },
      { "qq", { "Next" }, "Next" }
    )
  end
)
