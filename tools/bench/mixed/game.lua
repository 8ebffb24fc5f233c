-- The "mixed" workload of tools/bench/compare.
---@type segue.Game
return {
  size = { 1280, 720 },
  transition = "none",
  start = "mixed",
  screens = { mixed = { script = "mixed.lua" } },
}
