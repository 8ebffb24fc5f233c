-- The game that tools/bench/compare-images runs to take Segue's screenshots.
return {
  size = { 128, 96 },
  start = "main",
  transition = "none",
  screens = { main = { script = "screen.lua", background = { 0, 0, 0 } } },
}
