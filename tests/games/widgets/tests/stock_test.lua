-- Tests the stock screens and the validation of their game.lua entries.
local harness = require("lib.harness")
local ui, screens = segue.ui, segue.screens

local function pushScreen(t, name, params)
  screens.push(name, params)
  t:settle()
  return t:screen(name)
end

local function navigateTo(t, screen, text)
  for _ = 1, 20 do
    if harness.getFocusedText(screen) == text then return end
    t:press("down")
  end
  error(("'%s' is not focused after 20 presses of down"):format(text))
end

test("a menu emits its items' events, with their params", function(t)
  t:settle()
  t:screenshot("menu")
  t:equal(
    t:texts(),
    { "Widgets", "A menu with no script", "Continue", "New game", "Options", "Quit" }
  )
  t:tapText("Continue")
  t:press("accept")
  t:equal(t:screen("splash").params, { seconds = 9 })
  segue.state.hasProgress = true
  t:press("fire")
  t:tapText("Continue")
  t:step()
  t:equal(t:screen("splash").params, {})
end)

test("a splash exits after `seconds`, or on a press", function(t)
  pushScreen(t, "splash")
  t:screenshot("splash")
  t:step(58)
  t:equal(t:stack(), { "title", "splash" })
  t:step(4)
  t:equal(t:stack(), { "title" })
  pushScreen(t, "splash", { skippable = false })
  t:tap(1, 1)
  t:equal(t:stack(), { "title", "splash" })
  pushScreen(t, "splash")
  harness.tapFinger(t, 1, 1)
  t:step()
  t:equal(t:stack(), { "title", "splash" })
end)

test("a confirmation initially focuses No, and follows its route on Yes", function(t)
  t:settle()
  t:press("back")
  t:settle()
  t:screenshot("confirm")
  t:press("accept")
  t:settle()
  t:equal({ t:stack(), t:hasQuit() }, { { "title" }, false })
  harness.pressSequence(t, "back right accept", 1)
  t:equal(t:hasQuit(), true)
end)

test("a confirmation without routes returns the choice as its result", function(t)
  local results = {}
  harness.openScreen(
    t,
    function() end,
    nil,
    { result = function(_, result) results[#results + 1] = result end }
  )
  pushScreen(t, "confirm", { text = "coins", count = 2, yes = "Pay", focus = "yes" })
  t:equal(t:texts(), { "2 coins", "No", "Pay" })
  t:press("accept")
  pushScreen(t, "confirm")
  t:press("back")
  pushScreen(t, "confirm", { no = false })
  t:equal(t:texts(), { "Are you sure?", "OK" })
  t:press("back")
  t:equal(results, { true, false, true })
end)

test("options apply immediately, and only changed values are saved", function(t)
  t:equal(segue.state.options, { screenShake = true, difficulty = "easy", zoom = 2 })
  local options = pushScreen(t, "options")
  t:screenshot("options")
  harness.pressSequence(t, "left left down down accept down down accept down right down right")
  t:equal({ segue.window.getFullscreen(), segue.state.options.zoom }, { true, 3 })
  t:near(segue.audio.getVolume("music"), 0.9)
  navigateTo(t, options, "Language")
  t:press("left")
  t:equal(t:texts()[1], "Einstellungen")
  t:press("back")
  t:settle()
  t:equal(t:texts()[5], "Einstellungen")
  t:equal(segue.save.read("options"), {
    volumes = { music = 0.9 },
    fullscreen = true,
    language = "de",
    settings = { screenShake = false, difficulty = "hard", zoom = 3 },
    bindings = {},
  })
end)

test("options are saved one second after a change, while the screen is open", function(t)
  pushScreen(t, "options")
  t:press("left")
  t:equal(segue.save.read("options"), nil)
  t:step(61)
  t:equal(segue.save.read("options").volumes, { music = 0.95 })
end)

test("the options layout is right-to-left in Hebrew", { locale = "he" }, function(t)
  pushScreen(t, "options")
  t:screenshot("options_rtl")
end)

test("rebinding replaces a button of the same device, and swaps a conflicting binding", function(t)
  local options, getBindings = pushScreen(t, "options"), segue.input.bindings
  navigateTo(t, options, "Fire")
  t:press("accept")
  t:step(30)
  t:screenshot("rebinding")
  t:press("key:down")
  t:equal(
    { getBindings("fire"), harness.getFocusedText(options) },
    { { "key:down", "pad:x" }, "Fire" }
  )
  harness.pressSequence(t, "accept key:space")
  t:equal({ getBindings("fire")[1], getBindings("jump")[1] }, { "key:space", "key:down" })
  harness.pressSequence(t, "pad:a pad:b")
  t:equal({ getBindings("fire"), t:stack() }, { { "key:space", "pad:b" }, { "title", "options" } })
  harness.pressSequence(t, "accept key:escape accept")
  t:step(301)
  t:press("key:x")
  t:equal({ getBindings("fire"), #t:stack() }, { { "key:space", "pad:b" }, 2 })
  navigateTo(t, options, "Reset controls")
  t:press("accept")
  t:equal(
    { getBindings("fire"), getBindings("jump") },
    { { "key:f", "pad:x" }, { "key:space", "pad:a" } }
  )
end)

test("a binding shows two keys, or a key and a button when a gamepad is connected", function(t)
  harness.showWidget(t, ui.binding({ action = "accept" }))
  segue.input.bind("accept", { "key:lshift", "pad:dpup", "mouse:right", "key:q" })
  t:equal(t:texts(), { "Left Shift  ·  Mouse Right" })
  t:plug()
  t:step()
  t:equal(t:texts(), { "Left Shift  ·  Pad ↑" })
  segue.input.bind("accept", {})
  t:equal(t:texts(), { "–" })
end)

test("the loading screen displays segue.screens.progress", function(t)
  rawset(screens, "progress", function() return 0.4 end)
  local loadingScreen = pushScreen(t, "loading")
  t:screenshot("loading")
  t:equal(table.remove(ui.describe(loadingScreen)).value, 0.4)
end)

test("toasts stack, consume no input, persist across a reset, and expire", function(t)
  pushScreen(t, "toast", { text = "Game saved", seconds = 1 })
  pushScreen(t, "toast", { title = "Collector", text = "coins", count = 100, image = "skin" })
  t:screenshot("toasts")
  t:press("down")
  t:equal(harness.getFocusedText(t:screen("title")), "Options")
  screens.reset("title")
  t:step(60)
  t:equal(t:stack(), { "title", "toast" })
  t:step(120)
  t:equal(t:stack(), { "title" })
end)

test("reloading game.lua updates an open stock screen", function(t)
  t:settle()
  t:press("down")
  local source = segue.assets.data("game.lua"):getString()
  t:edit("game.lua", (source:gsub('"options",', '{ event = "quit", text = "More" }, %0', 1)))
  t:equal({ t:texts()[5], harness.getFocusedText(t:screen("title")) }, { "More", "Options" })
end)

test("an invalid entry is reported with its source location", function(t)
  local function expectEntryError(entry, expectedMessage, extraFields)
    t:edit(
      "game.lua",
      ("return { start = 'a', %s\n screens = { a = { %s } } }"):format(extraFields or "", entry)
    )
    local errors = t:errors()
    assert(errors[1] and errors[1]:find(expectedMessage, 1, true), errors[1] or entry)
  end
  expectEntryError(
    "stock = 'meun'",
    "game.lua:2: screens.a.stock: unknown stock screen 'meun'; did you mean 'menu'?"
  )
  expectEntryError("stock = 'menu', itms = {}", "unknown key 'itms'; did you mean 'items'?")
  expectEntryError("stock = 'splash', items = {}", "unknown key 'items'")
  expectEntryError(
    "stock = 'menu', items = { 'paly' }, on = { play = { pop = true } }",
    "items[1]: event 'paly' has no route"
  )
  expectEntryError("stock = 'menu', items = { { text = 'A' } }", "missing required key 'event'")
  expectEntryError("stock = 'menu', back = 'x'", "screens.a.back: event 'x' has no route")
  expectEntryError("stock = 'options'", "requires an id in game.lua")
  expectEntryError("stock = 'options', actions = { 'jmp' }", "unknown action 'jmp'", "id = 'a',")
  expectEntryError("stock = 'splash', image = 'logo'", "unknown asset 'logo'")
  expectEntryError("stock = 'splash', image = 'logo.png'", "logo.png")
  expectEntryError(
    "stock = 'splash', script = 'lib/harness.lua'",
    "expected exactly one of the keys script, stock, host, got 2"
  )
  expectEntryError("stock = 'toast', dim = 0.5", 'dim: requires kind = "popup"')
  expectEntryError(
    "stock = 'splash'",
    "game.lua:1: theme.accent: expected a color",
    "theme = { accent = 'red' },"
  )
end)

test("params are substituted verbatim into text that is not a translation key", function(t)
  pushScreen(t, "toast", { text = "{name} has joined {", name = "{text} %1 greeting" })
  t:equal(table.remove(t:texts()), "{text} %1 greeting has joined {")
end)

test("invalid params are an error", function(t)
  screens.push("toast", { seconds = "long" })
  t:step()
  assert(t:errors()[1]:find("params.seconds: expected a number", 1, true))
end)
