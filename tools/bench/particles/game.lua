-- The "particles" workload of tools/bench/compare.
---@type segue.Game
return {
  size = { 1280, 720 },
  transition = "none",
  start = "particles",
  screens = { particles = { script = "particles.lua" } },
}
