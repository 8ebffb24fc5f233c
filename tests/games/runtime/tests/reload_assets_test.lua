-- Tests hot reloading of assets and of game.lua.
local harness = require("lib.harness")
local assets, g = segue.assets, segue.graphics

local function readFile(path) return assets.data(path):getString() end

local function editGameFile(t, oldText, newText)
  local source = readFile("game.lua")
  local startIndex, endIndex = source:find(oldText, 1, true)
  t:edit("game.lua", source:sub(1, startIndex - 1) .. newText .. source:sub(endIndex + 1))
end

test("a texture reloads at a new size, and its handle and quads remain valid", function(t)
  local texture = assets.texture("assets/plain.png")
  local quad = g.newQuad(0, 0, 2, 2, texture)
  harness.openDrawScreen(t, function()
    g.draw(texture)
    g.draw(texture, quad, 20, 0)
  end)
  harness.assertColor(t, 20, 0, { 0, 0, 1 })
  t:edit("assets/plain.png", readFile("assets/sheet.png"))
  t:equal(texture:getWidth(), 8)
  harness.assertColor(t, 6, 1, { 0, 1, 0 })
  harness.assertColor(t, 20, 0, { 1, 0, 0 })
  t:edit("assets/plain.png", readFile("assets/dot.png"):sub(1, 40))
  assert(t:errors()[1]:find("cannot decode 'assets/plain.png'"))
  harness.assertColor(t, 6, 1, { 0, 1, 0 })
end)

test(
  "a texture reloads when a file for the current density is added",
  { size = { 240, 160 } },
  function(t)
    local texture = assets.texture("assets/plain.png")
    t:edit("assets/plain@2x.png", readFile("assets/dot.png"))
    t:equal({ texture:getWidth(), texture:getDPIScale() }, { 4, 2 })
  end
)

test("a data asset reloads, unless the new contents are invalid", function(t)
  local level = assets.data("level")
  local screen = harness.openScreen(
    t,
    "a",
    {},
    { reloaded = function(self) self.level = level:getTable() end }
  )
  t:edit("assets/level.lua", "return { waves = 2 }")
  t:equal(screen.level, { waves = 2 })
  t:edit("assets/level.lua", "return { waves = ")
  t:equal({ #t:errors(), level:getTable() }, { 1, { waves = 2 } })
end)

test("reloading game.lua applies new screens, routes, transitions and backgrounds", function(t)
  t:settle()
  local base = t:screen("base")
  t:edit("new.lua", "return {}")
  editGameFile(
    t,
    "background = { 0, 0, 0 } }",
    [[background = { 1, 0, 0 }, on = { go = { push = "new" } } },
    new = { script = "new.lua", transition = { kind = "fade", on = 1 } }]]
  )
  harness.assertColor(t, 0, 0, { 1, 0, 0 })
  base.screen:emit("go")
  t:step(30)
  t:near(t:screen("new").screen.position, 0.5)
  editGameFile(t, 'on = { go = { push = "new" } }', "")
  editGameFile(t, "new = {", "newer = {")
  t:step()
  t:equal(t:stack(), { "base", "new" })
  harness.assertError(t, "unknown screen 'new'; did you mean 'newer'?", segue.screens.push, "new")
end)

test("settings changed at run time persist unless they are edited in game.lua", function(t)
  segue.input.bind("fire", { "key:k" })
  segue.window.setScale("fill")
  editGameFile(t, "actions = {", 'actions = { up = "key:w", dash = "key:d",')
  t:equal(
    { segue.input.bindings("fire"), segue.input.bindings("up") },
    { { "key:k" }, { "key:w" } }
  )
  editGameFile(t, 'up = "key:w", dash = "key:d",', "")
  editGameFile(t, "120, 80", "200, 100")
  t:equal(
    { segue.input.bindings("up")[1], segue.window.getScale(), g.getWidth() },
    { "key:up", "fill", 200 }
  )
  harness.assertError(t, "unknown action 'dash'", segue.input.bindings, "dash")
end)

test("a named asset's handle updates when its definition changes", function(t)
  local screen = harness.openScreen(t, "a", {}, {
    load = function(self)
      self.font, self.dot = assets.font("big"), assets.texture("dot")
    end,
  })
  editGameFile(t, "size = 24", "size = 12")
  editGameFile(t, "assets/dot.png", "assets/plain.png")
  t:equal({ screen.font:getHeight(), screen.dot:getWidth() }, { 14, 4 })
  t:equal({ assets.stats().font, assets.stats().texture }, { 1, 1 })
  segue.screens.pop()
  t:settle()
  t:equal(assets.stats().font + assets.stats().texture, 0)
end)

test("an invalid game.lua has no effect", function(t)
  local source, dot = readFile("game.lua"):gsub("120, 80", "200, 100"), assets.texture("dot")
  for expectedText, invalidSource in pairs({
    ["game.lua:7: start: unknown screen 'bsae'"] = source:gsub('start = "base"', 'start = "bsae"'),
    ["game.lua:10: file 'assets/missing.png' not found"] = source:gsub("dot.png", "missing.png"),
    ["game.lua:1: "] = "",
  }) do
    t:edit("game.lua", invalidSource)
    assert(t:errors()[1]:find(expectedText, 1, true), expectedText)
    t:equal({ g.getWidth(), dot:getWidth() }, { 120, 8 })
  end
end)
