-- The loading benchmark. tools/bench/run copies this game and adds twelve 2,048 x 2,048 images.
local assets, names = {}, {}
for i = 1, 12 do
  names[i] = "texture" .. i
  assets[names[i]] = { texture = i .. ".png" }
end

return {
  size = { 1280, 720 },
  start = "menu",
  loading = "wait",
  transition = { kind = "crossFade", on = 0.2 },
  assets = assets,
  screens = {
    menu = {
      stock = "menu",
      title = "Menu",
      items = { "play" },
      on = { play = { push = "level" } },
    },
    wait = { stock = "loading" },
    level = { script = "level.lua", assets = names },
  },
}
