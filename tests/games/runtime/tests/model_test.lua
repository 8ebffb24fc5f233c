-- Tests loading, reloading and drawing OBJ, glTF and GLB models.
local harness = require("lib.harness")
local images = require("lib.images")
local assets, g, matrix = segue.assets, segue.graphics, segue.matrix

local OBJ_SOURCE = [[
mtllib plane.mtl
v -1 -1 0
v 1 -1 0
v 1 1 0
v -1 1 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
usemtl face
f 1/1 2/2 3/3 4/4
]]

local GLTF_BUFFER = ("<" .. ("f"):rep(20)):pack(
  -1,
  -1,
  0,
  1,
  -1,
  0,
  1,
  1,
  0,
  -1,
  1,
  0,
  0,
  1,
  1,
  1,
  1,
  0,
  0,
  0
) .. ("<" .. ("I2"):rep(6)):pack(0, 1, 2, 0, 2, 3)

-- Returns a glTF file with the plane of `OBJ_SOURCE`, scaled by 0.5 and translated by 1 along x.
local function createGltf(bufferUri, imageUri)
  return ([[{ "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0] }],
"nodes": [{ "translation": [1, 0, 0], "children": [1] }, { "mesh": 0, "scale": [0.5, 1, 1] }],
"meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 },
  "indices": 2, "material": 0 }] }],
"materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 },
  "baseColorFactor": [1, 0.214, 1, 1] } }],
"textures": [{ "source": 0 }], "images": [{ "uri": "%s" }],
"buffers": [{ %s "byteLength": 92 }],
"bufferViews": [{ "buffer": 0, "byteLength": 48 }, { "buffer": 0, "byteOffset": 48, "byteLength": 32 },
  { "buffer": 0, "byteOffset": 80, "byteLength": 12 }],
"accessors": [{ "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
  { "bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC2" },
  { "bufferView": 2, "componentType": 5123, "count": 6, "type": "SCALAR" }] }]]):format(
    imageUri,
    bufferUri and ('"uri": "%s",'):format(bufferUri) or ""
  )
end

local function createGlb()
  local json =
    createGltf(nil, "data:image/png;base64," .. images.encodeBase64(images.createQuadrantImage(16)))
  json = json .. (" "):rep(-#json % 4)
  local chunks = ("<I4c4"):pack(#json, "JSON")
    .. json
    .. ("<I4c4"):pack(#GLTF_BUFFER, "BIN\0")
    .. GLTF_BUFFER
  return ("<c4I4I4"):pack("glTF", 2, 12 + #chunks) .. chunks
end

local function showModel(t, path)
  return harness.openDrawScreen(t, function(self)
    g.setProjection(matrix.orthographic(-3, 3, -2, 2, -5, 5))
    g.setWorld(self.worldMatrix)
    g.draw(assets.model(path))
  end)
end

local function writeObj(t)
  t:edit("art/plane.obj", OBJ_SOURCE)
  t:edit("art/plane.mtl", "newmtl face\nKd 0.1 0.1 0.1\nmap_Kd maps\\the quadrants.tga\n")
  t:edit("art/maps/the quadrants.tga", images.createQuadrantImage(16))
end

test(
  "an OBJ model has the correct texture orientation, and reloads when any of its files changes",
  function(t)
    writeObj(t)
    showModel(t, "art/plane.obj")
    harness.assertColor(t, 50, 30, { 1, 0, 0 })
    harness.assertColor(t, 50, 50, { 0, 0, 1 })
    t:equal(assets.model("art/plane.obj"):getTriangleCount(), 2)
    t:edit("art/plane.mtl", "\u{FEFF}newmtl face\r\nKd 1 0.5 0")
    harness.assertColor(t, 50, 30, { 1, 0.5, 0 })
    t:edit("art/plane.obj", "v 1 2")
    assert(t:errors()[1]:find("cannot load model 'art/plane.obj'"))
    harness.assertColor(t, 50, 70, { 0, 0, 0 })
    harness.assertColor(t, 50, 55, { 1, 0.5, 0 })
  end
)

test("glTF and GLB models preserve node transforms, colors and face winding", function(t)
  t:edit("m/plane.gltf", createGltf("the%20data.bin", "the%20quadrants.tga"))
  t:edit("m/the data.bin", GLTF_BUFFER)
  t:edit("m/the quadrants.tga", images.createQuadrantImage(16))
  t:edit("PLANE.GLB", createGlb())
  for _, path in ipairs({ "m/plane.gltf", "PLANE.GLB" }) do
    local screen = showModel(t, path)
    harness.assertColor(t, 75, 30, { 1, 0, 0 })
    harness.assertColor(t, 85, 50, { 1, 0.5, 1 })
    t:near({ assets.model(path):getBounds() }, { 0.5, -1, 0, 1.5, 1, 0 })
    screen.worldMatrix = matrix.new():scale(-1, 1, 1)
    harness.assertColor(t, 45, 30, { 1, 0, 0 })
    screen.worldMatrix = matrix.new():rotate(math.pi, 0, 1, 0)
    harness.assertColor(t, 45, 30, { 0, 0, 0 })
  end
end)

test("an OBJ file's vertex colors are not darkened", function(t)
  t:edit("tint.obj", "v -2 -2 0 1 0.5 0\nv 2 -2 0 1 0.5 0\nv 0 2 0 1 0.5 0\nf 1 2 3\n")
  showModel(t, "tint.obj")
  harness.assertColor(t, 60, 50, { 1, 0.5, 0 })
end)

test("a model is freed with its screen", function(t)
  writeObj(t)
  t:settle()
  local initialStats = assets.stats()
  showModel(t, "art/plane.obj")
  t:pixel(0, 0)
  t:equal(assets.stats().model, 1)
  segue.screens.pop()
  t:settle()
  t:equal(assets.stats(), initialStats)
end)

test("an invalid model reports its path and the cause", function(t)
  local function assertLoadError(path, text, expectedCause)
    t:edit(path, text)
    harness.assertError(t, "cannot load model '" .. path .. "': ", assets.model, path)
    harness.assertError(t, expectedCause, assets.model, path)
  end
  t:edit("plane.bin", GLTF_BUFFER)
  assertLoadError("a.obj", OBJ_SOURCE, "file 'plane.mtl' not found")
  assertLoadError("b.gltf", createGltf("missing.bin", "x.png"), "file 'missing.bin' not found")
  assertLoadError("c.gltf", createGltf("plane.bin", "missing.png"), "file 'missing.png' not found")
  assertLoadError(
    "d.gltf",
    createGltf("plane.bin", "../fallback/game.lua"),
    "outside the game directory"
  )
  assertLoadError(
    "e.gltf",
    createGltf("../fallback/game.lua", "x.png"),
    "outside the game directory"
  )
  assertLoadError("f.obj", "v 0 0 0\nv 1 1 1\nl 1 2\n", "the model has no triangles")
  assertLoadError("utf16.obj", "\xFF\xFE" .. OBJ_SOURCE:gsub(".", "%0\0"), "save it as UTF-8")
  assertLoadError("g.fbx", OBJ_SOURCE, "file extension must be .gltf, .glb or .obj")
  local glbData = createGlb()
  for size = 0, #glbData - 1, 97 do
    assertLoadError("truncated.glb", glbData:sub(1, size), "")
  end
end)

test("each glTF alpha mode interprets the texture's alpha as specified", function(t)
  t:edit("plane.bin", GLTF_BUFFER)
  t:edit(
    "translucent.tga",
    images.encodeTga(16, 16, function(_, y) return 255, 0, 0, y < 8 and 204 or 0 end)
  )
  for mode, expectedReds in pairs({ OPAQUE = { 1, 1 }, MASK = { 1, 0 }, BLEND = { 0.8, 0 } }) do
    local material = ('"alphaMode": "%s", %%0'):format(mode)
    t:edit(
      "plane.gltf",
      (createGltf("plane.bin", "translucent.tga"):gsub('"pbrMetallicRoughness"', material))
    )
    for _, alpha in ipairs({ 1, 0.25 }) do
      harness.openDrawScreen(t, function()
        g.setProjection(matrix.orthographic(-3, 3, -2, 2, -5, 5))
        g.setColor(1, 1, 1, alpha)
        g.draw(assets.model("plane.gltf"))
      end)
      harness.assertColor(t, 80, 30, { expectedReds[1] * alpha, 0, 0 })
      harness.assertColor(t, 80, 50, { expectedReds[2] * alpha, 0, 0 })
    end
  end
end)
