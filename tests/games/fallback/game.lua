return {
  step = 1 / 10,
  start = { "sky", "title" },
  fallback = { "sky", "title" },
  screens = { sky = { host = true, kind = "backdrop" }, title = { host = true } },
}
