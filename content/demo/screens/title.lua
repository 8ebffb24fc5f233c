-- The title screen and main menu.
local art = require("lib.art")
local createGarland = require("lib.garland")
local g, scene, ui = segue.graphics, segue.scene, segue.ui

---@class lanterns.Title: segue.Screen
local Title = {}

function Title:load()
  self.fireflies = scene.emitter({
    texture = "glow",
    width = 640,
    height = 120,
    anchor = { 0.5, 1 },
    rate = 9,
    life = { 3, 5 },
    speed = { 4, 16 },
    direction = -math.pi / 2,
    spread = 3,
    size = { 0.1, 0.22 },
    colors = { { 0.85, 1, 0.4, 0 }, { 0.85, 1, 0.4, 1 }, { 0.85, 1, 0.4, 0 } },
  })
  self.fireflies:warmUp(4)
  self.garland, self.ground =
    createGarland(), scene.node({ art.createStrip("reeds", -800, 800), self.fireflies })
end

function Title:widgets()
  local titleLabel = ui.label({ "name", size = 44, align = "center" })
  segue.tween.from(titleLabel, 0.9, { y = 24, opacity = 0 }, { ease = "outBack" })
  local hint = { art.GOLD, "goal", { 0.6, 0.8, 1 }, "danger" }
  return ui.column({
    y = 38,
    gap = 5,
    titleLabel,
    ui.label({ text = hint, size = 12, align = "center" }),
    ui.column({
      width = 170,
      margin = 9,
      ui.button({ "play", event = "play" }),
      ui.button({ "options", event = "options" }),
      ui.button({ "quit", event = "quit" }),
    }),
  })
end

function Title:draw()
  g.translate(g.getWidth() / 2, 0)
  self.garland:draw()
  g.translate(0, g.getHeight())
  self.ground:draw()
end

return Title
