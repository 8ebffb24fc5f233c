-- The tests register the screens that they need, through lib/harness.lua.
return {
  id = "runtime",
  size = { 120, 80 },
  transition = "none",
  main = "main.lua",
  start = "base",
  actions = { fire = { "key:f", "pad:x" } },
  assets = {
    dot = { texture = "assets/dot.png" },
    sharp = { texture = "assets/sheet.png", filter = "nearest" },
    big = { font = true, size = 24 },
    level = { data = "assets/level.lua" },
  },
  on = { home = { popTo = "base" } },
  screens = { base = { script = "screens/base.lua", background = { 0, 0, 0 } } },
}
