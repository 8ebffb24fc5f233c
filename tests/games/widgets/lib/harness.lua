-- Helpers that open widget screens and simulate input.
local harness = {}

-- Opens a screen whose `widgets` callback is `buildWidgets`, and returns the screen's `self`.
function harness.openScreen(t, buildWidgets, entry, script)
  entry, script = entry or {}, script or {}
  entry.script, script.widgets = script, buildWidgets
  if not entry.kind then entry.background = segue.ui.getTheme().background end
  local name = entry.kind or "page"
  segue.screens.register(name, entry)
  segue.screens.push(name)
  t:settle()
  return t:screen(name)
end

function harness.showWidget(t, widget)
  return harness.openScreen(t, function() return widget end)
end

function harness.getCenter(widget)
  local x, y, width, height = widget:getBounds()
  return x + width / 2, y + height / 2
end

-- Returns the text of the focused widget of `screen`.
function harness.getFocusedText(screen)
  local widget = segue.ui.focused(screen)
  return widget and widget.text
end

-- Presses each button in the space-separated `buttonNames`, such as "down down accept".
function harness.pressSequence(t, buttonNames, padIndex)
  for name in buttonNames:gmatch("%S+") do
    t:press(name, padIndex)
  end
end

function harness.dragFinger(t, x, y, dx, dy, tickCount)
  t:touch("began", x, y)
  t:step()
  for i = 1, tickCount do
    t:touch("moved", x + dx * i / tickCount, y + dy * i / tickCount)
    t:step()
  end
  t:touch("ended", x + dx, y + dy)
  t:step()
end

function harness.tapFinger(t, x, y) harness.dragFinger(t, x, y, 0, 0, 0) end

function harness.expectError(t, expectedText, callback, ...)
  local ok, message = pcall(callback, ...)
  t:equal(ok, false)
  assert(tostring(message):find(expectedText, 1, true), message)
end

return harness
