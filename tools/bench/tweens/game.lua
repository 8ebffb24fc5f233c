-- The "tweens" workload of tools/bench/compare.
---@type segue.Game
return {
  size = { 1280, 720 },
  transition = "none",
  start = "tweens",
  screens = { tweens = { script = "tweens.lua" } },
}
