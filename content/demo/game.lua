---@type segue.Game
return {
  title = "Lanterns",
  id = "lanterns",
  -- At least 320 units each way; the longer side grows to fill any window.
  size = { 320, 320 },
  scale = "expand",
  window = { 960, 640 },
  transition = { kind = "fade", on = 0.5, off = 0.2 },
  start = { "night", "title" },
  actions = {
    up = { "key:up", "key:w", "pad:dpup", "pad:lefty-" },
    down = { "key:down", "key:s", "pad:dpdown", "pad:lefty+" },
    left = { "key:left", "key:a", "pad:dpleft", "pad:leftx-" },
    right = { "key:right", "key:d", "pad:dpright", "pad:leftx+" },
    pause = { "key:escape", "key:p", "pad:start" },
  },
  assets = {
    sky = { texture = "assets/sky.png" },
    hills = { texture = "assets/hills.png" },
    glow = { texture = "assets/glow.png" },
    logo = { texture = "assets/logo.png" },
    lanterns = { texture = "assets/lanterns.png" },
    firefly = { texture = "assets/firefly.png" },
    drop = { texture = "assets/drop.png" },
    pause = { texture = "assets/pause.png" },
    heading = { font = true, size = 36 },
    body = { font = true, size = 16 },
    small = { font = true, size = 11 },
  },
  screens = {
    night = { script = "screens/night.lua", kind = "backdrop", background = { 0.04, 0.05, 0.16 } },
    title = {
      script = "screens/title.lua",
      on = { play = { push = "level" }, quit = { quit = true } },
    },
    level = {
      script = "screens/level.lua",
      assets = { "lanterns", "firefly", "drop", "glow" },
      overlays = { "hud" },
      on = { finish = { push = "result" } },
    },
    hud = {
      script = "screens/hud.lua",
      kind = "overlay",
      input = true,
      on = { pause = { push = "pause" } },
    },
    pause = {
      script = "screens/pause.lua",
      kind = "popup",
      dim = 0.55,
      transition = { on = 0.15, off = 0.15 },
      on = { resume = { pop = true }, leave = { popTo = "title" } },
    },
    result = {
      script = "screens/result.lua",
      kind = "popup",
      dim = 0.55,
      on = { again = { pop = true }, leave = { popTo = "title" } },
    },
  },
}
