-- The game's settings, assets, screens and routes.
---@type segue.Game
return {
  title = "template",
  id = "template",
  size = { 480, 320 },
  window = { 960, 640 },
  transition = { kind = "fade", on = 0.3, off = 0.2 },
  start = "title",
  assets = {
    heading = { font = true, size = 32 },
    body = { font = true, size = 16 },
  },
  screens = {
    title = {
      script = "screens/title.lua",
      background = { 0.1, 0.1, 0.2 },
      on = { play = { push = "level" }, quit = { quit = true } },
    },
    level = {
      script = "screens/level.lua",
      background = { 0.1, 0.2, 0.2 },
      on = { exitLevel = { pop = true } },
    },
  },
}
