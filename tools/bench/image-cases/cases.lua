-- Drawing code that runs unchanged on LÖVE and on Segue, in a 128 x 96 viewport.
---@param g table love.graphics or segue.graphics
---@param font table DejaVu Sans at size 20
---@return table<string, function>
return function(g, font)
  local tiles, cases = g.newImage("tiles.png"), {}
  local function createShapeCase(drawShape)
    return function()
      g.setColor(1, 0.6, 0.2)
      drawShape("fill")
      g.translate(62, 4)
      g.setLineWidth(3)
      g.setColor(0.4, 1, 0.7, 0.8)
      drawShape("line")
    end
  end

  cases.rectangle = createShapeCase(function(mode)
    g.rectangle(mode, 6, 6, 48, 30)
    g.rectangle(mode, 6.5, 44, 48, 36, 12, 8)
  end)
  cases.circle = createShapeCase(function(mode)
    g.circle(mode, 30, 24, 19)
    g.circle(mode, 30, 66, 19, 5)
  end)
  cases.ellipse = createShapeCase(function(mode) g.ellipse(mode, 30, 44, 22, 36) end)
  cases.arc = createShapeCase(function(mode)
    g.arc(mode, 30, 20, 17, 0.4, 2.6)
    g.arc(mode, "open", 30, 48, 15, 1, 4)
    g.arc(mode, "closed", 30, 72, 15, -1, 2)
  end)
  cases.polygon = createShapeCase(
    function(mode) g.polygon(mode, 8, 8, 50, 16, 54, 60, 30, 84, 6, 50) end
  )

  function cases.line()
    for i, width in ipairs({ 1, 2, 7 }) do
      g.setLineWidth(width)
      g.setLineStyle(i == 2 and "rough" or "smooth")
      g.line(8, i * 24, 50, i * 24 - 14, 80, i * 24 + 8, 120, i * 24)
    end
  end

  function cases.draw()
    g.draw(tiles, 4, 4)
    g.setColor(1, 0.5, 1, 0.7)
    g.draw(tiles, 80, 50, 0.5, 2, -1.5, 12, 12, 0.2, 0.1)
  end

  function cases.quad()
    g.draw(tiles, g.newQuad(12, 0, 12, 24, 24, 24), 8, 8, 0, 3)
    for i, wrap in ipairs({ "clamp", "repeat", "mirroredrepeat" }) do
      tiles:setWrap(wrap, wrap)
      g.draw(tiles, g.newQuad(0, 0, 70, 28, 24, 24), 52, i * 30 - 28)
    end
    tiles:setWrap("clamp", "clamp")
  end

  function cases.filter()
    for i, filter in ipairs({ "nearest", "linear" }) do
      tiles:setFilter(filter, filter)
      g.draw(tiles, g.newQuad(9, 9, 6, 6, 24, 24), i * 62 - 58, 10, 0, 9)
    end
  end

  function cases.print()
    g.setFont(font)
    g.print("Hill 10", 6, 6)
    g.print("mild", 30, 40, 0.4, 1.2)
  end

  function cases.printf()
    g.setFont(font)
    g.printf("nine hill bud in", 4, 2, 90, "center")
    g.printf({ { 1, 0, 0 }, "Hi", { 0, 1, 0 }, "ll" }, 4, 60, 120, "right")
  end

  function cases.transform()
    g.push()
    g.translate(64, 48)
    g.rotate(0.6)
    g.scale(2, 1)
    g.shear(0.3, 0)
    g.rectangle("fill", -12, -12, 24, 24)
    g.pop()
    g.rectangle("fill", 2, 2, 10, 10)
  end

  function cases.scissor()
    g.translate(10, 10)
    g.setScissor(20, 20, 70, 50)
    g.intersectScissor(40, 0, 80, 60)
    g.circle("fill", 50, 30, 36)
  end

  function cases.blend()
    g.clear(0.3, 0.5, 0.7)
    local modes =
      { "alpha", "add", "subtract", "replace", "screen", "multiply", "lighten", "darken" }
    for i, mode in ipairs(modes) do
      g.setColor(0.9, 0.4, 0.2, mode == "replace" and 1 or 0.6)
      g.setBlendMode(mode, i > 4 and "premultiplied" or "alphamultiply")
      g.rectangle("fill", i * 15 - 12, 4, 13, 40)
      g.draw(tiles, i * 15 - 12, 50, 0, 0.5, 1.5)
    end
  end

  function cases.canvas()
    local canvas = g.newCanvas(40, 30)
    canvas:renderTo(function()
      g.clear(0, 0, 0.5, 1)
      g.draw(tiles, 2, 2)
      g.circle("fill", 32, 22, 6)
    end)
    g.draw(canvas, 4, 4)
    g.setBlendMode("alpha", "premultiplied")
    g.draw(canvas, 60, 30, 0.3, 1.5)
  end

  function cases.mesh()
    local vertices =
      { { 0, 0, 0, 0, 1, 0, 0 }, { 50, 0, 1, 0, 0, 1, 0, 0.4 }, { 50, 40, 1, 1 }, { 0, 40, 0, 1 } }
    g.draw(g.newMesh(vertices), 4, 4)
    g.draw(g.newMesh(vertices, "strip"), 70, 4)
    local mesh = g.newMesh(vertices, "triangles")
    mesh:setTexture(tiles)
    mesh:setVertexMap(1, 2, 3, 1, 3, 4)
    g.draw(mesh, 40, 48, 0.1)
  end

  function cases.shader()
    local shader = g.newShader([[
extern vec2 shift;
extern Image secondImage;
#ifdef VERTEX
vec4 position(mat4 m, vec4 v) { return m * (v + vec4(shift, 0.0, 0.0)); }
#else
vec4 effect(vec4 color, Image image, vec2 uv, vec2 screenPosition) {
  vec2 samples = vec2(Texel(image, uv).g, Texel(secondImage, uv.yx).r);
  return vec4(samples, screenPosition.y / love_ScreenSize.y, 1.0) * color;
}
#endif]])
    shader:send("shift", { 20, 6 })
    shader:send("secondImage", tiles)
    g.setShader(shader)
    g.setColor(1, 1, 1, 0.8)
    g.draw(tiles, 4, 4, 0, 3)
  end

  return cases
end
