local locale = segue.locale

local function assertFails(t, expectedText, callback, ...)
  local ok, message = pcall(callback, ...)
  t:equal(ok, false)
  assert(tostring(message):find(expectedText, 1, true), message)
end

local function formatCoinCounts(...)
  local texts = {}
  for i, count in ipairs({ ... }) do
    texts[i] = locale.text("coins", { count = count })
  end
  return table.concat(texts, ", ")
end

test("nested keys are joined with dots, and an unknown key is its own template", function(t)
  t:equal({ locale.text("menu.play"), locale.text("tips.2") }, { "Play", "Duck" })
  t:equal(
    { locale.has("menu.play"), locale.has("menu"), locale.has("nope") },
    { true, false, false }
  )
  t:equal(locale.text("Bye, {name}", { name = "Ann" }), "Bye, Ann")
end)

test("placeholders are substituted once, and values are inserted literally", function(t)
  t:equal(locale.text("hello", { name = "{name} %1" }), "Hello, {name} %1!")
  t:equal(locale.text("hello"), "Hello, {name}!")
  t:equal(locale.text("{{{a}}} { b } {a}{b}", { a = 2.0, b = false }), "{2} { b } 2false")
end)

test("a value with the opposite direction is wrapped in bidi isolates", function(t)
  t:equal(locale.text("hello", { name = "דן" }), "Hello, \u{2068}דן\u{2069}!")
  locale.set("ar")
  t:equal(locale.text("hello", { name = "Ann" }), "\u{2068}Ann\u{2069}، مرحبا")
  t:equal(locale.direction(), "rtl")
end)

test("count selects the plural form of the language that defines the message", function(t)
  t:equal(
    formatCoinCounts(0, 1, 1.0, -1, 2, 1.5, "1.0"),
    "No coins, 1 coin, 1 coin, -1 coin, 2 coins, 1.5 coins, 1.0 coins"
  )
  locale.set("ru")
  t:equal(
    formatCoinCounts(1, 2, 5, 11, 21, 112),
    "1 монета, 2 монеты, 5 монет, 11 монет, 21 монета, 112 монет"
  )
  locale.set("ar")
  t:equal(
    formatCoinCounts(0, 1, 2, 103, 11, 100, 0 / 0, math.huge),
    "zero, one, two, few, many, other, other, other"
  )
  locale.set("zh")
  t:equal(formatCoinCounts(1), "1 coin")
  assertFails(t, "pass { count = ... }", locale.text, "coins")
end)

test(
  "the system language is matched, with a per-key fallback",
  { locale = "pt_br.UTF-8" },
  function(t)
    t:equal({ locale.get(), locale.system() }, { "pt-BR", "pt_br.UTF-8" })
    t:equal(
      { locale.text("menu.play"), locale.text("menu.quit"), locale.text("tips.1") },
      { "Bora jogar", "Sair", "Jump" }
    )
  end
)

test("set selects the closest declared language", { locale = "ru-RU" }, function(t)
  local expectedLanguages =
    { ["pt-PT"] = "pt", ["zh-TW"] = "zh-Hant", ["zh-CN"] = "zh-Hans", fi = "en", [""] = "en" }
  for tag, language in pairs(expectedLanguages) do
    t:equal({ locale.set(tag), locale.get() }, { language, language })
  end
  t:equal(locale.set(), "ru")
  t:equal(locale.languages(), { "ar", "en", "pt", "pt-BR", "ru", "zh-Hans", "zh-Hant" })
  t:equal({ locale.name("pt"), locale.name() }, { "Português", "ru" })
end)

test("set takes effect in the next frame, and raises an error inside draw", function(t)
  t:settle()
  local revision = locale.revision()
  locale.set("pt")
  t:equal(t:texts(), { "Jogar" })
  assert(locale.revision() ~= revision)
  t:screen("label").draw = function() assertFails(t, "inside draw", locale.set, "en") end
  t:equal(t:texts(), {})
end)

test("a language file reloads unless it is invalid", { locale = "ru" }, function(t)
  t:settle()
  t:edit("lang/ru.lua", "return { menu = { play = 'Играть' } }")
  t:equal({ t:texts(), t:screen("label").reloadCount }, { { "Играть" }, 1 })
  for source, expectedMessage in pairs({
    ["return {\n menu = {\n play = 3 } }"] = "lang/ru.lua:3: menu.play: expected a string, got 3",
    ["return {\n a = { one = 'x' } }"] = "lang/ru.lua:2: a: missing the required plural form 'other'",
    ["return {\n a = '\xFF' }"] = "lang/ru.lua:2: a: invalid UTF-8",
    ["return { a = { b = '' },\n ['a.b'] = '' }"] = "lang/ru.lua:2: a.b: duplicate key",
    ["return { [true] = '' }"] = "lang/ru.lua:1: expected a string or integer key",
    ["local a = {} a.a = a return a"] = "a depth of 17 exceeds the limit of 16 nesting levels",
    ["return { a = segue.quit() }"] = "lang/ru.lua:1:",
    [""] = "lang/ru.lua:1: a data file must return a table, got nil",
  }) do
    t:edit("lang/ru.lua", source)
    local errors = t:errors()
    assert(errors[1]:find(expectedMessage, 1, true), errors[1])
    t:equal(t:texts(), { "Играть" })
  end
end)

test("set keeps the current language if the new language file fails to load", function(t)
  t:edit("lang/pt.lua", "return {")
  assertFails(t, "lang/pt.lua:1:", locale.set, "pt-BR")
  t:equal({ locale.get(), locale.text("menu.play") }, { "en", "Play" })
end)

test("reloading game.lua preserves the requested language", function(t)
  local function reloadWithSettings(settings)
    t:edit(
      "game.lua",
      "return { start = {}, screens = { label = { script = 'label.lua' } },\n" .. settings .. " }"
    )
    return t:errors()[1]
  end
  locale.set("pt-BR")
  reloadWithSettings("languages = { en = 'lang/en.lua', pt = 'lang/pt.lua' }")
  t:equal({ locale.get(), locale.text("menu.play") }, { "pt", "Jogar" })
  assert(
    reloadWithSettings("languages = { ru = 'lang/ru.lua', pt = 'lang/pt.lua' }"):find(
      "game.lua:2: languages: no default language"
    )
  )
  assert(
    reloadWithSettings("languages = { en = 'lang/en.lua' }, language = 'de'"):find(
      "unknown language 'de'"
    )
  )
  assert(
    reloadWithSettings("languages = { english = 'lang/en.lua' }"):find(
      "the key must be a language tag"
    )
  )
  reloadWithSettings("")
  t:equal({ locale.languages(), locale.has("menu.play") }, { {}, false })
end)

test("invalid arguments raise errors", function(t)
  assertFails(t, "key: expected a string", locale.text)
  assertFails(t, "values: expected a table", locale.text, "hello", "Ann")
  assertFails(t, "language: expected a string", locale.set, {})
  assertFails(t, "at most 64 bytes", locale.set, ("x"):rep(65))
end)

test("a replay uses the recorded system language", { locale = "pt" }, function(t)
  t:replay("tests/chinese.rec")
  t:equal({ locale.get(), t:texts() }, { "zh-Hant", { "開始" } })
end)
