-- The backdrop behind every other screen.
local art = require("lib.art")
local scene, tween = segue.scene, segue.tween

local STAR_COUNT, HILLS_WIDTH = 90, 1280

---@class Night: segue.Screen
local Night = {}

function Night:load()
  self.sky, self.stars = scene.sprite({ texture = "sky" }), scene.node()
  self.hills = art.createStrip("hills", 0, HILLS_WIDTH)
  self.moon = scene.node({
    art.createGlow(110, { 1, 0.8, 0.8, 0.5 }),
    scene.sprite({ texture = "moon", anchor = 0.5, color = { 1, 0.88, 0.82 } }),
  })
  for i = 1, STAR_COUNT do
    local star = self.stars:add(art.createGlow(1.5 + i % 3, { 1, 1, 1 }))
    star.data = { across = math.random(), down = math.random() ^ 1.5 * 0.7 }
    tween.to(star, 1 + math.random() * 2, { alpha = 0.25 }, { yoyo = true, times = math.huge })
  end
  self.root = scene.node({ self.sky, self.stars, self.moon, self.hills })
  self:resize(segue.graphics.getDimensions())
end

---@param width number
---@param height number
function Night:resize(width, height)
  self.sky:set({ width = width, height = height })
  self.hills:set({ y = height, scaleX = math.max(1, width / HILLS_WIDTH) })
  self.moon:setPosition(width - 44, height - 92)
  for _, star in ipairs(self.stars:getChildren()) do
    star:setPosition(star.data.across * width, star.data.down * height)
  end
  self.root:snap()
end

function Night:draw() self.root:draw() end

return Night
