return {
  languageName = "English",
  greeting = "Hello",
  coins = { one = "{count} coin", other = "{count} coins" },
}
