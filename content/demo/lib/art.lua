-- Scene node factories that several screens share.
local scene, tween = segue.scene, segue.tween

local art = {}

art.GOLD, art.UNEARNED_STAR_COLOR = { 1, 0.78, 0.3 }, { 0.05, 0.04, 0.16, 0.55 }

-- The glow color for each lit frame of the "lanterns" sprite sheet.
local GLOW_COLORS = { { 1, 0.62, 0.25, 0.85 }, { 1, 0.4, 0.45, 0.85 }, { 1, 0.8, 0.3, 0.85 } }

---@param radius number
---@param color number[]
---@return segue.Sprite
function art.createGlow(radius, color)
  return scene.sprite({ texture = "glow", anchor = 0.5, scale = radius / 32, color = color })
end

---Creates an unlit lantern that swings around the pivot (`x`, `y`).
---@param x number
---@param y number
---@return segue.Node
function art.createLantern(x, y)
  local sprite =
    scene.sprite({ name = "paper", sheet = scene.sheet("lanterns", 40, 56), anchor = { 0.5, 0 } })
  local lantern = scene.node({ x = x, y = y, rotation = -0.07, sprite })
  local swingOptions = { ease = "inOutSine", yoyo = true, times = math.huge }
  tween.to(lantern, 1.3 + x % 7 / 10, { rotation = 0.07 }, swingOptions)
  return lantern
end

---@param lantern segue.Node
---@param index integer selects the color
---@return number[] color
function art.lightLantern(lantern, index)
  local colorIndex = (index - 1) % #GLOW_COLORS + 1
  local glow = lantern:add(art.createGlow(70, GLOW_COLORS[colorIndex])):set({ y = 26, z = -1 })
  assert(lantern:find("paper")):set({ frame = colorIndex + 1 })
  tween.from(glow, 0.6, { scale = 0 }, { ease = "outBack" })
  return GLOW_COLORS[colorIndex]
end

---Emits `count` sparks from an emitter that removes itself when they expire.
---@param parent segue.Node
---@param x number
---@param y number
---@param color number[]
---@param count integer
function art.emitSparks(parent, x, y, color, count)
  local emitter = scene.emitter({
    parent = parent,
    texture = "glow",
    x = x,
    y = y,
    once = true,
    rate = 0,
    life = { 0.5, 1.3 },
    speed = { 30, 60 + count },
    spread = 2 * math.pi,
    drag = 2,
    gravity = { 0, 30 },
    size = { 0.12, 0.26 },
    colors = {
      { 1, 1, 0.9, 1 },
      { color[1], color[2], color[3], 1 },
      { color[1], color[2], color[3], 0 },
    },
  })
  emitter:emit(count)
end

---Tiles a texture horizontally from `startX` to `endX`, with its bottom edge at y = 0.
---@param textureName string
---@param startX number
---@param endX number
---@return segue.Node
function art.createStrip(textureName, startX, endX)
  local strip = scene.node()
  for x = startX, endX, segue.assets.texture(textureName):getWidth() do
    strip:add(scene.sprite({ texture = textureName, x = x, anchor = { 0, 1 } }))
  end
  return strip
end

return art
