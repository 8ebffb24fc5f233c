-- The "menu" workload of tools/bench/compare.
---@type segue.Game
return {
  size = { 1280, 720 },
  transition = "none",
  start = "menu",
  screens = { menu = { script = "menu.lua" } },
}
