-- Tests segue.assets: reference counting, handles, data assets and low-memory handling.
local harness = require("lib.harness")
local assets, screens = segue.assets, segue.screens

local function getAssetCount() return assets.stats().count end

local function popScreen(t)
  screens.pop()
  t:settle()
end

test("each screen retains the assets that it loads, and the last release frees them", function(t)
  local script = { load = function(self) self.dot = assets.texture("dot") end }
  harness.openScreen(t, "listed", { assets = { "dot" } })
  t:equal(assets.stats(), {
    count = 1,
    bytes = 256,
    texture = 1,
    font = 0,
    sound = 0,
    data = 0,
    shader = 0,
    model = 0,
    volume = 0,
  })
  local requester = harness.openScreen(t, "requester", {}, script)
  t:equal(getAssetCount(), 1)
  screens.remove(t:screen("listed").screen)
  t:settle()
  t:equal(getAssetCount(), 1)
  popScreen(t)
  t:equal(getAssetCount(), 0)
  t:equal(requester.dot:getWidth(), 8)
end)

test("a handle remains valid after its data is freed", function(t)
  local firstScreen = harness.openScreen(t, "first", {}, {
    load = function(self)
      self.dot, self.font = assets.texture("dot"), assets.font("big")
    end,
  })
  popScreen(t)
  harness.openDrawScreen(t, function()
    segue.graphics.draw(firstScreen.dot)
    segue.graphics.print("█", firstScreen.font, 20, 0)
  end)
  harness.assertColor(t, 4, 4, { 1, 0, 0 })
  harness.assertColor(t, 28, 12, { 1, 1, 1 })
  t:equal(getAssetCount(), 2)
  popScreen(t)
  t:equal(getAssetCount(), 0)
  assert(rawequal(firstScreen.dot, assets.texture("assets/dot.png")))
end)

test("add, and a load outside any screen, retain an asset globally until remove", function(t)
  harness.openScreen(t, "loader", {}, {
    load = function() assets.add("plain", { texture = "assets/plain.png" }) end,
  })
  assets.texture("dot")
  popScreen(t)
  collectgarbage()
  t:equal({ getAssetCount(), assets.texture("plain"):getWidth() }, { 2, 4 })
  assets.remove("plain")
  assets.remove("dot")
  t:equal(getAssetCount(), 0)
  harness.assertError(t, "unknown asset or file 'plain'", assets.texture, "plain")
end)

test("a texture that is freed in the middle of a frame is still drawn", function(t)
  harness.openDrawScreen(t, function()
    segue.graphics.draw(assets.add("large", { texture = "assets/large.png" }))
    segue.graphics.setFont(assets.add("font", { font = true, size = 30 }))
    assets.remove("large")
    assets.remove("font")
    collectgarbage()
    segue.graphics.print("x", 50, 0)
  end)
  harness.assertColor(t, 1, 1, { 1, 0, 0 })
  harness.assertColor(t, 1, 1, { 1, 0, 0 })
end)

test("a data asset returns its bytes, or a new table on each call", function(t)
  local level = assets.data("level")
  t:equal({ level:getString():sub(1, 6), level:getSize() }, { "return", #level:getString() })
  level:getTable().waves[1] = 0
  t:equal(level:getTable(), { waves = { 3, 5 }, name = "xx" })
end)

test("a low-memory warning reaches every screen, and textures are restored", function(t)
  local notifiedNames = {}
  local function onLowMemory(self) notifiedNames[#notifiedNames + 1] = self.screen.name end
  harness.openScreen(t, "hidden", {}, { lowMemory = onLowMemory })
  harness.openScreen(t, "visible", {}, {
    lowMemory = onLowMemory,
    draw = function() segue.graphics.draw(assets.texture("dot")) end,
  })
  harness.assertColor(t, 1, 1, { 1, 0, 0 })
  local weakTable = setmetatable({ {} }, { __mode = "v" })
  t:lowMemory()
  t:step()
  t:equal({ notifiedNames, weakTable }, { { "visible", "hidden" }, {} })
  harness.assertColor(t, 1, 1, { 1, 0, 0 })
end)

test("t:lowMemory raises an error inside a screen callback", function(t)
  local notificationCount = 0
  harness.openScreen(t, "nested", {}, {
    load = function() harness.assertError(t, "not allowed inside a callback", t.lowMemory, t) end,
    lowMemory = function() notificationCount = notificationCount + 1 end,
  })
  t:step()
  t:equal({ t:errors(), notificationCount }, { {}, 0 })
end)

test("an invalid asset request reports its cause", function(t)
  harness.assertError(t, "did you mean 'dot'?", assets.texture, "dto")
  harness.assertError(t, "asset 'dot' is of kind texture, expected font", assets.font, "dot")
  harness.assertError(t, "cannot decode 'main.lua' as a PNG", assets.texture, "main.lua")
  harness.assertError(t, "font `size` must be 1 to 1024", assets.font, 1e6)
  harness.assertError(t, "x: expected exactly one of the keys texture", assets.add, "x", {})
  t:equal(getAssetCount(), 0)
end)

test("line height and filter persist when a handle is garbage-collected", function(t)
  harness.openScreen(t, "a", {}, {
    load = function()
      assets.font(20):setLineHeight(2)
      assets.texture("dot"):setFilter("nearest")
    end,
  })
  popScreen(t)
  collectgarbage()
  t:equal(getAssetCount(), 0)
  t:equal(
    { assets.font(20):getLineHeight(), (assets.texture("dot"):getFilter()) },
    { 2, "nearest" }
  )
end)
