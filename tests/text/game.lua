-- The text rendering tests. tests/command/text_test.sh runs this game and supplies the fonts.
return {
  size = { 480, 240 },
  transition = "none",
  start = "page",
  fallbackFonts = { "fonts/devanagari.ttf" },
  assets = {
    body = { font = true, size = 16, fallbacks = { "fonts/japanese.ttf" } },
    display = { font = "fonts/display.otf", size = 24 },
  },
  screens = { page = { script = "page.lua", background = { 0.1, 0.1, 0.15 } } },
}
