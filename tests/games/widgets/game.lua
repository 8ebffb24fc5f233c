-- Fixture game for widgets and stock screens. Widget tests register screens through
-- lib/harness.lua.
return {
  title = "Widgets",
  id = "widgets",
  size = { 480, 360 },
  transition = "none",
  start = "title",
  languages = { en = "lang/en.lua", de = "lang/de.lua", he = "lang/he.lua" },
  language = "en",
  actions = { jump = { "key:space", "pad:a" }, fire = { "key:f", "pad:x" }, walk = "key:w" },
  assets = { skin = { texture = "assets/skin.png" }, click = { sound = "assets/click.wav" } },
  screens = {
    splash = { stock = "splash", image = "skin", title = "Studio", text = "presents", seconds = 1 },
    title = {
      stock = "menu",
      title = "Widgets",
      text = "A menu with no script",
      items = {
        { event = "continue", needs = "hasProgress" },
        { event = "newGame", params = { seconds = 9 } },
        "options",
        { event = "quit", text = "Quit" },
      },
      back = "quit",
      on = {
        continue = { push = "splash" },
        newGame = { push = "splash" },
        options = { push = "options" },
        quit = { push = "confirmQuit" },
      },
    },
    confirmQuit = {
      stock = "confirm",
      title = "Quit the game?",
      text = "What you have not saved will be lost.",
      on = { yes = { quit = true } },
    },
    confirm = { stock = "confirm" },
    options = {
      stock = "options",
      settings = {
        { name = "screenShake", default = true },
        { name = "difficulty", default = "easy", options = { "easy", "hard" } },
        { name = "zoom", default = 2, min = 1, max = 4, step = 1 },
      },
    },
    loading = { stock = "loading" },
    toast = { stock = "toast" },
  },
}
