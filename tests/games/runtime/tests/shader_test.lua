-- Tests shaders: coordinates, uniforms, compile errors, reloading and volume textures.
local harness = require("lib.harness")
local images = require("lib.images")
local g = segue.graphics

local function createShaderSource(declarations, body)
  return ("%s\nvec4 effect(vec4 color, Image image, vec2 uv, vec2 screen_position) {\n%s\n}"):format(
    declarations,
    body
  )
end

local function fillWithShader(t, shader)
  return harness.openDrawScreen(t, function()
    g.setShader(shader)
    g.rectangle("fill", 0, 0, 120, 80)
  end)
end

local function assertSingleError(t, pattern)
  local errors = t:errors()
  t:equal(#errors, 1)
  assert(errors[1]:find(pattern), errors[1])
end

test(
  "a shader receives image-relative UVs, straight alpha and logical screen coordinates",
  function(t)
    t:edit("translucent.tga", images.encodeTga(8, 8, function() return 255, 0, 0, 128 end))
    local image = g.newImage("translucent.tga")
    local shaders = {
      g.newShader(createShaderSource("", "return vec4(uv, 0.0, 1.0);")),
      g.newShader(
        createShaderSource("", "return vec4(Texel(image, uv).r, color.g, color.a, 1.0);")
      ),
      g.newShader(
        createShaderSource("", "return vec4(screen_position / love_ScreenSize.xy, 0.0, 1.0);")
      ),
    }
    harness.openDrawScreen(t, function()
      g.setColor(1, 1, 1, 0.5)
      for i, shader in ipairs(shaders) do
        g.setShader(shader)
        g.draw(image, i * 20, 16)
      end
    end)
    harness.assertColor(t, 21, 21, { 1.5 / 8, 5.5 / 8, 0 })
    harness.assertColor(t, 41, 21, { 1, 1, 0.5 })
    harness.assertColor(t, 61, 21, { 61.5 / 120, 21.5 / 80, 0 })
    t:resize(480, 160)
    harness.assertColor(t, 120 + 123, 43, { 61.75 / 120, 21.75 / 80, 0 }, t.windowPixel)
  end
)

test("each type of uniform is passed to the shader", function(t)
  local translation = segue.matrix.new():translate(0.25, 0.5, 0.75)
  local cases = {
    { "number u", "vec3(u)", { 0.5 }, { 0.5, 0.5, 0.5 } },
    { "bool u", "vec3(u ? 1.0 : 0.0)", { true }, { 1, 1, 1 } },
    { "ivec3 u", "vec3(u) / 4.0", { { 1, 2, 3 } }, { 0.25, 0.5, 0.75 } },
    { "mediump vec2 v, u[2]", "vec3(u[0].y, u[1])", { { 0, 1 }, { 0.5, 0.25 } }, { 1, 0.5, 0.25 } },
    {
      "mat2 u",
      "vec3(u * vec2(1.0, 0.0), 0.0)",
      { { { 0.1, 0.2 }, { 0.3, 0.4 } } },
      { 0.1, 0.3, 0 },
    },
    { "mat2 u", "vec3(u[0], 0.0)", { "column", { 0.1, 0.2, 0.3, 0.4 } }, { 0.1, 0.2, 0 } },
    { "mat4 u", "(u * vec4(0.0, 0.0, 0.0, 1.0)).xyz", { translation }, { 0.25, 0.5, 0.75 } },
    { "mat4 u", "u[3].xyz", { "column", translation }, { 0.25, 0.5, 0.75 } },
  }
  for _, case in ipairs(cases) do
    local shader = g.newShader(
      createShaderSource("extern " .. case[1] .. ";", "return vec4(" .. case[2] .. ", 1.0);")
    )
    shader:send("u", table.unpack(case[3]))
    fillWithShader(t, shader)
    harness.assertColor(t, 1, 1, case[4])
  end
  local structShader = g.newShader(
    createShaderSource(
      "struct Light { vec4 color; }; uniform Light lights[2];",
      "return lights[1].color;"
    )
  )
  structShader:send("lights[1].color", { 0, 1, 0, 1 })
  fillWithShader(t, structShader)
  harness.assertColor(t, 1, 1, { 0, 1, 0 })
end)

test("each draw uses the uniform values at the time of the call", function(t)
  t:edit("quadrants.tga", images.createQuadrantImage(4))
  local shader = g.newShader(
    createShaderSource(
      "extern vec2 coordinates; extern Image palette;",
      "return Texel(palette, coordinates);"
    )
  )
  local canvas = g.newCanvas(4, 4)
  canvas:renderTo(g.clear, 1, 0, 1)
  harness.openDrawScreen(t, function()
    g.setShader(shader)
    shader:send("palette", g.newImage("quadrants.tga"))
    for i, coordinates in ipairs({ { 0.2, 0.2 }, { 0.8, 0.2 }, { 0.8, 0.2 } }) do
      shader:send("coordinates", coordinates)
      g.rectangle("fill", i * 10, 0, 8, 8)
    end
    shader:send("palette", canvas)
    g.rectangle("fill", 40, 0, 8, 8)
  end)
  harness.assertColor(t, 11, 1, { 1, 0, 0 })
  harness.assertColor(t, 31, 1, { 0, 1, 0 })
  harness.assertColor(t, 41, 1, { 1, 0, 1 })
  t:equal(t:drawCalls(), 3)
end)

test("a vertex shader translates vertices in logical units", function(t)
  local shader = g.newShader([[
varying float shade;
#ifdef VERTEX
vec4 position(mat4 transform, vec4 vertex) {
  shade = 0.5;
  return transform * (vertex + vec4(20.0, 0.0, 0.0, 0.0));
}
#endif
#ifdef PIXEL
vec4 effect(vec4 color, Image image, vec2 uv, vec2 screen_position) { return vec4(vec3(shade), 1.0); }
#endif]])
  harness.openDrawScreen(t, function()
    g.setShader(shader)
    g.rectangle("fill", 0, 0, 4, 4)
  end)
  t:resize(240, 160)
  harness.assertColor(t, 41, 1, { 0.5, 0.5, 0.5 }, t.windowPixel)
  harness.assertColor(t, 39, 1, { 0, 0, 0 }, t.windowPixel)
end)

test("an invalid uniform raises an error at the call, without a GL context", function(t)
  local shader = g.newShader(
    createShaderSource("// extern int old;\nextern vec3 tint; extern Image ramp;", "return color;")
  )
  t:equal({ shader:hasUniform("tint"), shader:hasUniform("old") }, { true, false })
  harness.assertError(
    t,
    "unknown shader uniform 'tnit'; did you mean 'tint'",
    shader.send,
    shader,
    "tnit",
    1
  )
  harness.assertError(
    t,
    "uniform 'tint' expects 3 numbers, got 2",
    shader.send,
    shader,
    "tint",
    { 1, 2 }
  )
  harness.assertError(
    t,
    "expected a number or a list of numbers, got string",
    shader.send,
    shader,
    "tint",
    "red"
  )
  harness.assertError(t, "Texture expected", shader.send, shader, "ramp", 1)
  harness.assertError(t, "a shader must define `vec4 effect", g.newShader, "void main() {}")
  harness.assertError(t, "file 'missing.glsl' not found", g.newShader, "missing.glsl")
end)

test("a compile error reports its line, and halts the game until the file is fixed", function(t)
  t:edit("fx/tint.glsl", createShaderSource("\n// line 2", "return undeclared_color;"))
  fillWithShader(t, segue.assets.shader("fx/tint.glsl"))
  t:pixel(1, 1)
  assertSingleError(t, "^fx/tint.glsl:4: .*undeclared_color")
  t:edit("fx/tint.glsl", createShaderSource("", "return vec4(0.0, 1.0, 0.0, 1.0);"))
  harness.assertColor(t, 1, 1, { 0, 1, 0 })
end)

test("a compile error in inline source reports the line in the script", function(t)
  local source =
    "local code = [[\n\nvec4 effect(vec4 c, Image i, vec2 a, vec2 p) {\n  return 1;\n}]]\n"
  fillWithShader(
    t,
    harness.loadModule(
      t,
      "inline",
      (source .. "return (segue.graphics.newShader(code))"):gsub("\n", "\r\n") .. ""
    )
  )
  t:pixel(1, 1)
  assertSingleError(t, "^inline.lua:4: ")
end)

test("a reload preserves the uniforms, and a failed reload preserves the old shader", function(t)
  local function editShader(body)
    t:edit("tint.glsl", createShaderSource("extern number level;", body))
  end
  editShader("return vec4(level, 0.0, 0.0, 1.0);")
  local shader = g.newShader("tint.glsl")
  shader:send("level", 0.5)
  fillWithShader(t, shader)
  harness.assertColor(t, 60, 70, { 0.5, 0, 0 })
  editShader("return vec4(0.0, level, 0.0, 1.0);")
  harness.assertColor(t, 60, 70, { 0, 0.5, 0 })
  editShader("return vec4(")
  harness.assertColor(t, 60, 70, { 0, 0.5, 0 })
  assertSingleError(t, "^tint.glsl:4: ")
  harness.assertColor(t, 60, 70, { 0, 0.5, 0 })
  t:equal(t:errors(), {})
end)

test("a shader file may have a BOM, CRLF and no final newline, but UTF-16 is rejected", function(t)
  local source = createShaderSource("// naïve", "return vec4(1.0, 0.0, 1.0, 1.0);")
    .. " // no final newline"
  t:edit("crlf.glsl", "\u{FEFF}" .. source:gsub("\n", "\r\n"))
  fillWithShader(t, segue.assets.shader("crlf.glsl"))
  harness.assertColor(t, 1, 1, { 1, 0, 1 })
  t:edit("utf16.glsl", "\xFF\xFE" .. source:gsub(".", "%0\0"))
  harness.assertError(t, "save it as UTF-8", segue.assets.shader, "utf16.glsl")
end)

test(
  "a volume interpolates between slices that are laid out in a row, a column or a grid",
  function(t)
    local function scaleToByte(index) return index * 85 end
    t:edit(
      "row.tga",
      images.encodeTga(
        16,
        4,
        function(x, y) return scaleToByte(x % 4), scaleToByte(y), scaleToByte(x // 4) end
      )
    )
    t:edit(
      "column.tga",
      images.encodeTga(
        4,
        16,
        function(x, y) return scaleToByte(x), scaleToByte(y % 4), scaleToByte(y // 4) end
      )
    )
    t:edit(
      "grid.tga",
      images.encodeTga(
        8,
        8,
        function(x, y)
          return scaleToByte(x % 4), scaleToByte(y % 4), scaleToByte(x // 4 + y // 4 * 2)
        end
      )
    )
    local shader = g.newShader(
      createShaderSource(
        "extern VolumeImage cube; extern vec3 coordinates;",
        "return Texel(cube, coordinates);"
      )
    )
    fillWithShader(t, shader)
    for _, path in ipairs({ "row.tga", "column.tga", "grid.tga" }) do
      local volume = segue.assets.volume(path)
      t:equal({ volume:getDimensions() }, { 4, 4, 4 })
      shader:send("cube", volume)
      for _ = 1, 20 do
        local coordinates, expected = {}, {}
        for i = 1, 3 do
          coordinates[i] = math.random() * 1.2 - 0.1
          expected[i] = math.max(0, math.min(1, (coordinates[i] * 4 - 0.5) / 3))
        end
        shader:send("coordinates", coordinates)
        harness.assertColor(t, 1, 1, expected)
      end
    end
    shader:send("cube", segue.assets.add("blocks", { volume = "row.tga", filter = "nearest" }))
    shader:send("coordinates", { 0.3, 0.1, 0.7 })
    harness.assertColor(t, 1, 1, { 1 / 3, 0, 2 / 3 })
    t:equal({ segue.assets.volume("row.tga", 2):getDimensions() }, { 8, 4, 2 })
    harness.assertError(t, "'row.tga' is 16 x 4 pixels", segue.assets.volume, "row.tga", 3)
  end
)

test(
  "a shader that references a released canvas can be set, and then be sent another canvas",
  function(t)
    local shader = g.newShader(createShaderSource("extern Image glow;", "return Texel(glow, uv);"))
    local oldCanvas, newCanvas = g.newCanvas(4, 4), g.newCanvas(4, 4)
    oldCanvas:renderTo(g.clear, 1, 0, 0)
    newCanvas:renderTo(g.clear, 0, 1, 0)
    shader:send("glow", oldCanvas)
    fillWithShader(t, shader)
    harness.assertColor(t, 1, 1, { 1, 0, 0 })
    oldCanvas:release()
    harness.openDrawScreen(t, function()
      g.setShader(shader)
      g.rectangle("fill", 0, 0, 8, 8)
      shader:send("glow", newCanvas)
      g.rectangle("fill", 10, 0, 8, 8)
    end)
    harness.assertColor(t, 1, 1, { 0, 0, 0 })
    harness.assertColor(t, 11, 1, { 0, 1, 0 })
    harness.assertError(
      t,
      "cannot use a canvas that has been released",
      shader.send,
      shader,
      "glow",
      oldCanvas
    )
  end
)
