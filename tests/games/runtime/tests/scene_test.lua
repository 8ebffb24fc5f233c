-- Tests the scene graph: fields, transforms, draw order, hit testing, cameras and node lifetimes.
local harness = require("lib.harness")
local g, scene, tween = segue.graphics, segue.scene, segue.tween

local BLACK, WHITE = { 0, 0, 0 }, { 1, 1, 1 }
local RED, GREEN, BLUE = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }

local function createBox(x, y, size, color)
  return scene.sprite({ x = x, y = y, width = size, height = size, color = color or WHITE })
end

local function showScene(t, root)
  harness.openDrawScreen(t, function() root:draw() end)
  return root
end

local function joinNames(nodes)
  for i, node in ipairs(nodes) do
    nodes[i] = node.name
  end
  return table.concat(nodes)
end

test("fields have default values, and return the assigned values", function(t)
  local node = scene.node({ x = 3, scale = { 2, 4 }, color = { 1, 0.5, 0 }, alpha = 0.25 })
  t:equal({ node.x, node.y, node.scaleX, node.scaleY, node.width }, { 3, 0, 2, 4, 0 })
  t:equal({ node.color, node.visible, node.z }, { { 1, 0.5, 0, 0.25 }, true, 0 })
  t:equal(node:set({ scale = 3, scaleY = 1, data = { hp = 5 } }), node)
  t:equal({ node.scale, node.scaleY, node.data.hp, node.parent }, { 3, 1, 5 })
  local sprite, dot = scene.sprite({ texture = "dot", width = 50 }), segue.assets.texture("dot")
  t:equal({ sprite.texture, sprite.width, sprite.height }, { dot, 50, dot:getHeight() })
  sprite.width = nil
  t:equal(sprite.width, dot:getWidth())
end)

test("children inherit position, rotation, scale, color and visibility", function(t)
  local child = createBox(10, 0, 5, { 1, 1, 0 })
  local root = scene.node({ x = 60, y = 10, rotation = math.pi / 2, scale = 2, child })
  root.color = { 1, 0, 1, 0.5 }
  showScene(t, root)
  t:near({ child:getBounds() }, { 50, 30, 10, 10 }, 1e-4)
  harness.assertColor(t, 55, 35, { 0.5, 0, 0 })
  harness.assertColor(t, 61, 35, BLACK)
  root.visible = false
  harness.assertColor(t, 55, 35, BLACK)
end)

test("the anchor point is placed at the node's position", function(t)
  local node = showScene(t, createBox(40, 40, 20):set({ anchor = { 0.5, 1 } }))
  t:equal({ node:getBounds() }, { 30, 20, 20, 20 })
  harness.assertColor(t, 30, 20, WHITE)
  harness.assertColor(t, 40, 40, BLACK)
end)

test("z orders siblings, and a negative z draws behind the parent", function(t)
  local root = createBox(10, 10, 20)
  local backBox, frontBox =
    root:add(createBox(-5, -5, 15, BLUE)), root:add(createBox(5, 5, 10, GREEN))
  showScene(t, root)
  harness.assertColor(t, 17, 17, GREEN)
  backBox.z = 1
  harness.assertColor(t, 17, 17, BLUE)
  t:equal(root:hit(17, 17), backBox)
  backBox.z = -1
  harness.assertColor(t, 12, 12, WHITE)
  t:equal({ root:hit(12, 12), root:hit(7, 7), root:hit(17, 17) }, { root, backBox, frontBox })
end)

test("sortByY orders children by ascending y", function(t)
  local root = scene.layer({ sortByY = true })
  for name, y in pairs({ a = 30, b = 10, c = 20 }) do
    root:add(scene.node({ name = name, y = y }))
  end
  t:equal(joinNames(root:getChildren()), "bca")
  root:find("b").y = 25
  t:equal(joinNames(root:getChildren()), "cba")
end)

test("a sprite renders the same pixels as graphics.draw", function(t)
  local dot = segue.assets.texture("dot")
  local sprite = scene.sprite({ texture = dot, x = 90, y = 40, rotation = 0.6, scale = 3 })
  sprite.anchor = 0.5
  harness.openDrawScreen(t, function()
    g.draw(dot, 30, 40, 0.6, 3, 3, dot:getWidth() / 2, dot:getHeight() / 2)
    sprite:draw()
  end)
  for x = 15, 45, 5 do
    t:near({ t:pixel(x + 60, x + 8) }, { t:pixel(x, x + 8) }, 0.01)
  end
  t:equal(t:drawCalls(), 1)
end)

test("a scene combines with immediate-mode drawing, and restores the graphics state", function(t)
  local root, stateAfterDraw = createBox(0, 0, 10), nil
  root:add(scene.node({
    x = 20,
    color = { 1, 0, 1 },
    onDraw = function()
      g.rectangle("fill", 0, 0, 10, 10)
      g.push("all")
      g.setColor(0, 0, 0)
      g.translate(99, 99)
    end,
  }))
  root:add(createBox(40, 0, 10))
  harness.openDrawScreen(t, function()
    g.translate(0, 30)
    g.setColor(1, 1, 0)
    root:draw()
    stateAfterDraw = { { g.getColor() }, { g.transformPoint(0, 0) } }
  end)
  harness.assertColor(t, 5, 35, { 1, 1, 0 })
  harness.assertColor(t, 25, 35, RED)
  harness.assertColor(t, 45, 35, { 1, 1, 0 })
  t:equal(stateAfterDraw, { { 1, 1, 0, 1 }, { 0, 30 } })
end)

test("a blend mode is inherited, and applies only to its node's subtree", function(t)
  local additiveNode =
    scene.node({ blend = "add", createBox(0, 0, 10, GREEN), createBox(20, 0, 10, BLUE) })
  local root =
    showScene(t, scene.node({ createBox(0, 0, 60, RED), additiveNode, createBox(40, 0, 10, BLUE) }))
  additiveNode:getChildren()[2].blend = "alpha"
  harness.assertColor(t, 5, 5, { 1, 1, 0 })
  harness.assertColor(t, 25, 5, BLUE)
  harness.assertColor(t, 45, 5, BLUE)
  t:equal({ additiveNode.blend, root.blend }, { "add" })
end)

test("a scene is drawn onto a canvas outside draw, and a sprite shows the canvas", function(t)
  local canvas, receivedAlpha = g.newCanvas(20, 20), nil
  g.setCanvas(canvas)
  createBox(10, 0, 10, GREEN):set({ onDraw = function(_, alpha) receivedAlpha = alpha end }):draw()
  g.setCanvas()
  showScene(t, scene.sprite({ texture = canvas, x = 30 }))
  harness.assertColor(t, 45, 5, GREEN)
  harness.assertColor(t, 45, 15, BLACK)
  t:equal(receivedAlpha, 1)
end)

test("labels measure, wrap and draw as print does", function(t)
  local font = segue.assets.font("big")
  local label = scene.label({ text = "Hi", font = "big", x = 60, y = 10, anchorX = 0.5 })
  t:equal(
    { label.width, label.height, label.font },
    { font:getWidth("Hi"), font:getHeight(), font }
  )
  local root = showScene(t, scene.node({ label, scene.label({ text = 42 }) }))
  t:equal(t:texts(), { "Hi", "42" })
  t:equal(root:hit(60, 20), label)
  label:set({ text = "Hi Hi", width = 30 })
  t:equal(label.height, 2 * font:getHeight())
end)

test("clip limits both drawing and hit testing", function(t)
  local child = createBox(10, 10, 40)
  local root =
    showScene(t, scene.node({ x = 10, y = 10, width = 20, height = 20, clip = true, child }))
  harness.assertColor(t, 29, 29, WHITE)
  harness.assertColor(t, 30, 29, BLACK)
  t:equal({ root:hit(25, 25), root:hit(35, 25), child:hit(35, 25) }, { child })
  child.hittable = false
  t:equal(
    { root:hit(25, 25), child:contains(35, 25), child:contains(), root:hit() },
    { root, true, false }
  )
end)

test("a camera pans, zooms, is clamped to its bounds and applies layer parallax", function(t)
  local nearBox, farBox, fixedBox =
    createBox(60, 40, 4, RED), createBox(60, 50, 4, GREEN), createBox(60, 60, 4, BLUE)
  local camera = showScene(
    t,
    scene.camera({
      nearBox,
      scene.layer({ parallax = 0.5, farBox }),
      scene.layer({ parallax = 0, fixedBox }),
    })
  )
  t:equal({ nearBox:toScreen() }, { 60, 40 })
  camera.x = camera.x + 20
  harness.assertColor(t, 41, 41, RED)
  harness.assertColor(t, 51, 51, GREEN)
  harness.assertColor(t, 61, 61, BLUE)
  t:equal(camera:hit(51, 51), farBox)
  camera.zoom = 2
  t:equal({ nearBox:getBounds() }, { 20, 40, 8, 8 })
  camera:set({ x = -500, y = 500, bounds = { 0, 0, 200, 100 } })
  t:equal({ { camera:toLocal(0, 0) }, { camera:toLocal(120, 80) } }, { { 0, 60 }, { 60, 100 } })
  camera:set({ rotation = math.pi / 2, x = 50, y = 50, zoom = 1 }).bounds = nil
  t:near({ camera:toScreen(50, 60) }, { 70, 40 }, 1e-4)
end)

test("offscreen nodes are culled", function(t)
  local drawCount = 0
  local function countDraw() drawCount = drawCount + 1 end
  local root = scene.node({
    x = 500,
    createBox(0, 0, 10),
    scene.label({ text = "offscreen" }),
    scene.node({ width = 10, height = 10, onDraw = countDraw }),
  })
  showScene(t, root)
  t:equal({ t:drawCalls(), t:texts(), drawCount }, { 0, {}, 0 })
  root.x = 115
  t:equal({ t:texts(), drawCount }, { { "offscreen" }, 1 })
end)

test("frames between ticks are interpolated, unless the node snaps", function(t)
  local drawnX, shouldSnap
  local node = scene.node({ onDraw = function() drawnX = g.transformPoint(0, 0) end })
  harness.openScreen(t, "moving", nil, {
    update = function()
      node.x = node.x + 12
      if shouldSnap then node:snap() end
    end,
    draw = function() node:draw() end,
  })
  t:frame(1.25 / 60)
  t:near({ node.x, drawnX }, { 24, 15 }, 1e-3)
  t:frame(0.5 / 60)
  t:near(drawnX, 21, 1e-3)
  shouldSnap = true
  t:frame(0.5 / 60)
  t:near(drawnX, 36)
  shouldSnap = false
  segue.pause()
  t:frame(1 / 60)
  t:near(drawnX, 36)
end)

test("a repeating tween is not interpolated across its restart", function(t)
  local drawnX
  local node = showScene(t, scene.node({ onDraw = function() drawnX = g.transformPoint(0, 0) end }))
  tween.to(node, 4 / 60, { x = 100 }, { times = 2 })
  t:frame(3.5 / 60)
  t:near(drawnX, 62.5, 1e-3)
  t:frame(1 / 60)
  t:near(drawnX, 0, 1e-3)
end)

test("nodes can be removed, moved and added while the tree is drawn", function(t)
  local drawOrder = ""
  local function createLoggingNode(name, callback)
    return scene.node({
      name = name,
      onDraw = function(node)
        drawOrder = drawOrder .. name
        if callback then callback(node) end
        collectgarbage()
        collectgarbage()
      end,
    })
  end
  local root = scene.node()
  root:add(createLoggingNode("a", function(node)
    node.parent:find("b"):remove()
    node:remove()
  end))
  root:add(createLoggingNode("b"))
  root:add(scene.node({
    createLoggingNode("c", function(node) node.parent:remove() end),
    createLoggingNode("d"),
  }))
  root:add(createLoggingNode("e", function(node)
    for _ = 1, 20 do
      root:add(scene.node())
    end
    root:add(createLoggingNode("f")).z = -1
    node:detach()
  end))
  root:add(createLoggingNode("g"))
  showScene(t, root)
  t:drawCalls()
  t:drawCalls()
  t:equal(drawOrder, "acegfg")
end)

test("an error in onDraw has its source location, and the tree remains usable", function(t)
  local raiseError = harness.loadModule(t, "failing", "return function() error('draw failed') end")
  local root, message = scene.node({ scene.node({ onDraw = raiseError }) }), nil
  harness.openDrawScreen(t, function() message = select(2, pcall(root.draw, root)) end)
  t:drawCalls()
  assert(message:find("^failing.lua:1: draw failed"), message)
  root:clear()
  root:add(createBox(0, 0, 5))
  harness.assertColor(t, 1, 1, WHITE)
  root.onDraw = root.draw
  t:drawCalls()
  assert(
    message:find("transform stack overflow (maximum depth 128)", 1, true)
      or message:find("stack overflow"),
    message
  )
end)

test("a reload updates a node's onDraw", function(t)
  local renderer, editSource = harness.loadModule(
    t,
    "renderer",
    "return { draw = function() segue.graphics.rectangle('fill', 0, 0, 5, 5) end }"
  )
  showScene(t, scene.node({ onDraw = renderer.draw }))
  editSource("0, 0", "20, 0")
  harness.assertColor(t, 22, 2, WHITE)
end)

test("cycles, removed nodes, excessive depth and invalid values are rejected", function(t)
  local function assertError(expectedText, ...) harness.assertError(t, expectedText, ...) end
  local leaf = scene.node()
  local root = scene.node({ scene.node({ leaf }) })
  assertError("the tree would contain a cycle", leaf.add, leaf, root)
  assertError("the tree would contain a cycle", root.add, root, root)
  for _ = 4, 256 do
    leaf = leaf:add(scene.node())
  end
  assertError("tree depth 257 exceeds the limit of 256", leaf.add, leaf, scene.node())
  assertError("tree depth 257 exceeds the limit of 256", scene.node, { root })
  t:equal({ root.parent, leaf:getChildCount() }, { nil, 0 })
  showScene(t, root)
  leaf.onDraw = function() g.print("deep") end
  t:equal(t:texts(), { "deep" })
  root:clear()
  leaf:remove()
  t:equal({ leaf:isRemoved(), root:isRemoved() }, { true, false })
  assertError("cannot use a removed node", function() return leaf.x end)
  assertError("cannot use a removed node", function() leaf.x = 1 end)
  assertError("cannot use a removed node", root.add, root, leaf)
  assertError(
    "unknown sprite field 'textrue'; did you mean 'texture'?",
    scene.sprite,
    { textrue = 1 }
  )
  assertError("store custom values in the `data` field", function() root.hp = 1 end)
  assertError("'draw' is a method", function() root.draw = print end)
  assertError("`x` must be a finite number, got 'a'", scene.node, { x = "a" })
  assertError(
    "`anchor` must be a finite number or { x, y }, got 'center'",
    scene.node,
    { anchor = "center" }
  )
  assertError("`color[2]` must be a finite number, got 'a'", scene.node, { color = { 1, "a", 1 } })
  assertError("`y` must be a finite number", scene.node, { y = 0 / 0, parent = root })
  assertError("`color` must be a list of 3 or 4 numbers", scene.node, { color = { 1 } })
  assertError("`children[1]` must be a node, got 5", scene.node, { 5 })
  assertError(
    "`texture` must be a texture or its name, got a Font",
    scene.sprite,
    { texture = g.getFont() }
  )
  assertError("did you mean 'center'?", scene.label, { align = "centre" })
  assertError("cannot draw outside a screen's `draw` callback", root.draw, root)
  assertError("Node expected", root.add, root, {})
  t:equal(root:getChildCount(), 0)
end)

test("a tree is collected only when none of its nodes is referenced", function(t)
  local weakTable = setmetatable({}, { __mode = "v" })
  local function buildTree()
    local leaf = scene.node()
    weakTable[1] =
      scene.node({ name = "root", scene.node({ leaf }), scene.sprite({ name = "sibling" }) })
    return leaf
  end
  local references = { buildTree() }
  collectgarbage()
  collectgarbage()
  t:equal(references[1].parent.parent:find("sibling").name, "sibling")
  references[1] = nil
  collectgarbage()
  t:equal(weakTable[1], nil)
end)

test("a node that a finalizer resurrects is marked as removed", function(t)
  local resurrectedNode
  local function createGarbage()
    local owner = setmetatable({}, { __gc = function(self) resurrectedNode = self.node end })
    owner.node = scene.sprite({ texture = "assets/plain.png", scene.node() })
  end
  createGarbage()
  collectgarbage()
  collectgarbage()
  t:equal(resurrectedNode:isRemoved(), true)
end)

test(
  "a node's texture outlives the screen that loaded it, and survives a low-memory warning",
  function(t)
    local sprite
    harness.openScreen(t, "loader", nil, {
      load = function() sprite = scene.sprite({ texture = "assets/plain.png", scale = 4 }) end,
    })
    local assetCount = segue.assets.stats().count
    segue.screens.pop()
    t:settle()
    collectgarbage()
    t:equal(segue.assets.stats().count, assetCount - 1)
    showScene(t, sprite)
    local pixel = { t:pixel(2, 2) }
    assert(pixel[1] + pixel[2] + pixel[3] > 0.5)
    t:lowMemory()
    t:step()
    t:equal({ t:pixel(2, 2) }, pixel)
  end
)

test("random tree operations match a reference model", { seed = 3 }, function(t)
  local nodes, model, insertionOrder = {}, {}, 0
  for i = 1, 30 do
    nodes[i], model[i] = scene.node({ name = tostring(i) }), { z = 0, index = i }
  end
  local function isInSubtree(i, ancestorIndex)
    return i and (i == ancestorIndex or isInSubtree(model[i].parent, ancestorIndex))
  end
  showScene(t, nodes[1])
  for iteration = 1, 3000 do
    local i, j, choice = math.random(30), math.random(30), math.random(10)
    if choice <= 6 then
      t:equal(pcall(nodes[j].add, nodes[j], nodes[i]), not isInSubtree(j, i))
      insertionOrder = insertionOrder + 1
      if not isInSubtree(j, i) then
        model[i].parent, model[i].insertionOrder = j, insertionOrder
      end
    elseif choice == 7 then
      nodes[i]:detach()
      model[i].parent = nil
    else
      model[i].z = math.random(-1, 1)
      nodes[i].z = model[i].z
    end
    if iteration % 50 == 0 then t:drawCalls() end
    local expected = {}
    for _, modelNode in ipairs(model) do
      if modelNode.parent == j then expected[#expected + 1] = modelNode end
    end
    table.sort(
      expected,
      function(a, b) return a.z < b.z or a.z == b.z and a.insertionOrder < b.insertionOrder end
    )
    for k, modelNode in ipairs(expected) do
      expected[k] = nodes[modelNode.index]
    end
    t:equal(nodes[j]:getChildren(), expected)
  end
end)

test("hit returns the node that is rendered at the point", { seed = 4 }, function(t)
  local root = scene.camera({ zoom = 1.2, rotation = 0.3, x = 10, y = 5 })
  local nodes = { root }
  for i = 1, 24 do
    local node = createBox(math.random(-15, 15), math.random(-15, 15), math.random(8, 20))
    node:set({ rotation = math.random() * 7, scaleX = 0.7 + math.random() * 0.6, data = i })
    node:set({ anchor = math.random(), z = math.random(-1, 1), parent = nodes[math.random(i)] })
    node.onDraw = function()
      g.setColor(i / 25, 0, 0)
      g.rectangle("fill", 0, 0, node.width, node.height)
    end
    nodes[i + 1] = node
  end
  showScene(t, root)
  local comparedCount = 0
  for _ = 1, 150 do
    local x, y = math.random(20, 100), math.random(10, 70)
    local hitNode, isAwayFromEdge = root:hit(x + 0.5, y + 0.5), true
    for sampleIndex = 0, 8 do
      isAwayFromEdge = isAwayFromEdge
        and root:hit(x - 1 + sampleIndex % 3 * 1.5, y - 1 + sampleIndex // 3 * 1.5) == hitNode
    end
    if isAwayFromEdge then
      comparedCount = comparedCount + (hitNode and 1 or 0)
      t:near(t:pixel(x, y) * 25, hitNode and hitNode.data or 0, 0.2)
    end
    t:near({ nodes[25]:toScreen(nodes[25]:toLocal(x, y)) }, { x, y }, 1e-2)
  end
  assert(comparedCount > 20, comparedCount)
end)
