-- The level definitions, in play order. Each level is 320 units high.

---@class LevelDefinition
---@field name string the translation key
---@field width number
---@field par number the time limit in seconds for the speed star
---@field wind number the horizontal velocity of the rain, in units per second
---@field lanterns number[][] { x, y } for each lantern
---@field clouds number[][] { center x, drift amplitude, shower duration in seconds } for each cloud

---@type LevelDefinition[]
-- stylua: ignore
return {
  {
    name = "levels.meadow", width = 640, par = 10, wind = 0,
    lanterns = { { 130, 170 }, { 220, 120 }, { 310, 200 }, { 430, 140 }, { 560, 190 } },
    clouds = { { 370, 40, 1.5 } },
  },
  {
    name = "levels.village", width = 900, par = 16, wind = 0,
    lanterns = { { 140, 130 }, { 230, 210 }, { 340, 150 }, { 450, 230 }, { 560, 120 }, { 690, 200 },
      { 810, 140 } },
    clouds = { { 290, 50, 1.8 }, { 630, 80, 2 } },
  },
  {
    name = "levels.hills", width = 1100, par = 22, wind = -40,
    lanterns = { { 120, 120 }, { 250, 230 }, { 360, 130 }, { 470, 190 }, { 600, 240 }, { 710, 120 },
      { 860, 210 }, { 1010, 140 } },
    clouds = { { 340, 60, 2 }, { 620, 90, 2.2 }, { 930, 50, 2.4 } },
  },
  {
    name = "levels.storm", width = 1300, par = 28, wind = 30,
    lanterns = { { 130, 220 }, { 230, 130 }, { 350, 240 }, { 460, 140 }, { 580, 210 }, { 700, 120 },
      { 820, 240 }, { 950, 150 }, { 1080, 230 }, { 1210, 130 } },
    clouds = { { 240, 50, 2.2 }, { 450, 70, 2.6 }, { 680, 60, 2.4 }, { 900, 80, 2.8 }, { 1110, 60, 2.6 } },
  },
}
