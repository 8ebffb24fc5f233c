-- Generates the gallery's assets. Requires ImageMagick's `convert`. Run from the repository root:
-- lua5.4 content/art/gallery.lua
local OUTPUT_DIRECTORY = "content/gallery/assets/"

---@param value number
---@return number
local function clampToUnit(value) return math.max(0, math.min(1, value)) end

---@param name string
---@param width integer
---@param height integer
---@param getColor fun(x: number, y: number): number, number, number, number?
local function writeImage(name, width, height, getColor)
  local pipe = assert(io.popen("convert pam:- -strip " .. OUTPUT_DIRECTORY .. name, "w"))
  pipe:write(("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\n"):format(width, height))
  pipe:write("TUPLTYPE RGB_ALPHA\nENDHDR\n")
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local r, g, b, a = getColor(x, y)
      for _, channel in ipairs({ r, g, b, a or 1 }) do
        pipe:write(string.char(math.floor(clampToUnit(channel) * 255 + 0.5)))
      end
    end
  end
  assert(pipe:close())
end

writeImage("star.png", 240, 160, function(x, y)
  local dx, dy = x - 119.5, y - 79.5
  local angleFromTip = math.abs((math.atan(dx, -dy) * 5 / (2 * math.pi) + 0.5) % 1 - 0.5)
    * 2
    * math.pi
    / 5
  local level = math.sqrt(dx * dx + dy * dy) * math.cos(angleFromTip - 1.15) / 130
  return level, level, level
end)

writeImage(
  "spark.png",
  32,
  32,
  function(x, y)
    return 1, 1, 1, clampToUnit(1 - math.sqrt((x - 15.5) ^ 2 + (y - 15.5) ^ 2) / 16) ^ 2
  end
)

-- Tiles seamlessly along the x axis.
writeImage("ridge.png", 480, 160, function(x, y)
  local phase = x / 480 * 2 * math.pi
  local top = 50
    + 24 * math.sin(2 * phase)
    + 14 * math.sin(5 * phase + 1)
    + 5 * math.sin(11 * phase)
  local shade = 1 - y / 500
  return shade, shade, shade, y - top
end)

-- A sprite sheet with four frames of a flying bird.
writeImage("bird.png", 128, 32, function(x, y)
  local spanFraction, wingLift = math.abs(x % 32 - 15.5) / 14, ({ 9, 2, -6, 2 })[x // 32 + 1]
  local wingY = 17 - wingLift * spanFraction - 4 * math.sin(spanFraction * math.pi)
  return 1, 1, 1, spanFraction > 1 and 0 or 2.6 - 1.8 * spanFraction - math.abs(y - wingY)
end)

writeImage("stripes.png", 64, 64, function(x, y)
  local band = clampToUnit(math.sin((x + y) / 64 * 2 * math.pi) * 8 + 3)
  return 1, 0.95 - 0.55 * band, 0.85 - 0.7 * band
end)

---Writes a 16 x 16 x 16 color lookup table: red along x, green along y, and blue by slice.
---@param name string
---@param gradeColor fun(r: number, g: number, b: number, light: number): number, number, number
local function writeLookupTable(name, gradeColor)
  writeImage(name, 256, 16, function(x, y)
    local r, g, b = x % 16 / 15, y / 15, x // 16 / 15
    return gradeColor(r, g, b, 0.3 * r + 0.59 * g + 0.11 * b)
  end)
end

writeLookupTable(
  "night.png",
  function(r, g, b, luminance)
    return 0.15 * r + 0.3 * luminance ^ 2,
      0.2 * g + 0.4 * luminance ^ 2,
      0.12 + 0.25 * b + 0.5 * luminance
  end
)
writeLookupTable(
  "sepia.png",
  function(_, _, _, luminance)
    return luminance * 1.1 + 0.08, luminance * 0.92 + 0.03, luminance * 0.7
  end
)

local RING_COUNT, SEGMENT_COUNT = 96, 10

---@param t number
---@return number[]
local function getKnotPoint(t)
  local radius = 1 + 0.45 * math.cos(3 * t)
  return { radius * math.cos(2 * t), radius * math.sin(2 * t), 0.5 * math.sin(3 * t) }
end

---@param a number[]
---@param b number[]
---@return number[]
local function computeUnitCross(a, b)
  local x, y, z = a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1]
  local length = math.sqrt(x * x + y * y + z * z)
  return { x / length, y / length, z / length }
end

local objFile = assert(io.open(OUTPUT_DIRECTORY .. "knot.obj", "w"))
objFile:write("mtllib knot.mtl\nusemtl rope\n")
for ring = 0, RING_COUNT do
  local t = ring / RING_COUNT * 2 * math.pi
  local center, nextCenter = getKnotPoint(t), getKnotPoint(t + 0.001)
  local tangent =
    { nextCenter[1] - center[1], nextCenter[2] - center[2], nextCenter[3] - center[3] }
  local normalAxis = computeUnitCross(tangent, { 0, 0, 1 })
  local binormalAxis = computeUnitCross(tangent, normalAxis)
  for segment = 0, SEGMENT_COUNT do
    local angle, normal, position = segment / SEGMENT_COUNT * 2 * math.pi, {}, {}
    for axis = 1, 3 do
      normal[axis] = normalAxis[axis] * math.cos(angle) + binormalAxis[axis] * math.sin(angle)
      position[axis] = center[axis] + 0.28 * normal[axis]
    end
    objFile:write(("v %.3f %.3f %.3f\n"):format(table.unpack(position)))
    objFile:write(("vn %.2f %.2f %.2f\n"):format(table.unpack(normal)))
    objFile:write(("vt %g %g\n"):format(ring / 4, segment / SEGMENT_COUNT * 2))
  end
end
for ring = 0, RING_COUNT - 1 do
  for segment = 1, SEGMENT_COUNT do
    local firstIndex = ring * (SEGMENT_COUNT + 1) + segment
    local indices =
      { firstIndex, firstIndex + 1, firstIndex + SEGMENT_COUNT + 2, firstIndex + SEGMENT_COUNT + 1 }
    objFile:write("f ", table.concat(indices, " "):gsub("%d+", "%0/%0/%0") .. "\n")
  end
end
objFile:close()
