-- The ending screen: fireworks after the last level.
local LEVELS = require("lib.levels")
local art = require("lib.art")
local createGarland = require("lib.garland")
local progress = require("lib.progress")
local g, ui = segue.graphics, segue.ui

local FIREWORK_COLORS = { art.GOLD, { 1, 0.4, 0.5 }, { 0.5, 0.8, 1 }, { 0.7, 1, 0.5 } }

---@class Ending: segue.Screen
local Ending = {}

function Ending:load()
  self.garland, self.sky = createGarland(), segue.scene.layer()
  self.village = art.createStrip("village", -800, 800)
  segue.timer.every(0.45, function()
    local x, y = (math.random() - 0.5) * g.getWidth(), (0.2 + math.random() * 0.4) * g.getHeight()
    art.emitSparks(self.sky, x, y, FIREWORK_COLORS[math.random(#FIREWORK_COLORS)], 90)
    segue.audio.play("splash", { pitch = 0.4, volume = 0.3, pan = x / g.getWidth() })
  end)
end

function Ending:widgets()
  local starCount = 0
  for _, bestScore in pairs(progress.read()) do
    starCount = starCount + bestScore.stars
  end
  return ui.column({
    margin = 10,
    y = 10,
    ui.label({ "theEnd", style = "title", align = "center" }),
    ui.label({ "thanks", values = { count = starCount, total = 3 * #LEVELS }, align = "center" }),
    ui.button({ "Back", width = 140, margin = 10, event = "back", shortcut = "back" }),
  })
end

function Ending:draw()
  g.translate(g.getWidth() / 2, 0)
  self.sky:draw()
  self.garland:draw()
  g.translate(0, g.getHeight())
  self.village:draw()
end

return Ending
