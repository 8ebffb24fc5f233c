-- Tests screen requests that wait for assets: ordering, duplicates, failures and preloading.
local harness = require("lib.harness")
local assets, screens = segue.assets, segue.screens

test(
  "during a load, the old screen updates without input, and its repeated requests are discarded",
  function(t)
    harness.defineScreen("next", { assets = { "dot" } })
    local oldScreen = harness.openScreen(t, "old", {}, {
      handleInput = function(self, input)
        self.wasPressed = self.wasPressed or input:pressed("accept")
      end,
      update = function(self)
        self.updateCount = (self.updateCount or 0) + 1
        if self.shouldPush then screens.push("next") end
      end,
    })
    t:delayLoads(10)
    oldScreen.shouldPush, oldScreen.updateCount = true, 0
    t:step(2)
    t:press("accept")
    t:equal(
      { t:stack(), oldScreen.updateCount, oldScreen.wasPressed },
      { { "base", "old" }, 4, false }
    )
    t:settle()
    t:equal(t:stack(), { "base", "old", "next" })
  end
)

test("later requests are queued behind a pending load", function(t)
  harness.defineScreen("withAssets", { assets = { "dot" } })
  harness.defineScreen("withoutAssets", { kind = "popup" })
  t:settle()
  t:delayLoads(5)
  screens.push("withAssets")
  screens.push("withoutAssets")
  t:step(5)
  t:equal(t:stack(), { "base" })
  t:step()
  t:equal(t:stack(), { "base", "withAssets", "withoutAssets" })
end)

test("a failed load reports the file, and the old screen remains active", function(t)
  t:edit("assets/dot.png", "not an image")
  harness.defineScreen("next", { assets = { "level", "dot" } })
  local oldScreen = harness.openScreen(t, "old", {}, {
    handleInput = function(self, input)
      if input:pressed("accept") then screens.replace("next") end
      self.wasBackPressed = self.wasBackPressed or input:pressed("back")
    end,
  })
  harness.drainCalls()
  t:press("accept")
  local errors = t:errors()
  assert(
    #errors == 1 and errors[1]:find("^game.lua:%d+: cannot decode 'assets/dot.png'"),
    errors[1]
  )
  t:press("back")
  t:equal(
    { t:stack(), oldScreen.wasBackPressed, harness.drainCalls() },
    { { "base", "old" }, true, "old.result(nil, next)" }
  )
  t:equal(assets.stats().count, 0)
end)

test(
  "a preload retains a screen's assets until the screen opens or the requester closes",
  function(t)
    harness.defineScreen("hud", { kind = "overlay", assets = { "level" } })
    harness.defineScreen("next", { assets = { "dot" }, overlays = { "hud" } })
    local preloadScript = { load = function() screens.preload("next") end }
    harness.openScreen(t, "menu", {}, preloadScript)
    t:equal({ assets.stats().count, screens.progress() }, { 2, 1 })
    screens.push("next")
    t:settle()
    screens.pop()
    t:settle()
    t:equal(assets.stats().count, 0)
    harness.openScreen(t, "menu", {}, preloadScript)
    screens.pop()
    t:step(2)
    t:equal(assets.stats().count, 0)
    harness.assertError(t, "unknown screen 'nxet'", screens.preload, "nxet")
  end
)

local function beginLoad(t, script)
  harness.defineScreen("withAssets", { kind = "overlay", assets = { "dot" } })
  local oldScreen = harness.openScreen(t, "old", { update = "always" }, script)
  t:delayLoads(20)
  screens.push("withAssets")
  t:step()
  return oldScreen
end

test("identical requests in the same tick of a load are both applied", function(t)
  harness.openScreen(t, "lower")
  beginLoad(t)
  for _ = 1, 3 do
    screens.pop()
    screens.pop()
    t:step()
  end
  t:settle()
  t:equal(t:stack(), { "base" })
end)

test("an overlay request with different params is not a duplicate of a queued request", function(t)
  local loadedTexts = {}
  harness.defineScreen("toast", { kind = "overlay" }, {
    load = function(_, params) loadedTexts[#loadedTexts + 1] = params.text end,
  })
  beginLoad(t)
  for _, text in ipairs({ "Saved", "Saved", "Level up", "Level up" }) do
    screens.push("toast", { text = text })
    t:step()
  end
  t:settle()
  t:equal(loadedTexts, { "Saved", "Level up" })
end)

test("a task whose request duplicates a queued request receives nil", function(t)
  harness.defineScreen("dialog", { kind = "popup" })
  local results = {}
  local oldScreen = beginLoad(t, {
    update = function(self)
      if not self.shouldAsk then return end
      segue.timer.task(function()
        local result = segue.timer.ask("dialog")
        results[#results + 1] = result or "none"
      end)
    end,
  })
  oldScreen.shouldAsk = true
  t:step(3)
  oldScreen.shouldAsk = false
  t:settle()
  t:equal(t:stack(), { "base", "old", "withAssets", "dialog" })
  screens.pop("yes")
  t:step(2)
  t:equal(results, { "none", "none", "yes" })
end)

test("a screen can retry from its result callback after a load fails", function(t)
  t:edit("assets/dot.png", "not an image")
  harness.defineScreen("next", { assets = { "dot" } })
  local oldScreen = harness.openScreen(t, "old", {}, {
    load = function()
      segue.timer.after(0.1, function() screens.push("next") end)
    end,
    result = function(self)
      self.failureCount = (self.failureCount or 0) + 1
      if self.failureCount == 1 then screens.push("next") end
    end,
  })
  t:delayLoads(3)
  t:step(30)
  t:equal({ oldScreen.failureCount, #t:errors() }, { 2, 2 })
end)
