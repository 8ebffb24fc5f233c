-- An overlay with a pause button.
local g = segue.graphics

local BUTTON_X, BUTTON_Y, BUTTON_WIDTH, BUTTON_HEIGHT = 12, 12, 120, 30

---@class ExampleHud: segue.Screen
local Hud = {}

-- Only clicks inside the button are reported to the host as captured.
function Hud:load()
  self.screen:setPointerAreas({ { BUTTON_X, BUTTON_Y, BUTTON_WIDTH, BUTTON_HEIGHT } })
end

---@param input segue.Input
function Hud:handleInput(input)
  local x, y = input:tapped()
  if
    x
    and x >= BUTTON_X
    and x < BUTTON_X + BUTTON_WIDTH
    and y >= BUTTON_Y
    and y < BUTTON_Y + BUTTON_HEIGHT
  then
    self.screen:emit("pause")
  end
end

function Hud:draw()
  g.setColor(1, 1, 1, 0.15)
  g.rectangle("fill", BUTTON_X, BUTTON_Y, BUTTON_WIDTH, BUTTON_HEIGHT, 6)
  g.setColor(1, 1, 1)
  g.printf("Pause (Esc)", segue.assets.font(14), BUTTON_X, BUTTON_Y + 7, BUTTON_WIDTH, "center")
end

return Hud
