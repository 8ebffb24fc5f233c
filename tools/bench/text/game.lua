-- The "text" workload of tools/bench/compare.
---@type segue.Game
return {
  size = { 1280, 720 },
  transition = "none",
  start = "text",
  screens = { text = { script = "text.lua" } },
}
