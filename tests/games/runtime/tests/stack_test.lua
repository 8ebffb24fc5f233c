-- Tests the screen stack: requests, routes, params, results, update policies and quitting.
local harness = require("lib.harness")
local screens = segue.screens

local FADE = { kind = "fade", on = 0.1, off = 0.1 }

test("the main script runs once, and the start screen is queued until the first tick", function(t)
  t:equal(segue.state.mainRunCount, 1)
  t:equal(t:stack(), {})
  t:step()
  t:equal(harness.drainCalls(), "base.load base.focus")
end)

test("params are a new copy of the route's params, overridden by the payload", function(t)
  harness.defineScreen("next")
  local route = { push = "next", params = { a = 1, b = 2, list = {} } }
  local menu = harness.openScreen(t, "menu", { on = { go = route } })
  local payload = { b = 3 }
  menu.screen:emit("go", payload)
  payload.b = 4
  t:settle()
  t:equal(t:screen("next").params, { a = 1, b = 3, list = {} })
  t:screen("next").params.list[1] = "changed"
  menu.screen:emit("go")
  t:settle()
  t:equal(t:screen("next").params, { a = 1, b = 2, list = {} })
  t:equal(menu.params, {})
end)

test("two presses in one frame cause one navigation", function(t)
  harness.defineScreen("next", {}, {
    handleInput = function(self, input)
      self.wasPressed = self.wasPressed or input:pressed("accept")
    end,
  })
  harness.openScreen(t, "menu", { on = { go = { push = "next" } } }, {
    handleInput = function(self, input)
      for _ = 1, input:pressed("accept") and 2 or 0 do
        self.screen:emit("go")
      end
    end,
  })
  for _ = 1, 2 do
    t:hold("accept")
    t:release("accept")
  end
  t:step(5)
  t:equal(t:stack(), { "base", "menu", "next" })
  t:equal(t:screen("next").wasPressed, false)
end)

test("a popup reopened while it is exiting is a new, functional instance", function(t)
  local entry = { kind = "popup", transition = FADE, on = { close = { pop = true } } }
  local oldDialog = harness.openScreen(t, "dialog", entry, {
    handleInput = function(self, input)
      if input:pressed("accept") then self.screen:emit("close", "yes") end
    end,
  })
  t:press("accept")
  screens.push("dialog")
  t:step()
  assert(t:screen("dialog") ~= oldDialog and oldDialog.screen.exiting)
  oldDialog.screen:emit("close")
  t:step()
  t:equal(t:stack(), { "base", "dialog" })
  harness.drainCalls()
  t:press("accept")
  t:equal(t:stack(), { "base" })
  assert(harness.drainCalls():find("base.result(yes, dialog)", 1, true))
end)

test("a result is delivered once, when the replacement screen exits, and before focus", function(t)
  harness.defineScreen("second")
  harness.defineScreen("first", { on = { swap = { replace = "second" } } })
  local caller = harness.openScreen(t, "caller", { on = { open = { push = "first" } } })
  caller.screen:emit("open")
  t:settle()
  harness.drainCalls()
  t:screen("first").screen:emit("swap")
  t:settle()
  t:equal(harness.drainCalls(), "second.load first.blur second.focus first.unload")
  screens.pop()
  t:settle()
  t:equal(harness.drainCalls(), "caller.result(nil, second) second.blur caller.focus second.unload")
end)

test("a result is delivered to the requester, even if it is an overlay", function(t)
  harness.defineScreen("dialog", { kind = "popup" })
  harness.defineScreen("hud", { kind = "overlay", on = { open = { push = "dialog" } } })
  harness.openScreen(t, "level", { overlays = { "hud" } })
  t:screen("hud").screen:emit("open")
  t:settle()
  harness.drainCalls()
  t:screen("dialog").screen:exit(false)
  t:settle()
  t:equal(harness.drainCalls(), "hud.result(false, dialog) dialog.blur level.focus dialog.unload")
end)

test("a pop route closes the emitting screen and the screens above it", function(t)
  harness.defineScreen("hud", { kind = "overlay", on = { close = { pop = true } } })
  harness.openScreen(t, "level", { overlays = { "hud" } })
  harness.openScreen(t, "dialog", { kind = "popup" })
  t:screen("hud").screen:emit("close", 7)
  harness.drainCalls()
  t:settle()
  t:equal(
    harness.drainCalls(),
    "base.result(7, level) dialog.blur base.focus dialog.unload hud.unload level.unload"
  )
end)

test("popTo preserves the target's overlays, and persistent overlays survive reset", function(t)
  harness.defineScreen("hud", { kind = "overlay" })
  harness.openScreen(t, "persistent", { kind = "overlay", persistent = true })
  harness.openScreen(t, "level", { overlays = { "hud", "persistent" } })
  harness.openScreen(t, "toast", { kind = "overlay" })
  harness.openScreen(t, "shop")
  t:equal(t:stack(), { "base", "level", "hud", "toast", "shop", "persistent" })
  t:equal(
    { t:screen("hud").screen.state, t:screen("persistent").screen.state },
    { "hidden", "active" }
  )
  harness.drainCalls()
  screens.popTo("level", "bought")
  t:settle()
  t:equal(t:stack(), { "base", "level", "hud", "persistent" })
  t:equal(harness.drainCalls():match("%S+ %S+"), "level.result(bought, shop)")
  screens.reset({ "shop", "level" })
  t:settle()
  t:equal(t:stack(), { "shop", "level", "hud", "persistent" })
end)

test("a top-level route applies to every screen", function(t)
  harness.openScreen(t, "a")
  harness.openScreen(t, "b").screen:emit("home")
  t:step()
  t:equal(t:stack(), { "base" })
end)

test("remove closes a single screen immediately", function(t)
  harness.defineScreen("hud", { kind = "overlay" })
  local middle = harness.openScreen(t, "middle", { overlays = { "hud" }, transition = FADE })
  harness.openScreen(t, "top", { kind = "popup" })
  screens.remove(middle.screen)
  t:step()
  t:equal(t:stack(), { "base", "top" })
  t:equal({ t:screen("middle"), t:screen("hud") }, {})
  t:equal(t:screen("base").screen.state, "active")
  t:equal(
    { middle.screen.name, middle.screen.exiting, middle.screen.opacity },
    { "middle", true, 0 }
  )
end)

test("on an empty stack, pop has no effect and replace pushes", function(t)
  screens.pop()
  screens.pop()
  screens.replace("base")
  t:settle()
  t:equal(t:stack(), { "base" })
  t:equal(t:hasQuit(), false)
end)

test("without a fallback screen, the game quits when the last exit transition ends", function(t)
  t:settle()
  screens.pop(nil, { transition = FADE })
  t:step(5)
  t:equal(t:hasQuit(), false)
  t:step()
  t:equal(t:hasQuit(), true)
end)

test("no further tick of the frame runs after a quit", function(t)
  local updateCount = 0
  t:settle()
  harness.defineScreen("a", {}, {
    update = function()
      updateCount = updateCount + 1
      segue.quit()
    end,
  })
  screens.push("a")
  t:frame(0.25)
  t:equal({ updateCount, t:hasQuit() }, { 1, true })
end)

test("a request made in a callback waits for the next tick", function(t)
  harness.defineScreen("b")
  harness.defineScreen("a", {}, { load = function() screens.push("b") end })
  screens.push("a")
  t:step()
  t:equal(t:stack(), { "base", "a" })
  t:step()
  t:equal(t:stack(), { "base", "a", "b" })
end)

test("update policies and segue.pause determine which screens are updated", function(t)
  local updatedNames, inputCount = {}, 0
  local function openLoggingScreen(name, entry)
    harness.openScreen(t, name, entry, {
      update = function() updatedNames[#updatedNames + 1] = name end,
      handleInput = function() inputCount = inputCount + 1 end,
    })
  end
  local function runTickAndGetUpdates()
    updatedNames, inputCount = {}, 0
    t:step()
    return updatedNames
  end
  openLoggingScreen("always", { update = "always" })
  openLoggingScreen("hiddenOverlay", { kind = "overlay" })
  openLoggingScreen("backdrop", { kind = "backdrop" })
  openLoggingScreen("visible", { update = "visible" })
  openLoggingScreen("popup", { kind = "popup" })
  openLoggingScreen("top", { kind = "popup" })
  t:equal(runTickAndGetUpdates(), { "top", "visible", "backdrop", "always" })
  segue.pause()
  t:equal({ runTickAndGetUpdates(), inputCount, segue.isPaused() }, { {}, 1, true })
  screens.push("popup")
  t:equal(runTickAndGetUpdates(), { "popup" })
  t:equal(runTickAndGetUpdates(), {})
  segue.resume()
  t:equal(#runTickAndGetUpdates(), 4)
end)

test("self.screen is read-only except for inputEnabled", function(t)
  local inputCount = 0
  local instance = harness.openScreen(
    t,
    "a",
    {},
    { handleInput = function() inputCount = inputCount + 1 end }
  )
  instance.screen.inputEnabled = false
  inputCount = 0
  t:step(3)
  t:equal(inputCount, 0)
  harness.assertError(t, "read-only", function() instance.screen.position = 0 end)
  harness.assertError(t, "did you mean 'opacity'?", function() return instance.screen.opactiy end)
  harness.assertError(t, "did you mean 'home'?", instance.screen.emit, instance.screen, "hoem")
  harness.assertError(
    t,
    "options.transition: unknown transition 'x'",
    screens.pop,
    1,
    { transition = "x" }
  )
  harness.assertError(
    t,
    "b.kind: unknown kind 'pop'",
    screens.register,
    "b",
    { host = true, kind = "pop" }
  )
end)

test("a field on self does not shadow the callback of the same name", function(t)
  local instance = harness.openScreen(t, "a", {}, { load = function(self) self.focus = 2 end })
  t:equal(instance.focus, 2)
  assert(harness.drainCalls():find("a.focus"))
end)
