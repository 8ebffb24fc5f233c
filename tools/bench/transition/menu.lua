-- 200 menu rows, each with a rectangle, an icon and a label.
local g = segue.graphics

local ROW_COUNT = 200

local Menu = {}

---@param params { frame: integer? }
function Menu:load(params)
  self.icon, self.font = segue.assets.texture("dot1.png"), segue.assets.font(14)
  self.frame, self.labels = params.frame or 0, {}
  for i = 0, ROW_COUNT - 1 do
    self.labels[i] = "Item number " .. i
  end
end

function Menu:update() self.frame = self.frame + 1 end

function Menu:draw()
  local icon, labels, frame = self.icon, self.labels, self.frame
  g.setFont(self.font)
  for i = 0, ROW_COUNT - 1 do
    local x, y = i % 8 * 160, math.floor(i / 8) * 28
    g.setColor(i == frame % ROW_COUNT and 0.8 or 0.2, 0.2, 0.3, 1)
    g.rectangle("fill", x, y, 156, 26)
    g.setColor(1, 1, 1, 1)
    g.draw(icon, x + 4, y + 4)
    g.print(labels[i], x + 24, y + 4)
  end
end

return Menu
