-- A fuzzer that calls every binding with random arguments. tests/gl/bindings_test.c is its host.
return {
  id = "api-fuzz",
  size = { 64, 48 },
  transition = { on = 0.04, off = 0.04 },
  start = "plain",
  fallback = "plain",
  languages = { en = "texts.lua", ar = "texts.lua" },
  language = "en",
  assets = {
    dot = { texture = "dot.png" },
    body = { font = true, size = 12 },
    beep = { sound = "beep.wav" },
    tint = { shader = "tint.glsl" },
    card = { model = "card.obj" },
    cube = { volume = "dot.png", depth = 1 },
    texts = { data = "texts.lua" },
  },
  on = { open = { push = "popup" }, close = { pop = true } },
  screens = {
    plain = { script = "screen.lua", overlays = { "overlay" }, music = "beep" },
    popup = { script = "screen.lua", kind = "popup", assets = { "dot" } },
    overlay = { script = "screen.lua", kind = "overlay", input = true },
  },
}
