-- Rain clouds, which drift horizontally and darken before each shower.
local scene = segue.scene

local CLOUD_Y, GROUND_Y = 62, 310
local DRY_SECONDS, WARNING_SECONDS = 2, 0.6
local DROPS_PER_SECOND, FALL_SPEED, SHOWER_WIDTH = 7, 150, 76

---@class Weather
---@field plan LevelDefinition
---@field world segue.Node
---@field clouds segue.Sprite[]
---@field drops segue.Sprite[]
local Weather = {}
Weather.__index = Weather

---@param definition LevelDefinition
---@param world segue.Node
---@return Weather
function Weather.new(definition, world)
  local self = setmetatable({ plan = definition, world = world, clouds = {}, drops = {} }, Weather)
  for i, cloud in ipairs(definition.clouds) do
    self.clouds[i] =
      world:add(scene.sprite({ texture = "cloud", x = cloud[1], y = CLOUD_Y, anchor = 0.5, z = 2 }))
  end
  return self
end

---@param cloud segue.Sprite
function Weather:spawnDrop(cloud)
  local drop = scene.sprite({
    texture = "drop",
    x = cloud.x + (math.random() - 0.5) * SHOWER_WIDTH,
    y = cloud.y + 10,
    anchor = { 0.5, 0.7 },
    scale = 0.7,
    rotation = -math.atan(self.plan.wind, FALL_SPEED),
    z = 1,
  })
  table.insert(self.drops, self.world:add(drop))
end

---@param elapsedSeconds number the round's time, which alone sets cloud positions and colors
---@param dt number
function Weather:update(elapsedSeconds, dt)
  for i, cloud in ipairs(self.clouds) do
    local centerX, amplitude, showerSeconds = table.unpack(self.plan.clouds[i])
    local cycleSeconds = (elapsedSeconds + i * 1.3) % (DRY_SECONDS + showerSeconds)
    local darkness = math.max(0, math.min(1, (cycleSeconds - DRY_SECONDS) / WARNING_SECONDS + 1))
    cloud.x = centerX + amplitude * math.sin(elapsedSeconds * 0.5 * (i % 2 * 2 - 1))
    cloud.color = { 1 - 0.3 * darkness, 1 - 0.28 * darkness, 1 - 0.12 * darkness }
    if cycleSeconds > DRY_SECONDS and math.random() < DROPS_PER_SECOND * dt then
      self:spawnDrop(cloud)
    end
  end
  for i = #self.drops, 1, -1 do
    local drop = self.drops[i]
    drop:setPosition(drop.x + self.plan.wind * dt, drop.y + FALL_SPEED * dt)
    if drop.y > GROUND_Y then table.remove(self.drops, i):remove() end
  end
end

return Weather
