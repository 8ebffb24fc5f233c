-- Plays the demo to the end with each input device.
local players = require("tests.players")

for device, createPlayer in pairs({
  keyboard = players.createKeyboardPlayer,
  gamepad = players.createGamepadPlayer,
  touch = players.createTouchPlayer,
}) do
  test(
    ("the game can be completed with only %s input"):format(device),
    { timeout = 60 },
    function(t)
      local player = createPlayer(t)
      t:step(100)
      t:settle()
      player.activateWidget("Play")
      player.activateWidget("The meadow")
      for _ = 1, 12 do
        if t:screen("ending") then break end
        players.playLevel(t, player)
        player.activateWidget(t:screen("result").stars[1] and "Onward" or "Again")
      end
      t:equal(#segue.save.read("progress"), 4)
      player.activateWidget("Back")
      t:equal(t:stack(), { "night", "title" })
      player.activateWidget("Quit")
      t:equal(t:hasQuit(), true)
    end
  )
end
