-- Tests of the demo's screens and the routes between them.
local players = require("tests.players")

local LEVEL_STACK = { "night", "title", "levels", "level", "hud" }

-- Skips the splash screen, then activates the widget for each text in `...`.
local function navigateMenus(t, ...)
  local player = players.createKeyboardPlayer(t)
  t:settle()
  t:press("accept")
  t:settle()
  for _, text in ipairs({ ... }) do
    player.activateWidget(text)
  end
  return player
end

local function getTopScreenName(t) return table.remove(t:stack()) end

test("the title screen replaces the splash screen and lights its lanterns", function(t)
  t:settle()
  t:equal(t:texts(), { "Made with Segue" })
  t:step(200)
  t:equal({ t:stack(), t:music() }, { { "night", "title" }, "sounds/dusk.ogg" })
  t:screenshot("title")
end)

test("the language option applies to every screen", function(t)
  local player = navigateMenus(t, "Options")
  t:screenshot("options")
  player.activateWidget("Language")
  t:press("back")
  t:settle()
  t:equal(t:texts()[1], "الفوانيس")
  t:step(90)
  t:screenshot("arabic")
end)

test(
  "a German system locale selects the German translation",
  { locale = "de-AT", size = { 320, 480 } },
  function(t)
    players.playLevel(t, navigateMenus(t, "Spielen", "Die Wiese"), 4)
    t:equal(t:texts(), { "Noch 1 Laterne" })
    t:screenshot("tall")
  end
)

test("lighting a lantern plays a sound over the level's music", function(t)
  segue.save.write("progress", { { stars = 3, seconds = 7.5 } })
  local player = navigateMenus(t, "Play", "The village")
  t:sounds()
  players.playLevel(t, player, 1)
  t:equal({ t:sounds(), t:music() }, { { "sounds/light.ogg" }, "sounds/flight.ogg" })
  players.playLevel(t, player, 3)
  t:step(12)
  t:screenshot("level")
end)

test("pausing stops the round timer, and Leave requires confirmation", function(t)
  local player = navigateMenus(t, "Play", "The meadow")
  t:press("pause")
  local seconds = segue.state.round.seconds
  t:step(30)
  t:equal(segue.state.round.seconds, seconds)
  t:screenshot("pause")
  player.activateWidget("Options")
  t:press("back")
  t:settle()
  player.activateWidget("Leave")
  player.activateWidget("No")
  t:equal(segue.ui.focused(t:screen("pause")).text, "leave")
  t:press("pause")
  t:settle()
  t:equal(t:stack(), LEVEL_STACK)
  assert(segue.state.round.seconds > seconds)
end)

test("touching the pause button does not steer the firefly", function(t)
  navigateMenus(t, "Play", "The meadow")
  local x = t:screen("level").firefly.x
  players.createTouchPlayer(t).activateWidget("pause")
  t:equal({ getTopScreenName(t), t:screen("level").firefly.x }, { "pause", x })
end)

test("returning to the title screen releases the level's textures", function(t)
  local player = navigateMenus(t)
  t:texts()
  local initialTextureCount = segue.assets.stats().texture
  player.activateWidget("Play")
  player.activateWidget("The meadow")
  t:press("pause")
  player.activateWidget("Leave")
  player.activateWidget("Yes")
  assert(segue.assets.stats().texture > initialTextureCount)
  player.activateWidget("Back")
  t:equal({ getTopScreenName(t), segue.assets.stats().texture }, { "title", initialTextureCount })
end)

test("a slow load shows the loading screen until the level is ready", function(t)
  navigateMenus(t, "Play")
  t:delayLoads(60)
  t:press("accept")
  t:step(45)
  t:equal(getTopScreenName(t), "loading")
  t:screenshot("loading")
  t:step(18)
  t:equal({ t:stack(), t:screen("level").screen.state }, { LEVEL_STACK, "active" })
end)

test("after a fast load the level opens with an iris transition", function(t)
  navigateMenus(t, "Play")
  t:press("accept")
  t:step(24)
  t:screenshot("iris")
  t:settle()
  t:equal(t:stack(), LEVEL_STACK)
end)

test("a win is saved and unlocks the next level, and Start over erases the save", function(t)
  segue.save.write("progress", { { stars = 1, seconds = 99 } })
  local player = navigateMenus(t, "Play", "The meadow")
  players.playLevel(t, player)
  t:step(60)
  t:equal(getTopScreenName(t), "toast")
  t:screenshot("won")
  player.activateWidget("Leave")
  t:step(120)
  t:screenshot("levels")
  assert(segue.save.read("progress")[1].seconds < 99)
  player.activateWidget("Start over")
  player.activateWidget("Yes")
  t:equal(segue.save.read("progress"), {})
  t:equal(segue.ui.find(t:screen("levels"), "2").enabled, false)
  player.activateWidget("Back")
  t:equal(getTopScreenName(t), "title")
end)

test("staying in the rain loses the round, and Again restarts the level", function(t)
  local player = navigateMenus(t, "Play", "The meadow")
  local level = t:screen("level")
  level.firefly:setPosition(370, 260)
  for _ = 1, 120 do
    if not t:screen("result") then t:step(60) end
  end
  t:settle()
  t:equal({ t:texts()[2], segue.save.read("progress") }, { "Soaked!" })
  player.activateWidget("Again")
  t:equal({ t:stack(), segue.state.round.lives }, { LEVEL_STACK, 3 })
end)

test("the ending screen shows the total star count", function(t)
  segue.save.write("progress", { { stars = 3, seconds = 9 }, { stars = 2, seconds = 20 } })
  navigateMenus(t)
  segue.screens.push("ending")
  t:step(160)
  t:equal(t:texts()[2], "You earned 5 stars of 12.")
  t:screenshot("ending")
end)
