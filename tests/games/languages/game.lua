return {
  size = { 120, 80 },
  transition = "none",
  start = "label",
  languages = {
    en = "lang/en.lua",
    pt = "lang/pt.lua",
    ["pt-BR"] = "lang/pt-BR.lua",
    ru = "./lang/ru.lua",
    ar = "lang/ar.lua",
    ["zh-Hans"] = "lang/zh-Hans.lua",
    ["zh-Hant"] = "lang/zh-Hant.lua",
  },
  screens = { label = { script = "label.lua" } },
}
