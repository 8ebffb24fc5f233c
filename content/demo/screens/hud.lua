-- The in-level overlay: remaining lives, the count of unlit lanterns and the pause button.
local ui = segue.ui

local LIFE_COLOR, LOST_LIFE_COLOR = { 1, 0.42, 0.45 }, { 1, 1, 1, 0.15 }

---@class Hud: segue.Screen
local Hud = {}

---@param index integer
---@return segue.Widget
local function createLifeIcon(index)
  return ui.image({
    "life",
    color = function() return index <= segue.state.round.lives and LIFE_COLOR or LOST_LIFE_COLOR end,
  })
end

---@return string
local function getScoreText()
  local round = segue.state.round
  local unlitCount = round.lanterns - round.lit
  return unlitCount > 0 and segue.locale.text("dark", { count = unlitCount }) or ""
end

function Hud:widgets()
  return ui.row({
    anchor = "topLeft",
    margin = 8,
    height = 32,
    padding = 4,
    gap = 4,
    createLifeIcon(1),
    createLifeIcon(2),
    createLifeIcon(3),
  }),
    ui.label({ getScoreText, anchor = "top", margin = 8, height = 32, align = "center" }),
    ui.button({
      id = "pause",
      image = "pause",
      anchor = "topRight",
      margin = 8,
      event = "pause",
      shortcut = "pause",
    })
end

return Hud
