return {
  languageName = "Deutsch",
  greeting = "Einen schönen guten Tag",
  coins = { one = "{count} Münze", other = "{count} Münzen" },
  options = "Einstellungen",
  Options = "Einstellungen",
  Back = "Zurück",
}
