-- Tests transition settings, the rendering of screens in transition, and default backgrounds.
local harness = require("lib.harness")
local g, screens = segue.graphics, segue.screens

local RED, GREEN, BLUE = { 1, 0, 0 }, { 0, 1, 0 }, { 0.39, 0.58, 0.92 }

local function getPosition(t, name) return t:screen(name).screen.position end

test("transition fields take precedence in the order route, screen, game", function(t)
  t:settle()
  harness.defineScreen("a", { transition = { kind = "fade", on = 1 } })
  screens.push("a", nil, { transition = { off = 0.5 } })
  t:step(6)
  t:near({ getPosition(t, "a"), getPosition(t, "base") }, { 0.9, 0.2 })
  screens.reset("base", nil, { transition = "fade" })
  t:step(6)
  t:near(getPosition(t, "base"), 1 - 0.1 / 0.7)
end)

test("a pop plays its push in reverse", function(t)
  harness.openScreen(t, "left", { background = RED })
  harness.defineScreen("right", { background = GREEN })
  screens.push("right", nil, { transition = { kind = "slideLeft", on = 1 } })
  t:step(15)
  harness.assertColor(t, 89, 40, RED)
  harness.assertColor(t, 90, 40, GREEN)
  t:settle()
  screens.pop()
  t:step(15)
  harness.assertColor(t, 29, 40, RED)
  harness.assertColor(t, 30, 40, GREEN)
end)

test("a pop can override the transition", function(t)
  harness.openScreen(t, "lower", { background = RED })
  harness.openScreen(t, "upper", { background = GREEN })
  screens.pop(nil, { transition = { kind = "slideUp", on = 1 } })
  t:step(15)
  harness.assertColor(t, 60, 59, GREEN)
  harness.assertColor(t, 60, 60, RED)
end)

test("a new screen is updated before it is drawn, with no blank frame", function(t)
  harness.openScreen(t, "old", { background = RED })
  harness.defineScreen("new", { background = GREEN }, {
    update = function(self) self.wasUpdated = true end,
    draw = function(self) assert(self.wasUpdated) end,
  })
  screens.replace("new")
  t:frame(0.001)
  harness.assertColor(t, 1, 1, RED)
  t:frame(1 / 60)
  harness.assertColor(t, 1, 1, GREEN)
end)

test("a fade keeps the exiting screen visible", function(t)
  harness.openScreen(t, "old", { background = RED })
  harness.defineScreen("new", { background = GREEN })
  screens.replace("new", nil, { transition = { kind = "fade", on = 1, off = 0.5 } })
  t:step(15)
  harness.assertColor(t, 1, 1, { 0.5 * 0.75, 0.25, 0 })
  t:step(15)
  harness.assertColor(t, 1, 1, { 0, 0.5, 0 })
end)

test("a cross-fade does not dip to black", function(t)
  harness.openScreen(t, "old", { background = RED })
  harness.defineScreen("new", { background = GREEN, transition = { kind = "crossFade", on = 1 } })
  screens.push("new")
  t:step(15)
  harness.assertColor(t, 1, 1, { 0.75, 0.25, 0 })
  t:settle()
  screens.pop()
  t:step(15)
  harness.assertColor(t, 1, 1, { 0.25, 0.75, 0 })
end)

test("a popup dims the screens beneath it, and fades as a single layer", function(t)
  harness.openScreen(t, "level", { background = RED })
  harness.defineScreen(
    "dialog",
    { kind = "popup", dim = 0.8, transition = { kind = "fade", on = 1 } },
    {
      draw = function()
        g.setColor(0, 0, 1)
        g.rectangle("fill", 0, 0, 20, 20)
        g.setColor(GREEN)
        g.rectangle("fill", 0, 0, 10, 10)
      end,
    }
  )
  screens.push("dialog")
  t:step(30)
  harness.assertColor(t, 50, 50, { 0.6, 0, 0 })
  harness.assertColor(t, 5, 5, { 0.3, 0.5, 0 })
  t:settle()
  harness.assertColor(t, 50, 50, { 0.2, 0, 0 })
end)

test("the default background is blue, but not over a backdrop", function(t)
  harness.openScreen(t, "default")
  harness.assertColor(t, 1, 1, BLUE)
  harness.openScreen(t, "backdrop", { kind = "backdrop", background = RED })
  harness.openScreen(t, "menu", { transition = { kind = "fade", on = 1 } })
  harness.assertColor(t, 1, 1, RED)
  screens.push("menu")
  t:step(20)
  harness.assertColor(t, 1, 1, RED)
  screens.reset("default")
  t:step()
  harness.assertColor(t, 1, 1, BLUE)
end)

test("alpha is the fraction of a tick elapsed, or 1 for a screen that is not updated", function(t)
  local script = { draw = function(self, alpha) self.alpha = alpha end }
  local level = harness.openScreen(t, "level", {}, script)
  local dialog = harness.openScreen(t, "dialog", { kind = "popup" }, script)
  t:frame(1.25 / 60)
  t:near({ level.alpha, dialog.alpha }, { 1, 0.25 })
end)
