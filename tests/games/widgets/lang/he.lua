return {
  languageName = "עברית",
  greeting = "שלום",
  Options = "אפשרויות",
  Back = "חזרה",
  Language = "שפה",
  music = "מוזיקה",
  effects = "צלילים",
  ["Full screen"] = "מסך מלא",
}
