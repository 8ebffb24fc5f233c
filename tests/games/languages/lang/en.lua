return {
  languageName = "English",
  menu = { play = "Play", quit = "Quit" },
  hello = "Hello, {name}!",
  coins = { [0] = "No coins", one = "{count} coin", other = "{count} coins" },
  tips = { "Jump", "Duck" },
}
