-- The parallax scene that the card and grading screens draw.
local g, scene, tween = segue.graphics, segue.scene, segue.tween

local WIDTH, HEIGHT, RIDGE_WIDTH = 600, 400, 480
local RIDGES = {
  { parallax = 0.15, y = 170, color = { 0.72, 0.45, 0.55 } },
  { parallax = 0.4, y = 220, color = { 0.42, 0.3, 0.5 } },
  { parallax = 1, y = 285, color = { 0.13, 0.2, 0.3 } },
}

---@return segue.Node
local function createSky()
  local mesh = g.newMesh({
    { 0, 0, 0, 0, 0.2, 0.35, 0.7 },
    { WIDTH, 0, 0, 0, 0.2, 0.35, 0.7 },
    { WIDTH, 260, 0, 0, 1, 0.7, 0.45 },
    { 0, 260, 0, 0, 1, 0.7, 0.45 },
  })
  return scene.node({
    onDraw = function()
      g.draw(mesh)
      g.setColor(1, 0.93, 0.7)
      g.circle("fill", 420, 170, 38)
    end,
  })
end

---@return segue.Layer
local function createBirds()
  local layer, sheet = scene.layer({ parallax = 0.2 }), scene.sheet("bird", 32, 32)
  for i = 1, 7 do
    local bird = scene.sprite({
      parent = layer,
      sheet = sheet,
      x = 120 + i * 36,
      y = 80 + math.abs(i - 4) * 14,
      color = { 0.1, 0.12, 0.25 },
    })
    bird:play(nil, 5 + i % 3, { times = math.huge })
  end
  return layer
end

---Creates ridges, birds and sparks under a camera that pans back and forth.
---@return segue.Node
return function()
  local camera = scene.camera({ createBirds() })
  for _, ridge in ipairs(RIDGES) do
    local layer = scene.layer({ parent = camera, parallax = ridge.parallax, color = ridge.color })
    for x = 0, 2 * WIDTH, RIDGE_WIDTH do
      layer:add(scene.sprite({ texture = "ridge", x = x, y = ridge.y }))
    end
  end
  local sparks = scene.emitter({
    parent = camera,
    texture = "spark",
    x = WIDTH,
    y = HEIGHT,
    width = 2 * WIDTH,
    rate = 30,
    life = { 2, 4 },
    speed = { 15, 45 },
    direction = -math.pi / 2,
    spread = 1,
    sizes = { 0.2, 0.6, 0 },
    colors = { { 1, 0.9, 0.5 }, { 1, 0.5, 0.2 } },
    blend = "add",
  })
  sparks:warmUp(3)
  tween.to(camera, 9, { x = 1.5 * WIDTH }, { ease = "inOutSine", yoyo = true, times = math.huge })
  return scene.node({ createSky(), camera })
end
