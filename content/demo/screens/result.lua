-- The round summary. The screen's result holds the number of the level to start next.
local LEVELS = require("lib.levels")
local art = require("lib.art")
local ui = segue.ui

local STAR_LABELS = { "stars.lit", "stars.dry", "stars.quick" }

---@class Result: segue.Screen
local Result = {}

---@param params { round: Round, stars: boolean[], seconds: number }
function Result:load(params)
  self.round, self.stars, self.seconds = params.round, params.stars, params.seconds
end

---@param index integer
---@return segue.Widget
function Result:createStar(index)
  local earnedStar = ui.image({ "star", color = art.GOLD, visible = self.stars[index] })
  segue.tween.from(
    earnedStar,
    0.5,
    { y = -24, opacity = 0 },
    { delay = index * 0.2, ease = "outBounce" }
  )
  return ui.column({
    gap = 3,
    ui.stack({ ui.image({ "star", color = { 1, 1, 1, 0.1 } }), earnedStar }),
    ui.label({
      STAR_LABELS[index],
      values = LEVELS[self.round.number],
      style = "small",
      align = "center",
    }),
  })
end

function Result:widgets()
  local round, hasWon = self.round, self.stars[1]
  local values = { lit = round.lit, lanterns = round.lanterns, seconds = self.seconds }
  local nextEvent = round.number < #LEVELS and "fly" or "finale"
  return ui.panel({
    width = 280,
    gap = 9,
    ui.label({ hasWon and "won" or "lost", style = "heading", align = "center" }),
    ui.label({ "time", values = values, align = "center", color = ui.getTheme().muted }),
    ui.grid({ columns = 3, margin = 4, self:createStar(1), self:createStar(2), self:createStar(3) }),
    hasWon and ui.button({ "next", event = nextEvent, params = { number = round.number + 1 } }),
    ui.grid({
      columns = 2,
      ui.button({ "again", event = "fly", params = { number = round.number } }),
      ui.button({ "leave", event = "leave", shortcut = "back" }),
    }),
  })
end

return Result
