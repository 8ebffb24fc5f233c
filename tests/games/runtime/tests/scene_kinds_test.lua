-- Tests sprite sheets, panels, tile layers and particle emitters.
local harness = require("lib.harness")
local scene, tween, timer = segue.scene, segue.tween, segue.timer

local BLACK, WHITE = { 0, 0, 0 }, { 1, 1, 1 }
local FRAME_COLORS = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 1, 1, 0 } }

local function createSheet() return scene.sheet("assets/frames.png", 8, 8) end

local function showScene(t, root)
  harness.openDrawScreen(t, function() root:draw() end)
  return root
end

test("a sheet's frames are defined by a grid or by a list", function(t)
  local gridSheet = scene.sheet("assets/frames.png", 4, 6, { margin = 1, spacing = 1 })
  t:equal({ gridSheet:getFrameCount(), gridSheet:getFrame(6) }, { 6, 11, 8, 4, 6 })
  local listSheet = scene.sheet("assets/frames.png", { { 0, 0, 8, 8 }, { 8, 8, 8, 4 } })
  local sprite = showScene(t, scene.sprite({ sheet = listSheet, frame = 2, scale = 5 }))
  t:equal({ sprite.height, sprite.sheet, sprite.texture:getWidth() }, { 4, listSheet, 16 })
  harness.assertColor(t, 0, 0, FRAME_COLORS[4])
  harness.assertColor(t, 0, 20, BLACK)
  harness.assertError(
    t,
    "a frame of 99 x 99 does not fit in a texture of 8 x 8",
    scene.sheet,
    "dot",
    99,
    99
  )
  harness.assertError(
    t,
    "exceed the limit of 65535 frames per sheet",
    scene.sheet,
    "dot",
    1e-30,
    1e-30
  )
  harness.assertError(t, "`width` must be positive", scene.sheet, "dot", 0 / 0, 1)
  harness.assertError(
    t,
    "the width and height of frame 1 must be positive",
    scene.sheet,
    "dot",
    { { 0, 0, 0, 1 } }
  )
  harness.assertError(
    t,
    "`frame` must be an integer from 1 to 2",
    sprite.set,
    sprite,
    { frame = 3 }
  )
  harness.assertError(
    t,
    "cannot set `frame` on a node that has no `sheet`",
    scene.sprite,
    { frame = 1 }
  )
end)

test("an animation displays each frame for its duration, and a task can wait for it", function(t)
  local sprite, frames, endTick = scene.sprite({ sheet = createSheet() }), {}, nil
  timer.task(function()
    timer.wait(sprite:play({ 4, 2, 3 }, 30))
    endTick = segue.getTick()
  end)
  for i = 1, 8 do
    frames[i] = sprite.frame
    t:step()
  end
  t:equal({ table.concat(frames), endTick }, { "44223333", 6 })
  sprite:play(nil, 60, { times = math.huge })
  for i = 1, 8 do
    frames[i] = sprite.frame
    t:step()
  end
  t:equal(table.concat(frames), "12341234")
end)

test("starting an animation or setting `frame` cancels the previous animation", function(t)
  local sprite = scene.sprite({ sheet = createSheet() })
  local walkAnimation = sprite:play({ 1, 2 }, 60, { times = math.huge })
  local runAnimation = sprite:play({ 3 }, 1, { times = math.huge })
  t:step(2)
  t:equal({ sprite.frame, walkAnimation:isActive(), runAnimation:isActive() }, { 3, false, true })
  sprite:play({ 1, 2 }, 60)
  sprite.frame = 4
  t:step(2)
  t:equal({ sprite.frame, runAnimation:isActive() }, { 4, false })
  tween.sequence({ sprite:play({ 1 }, 10), sprite:play({ 2 }, 10) })
  t:equal(sprite.frame, 1)
  t:step(7)
  t:equal(sprite.frame, 2)
  sprite:play({ 1, 4 }, 30)
  sprite.sheet = scene.sheet("dot", 8, 8)
  t:step(5)
  t:equal(sprite.frame, 1)
  harness.assertError(
    t,
    "`frame` must be an integer from 1 to 1, got 2",
    sprite.play,
    sprite,
    { 2 },
    1
  )
  harness.assertError(
    t,
    "`framesPerSecond` must be finite and positive",
    sprite.play,
    sprite,
    nil,
    0
  )
end)

test(
  "sprites update when their file is reloaded or game.lua changes their asset's path",
  function(t)
    local textureSprite = scene.sprite({ texture = "sharp", scale = 2 })
    showScene(t, scene.node({ textureSprite, scene.sprite({ sheet = createSheet(), x = 40 }) }))
    harness.assertColor(t, 46, 6, FRAME_COLORS[1])
    t:edit("assets/frames.png", segue.assets.data("assets/panel.png"):getString())
    harness.assertColor(t, 46, 6, { 40 / 255, 60 / 255, 120 / 255 })
    local gameSource = segue.assets.data("game.lua"):getString()
    t:edit("game.lua", (gameSource:gsub("assets/sheet.png", "assets/panel.png")))
    collectgarbage()
    t:equal(textureSprite.width, 12)
    harness.assertColor(t, 12, 2, WHITE)
  end
)

test("a panel's borders keep their size, and shrink where they do not fit", function(t)
  local panel = scene.panel({ texture = "assets/panel.png", border = 4, width = 100, height = 60 })
  showScene(t, panel)
  harness.assertColor(t, 2, 2, { 1, 160 / 255, 0 })
  harness.assertColor(t, 97, 57, { 1, 160 / 255, 0 })
  harness.assertColor(t, 50, 3, WHITE)
  harness.assertColor(t, 50, 30, { 40 / 255, 60 / 255, 120 / 255 })
  panel.width = 4
  harness.assertColor(t, 1, 30, WHITE)
  harness.assertColor(t, 4, 30, BLACK)
  t:equal(panel:set({ border = { 1, 2 } }).border, { 1, 2, 1, 2 })
  harness.assertError(
    t,
    "each width in `border` must be at least 0, got -1",
    panel.set,
    panel,
    { border = -1 }
  )
end)

test("tiles can be read, set, located and drawn", function(t)
  local tileLayer = showScene(
    t,
    scene.tiles({ sheet = createSheet(), tiles = { { 1, 0, 2 }, { 3, 4, 0 } }, x = 10 })
  )
  t:equal(
    { tileLayer.columns, tileLayer.rows, tileLayer.width, tileLayer.height },
    { 3, 2, 24, 16 }
  )
  t:equal({ tileLayer:getTile(2, 2), tileLayer:getTile(2, 1), tileLayer:getTile(4, 1) }, { 4, 0 })
  t:equal(
    { { tileLayer:getCell(tileLayer:toLocal(27, 9)) }, { tileLayer:getCell(-1, 0) } },
    { { 3, 2 }, {} }
  )
  harness.assertColor(t, 18, 8, FRAME_COLORS[4])
  harness.assertColor(t, 18, 7, BLACK)
  tileLayer:setTile(2, 1, 3)
  harness.assertColor(t, 18, 7, FRAME_COLORS[3])
  t:equal(tileLayer:set({ columns = 2, rows = 3 }).tiles, { { 1, 3 }, { 3, 4 }, { 0, 0 } })
  t:equal(tileLayer:set({ tiles = { 1, 2, 3, 4 } }).tiles, { { 1, 2 }, { 3, 4 } })
  harness.assertError(
    t,
    "from 0 to 4, got 5",
    tileLayer.set,
    tileLayer,
    { tiles = { { 2 }, { 5 } } }
  )
  harness.assertError(
    t,
    "row 2 of `tiles`",
    tileLayer.set,
    tileLayer,
    { tiles = { { 2 }, { 1, 1 } } }
  )
  harness.assertError(
    t,
    "must be a multiple of `columns` (2), got 3",
    tileLayer.set,
    tileLayer,
    { tiles = { 1, 2, 3 } }
  )
  harness.assertError(t, "must be 1 to 2, got 3", tileLayer.setTile, tileLayer, 3, 1, 1)
  harness.assertError(
    t,
    "cells exceed the tile layer limit of 16777216",
    scene.tiles,
    { columns = 5000, rows = 5000 }
  )
  local oversizedGrid = {}
  for i = 1, 100000 do
    oversizedGrid[i] = oversizedGrid
  end
  harness.assertError(
    t,
    "cells exceed the tile layer limit of 16777216",
    tileLayer.set,
    tileLayer,
    { tiles = oversizedGrid }
  )
  t:equal(tileLayer.tiles, { { 1, 2 }, { 3, 4 } })
end)

test("rotated and zoomed tiles have no seams or texture bleeding", { seed = 2 }, function(t)
  local cells = {}
  for i = 1, 100 * 100 do
    cells[i] = 2
  end
  local tileLayer =
    scene.tiles({ sheet = createSheet(), columns = 100, tiles = cells, anchor = 0.5 })
  local camera = showScene(t, scene.camera({ tileLayer }))
  for _ = 1, 8 do
    camera:set({ x = math.random() * 50, rotation = math.random(), zoom = 0.6 + math.random() })
    for x = 0, 119, 7 do
      harness.assertColor(t, x, x * 2 // 3, FRAME_COLORS[2])
    end
  end
  t:equal(t:drawCalls(), 1)
end)

test("an emitter respects its rate, life and limit, and stops with its screen", function(t)
  local screen = harness.openScreen(t, "fire", nil, {
    load = function(self) self.emitter = scene.emitter({ rate = 90, life = 0.5 }) end,
  })
  t:step(19)
  t:equal(screen.emitter.count, 30)
  t:step(60 * 70)
  t:near(screen.emitter.count, 45, 1)
  screen.emitter:set({ limit = 50, rate = 0 }):emit(100)
  t:equal(screen.emitter.count, 50)
  segue.pause()
  t:step(60)
  t:equal(screen.emitter.count, 50)
  segue.resume()
  t:step(31)
  t:equal(screen.emitter.count, 0)
  screen.emitter:set({ rate = 60 }):warmUp(600)
  t:near(screen.emitter.count, 30, 1)
  screen.emitter:reset()
  t:equal(screen.emitter.count, 0)
  t:step(5)
  segue.screens.pop()
  t:step()
  t:equal(screen.emitter:emit(5).count, 0)
end)

test("gravity, drag, sizes and colors apply over a particle's lifetime", function(t)
  local emitter = showScene(
    t,
    scene.emitter({
      x = 10,
      y = 10,
      life = 2,
      speed = 40,
      spread = 0,
      gravity = { 0, 60 },
      sizes = { 1, 3 },
      colors = { { 1, 0, 0 }, { 0, 0, 1 } },
    })
  )
  emitter:emit(1)
  t:step(60)
  harness.assertColor(t, 53, 43, { 0.5, 0, 0.5 })
  harness.assertColor(t, 54, 43, BLACK)
  emitter:set({ gravity = { 0, 0 }, drag = 10 })
  t:step(30)
  harness.assertColor(t, 58, 50, { 0.25, 0, 0.75 })
  harness.assertColor(t, 59, 51, BLACK)
end)

test("particles use their layer's coordinates, unless `attached` is set", function(t)
  local emitter = scene.emitter({ speed = 0 })
  local ship = scene.node({ x = 10, y = 10, emitter })
  local layer = showScene(t, scene.layer({ ship }))
  emitter:emit(1)
  ship.x, layer.y = 50, 30
  harness.assertColor(t, 10, 40, WHITE)
  emitter:reset()
  emitter:set({ attached = true }):emit(1)
  ship.x = 90
  harness.assertColor(t, 90, 40, WHITE)
end)

test("an emitter with `once` is removed when its last particle expires", function(t)
  local root = scene.node()
  local burst = scene.emitter({ once = true, life = { 0.1, 0.5 }, parent = root }):emit(200)
  t:step(15)
  assert(burst.count > 50 and burst.count < 190, burst.count)
  t:step(16)
  t:equal({ burst:isRemoved(), root:getChildCount() }, { true, 0 })
end)

test("emitters do not affect math.random, and reject invalid values", function(t)
  math.randomseed(1)
  local expected = math.random(0)
  math.randomseed(1)
  local emitter = scene.emitter({ rate = 1e30, limit = 10, drag = 1e30, speed = 1e38 })
  showScene(t, emitter)
  t:drawCalls()
  t:equal({ math.random(0), emitter.count }, { expected, 10 })
  harness.assertError(t, "`life` must be 0.001 to 3600 seconds", scene.emitter, { life = 0 })
  harness.assertError(t, "from 0 to 1048576", scene.emitter, { limit = 1e7 })
  harness.assertError(t, "a list of 1 to 8 colors", scene.emitter, { colors = {} })
  harness.assertError(t, "emitter field 'count' is read-only", scene.emitter, { count = 1 })
end)

test("all emitters share a particle limit, and removing an emitter frees its capacity", function(t)
  local fullEmitters = {}
  for i = 1, 4 do
    fullEmitters[i] = scene.emitter({ limit = 1 << 20, speed = 0, spread = 0 }):emit(1 << 20)
  end
  local extraEmitter = scene.emitter()
  harness.assertError(
    t,
    "all emitters exceed the limit of 4194304",
    extraEmitter.emit,
    extraEmitter,
    1
  )
  fullEmitters[1]:remove()
  t:equal(extraEmitter:emit(1).count, 1)
end)

test(
  "a scene with every kind of node matches its golden image",
  { size = { 480, 320 } },
  function(t)
    local sheet = createSheet()
    local groundTiles =
      { { 0, 0, 0, 0, 0, 0, 4, 0 }, { 2, 2, 2, 0, 0, 2, 2, 2 }, { 3, 3, 3, 1, 1, 3, 3, 3 } }
    local fountain = scene.emitter({
      x = 32,
      y = 62,
      seed = 1,
      rate = 150,
      life = { 0.8, 1.2 },
      speed = { 50, 70 },
      direction = -math.pi / 2,
      spread = 0.6,
      gravity = { 0, 80 },
      spin = { -5, 5 },
      sizes = { 0.3, 0.8 },
      colors = { { 1, 1, 0.5 }, { 1, 0.3, 0, 0 } },
    })
    local dialog = scene.panel({
      texture = "assets/panel.png",
      border = 4,
      x = 66,
      y = 6,
      width = 48,
      height = 36,
      scene.label({ text = "Hello scene", y = 3, width = 48, align = "center" }),
    })
    showScene(
      t,
      scene.node({
        scene.camera({
          x = 50,
          rotation = 0.05,
          scene.layer({
            parallax = 0,
            scene.sprite({ width = 30, height = 90, color = { 0, 0.1, 0.3 } }),
          }),
          scene.tiles({ sheet = sheet, tiles = groundTiles, y = 52 }),
          scene.sprite({
            sheet = sheet,
            frame = 4,
            x = 85,
            y = 60,
            anchor = 0.5,
            rotation = 0.7,
            scale = 2,
            alpha = 0.5,
          }),
          fountain,
        }),
        dialog,
      })
    )
    t:step(90)
    t:equal(t:drawCalls(), 1)
    t:screenshot("scene", { window = true, pixels = 20 })
  end
)

test("an error in a nested list names the item and the element", function(t)
  harness.assertError(
    t,
    "`colors[2]` must be a list of 3 or 4 numbers, got 5",
    scene.emitter,
    { colors = { WHITE, 5 } }
  )
  harness.assertError(
    t,
    "`colors[2][3]` must be a finite number, got 'x'",
    scene.emitter,
    { colors = { WHITE, { 1, 1, "x" } } }
  )
end)
