-- Level selection, with one card per level. Winning a level unlocks the next level.
local LEVELS = require("lib.levels")
local art = require("lib.art")
local progress = require("lib.progress")
local ui = segue.ui

---@class Levels: segue.Screen
local Levels = {}

---@param levelNumber integer
---@param bestScore? { stars: integer, seconds: number }
---@param isUnlocked boolean
---@return segue.Widget
local function createCard(levelNumber, bestScore, isUnlocked)
  local stars = {}
  for i = 1, 3 do
    stars[i] = ui.image({
      "star",
      height = 20,
      color = bestScore and i <= bestScore.stars and art.GOLD or art.UNEARNED_STAR_COLOR,
    })
  end
  return ui.button({
    id = tostring(levelNumber),
    enabled = isUnlocked,
    autofocus = isUnlocked and not bestScore,
    event = "start",
    params = { number = levelNumber },
    padding = 12,
    ui.column({
      gap = 5,
      ui.label({ LEVELS[levelNumber].name, align = "center" }),
      ui.row({ justify = "center", gap = 3, stars }),
      ui.label({
        bestScore and "best" or isUnlocked and "unplayed" or "locked",
        values = bestScore,
        style = "small",
        align = "center",
      }),
    }),
  })
end

function Levels:load() segue.screens.preload("level") end

function Levels:confirmErase()
  self.screen:emit("erase")
  if segue.timer.waitResult() then progress.erase() end
  ui.rebuild(self)
end

function Levels:widgets()
  local bestScores, cards = progress.read(), {}
  for levelNumber = 1, #LEVELS do
    cards[levelNumber] = createCard(
      levelNumber,
      bestScores[levelNumber],
      levelNumber == 1 or bestScores[levelNumber - 1] ~= nil
    )
  end
  return ui.column({
    width = 340,
    margin = 10,
    gap = 12,
    ui.label({ "choose", style = "heading", align = "center" }),
    ui.grid({ columns = 2, cards }),
    ui.grid({
      columns = 2,
      ui.button({ "Back", event = "back", shortcut = "back" }),
      ui.button({
        "erase.button",
        enabled = bestScores[1] ~= nil,
        onPress = function() segue.timer.task(self.confirmErase, self) end,
      }),
    }),
  })
end

function Levels:result() ui.rebuild(self) end

return Levels
