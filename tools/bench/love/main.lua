-- The LÖVE version of each workload. Usage: BENCH_FONT=DejaVuSans.ttf love . WORKLOAD [COUNT]
-- Each frame runs one 1/60 s update and one draw. Only "still" sleeps, to run at 60 Hz.
local g = love.graphics
local WIDTH, HEIGHT, DT = 1280, 720, 1 / 60
local random = math.random

local function loadFont(size)
  local file = assert(io.open(os.getenv("BENCH_FONT"), "rb"))
  local data = love.filesystem.newFileData(file:read("*a"), "font.ttf")
  file:close()
  return g.newFont(data, size)
end

local function createSpriteWorkload(count, imageCount)
  local images, sprites = {}, {}
  for i = 1, imageCount do
    images[i] = g.newImage("dot" .. i .. ".png")
  end
  for i = 1, count do
    sprites[i] = {
      x = random() * WIDTH,
      y = random() * HEIGHT,
      vx = random() * 200 - 100,
      vy = random() * 200 - 100,
      image = images[i % imageCount + 1],
    }
  end
  return function()
    for i = 1, count do
      local sprite = sprites[i]
      local x, y = sprite.x + sprite.vx * DT, sprite.y + sprite.vy * DT
      if x < 0 or x > WIDTH then sprite.vx = -sprite.vx end
      if y < 0 or y > HEIGHT then sprite.vy = -sprite.vy end
      sprite.x, sprite.y = x, y
    end
    for i = 1, count do
      local sprite = sprites[i]
      g.draw(sprite.image, sprite.x, sprite.y)
    end
  end
end

local workloads = {}

function workloads.sprites(count) return createSpriteWorkload(count or 20000, 1) end

function workloads.mixed(count) return createSpriteWorkload(count or 5000, 16) end

function workloads.menu(count)
  count = count or 200
  local icon, labels = g.newImage("dot1.png"), {}
  g.setFont(loadFont(14))
  for i = 0, count - 1 do
    labels[i] = "Item number " .. i
  end
  return function(frame)
    for i = 0, count - 1 do
      local x, y = i % 8 * 160, math.floor(i / 8) * 28
      g.setColor(i == frame % count and 0.8 or 0.2, 0.2, 0.3, 1)
      g.rectangle("fill", x, y, 156, 26)
      g.setColor(1, 1, 1, 1)
      g.draw(icon, x + 4, y + 4)
      g.print(labels[i], x + 24, y + 4)
    end
  end
end

function workloads.transition(count)
  local drawMenu, canvas = workloads.menu(count), g.newCanvas(WIDTH, HEIGHT)
  return function(frame)
    drawMenu(frame)
    g.setCanvas(canvas)
    g.clear(0.1, 0.1, 0.1, 1)
    drawMenu(frame + 7)
    g.setCanvas()
    g.setColor(1, 1, 1, (frame % 60 + 0.5) / 60)
    g.draw(canvas)
  end
end

function workloads.text(count)
  count = count or 40
  local body = ("The critter rolls down the long green hill. "):rep(5)
  local paragraphs = {}
  g.setFont(loadFont(14))
  for i = 0, count - 1 do
    paragraphs[i] = i .. " " .. body
  end
  return function(frame)
    paragraphs[frame % count] = frame .. " " .. body
    for i = 0, count - 1 do
      g.printf(paragraphs[i], i % 5 * 256, math.floor(i / 5) * 90, 250)
    end
  end
end

function workloads.tweens(count)
  count = count or 20000
  local image, sprites = g.newImage("dot1.png"), {}
  for i = 1, count do
    sprites[i] = {
      x0 = random() * WIDTH,
      y0 = random() * HEIGHT,
      x1 = random() * WIDTH,
      y1 = random() * HEIGHT,
      duration = 1 + random() * 3,
    }
  end
  return function(frame)
    for i = 1, count do
      local sprite = sprites[i]
      local t = 1 - math.abs(frame * DT / sprite.duration % 2 - 1)
      t = t * t * (3 - 2 * t)
      g.setColor(1, 1, 1, 1 - t / 2)
      g.draw(
        image,
        sprite.x0 + (sprite.x1 - sprite.x0) * t,
        sprite.y0 + (sprite.y1 - sprite.y0) * t,
        t * 3,
        1,
        1,
        8,
        8
      )
    end
  end
end

function workloads.particles(count)
  count = count or 50000
  local system = g.newParticleSystem(g.newImage("dot1.png"), count)
  system:setParticleLifetime(2)
  system:setEmissionRate(count / 2)
  system:setSpeed(50, 170)
  system:setSpread(2 * math.pi)
  system:setLinearAcceleration(0, 20)
  system:setSizes(0.5, 0.1)
  system:setColors(1, 1, 1, 1, 1, 0.3, 0, 0)
  for _ = 1, 120 do
    system:update(DT)
  end
  return function()
    system:update(DT)
    g.draw(system, WIDTH / 2, HEIGHT / 2)
  end
end

for name, case in pairs(dofile(love.filesystem.getSource() .. "/../drawing/cases.lua")) do
  workloads[name] = function() return case(g, loadFont(14)) end
end

function love.run()
  math.randomseed(1)
  local workload = assert(workloads[arg[2]], "unknown workload")
  local runFrame, frame = workload(tonumber(arg[3])), 0
  return function()
    love.event.pump()
    for name in love.event.poll() do
      if name == "quit" then return 0 end
    end
    frame = frame + 1
    g.clear(0.39, 0.58, 0.92)
    runFrame(frame)
    g.present()
    if arg[2] == "still" then love.timer.sleep(DT - love.timer.getTime() % DT) end
  end
end
