-- Sprites that are moved in Lua.
local g = segue.graphics

local COUNT, IMAGES = 20000, 1
local W, H = 1280, 720

local Sprites = {}

function Sprites:load()
  -- Under `--start floor` the calls do nothing, which leaves the time of Lua itself.
  if self.screen.name == "floor" then g = { draw = segue.isPaused } end
  local images, random = {}, math.random
  for i = 1, IMAGES do
    images[i] = segue.assets.texture("dot" .. i .. ".png")
  end
  self.all = {}
  for i = 1, COUNT do
    self.all[i] = {
      x = random() * W,
      y = random() * H,
      vx = random() * 200 - 100,
      vy = random() * 200 - 100,
      image = images[i % IMAGES + 1],
    }
  end
end

---@param dt number
function Sprites:update(dt)
  local all = self.all
  for i = 1, COUNT do
    local s = all[i]
    local x, y = s.x + s.vx * dt, s.y + s.vy * dt
    if x < 0 or x > W then s.vx = -s.vx end
    if y < 0 or y > H then s.vy = -s.vy end
    s.x, s.y = x, y
  end
end

function Sprites:draw()
  local all = self.all
  for i = 1, COUNT do
    local s = all[i]
    g.draw(s.image, s.x, s.y)
  end
end

return Sprites
