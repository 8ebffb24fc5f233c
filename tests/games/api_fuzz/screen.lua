-- A screen whose every callback makes random binding calls.
local fuzzer = require("fuzzer")
local values = require("values")

local Screen = {}

local CALLBACKS = [[load unload focus blur result reloaded suspend resume message handleInput update
  draw resize lowMemory snapshot]]

for name in CALLBACKS:gmatch("%S+") do
  Screen[name] = function(self, argument)
    fuzzer.registerObject(self.screen, "segue.ScreenHandle")
    fuzzer.registerObject(self, "segue.Screen")
    if name == "handleInput" then fuzzer.registerObject(argument, "segue.Input") end
    -- Draw a scene tree and rebuild the widgets explicitly, since random calls rarely do either.
    if name == "draw" then
      pcall(function() values.chooseRandom(values.objectsByClass["segue.Node"]):draw() end)
    end
    if name == "update" and values.generateRandomBelow(4) == 0 then
      pcall(segue.ui.rebuild, self)
    end
    fuzzer.runCalls(name == "draw" and 40 or 10)
  end
end

function Screen:widgets()
  fuzzer.runCalls(10)
  local widgets = values.objectsByClass["segue.Widget"]
  return widgets and table.remove(widgets)
end

return Screen
