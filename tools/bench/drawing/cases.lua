-- Drawing code that runs unchanged on LÖVE and on Segue. Each case returns a per-frame function.
local cases = {}

---@param i integer
---@return number x, number y
local function getPosition(i) return i * 37 % 1260 + 10, i * 53 % 700 + 10 end

---@param mode string
---@return fun(g: table): fun(frame: integer)
local function createShapesCase(mode)
  return function(g)
    return function(frame)
      g.setLineWidth(2)
      for i = 1, 500 do
        local x, y = getPosition(i + frame)
        g.rectangle(mode, x, y, 20, 12)
        g.rectangle(mode, x, y, 40, 24, 6)
        g.circle(mode, x, y, 4 + i % 16)
        g.polygon(mode, x, y, x + 18, y + 4, x + 6, y + 20)
      end
    end
  end
end

cases.shapes, cases.outlines = createShapesCase("fill"), createShapesCase("line")

---@param g table
function cases.lines(g)
  return function(frame)
    for i = 1, 2000 do
      local x, y = getPosition(i + frame)
      g.line(x, y, x + 30, y + 10, x + 10, y + 25)
    end
  end
end

---@param g table
function cases.transforms(g)
  local image = g.newImage("dot1.png")
  return function(frame)
    for i = 1, 2000 do
      g.push()
      g.translate(getPosition(i))
      g.rotate(frame * 0.02 + i)
      g.scale(1.5, 1.5)
      g.draw(image, -8, -8)
      g.pop()
    end
  end
end

---@param g table
function cases.tints(g)
  local image = g.newImage("dot1.png")
  return function(frame)
    for i = 1, 2000 do
      g.setColor(i % 7 / 7, frame % 60 / 60, 0.5, 0.8)
      g.draw(image, getPosition(i))
    end
  end
end

---@param g table
---@param font table
function cases.numbers(g, font)
  return function(frame)
    g.setFont(font)
    for i = 0, 499 do
      g.print("Score: " .. (frame * 500 + i) * 7, i % 10 * 128, math.floor(i / 10) * 14)
    end
  end
end

---@param g table
---@param font table
function cases.scissor(g, font)
  return function(frame)
    g.setFont(font)
    for i = 1, 200 do
      local x, y = getPosition(i)
      g.setScissor(x, y, 60, 20)
      g.rectangle("fill", x, y + 16, 80, 8)
      g.print("A label that is cut off", x - frame % 30, y)
    end
    g.setScissor()
  end
end

---@param g table
function cases.shaders(g)
  local image, canvas = g.newImage("dot1.png"), g.newCanvas(256, 256)
  local shader = g.newShader([[extern number glow;
    vec4 effect(vec4 c, Image i, vec2 uv, vec2 p) { return Texel(i, uv) * c * glow; }]])
  return function(frame)
    g.setCanvas(canvas)
    g.clear()
    g.draw(image, frame % 240, 100)
    g.setCanvas()
    g.setShader(shader)
    for i = 1, 200 do
      shader:send("glow", i / 200)
      g.draw(i % 50 == 0 and canvas or image, getPosition(i))
    end
    g.setShader()
  end
end

---@param g table
function cases.meshes(g)
  local mesh = g.newMesh({ { 0, 0 }, { 20, 0 }, { 26, 14 }, { 10, 24 }, { -6, 14 } })
  return function(frame)
    for i = 1, 500 do
      local x, y = getPosition(i)
      g.draw(mesh, x, y, frame * 0.02)
    end
  end
end

-- Measures the CPU usage of a static screen.
---@param g table
---@param font table
local function createStaticScreenCase(g, font)
  local image = g.newImage("dot1.png")
  return function()
    g.setFont(font)
    for i = 0, 199 do
      local x, y = i % 8 * 160, math.floor(i / 8) * 28
      g.setColor(0.2, 0.2, 0.3)
      g.rectangle("fill", x, y, 156, 26)
      g.setColor(1, 1, 1)
      g.draw(image, x + 4, y + 4)
      g.print("Item number " .. i, x + 24, y + 4)
    end
  end
end

cases.still = createStaticScreenCase

-- Compares the arithmetic speed of the two Lua implementations, with no drawing.
---@param g table
function cases.arithmetic(g)
  return function(frame)
    local x, speed = frame, 0
    for _ = 1, 200000 do
      speed = speed * 0.999 - x * 0.001
      x = x + speed * 0.016
    end
    g.setLineWidth(math.abs(x))
  end
end

-- Measures frame time variance under garbage collection. Each frame discards 2,000 objects and 200
-- strings, while 100,000 objects stay live.
---@param g table
function cases.garbage(g)
  local image, world = g.newImage("dot1.png"), {}
  for i = 1, 100 do
    world[i] = {}
    for j = 1, 1000 do
      world[i][j] = { x = i, y = j }
    end
  end
  return function(frame)
    for i = 1, 2000 do
      local position = { getPosition(i + frame) }
      if i % 10 == 0 then
        world[i % 100 + 1][frame % 1000 + 1] = { name = "thing " .. frame .. i }
      end
      g.draw(image, position[1], position[2], #world[1])
    end
  end
end

return cases
