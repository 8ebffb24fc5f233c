-- Sprites with 16 different textures, moved in Lua.
local g = segue.graphics

local SPRITE_COUNT, IMAGE_COUNT = 5000, 16
local WIDTH, HEIGHT = 1280, 720

local Sprites = {}

function Sprites:load()
  local images, random = {}, math.random
  for i = 1, IMAGE_COUNT do
    images[i] = segue.assets.texture("dot" .. i .. ".png")
  end
  self.sprites = {}
  for i = 1, SPRITE_COUNT do
    self.sprites[i] = {
      x = random() * WIDTH,
      y = random() * HEIGHT,
      vx = random() * 200 - 100,
      vy = random() * 200 - 100,
      image = images[i % IMAGE_COUNT + 1],
    }
  end
end

---@param dt number
function Sprites:update(dt)
  local sprites = self.sprites
  for i = 1, SPRITE_COUNT do
    local sprite = sprites[i]
    local x, y = sprite.x + sprite.vx * dt, sprite.y + sprite.vy * dt
    if x < 0 or x > WIDTH then sprite.vx = -sprite.vx end
    if y < 0 or y > HEIGHT then sprite.vy = -sprite.vy end
    sprite.x, sprite.y = x, y
  end
end

function Sprites:draw()
  local sprites = self.sprites
  for i = 1, SPRITE_COUNT do
    local sprite = sprites[i]
    g.draw(sprite.image, sprite.x, sprite.y)
  end
end

return Sprites
