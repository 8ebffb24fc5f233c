-- Tests meshes, depth testing, culling, lighting and matrices.
local harness = require("lib.harness")
local images = require("lib.images")
local g, matrix = segue.graphics, segue.matrix

local RED, GREEN, BLUE, BLACK, WHITE =
  { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 }, { 1, 1, 1 }

local function createSquareMesh(size)
  return g.newMesh({ { 0, 0, 0, 0 }, { size, 0, 1, 0 }, { size, size, 1, 1 }, { 0, size, 0, 1 } })
end

-- Returns a 2 by 2 plane that faces the camera, which looks along -z.
local function createPlaneMesh()
  local format = { { "VertexPosition", "float", 3 }, { "VertexNormal", "float", 3 } }
  local vertices = {}
  for i, position in ipairs({ { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } }) do
    vertices[i] = { position[1], position[2], 0, 0, 0, 1 }
  end
  return g.newMesh(format, vertices)
end

local function setUpCamera()
  g.setProjection(matrix.perspective(math.pi / 2, 120 / 80, 0.1, 100))
  g.setView(matrix.lookAt({ 0, 0, 4 }, { 0, 0, 0 }))
end

local function drawMeshAt(mesh, color, x, y, z)
  g.setColor(color)
  g.setWorld(matrix.new():translate(x, y, z))
  g.draw(mesh)
end

test("a mesh is drawn with its texture, the current color and a position", function(t)
  t:edit("quadrants.tga", images.createQuadrantImage(8))
  local mesh = createSquareMesh(8)
  mesh:setTexture(g.newImage("quadrants.tga"))
  collectgarbage()
  harness.openDrawScreen(t, function()
    g.setColor(1, 1, 1, 0.5)
    g.draw(mesh, 10, 10, 0, 2)
  end)
  harness.assertColor(t, 12, 12, { 0.5, 0, 0 })
  harness.assertColor(t, 12, 23, { 0, 0, 0.5 })
  t:equal({ mesh:getVertex(3) }, { 8, 8, 1, 1, 1, 1, 1, 1 })
end)

test("each draw of a modified mesh uses the vertices at the time of the draw", function(t)
  local mesh = createSquareMesh(4)
  harness.openDrawScreen(t, function()
    for x, color in pairs({ [0] = RED, [10] = GREEN }) do
      for i = 1, 4 do
        local vertexX, vertexY = mesh:getVertex(i)
        mesh:setVertex(i, vertexX, vertexY, 0, 0, table.unpack(color))
      end
      g.draw(mesh, x, 0)
    end
  end)
  for _ = 1, 2 do
    harness.assertColor(t, 1, 1, RED)
    harness.assertColor(t, 11, 1, GREEN)
  end
end)

test("the vertex map and draw range select triangles, including above 65,536 vertices", function(t)
  for _, vertexCount in ipairs({ 4, 70000 }) do
    local mesh = g.newMesh(vertexCount, "triangles")
    mesh:setVertices({ { 0, 0 }, { 10, 0 }, { 10, 10 }, { 0, 10 } }, vertexCount - 3)
    local vertexMap = {
      vertexCount - 3,
      vertexCount - 2,
      vertexCount - 1,
      vertexCount - 3,
      vertexCount - 1,
      vertexCount,
    }
    mesh:setVertexMap(vertexMap)
    t:equal(mesh:getVertexMap(), vertexMap)
    mesh:setDrawRange(4, 100)
    harness.openDrawScreen(t, function() g.draw(mesh) end)
    harness.assertColor(t, 8, 1, BLACK)
    harness.assertColor(t, 1, 8, WHITE)
    mesh:setDrawRange()
    harness.assertColor(t, 8, 1, WHITE)
  end
end)

test("an invalid mesh call reports its cause", function(t)
  local mesh = createSquareMesh(1)
  harness.assertError(t, "must be 1 to 4, got 5", mesh.setVertex, mesh, 5, 0, 0)
  harness.assertError(t, "entry 2 of the vertex map", mesh.setVertexMap, mesh, 1, 9)
  harness.assertError(
    t,
    "exceed the mesh's vertex count of 4",
    mesh.setVertices,
    mesh,
    { {}, {} },
    4
  )
  harness.assertError(t, "vertex component 2 must be a number, got table", g.newMesh, { { 0, {} } })
  harness.assertError(t, "expected at least one vertex", g.newMesh, {})
  harness.assertError(t, "must be 1 to 4194304", g.newMesh, 1e9)
  harness.assertError(
    t,
    "unknown attribute 'Weight'; expected VertexPosition",
    g.newMesh,
    { { "Weight", "float", 1 } },
    3
  )
  harness.assertError(
    t,
    "the count of attribute 'VertexNormal' must be 3, got 2",
    g.newMesh,
    { { "VertexNormal", "float", 2 } },
    3
  )
end)

test("the depth test hides occluded geometry, in the window and in a canvas", function(t)
  local mesh, canvas = createPlaneMesh(), nil
  harness.openDrawScreen(t, function()
    g.setCanvas(canvas)
    setUpCamera()
    drawMeshAt(mesh, RED, 0, 0, 0)
    drawMeshAt(mesh, GREEN, 1, 1, -1)
    g.setColor(BLUE)
    g.rectangle("fill", 52, 46, 2, 2)
    g.setColor(WHITE)
    g.setCanvas()
    if canvas then g.draw(canvas) end
  end)
  for _ = 1, 2 do
    harness.assertColor(t, 65, 35, RED)
    harness.assertColor(t, 74, 26, GREEN)
    harness.assertColor(t, 52, 46, BLUE)
    harness.assertColor(t, 49, 40, BLACK)
    canvas = g.newCanvas()
  end
end)

test("the depth buffer is cleared before each screen draws, and by clearDepth", function(t)
  local mesh = createPlaneMesh()
  harness.openDrawScreen(t, function()
    setUpCamera()
    drawMeshAt(mesh, RED, 0, 0, 1)
    g.clearDepth()
    drawMeshAt(mesh, GREEN, 1, 0, 0)
  end)
  harness.openScreen(t, "overlay", { kind = "overlay" }, {
    draw = function()
      setUpCamera()
      drawMeshAt(mesh, BLUE, -1.5, 0, -1)
    end,
  })
  harness.assertColor(t, 65, 40, GREEN)
  harness.assertColor(t, 58, 40, RED)
  harness.assertColor(t, 52, 40, BLUE)
end)

test("back-face culling is the same in a rotated window and in a canvas", function(t)
  local mesh, angle, canvas = createPlaneMesh(), 0, nil
  harness.openDrawScreen(t, function()
    g.setCanvas(canvas)
    g.clear()
    setUpCamera()
    g.setMeshCullMode("back")
    g.setWorld(matrix.new():rotate(angle, 0, 1, 0))
    g.draw(mesh)
    g.setCanvas()
    if canvas then g.draw(canvas) end
  end)
  segue.window.setRotation(90)
  t:resize(80, 120)
  for _ = 1, 2 do
    angle = 0
    harness.assertColor(t, 40, 60, WHITE, t.windowPixel)
    angle = math.pi
    harness.assertColor(t, 40, 60, BLACK, t.windowPixel)
    canvas = g.newCanvas()
  end
end)

test("diffuse light is proportional to the cosine of the angle of incidence", function(t)
  local mesh = createPlaneMesh()
  harness.openDrawScreen(t, function()
    setUpCamera()
    g.setLight({ 0, 0, -5 }, { 0.8, 0.4, 0 }, { 0.1, 0.1, 0.1 })
    g.setWorld(matrix.new():rotate(math.pi / 3, 0, 1, 0):scale(3, 1, 0.5))
    g.draw(mesh)
  end)
  harness.assertColor(t, 60, 40, { 0.5, 0.3, 0.1 })
end)

test("project returns the screen coordinates of a point", function(t)
  setUpCamera()
  g.setWorld(matrix.new():translate(1, 0, 0))
  local x, y = g.project(1, 1, 0)
  t:near({ x, y }, { 80, 30 }, 1e-4)
end)

test("matrices compose and invert", function(t)
  for _ = 1, 100 do
    local function getRandomValue() return math.random() * 4 + 0.5 end
    local a = matrix
      .new()
      :translate(getRandomValue(), getRandomValue(), getRandomValue())
      :rotate(getRandomValue(), getRandomValue(), getRandomValue(), getRandomValue())
    local b = matrix.new():scale(getRandomValue(), getRandomValue(), getRandomValue())
    local point = { getRandomValue(), getRandomValue(), getRandomValue() }
    local transformedPoint = { (a * b):transformPoint(table.unpack(point)) }
    t:near(transformedPoint, { a:transformPoint(b:transformPoint(table.unpack(point))) }, 1e-4)
    t:near(
      { a:clone():apply(b):inverse():transformPoint(table.unpack(transformedPoint)) },
      point,
      1e-3
    )
    t:equal({ matrix.new(a:getMatrix()):getMatrix() }, { a:getMatrix() })
  end
  t:near({ matrix.new():rotate(math.pi / 2, 0, 0, 1):transformPoint(1, 0, 0) }, { 0, 1, 0 }, 1e-6)
  local singularMatrix = matrix.new():scale(0)
  harness.assertError(
    t,
    "an element of the result would be infinite or NaN",
    singularMatrix.inverse,
    singularMatrix
  )
  harness.assertError(
    t,
    "`angle` must be between 0 and pi radians",
    matrix.perspective,
    60,
    1,
    1,
    10
  )
  harness.assertError(
    t,
    "`up` must not be parallel to the direction",
    matrix.lookAt,
    { 0, 5, 0 },
    { 0, 0, 0 }
  )
end)
