-- A pause menu that calls host functions and sends host messages.
local g = segue.graphics

local ITEM_WIDTH, ITEM_HEIGHT, ITEM_GAP = 220, 36, 8

---@class ExamplePause: segue.Screen
local Pause = {}

function Pause:load()
  self.selectedIndex, self.labels = 1, { "Resume", "Reverse rotation", "Quit" }
end

---@param index integer
---@return number x, number y
local function getItemPosition(index)
  return (g.getWidth() - ITEM_WIDTH) // 2,
    g.getHeight() // 2 + (index - 2.5) * (ITEM_HEIGHT + ITEM_GAP)
end

function Pause:activateItem()
  if self.selectedIndex == 1 then self.screen:exit() end
  if self.selectedIndex == 2 then self.labels[2] = "Rotating " .. segue.host.reverse() end
  if self.selectedIndex == 3 then segue.host.send("quit") end
end

---@param input segue.Input
function Pause:handleInput(input)
  if input:pressed("back") then self.screen:exit() end
  if input:repeated("down") then self.selectedIndex = self.selectedIndex % 3 + 1 end
  if input:repeated("up") then self.selectedIndex = (self.selectedIndex - 2) % 3 + 1 end
  if input:pressed("accept") then self:activateItem() end
  local x, y = input:tapped()
  for index = 1, x and 3 or 0 do
    local left, top = getItemPosition(index)
    if x >= left and x < left + ITEM_WIDTH and y >= top and y < top + ITEM_HEIGHT then
      self.selectedIndex = index
      self:activateItem()
    end
  end
end

function Pause:draw()
  for index, label in ipairs(self.labels) do
    local x, y = getItemPosition(index)
    g.setColor(index == self.selectedIndex and { 0.2, 0.45, 0.9 } or { 0.1, 0.1, 0.15, 0.85 })
    g.rectangle("fill", x, y, ITEM_WIDTH, ITEM_HEIGHT, 6)
    g.setColor(1, 1, 1)
    g.printf(label, segue.assets.font(16), x, y + 8, ITEM_WIDTH, "center")
  end
end

return Pause
