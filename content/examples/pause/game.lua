-- The screens that the example hosts draw over their 3D scene.
---@type segue.Game
return {
  title = "Pause menu",
  size = { 640, 400 },
  scale = "expand",
  transition = { on = 0.15, off = 0.15 },
  start = "hud",
  screens = {
    hud = {
      script = "hud.lua",
      kind = "overlay",
      input = true,
      on = { pause = { push = "pause" } },
    },
    pause = { script = "pause.lua", kind = "popup" },
    clock = { host = true, kind = "overlay" },
  },
}
