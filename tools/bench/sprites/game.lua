-- The "sprites" workload of tools/bench/compare.
---@type segue.Game
return {
  size = { 1280, 720 },
  transition = "none",
  start = "sprites",
  screens = { sprites = { script = "sprites.lua" }, floor = { script = "sprites.lua" } },
}
