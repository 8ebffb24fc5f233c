-- Tests each built-in transition kind, and mask, shader and script transitions.
local harness = require("lib.harness")
local images = require("lib.images")
local g, screens = segue.graphics, segue.screens

local TRANSITIONS = {
  fade = { kind = "fade" },
  fadeWhite = { kind = "fade", color = { 1, 1, 1 }, off = 0.5 },
  mask = { mask = "ramp.tga" },
  shader = { shader = "ripple.glsl" },
  script = { script = "spin.lua" },
}
for kind in ("crossFade zoom flip pixelate iris dissolve blinds"):gmatch("%a+") do
  TRANSITIONS[kind] = { kind = kind }
end
for _, family in ipairs({ "slide", "cover", "reveal", "wipe" }) do
  for _, direction in ipairs({ "Left", "Right", "Up", "Down" }) do
    TRANSITIONS[family .. direction] = { kind = family .. direction }
  end
end

local function createTransition(template, seconds, ease)
  local transition = { on = seconds, off = seconds, ease = ease }
  for key, value in pairs(template) do
    transition[key] = key == "off" and value * seconds or value
  end
  return transition
end

local function createTestScreen(label, color)
  return {
    draw = function()
      g.setColor(color)
      g.rectangle("fill", 6, 6, 108, 14)
      g.circle("fill", 92, 52, 16)
      g.setColor(1, 1, 1)
      g.print(label, segue.assets.font("big"), 16, 36)
    end,
    handleInput = function(self, input) self.tap = { input:tapped() } end,
  }
end

local function setUpScreens(t)
  t:edit(
    "ramp.tga",
    images.encodeTga(16, 16, function(x, y)
      local luminance = (x + y) * 255 // 30
      return luminance, luminance, luminance
    end)
  )
  t:edit(
    "ripple.glsl",
    [[
extern number progress;
extern bool incoming;
vec4 effect(vec4 color, Image image, vec2 uv, vec2 screen_position) {
  uv.x += sin(screen_position.y / 5.0) * progress * (1.0 - progress) * 0.2;
  return Texel(image, uv) * vec4(1.0, 1.0, 1.0, incoming ? progress : 1.0);
}]]
  )
  t:edit(
    "spin.lua",
    [[
return function(progress, incoming)
  if incoming then return { scale = progress, angle = (1 - progress) * 1.2 } end
end]]
  )
  harness.defineScreen(
    "new",
    { background = { 0.1, 0.4, 0.2 } },
    createTestScreen("New", { 0.9, 0.9, 0.2 })
  )
  harness.defineScreen(
    "third",
    { background = { 0.1, 0.1, 0.5 } },
    createTestScreen("3rd", { 0.9, 0.5, 0.9 })
  )
  harness.openScreen(
    t,
    "old",
    { background = { 0.5, 0.1, 0.1 } },
    createTestScreen("Old", { 0.3, 0.7, 1 })
  )
end

for name, template in pairs(TRANSITIONS) do
  test(
    name .. " starts and ends on the unmodified screens, and its pop reverses its push",
    function(t)
      setUpScreens(t)
      local exactMatch = { tolerance = 0 }
      t:screenshot("transition-old", exactMatch)
      -- With a duration of 3600 seconds, one tick moves each screen by less than one pixel and
      -- changes each color channel by less than 1/255, so the screenshot must be unchanged.
      screens.push("new", nil, { transition = createTransition(template, 3600) })
      t:step()
      t:screenshot("transition-old", name == "pixelate" and { tolerance = 0.004 } or exactMatch)
      screens.remove(t:screen("new").screen)
      t:step()

      -- At progress 0.5, a flip is edge-on and draws nothing.
      local sampleTick = name == "flip" and 42 or name == "fadeWhite" and 24 or 30
      screens.push("new", nil, { transition = createTransition(template, 1) })
      t:step(sampleTick)
      t:screenshot("transition-" .. name, { pixels = 8 })
      t:settle()
      t:screenshot("transition-new", exactMatch)
      screens.pop()
      t:step(60 - sampleTick)
      if name ~= "fade" and name ~= "fadeWhite" then
        t:screenshot("transition-" .. name, { pixels = 8 })
      end
      t:settle()
      t:screenshot("transition-old", exactMatch)
    end
  )

  test(name .. " animates a popup in and out without moving the screen beneath it", function(t)
    setUpScreens(t)
    harness.defineScreen(
      "dialog",
      { kind = "popup", dim = 0, transition = createTransition(template, 0.2, "outBack") },
      {
        draw = function() g.rectangle("fill", 50, 34, 20, 12) end,
      }
    )
    screens.push("dialog")
    t:settle()
    harness.assertColor(t, 60, 40, { 1, 1, 1 })
    screens.pop()
    for _ = 1, 4 do
      t:step(3)
      harness.assertColor(t, 2, 2, { 0.5, 0.1, 0.1 })
    end
    t:screenshot("transition-old", { tolerance = 0 })
  end)
end

local function getAverageColor(t)
  local sums = { 0, 0, 0 }
  for y = 3, 79, 15 do
    for x = 4, 119, 16 do
      local r, green, b = t:pixel(x, y)
      sums = { sums[1] + r / 48, sums[2] + green / 48, sums[3] + b / 48 }
    end
  end
  return sums
end

test("the frame is continuous when transitions interrupt each other", function(t)
  setUpScreens(t)
  local names = {}
  for name in pairs(TRANSITIONS) do
    names[#names + 1] = name ~= "shader" and name ~= "script" and name ~= "fadeWhite" and name
      or nil
  end
  for iteration = 1, 12 do
    local template = TRANSITIONS[iteration <= 3 and "crossFade" or names[math.random(#names)]]
    local options = { transition = createTransition(template, 60) }
    screens.reset("old")
    t:step()
    screens.push("new", nil, options)
    for _ = 1, 2 do
      t:step(math.random(300, 1500))
      local previousColor = getAverageColor(t)
      if #t:stack() > 1 and math.random(2) == 1 then
        screens.pop()
      else
        screens.push("third", nil, options)
      end
      t:step()
      t:near(getAverageColor(t), previousColor, 0.03, template.kind)
    end
  end
end)

test("a reversed cross-fade never exposes the black clear color", function(t)
  harness.openScreen(
    t,
    "a",
    { background = { 1, 1, 1 }, transition = { kind = "crossFade", on = 1 } }
  )
  screens.push("a")
  t:step(40)
  screens.pop()
  for _ = 1, 9 do
    t:step(5)
    harness.assertColor(t, 5, 5, { 1, 1, 1 })
  end
end)

test("an easing affects rendering but not screen.position", function(t)
  setUpScreens(t)
  screens.push("new", nil, { transition = { kind = "wipeRight", on = 1, ease = "inQuad" } })
  t:step(30)
  t:near(t:screen("new").screen.position, 0.5)
  harness.assertColor(t, 29, 2, { 0.1, 0.4, 0.2 })
  harness.assertColor(t, 30, 2, { 0.5, 0.1, 0.1 })
end)

test("tap coordinates follow the screen's transform during a transition", function(t)
  setUpScreens(t)
  for _, name in ipairs({ "slideLeft", "coverDown", "wipeRight", "zoom", "flip", "script" }) do
    local dialogEntry =
      { kind = "popup", dim = 0, transition = createTransition(TRANSITIONS[name], 100) }
    harness.defineScreen("dialog", dialogEntry, {
      draw = function(self)
        if self.tap then g.rectangle("fill", self.tap[1] - 2, self.tap[2] - 2, 4, 4) end
      end,
      handleInput = function(self, input) self.tap = input:tapped() and { input:tapped() } end,
    })
    screens.push("dialog")
    t:step(4500)
    t:tap(50, 30)
    local opacity = name == "zoom" and 0.75 or 1
    harness.assertColor(
      t,
      50,
      30,
      { 0.5 + 0.5 * opacity, 0.1 + 0.9 * opacity, 0.1 + 0.9 * opacity }
    )
    screens.remove(t:screen("dialog").screen)
    t:step()
  end
end)

test("transitions that only translate and clip need no offscreen render target", function(t)
  setUpScreens(t)
  for _, kind in ipairs({ "slideLeft", "coverUp", "revealRight", "wipeDown" }) do
    screens.reset("new", nil, { transition = { kind = kind, on = 1 } })
    t:step(30)
    t:equal(t:drawCalls(), 2)
    t:settle()
  end
end)

test("an invalid transition reports its cause", function(t)
  setUpScreens(t)
  local function pushScreen(transition) screens.push("new", nil, { transition = transition }) end
  harness.assertError(t, "did you mean 'wipeLeft'", pushScreen, "wipeLft")
  harness.assertError(t, "did you mean 'outQuad'", pushScreen, { ease = "outQuat" })
  harness.assertError(t, "file 'missing.png' not found", pushScreen, { mask = "missing.png" })
  harness.assertError(
    t,
    "expected exactly one of the keys kind, mask",
    pushScreen,
    { kind = "iris", mask = "ramp.tga" }
  )
  harness.assertError(
    t,
    'color: requires kind = "fade"',
    pushScreen,
    { kind = "iris", color = { 1, 1, 1 } }
  )
  t:edit("invalid.lua", "return function() return { opacty = 1 } end")
  pushScreen({ script = "invalid.lua" })
  t:step()
  local message = t:errors()[1]
  assert(message:find("invalid.lua:1: .*did you mean 'opacity'"), message)
end)

test(
  "the frame is continuous when an opaque screen exits with the screen that it covers",
  function(t)
    local white, black = { 1, 1, 1 }, { 0, 0, 0 }
    harness.defineScreen("next", { background = black })
    for _, kinds in ipairs({ { "screen", "popup" }, { "screen", "overlay" }, { "backdrop" } }) do
      harness.openScreen(t, "lower", { kind = kinds[1], background = black })
      harness.openScreen(t, "upper", { kind = kinds[2], background = white })
      screens.reset("next", nil, { transition = { kind = "crossFade", on = 10 } })
      t:step()
      harness.assertColor(t, 1, 1, white)
      t:settle()
    end
  end
)
