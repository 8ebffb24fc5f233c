-- One emitter at its particle limit.
local PARTICLE_COUNT = 50000
local WIDTH, HEIGHT = 1280, 720

local Particles = {}

function Particles:load()
  self.emitter = segue.scene.emitter({
    texture = "dot1.png",
    x = WIDTH / 2,
    y = HEIGHT / 2,
    limit = PARTICLE_COUNT,
    life = 2,
    rate = PARTICLE_COUNT / 2,
    speed = { 50, 170 },
    gravity = { 0, 20 },
    sizes = { 0.5, 0.1 },
    colors = { { 1, 1, 1, 1 }, { 1, 0.3, 0, 0 } },
  })
  self.emitter:warmUp(2)
end

function Particles:draw() self.emitter:draw() end

return Particles
