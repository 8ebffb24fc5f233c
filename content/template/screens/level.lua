-- The level screen: move the player to collect coins.
local g = segue.graphics

local PLAYER_SPEED = 180 -- in logical units per second
local RADIUS = 14 -- of both the player and the coin

---@class LevelScreen: segue.Screen
local Level = {}

function Level:load()
  self.x, self.y = 100, 160
  self.directionX, self.directionY = 0, 0
  self.coin, self.score = { x = 240, y = 160 }, 0
end

---@param input segue.Input
function Level:handleInput(input)
  self.directionX = (input:held("right") and 1 or 0) - (input:held("left") and 1 or 0)
  self.directionY = (input:held("down") and 1 or 0) - (input:held("up") and 1 or 0)
  if input:pressed("back") then self.screen:emit("exitLevel") end
end

---@param dt number
function Level:update(dt)
  self.x = math.max(0, math.min(g.getWidth(), self.x + self.directionX * PLAYER_SPEED * dt))
  self.y = math.max(0, math.min(g.getHeight(), self.y + self.directionY * PLAYER_SPEED * dt))
  if (self.x - self.coin.x) ^ 2 + (self.y - self.coin.y) ^ 2 < (2 * RADIUS) ^ 2 then
    self.score = self.score + 1
    self.coin = { x = math.random(20, 460), y = math.random(40, 300) }
  end
end

function Level:draw()
  g.setColor(1, 0.8, 0.2)
  g.circle("fill", self.coin.x, self.coin.y, RADIUS)
  g.setColor(1, 1, 1)
  g.circle("fill", self.x, self.y, RADIUS)
  g.setFont(segue.assets.font("body"))
  g.print("Coins: " .. self.score, 12, 10)
end

return Level
