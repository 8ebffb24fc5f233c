-- The test context `t`, which `segue test` passes to each test function.
local compare = require("core.compare")
local driver = require("driver")
local native = require("native")
local rules = require("game.rules")

local SETTLE_TIMEOUT_SECONDS = 120
local DEFAULT_TOLERANCE = 1e-6

-- Larger than the rounding differences between GL drivers, and much smaller than the difference
-- that one changed glyph causes.
local DEFAULT_SCREENSHOT_TOLERANCE = 6 / 255

local getBindings, getScreenNames = segue.input.bindings, segue.screens.names

---@class segue.Test
---@field private heldButtons table<string, string> the button pressed by `hold`, by name and pad
local Test = {}
Test.__index = Test

---@return segue.Test
function Test.new() return setmetatable({ heldButtons = {} }, Test) end

-- For each method, its parameter names by the argument index in the native function that it calls.
local PARAMETER_NAMES = {
  step = { "ticks" },
  frame = { "seconds" },
  hold = { "name", "name", "pad" },
  release = { "name", "name", "pad" },
  repeatKey = { "name" },
  move = { [4] = "x", [5] = "y" },
  touch = { [3] = "finger", [4] = "x", [5] = "y" },
  type = { [2] = "text" },
  wheel = { [4] = "x", [5] = "y" },
  axis = { [2] = "name", [3] = "pad", [4] = "value" },
  plug = { [3] = "pad" },
  unplug = { [3] = "pad" },
  resize = { "width", "height" },
  insets = { "left", "top", "right", "bottom" },
  screen = { "name" },
  delayLoads = { "ticks" },
  pixel = { "x", "y" },
  windowPixel = { "x", "y" },
  screenshot = { "name" },
  replay = { "path" },
  edit = { "path", "text" },
  message = { "name", "value" },
}

---Calls `nativeFunction`, and reports an argument error at the test's line instead of in this file.
---@param methodName string a key of PARAMETER_NAMES
---@param nativeFunction function
---@param ... any
---@return any ...
local function callNative(methodName, nativeFunction, ...)
  local results = table.pack(pcall(nativeFunction, ...))
  if results[1] then return table.unpack(results, 2, results.n) end
  local message = tostring(results[2])
  local argumentIndex, cause = message:match("^bad argument #(%d+) .-%((.*)%)$")
  if not cause then error(message, 0) end
  local parameterName = PARAMETER_NAMES[methodName][tonumber(argumentIndex)]
  local argument = parameterName and ("argument `%s`"):format(parameterName) or "argument"
  native.raiseError(("t:%s: bad %s: %s"):format(methodName, argument, cause))
end

---Runs `ticks` ticks of the game.
---@param ticks? integer defaults to 1
function Test:step(ticks) callNative("step", driver.step, ticks or 1) end

---Runs ticks until no screen request, host message or transition is pending. Fails the test after
---120 seconds of game time.
function Test:settle()
  local startTick, isBusy, _, tickSeconds = driver.getStatus()
  while isBusy do
    driver.step(1)
    local tick
    tick, isBusy = driver.getStatus()
    if isBusy and (tick - startTick) * tickSeconds > SETTLE_TIMEOUT_SECONDS then
      local message = "t:settle: timed out after %d seconds of game time; "
        .. "the game keeps making screen requests, or a transition lasts longer than the timeout"
      native.raiseError(message:format(SETTLE_TIMEOUT_SECONDS))
    end
  end
end

---Advances the clock by a frame of `seconds`, runs the ticks that this requires, and draws.
---@param seconds number
function Test:frame(seconds)
  callNative("frame", driver.advance, seconds)
  driver.draw()
end

---@param methodName string
---@param name string
---@param pad integer?
---@return string
local function resolveButton(methodName, name, pad)
  local buttons = callNative(methodName, getBindings, name)
  for _, button in ipairs(buttons) do
    if not pad or button:find("^pad:") then return button end
  end
  local message = "t:%s: action '%s' has no %sbutton bound to it"
  native.raiseError(message:format(methodName, name, pad and "gamepad " or ""))
  return name
end

---Queues a button-down event without running a tick. An action name selects the first button bound
---to the action.
---@param name string an action name, or a button name such as "key:space"
---@param pad? integer the gamepad number; if set, an action name selects its first gamepad button
function Test:hold(name, pad)
  local button = resolveButton("hold", name, pad)
  self.heldButtons[name .. (pad or "")] = button
  callNative("hold", driver.sendEvent, "down", button, pad)
end

---Queues a button-up event without running a tick.
---@param name string the action or button name that was passed to `hold`
---@param pad? integer the gamepad number that was passed to `hold`
function Test:release(name, pad)
  local key = tostring(name) .. (pad or "")
  callNative(
    "release",
    driver.sendEvent,
    "up",
    self.heldButtons[key] or resolveButton("release", name, pad),
    pad
  )
  self.heldButtons[key] = nil
end

---Presses a button, runs one tick, releases the button, and runs another tick.
---@param name string an action name, or a button name such as "key:space"
---@param pad? integer the gamepad number; if set, an action name selects its first gamepad button
function Test:press(name, pad)
  self:hold(name, pad)
  self:step()
  self:release(name, pad)
  self:step()
end

---Queues a key-repeat event for a held key.
---@param name string an action name, or a button name such as "key:space"
function Test:repeatKey(name) driver.sendEvent("repeat", resolveButton("repeatKey", name)) end

---Queues a mouse move to the logical coordinates `x`, `y`.
---@param x number
---@param y number
function Test:move(x, y)
  if not x then native.raiseError("t:move: `x` must be a number, got " .. type(x)) end
  if not y then native.raiseError("t:move: `y` must be a number, got " .. type(y)) end
  callNative("move", driver.sendEvent, "mouse", nil, nil, x, y)
end

---Moves the mouse to the logical coordinates `x`, `y` and clicks the left button. Runs two ticks,
---as `press` does.
---@param x number
---@param y number
function Test:tap(x, y)
  self:move(x, y)
  self:press("mouse:left")
end

---Draws a frame, and taps the center of the topmost visible string that equals `text` or, if there
---is none, that contains `text`. Fails the test if no visible string matches.
---@param text string
function Test:tapText(text)
  local drawnTexts, exactMatch, partialMatch = driver.draw(), nil, nil
  for _, drawnText in ipairs(drawnTexts) do
    if drawnText.x and drawnText.text == text then exactMatch = drawnText end
    if drawnText.x and drawnText.text:find(text, 1, true) then partialMatch = drawnText end
  end
  local target = exactMatch or partialMatch
  if target then return self:tap(target.x, target.y) end
  local message = "t:tapText: no visible string contains %s; the drawn strings are %s"
  native.raiseError(message:format(compare.formatValue(text), compare.formatValue(self:texts())))
end

local TOUCH_PHASES = { began = true, moved = true, ended = true, cancelled = true }

---Queues a touch event at the logical coordinates `x`, `y`.
---@param phase "began"|"moved"|"ended"|"cancelled"
---@param x number
---@param y number
---@param finger? integer the finger id; defaults to 1
function Test:touch(phase, x, y, finger)
  if not TOUCH_PHASES[phase] then
    local message = 't:touch: `phase` must be "began", "moved", "ended" or "cancelled", got %s'
    native.raiseError(
      message:format(type(phase) == "string" and ("%q"):format(phase) or type(phase))
    )
  end
  callNative("touch", driver.sendEvent, phase, nil, finger, x, y)
end

---Queues one text input event for each UTF-8 character of `text`.
---@param text string
function Test:type(text)
  if type(text) ~= "string" then
    native.raiseError("t:type: `text` must be a string, got " .. type(text))
  end
  for character in text:gmatch(utf8.charpattern) do
    callNative("type", driver.sendEvent, "text", character)
  end
end

---Queues a mouse wheel event of `x` notches to the right and `y` notches away from the user.
---@param x number
---@param y number
function Test:wheel(x, y) callNative("wheel", driver.sendEvent, "wheel", nil, nil, x, y) end

---Queues an event that sets the gamepad stick axis or trigger `name` to `value`.
---@param name segue.Axis
---@param value number
---@param pad? integer the gamepad number; defaults to 1
function Test:axis(name, value, pad) callNative("axis", driver.sendEvent, "axis", name, pad, value) end

---Queues a gamepad connection event.
---@param pad? integer the gamepad number; defaults to 1
function Test:plug(pad) callNative("plug", driver.sendEvent, "plug", nil, pad) end

---Queues a gamepad disconnection event.
---@param pad? integer the gamepad number; defaults to 1
function Test:unplug(pad) callNative("unplug", driver.sendEvent, "unplug", nil, pad) end

---Resizes the window to `width` by `height` pixels.
---@param width integer
---@param height integer
function Test:resize(width, height) callNative("resize", driver.resize, width, height) end

---Sets the safe-area insets: the number of pixels obscured at each edge of the window, for example
---by a display notch.
---@param left integer
---@param top integer
---@param right integer
---@param bottom integer
function Test:insets(left, top, right, bottom)
  callNative("insets", driver.setInsets, left, top, right, bottom)
end

---Simulates the system's low-memory warning, which the next tick handles.
function Test:lowMemory() driver.signalLowMemory() end

---Returns the names of the screens on the stack, from bottom to top, excluding exiting screens.
---@return string[]
function Test:stack() return getScreenNames() end

---Returns the `self` table of the topmost screen named `name`, or nil if there is none. An exiting
---screen is returned only if no other screen has that name.
---@param name string
---@return any
function Test:screen(name) return (callNative("screen", driver.getScreenSelf, name)) end

---Returns whether the game has quit.
---@return boolean
function Test:hasQuit() return (select(3, driver.getStatus())) end

---Draws a frame, and returns the strings that were drawn, in draw order.
---@return string[]
function Test:texts()
  local texts = {}
  for i, drawnText in ipairs((driver.draw())) do
    texts[i] = drawnText.text
  end
  return texts
end

---Draws a frame, and returns its number of draw calls (one per batch).
---@return integer
function Test:drawCalls() return (select(2, driver.draw())) end

---Simulates slow loading: each later screen request waits `ticks` ticks for the assets that its
---screens list.
---@param ticks integer
function Test:delayLoads(ticks) callNative("delayLoads", driver.delayLoads, ticks) end

---Draws a frame at the logical size, and returns the color of the pixel at `x`, `y`. Each component
---is from 0 to 1.
---@param x number
---@param y number
---@return number r, number g, number b, number a
function Test:pixel(x, y) return callNative("pixel", driver.getPixel, x, y) end

---Draws a frame at the window size, with scaling, rotation and letterboxing, and returns the color
---of the pixel at `x`, `y`. Each component is from 0 to 1.
---@param x number
---@param y number
---@return number r, number g, number b, number a
function Test:windowPixel(x, y) return callNative("windowPixel", driver.getPixel, x, y, true) end

local validateScreenshotOptions = rules.record({
  tolerance = rules.number(0, 1),
  pixels = rules.number(0, 1e9, true),
  window = rules.boolean,
})

---Draws a frame at the logical size, and fails the test unless it matches the golden image
---`tests/golden/NAME.png`. `options.tolerance` is the allowed difference per color channel (default
---6/255), `options.pixels` is the number of pixels that may exceed it (default 0), and
---`options.window` draws at the window size instead.
---@param name string
---@param options? { tolerance?: number, pixels?: integer, window?: boolean }
function Test:screenshot(name, options)
  options = options or {}
  rules.validateArgument("t:screenshot", "options", validateScreenshotOptions, options)
  local tolerance = options.tolerance or DEFAULT_SCREENSHOT_TOLERANCE
  callNative(
    "screenshot",
    driver.compareScreenshot,
    name,
    tolerance,
    options.pixels or 0,
    options.window
  )
end

local validateReplayOptions = rules.record({ check = rules.boolean })

---Replays a recording. Must be called before the first tick or input event. If `options.check` is
---false, the game state is not compared with the hashes in the recording.
---@param path string relative to the game directory
---@param options? { check?: boolean }
function Test:replay(path, options)
  options = options or {}
  rules.validateArgument("t:replay", "options", validateReplayOptions, options)
  callNative("replay", driver.replay, path, options.check ~= false)
end

---Replaces or creates the file at `path` with the contents `text`, in memory only, and hot-reloads
---it.
---@param path string
---@param text string
function Test:edit(path, text) callNative("edit", driver.editFile, path, text) end

---Returns the paths of the sounds, including music, that have started since the previous call.
---@return string[]
function Test:sounds() return driver.drainSounds() end

---Returns the path of the screen music that is playing, or nil if there is none.
---@return string?
function Test:music() return driver.getMusic() end

---Queues a message from the host to the game.
---@param name string
---@param value? any
function Test:message(name, value) callNative("message", native.postMessage, name, value) end

---Returns the messages that the game has sent to the host since the previous call.
---@return { name: string, value: any }[]
function Test:messages()
  local messages = {}
  for i, notice in ipairs(native.drainNotices()) do
    messages[i] = { name = notice[2], value = notice[4] }
  end
  return messages
end

---Calls each screen's `suspend` callback, as when the application moves to the background.
function Test:suspend() native.setSuspended(true) end

---Calls each screen's `resume` callback, as when the application returns to the foreground.
function Test:resume() native.setSuspended(false) end

---Returns the messages of the script errors and failed reloads since the previous call. An error
---that is never read by this method fails the test.
---@return string[]
function Test:errors() return driver.drainErrors() end

---@param difference string?
---@param label string?
local function failIfDifferent(difference, label)
  if difference then
    native.raiseError(label and tostring(label) .. ": " .. difference or difference)
  end
end

---Fails the test unless `actual` and `expected` are deeply equal.
---@param actual any
---@param expected any
---@param label? string a prefix for the failure message
function Test:equal(actual, expected, label)
  failIfDifferent(compare.formatDifference(actual, expected), label)
end

---Fails the test unless `actual` and `expected` are deeply equal, allowing numbers to differ by up
---to `tolerance`.
---@param actual any
---@param expected any
---@param tolerance? number defaults to 1e-6
---@param label? string a prefix for the failure message
function Test:near(actual, expected, tolerance, label)
  if tolerance ~= nil and type(tolerance) ~= "number" then
    native.raiseError("t:near: `tolerance` must be a number, got " .. type(tolerance))
  end
  failIfDifferent(compare.formatDifference(actual, expected, tolerance or DEFAULT_TOLERANCE), label)
end

return Test
