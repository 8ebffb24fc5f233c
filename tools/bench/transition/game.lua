-- The "transition" workload of tools/bench/compare.
---@type segue.Game
return {
  size = { 1280, 720 },
  transition = "none",
  start = { "under", "director" },
  screens = {
    under = { script = "menu.lua", update = "visible" },
    over = { script = "menu.lua", background = { 0.1, 0.1, 0.1 } },
    director = { script = "director.lua", kind = "overlay", persistent = true },
  },
}
