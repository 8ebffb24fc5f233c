-- The main.lua for tools/bench/compare-images: draws each case in LÖVE, and compares the result
-- with Segue's screenshot.
local g = love.graphics
local WIDTH, HEIGHT, TOLERANCE = 128, 96, 0.04
local EDGE_RADIUS = 2 -- in pixels; some cases magnify an anti-aliased edge

-- Whether `image` differs at (`x`, `y`) in a channel where `reference` is locally uniform.
local function isMismatch(image, reference, x, y)
  local pixel = { image:getPixel(x, y) }
  for channel = 1, 3 do
    local minimum, maximum = 1, 0
    for neighborY = math.max(y - EDGE_RADIUS, 0), math.min(y + EDGE_RADIUS, HEIGHT - 1) do
      for neighborX = math.max(x - EDGE_RADIUS, 0), math.min(x + EDGE_RADIUS, WIDTH - 1) do
        local value = select(channel, reference:getPixel(neighborX, neighborY))
        minimum, maximum = math.min(minimum, value), math.max(maximum, value)
      end
    end
    local isUniform = maximum - minimum < TOLERANCE
    if
      isUniform and (pixel[channel] < minimum - TOLERANCE or pixel[channel] > maximum + TOLERANCE)
    then
      return true
    end
  end
  return false
end

function love.run()
  local cases, names = require("cases")(g, g.newFont("DejaVuSans.ttf", 20)), {}
  for name in pairs(cases) do
    names[#names + 1] = name
  end
  table.sort(names)
  local totalMismatchCount = 0
  for _, name in ipairs(names) do
    local canvas = g.newCanvas(WIDTH, HEIGHT)
    g.push("all")
    g.setCanvas(canvas)
    g.clear(0, 0, 0, 1)
    cases[name]()
    g.pop()
    local loveImage, segueImage =
      canvas:newImageData(), love.image.newImageData("tests/golden/" .. name .. ".png")
    local mismatchCount = 0
    for i = 0, WIDTH * HEIGHT - 1 do
      local x, y = i % WIDTH, math.floor(i / WIDTH)
      mismatchCount = mismatchCount
        + (
          (isMismatch(segueImage, loveImage, x, y) or isMismatch(loveImage, segueImage, x, y))
            and 1
          or 0
        )
    end
    loveImage:encode("png", name .. ".png")
    print(("%-10s %d pixels differ away from edges"):format(name, mismatchCount))
    totalMismatchCount = totalMismatchCount + mismatchCount
  end
  return function() return totalMismatchCount > 0 and 1 or 0 end
end
