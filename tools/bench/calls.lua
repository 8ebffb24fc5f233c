-- The calls that tools/bench/calls.c times, with the demo's assets. `|` or a newline separates
-- calls, and `i` is the iteration index.
local calls = {}

calls.PRELUDE = [[
local g, assets, scene, tween, timer, ui =
  segue.graphics, segue.assets, segue.scene, segue.tween, segue.timer, segue.ui
local image, font, sound = assets.texture("drop"), assets.font("text"), assets.sound("light")
local canvas, quad, matrix = g.newCanvas(8, 8), g.newQuad(0, 0, 4, 4, image), segue.matrix.new()
local mesh, largeMesh = g.newMesh({ { 0, 0 }, { 4, 0 }, { 0, 4 } }), g.newMesh(3000, "triangles")
local SHADER_SOURCE = "extern vec2 v; vec4 effect(vec4 c, Image i, vec2 a, vec2 p) { return c; }"
local shader, root, sheet = g.newShader(SHADER_SOURCE), scene.node(), scene.sheet(image, 4, 4)
local node = root:add(scene.sprite({ sheet = sheet, name = "n" }))
local tiles = scene.tiles({ sheet = sheet, columns = 9, rows = 9 })
local emitter, fields, vector = scene.emitter({}), { x = 0 }, { 1, 2 }
local SHORT_TEXT = "Light every lantern"
local LONG_TEXT = ("Light every lantern, and keep out of the rain. "):rep(40)
local function noop() end
]]

calls.draw = [[
g.setColor(1, 1, 1) | g.getColor() | g.setLineWidth(1) | g.setLineStyle("smooth") | g.setBlendMode("add")
g.push() g.pop() | g.push("all") g.pop() | g.origin() | g.translate(0, 0) | g.rotate(0.1) | g.scale(1)
g.transformPoint(1, 2) | g.setScissor(0, 0, 9, 9) | g.intersectScissor(0, 0, 9, 9) | g.clear(0, 0, 0)
g.rectangle("fill", 0, 0, 9, 9) | g.rectangle("line", 0, 0, 9, 9) | g.rectangle("fill", 0, 0, 30, 30, 6)
g.circle("fill", 0, 0, 9) | g.circle("line", 0, 0, 200) | g.ellipse("fill", 0, 0, 20, 9)
g.arc("fill", 0, 0, 20, 0, 2) | g.line(0, 0, 9, 9) | g.polygon("fill", 0, 0, 9, 0, 0, 9)
g.draw(image, 1, 2) | g.draw(image, quad, 1, 2, 0.3, 2) | g.draw(canvas) | g.draw(mesh) | g.draw(largeMesh)
g.print(SHORT_TEXT, 1, 2) | g.print("Score " .. i)
g.print(string.char(65 + i % 26, 97 + i // 26 % 26, 97 + i // 676 % 26))
g.printf(SHORT_TEXT, 0, 0, 90, "center") | g.print({ { 1, 0, 0 }, "Red", { 0, 1, 0 }, "green" })
g.setFont(font)
g.setCanvas(canvas) g.setCanvas() | canvas:renderTo(noop) | canvas:isBlank() | g.setShader(shader)
g.setShader(shader) shader:send("v", vector) g.draw(image)
g.setProjection(matrix) g.setWorld(matrix) g.draw(mesh)
g.setLight({ 0, 1, 0 }) | g.setDepthMode("less", true) | root:draw() | tiles:draw()
]]

calls.handleInput = [[
input:pressed("accept") | input:held("key:space") | input:repeated("left") | input:anyPressed()
input:axis("leftx")
input:tapped() | input:pointers() | input:mouse() | input:text() | input:consume("accept")
segue.input.bindings("accept") | segue.input.actions() | segue.input.bind("jump", { "key:j" })
segue.input.pads()
self.screen.position | segue.getTick() | segue.window.getSafeArea() | segue.screens.names()
segue.screens.progress()
assets.texture("drop") | assets.texture("assets/drop.png") | assets.font(12) | assets.stats()
image:getDimensions()
assets.add("extra", { texture = "assets/drop.png" }) | g.newQuad(0, 0, 1, 1, image)
quad:setViewport(0, 0, 4, 4)
g.newCanvas(8, 8) | g.newMesh({ { 0, 0 }, { 4, 0 }, { 0, 4 } }) | g.newShader(SHADER_SOURCE)
shader:send("v", vector) | mesh:setVertex(1, 0, 0) | mesh:getVertex(1) | segue.matrix.new()
matrix:rotate(0.1, 0, 1, 0) | matrix * matrix | matrix:inverse()
segue.matrix.lookAt({ 0, 0, 4 }, { 0, 0, 0 }) | font:getWidth(SHORT_TEXT) | font:getWidth(LONG_TEXT)
font:getWrap(LONG_TEXT, 200)
font:getCaret(SHORT_TEXT, 5) | font:getIndex(SHORT_TEXT, 30) | segue.text.graphemes(SHORT_TEXT)
segue.text.next(LONG_TEXT, 900)
segue.text.previous(LONG_TEXT, 900) | segue.locale.text("play") | segue.locale.has("levels.meadow")
segue.locale.get()
segue.audio.play(sound):stop() | segue.audio.play(sound, { pitch = 2 }):stop()
segue.audio.setVolume("music", 1)
scene.node() | scene.sprite({ texture = image, x = 1 }) | scene.label({ text = SHORT_TEXT })
scene.emitter({}):remove()
node:setPosition(1, 2) | node.x | node:set(fields) | root:find("n") | root:hit(1, 2) | node:toScreen(1, 2)
node:getBounds() | root:getChildren() | root:add(node) | tiles:setTile(1, 1, 1) | emitter:emit(1)
node:play(nil, 9)
tween.to(node, 1, { x = 9 }) | tween.to(fields, 1, { x = 9 }) | tween.ease("outBack", 0.5)
timer.after(9, noop):cancel()
timer.task(noop) | ui.label({ SHORT_TEXT }) | ui.button({ "Play" }) | ui.getTheme()
segue.screens.preload("title") | segue.screens.register("extra", { script = fields })
segue.screens.pop(nil, { transition = "none" })
]]

return calls
