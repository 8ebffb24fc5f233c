-- The title screen: starts the level or quits the game.
local g = segue.graphics

---@class TitleScreen: segue.Screen
local Title = {}

---@param input segue.Input
function Title:handleInput(input)
  if input:pressed("accept") or input:tapped() then self.screen:emit("play") end
  if input:pressed("back") then self.screen:emit("quit") end
end

function Title:draw()
  g.setFont(segue.assets.font("heading"))
  g.printf("Collect the coins", 0, 110, g.getWidth(), "center")
  g.setFont(segue.assets.font("body"))
  g.printf("Press Enter to play, or Escape to quit", 0, 180, g.getWidth(), "center")
end

return Title
