-- Sprites whose position, rotation and alpha are tweened.
local scene, tween = segue.scene, segue.tween

local SPRITE_COUNT = 20000
local WIDTH, HEIGHT = 1280, 720

local Tweens = {}

function Tweens:load()
  local texture, random = segue.assets.texture("dot1.png"), math.random
  local options = { ease = "smooth", yoyo = true, times = math.huge }
  self.root = scene.node()
  for _ = 1, SPRITE_COUNT do
    local sprite = scene.sprite({ texture = texture, x = random() * WIDTH, y = random() * HEIGHT })
    self.root:add(sprite).anchor = 0.5
    local targetValues = { x = random() * WIDTH, y = random() * HEIGHT, rotation = 3, alpha = 0.5 }
    tween.to(sprite, 1 + random() * 3, targetValues, options)
  end
end

function Tweens:draw() self.root:draw() end

return Tweens
