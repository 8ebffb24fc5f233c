-- Screen and module fixtures and assertions that the tests share.
local harness = {}

local callLog = {}

-- Wraps the lifecycle callbacks of `script`, so that each call is appended to `callLog` before the
-- original callback runs. The `load` wrapper also stores the screen's params in `self.params`.
function harness.recordCalls(script)
  for _, name in ipairs({ "load", "unload", "focus", "blur", "result" }) do
    local originalCallback = script[name]
    script[name] = function(self, value, senderName)
      local logEntry = self.screen.name .. "." .. name
      if name == "result" then
        logEntry = ("%s(%s, %s)"):format(logEntry, tostring(value), senderName)
      end
      if name == "load" then self.params = value end
      callLog[#callLog + 1] = logEntry
      if originalCallback then originalCallback(self, value, senderName) end
    end
  end
  return script
end

function harness.defineScreen(name, entry, script)
  entry = entry or {}
  entry.script = harness.recordCalls(script or {})
  segue.screens.register(name, entry)
end

-- Returns the entries of `callLog`, separated by spaces, and clears the log.
function harness.drainCalls()
  local text = table.concat(callLog, " ")
  callLog = {}
  return text
end

-- Defines and pushes the screen `name`, waits for its transition to end, and returns its `self`.
function harness.openScreen(t, name, entry, script)
  harness.defineScreen(name, entry, script)
  segue.screens.push(name)
  t:settle()
  return t:screen(name)
end

-- Opens a screen with a black background and the callback `draw`.
function harness.openDrawScreen(t, draw)
  return harness.openScreen(t, "drawing", { background = { 0, 0, 0 } }, { draw = draw })
end

-- Creates and requires the module `name`. Returns the module, and a function that replaces the first
-- occurrence of `oldText` in `source` with `newText` and reloads the file.
function harness.loadModule(t, name, source)
  t:edit(name .. ".lua", source)
  return require(name),
    function(oldText, newText)
      local startIndex, endIndex = source:find(oldText, 1, true)
      source = source:sub(1, startIndex - 1) .. newText .. source:sub(endIndex + 1)
      t:edit(name .. ".lua", source)
    end
end

-- Asserts that the pixel at `x`, `y` has the RGB color `expected`. `readPixel` defaults to `t.pixel`.
function harness.assertColor(t, x, y, expected, readPixel)
  local r, g, b = (readPixel or t.pixel)(t, x, y)
  t:near({ r, g, b }, expected, 0.012, ("pixel (%g, %g)"):format(x, y))
end

-- Asserts that `callback(...)` raises an error whose message contains `expectedText`.
function harness.assertError(t, expectedText, callback, ...)
  local ok, message = pcall(callback, ...)
  t:equal(ok, false)
  assert(tostring(message):find(expectedText, 1, true), message)
end

return harness
