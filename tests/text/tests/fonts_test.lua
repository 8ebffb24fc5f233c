-- Tests of font loading: fallbacks, collections, reloading and corrupt files.
local assets = segue.assets

local function assertError(t, expectedSubstring, fn, ...)
  local ok, message = pcall(fn, ...)
  t:equal(ok, false)
  assert(tostring(message):find(expectedSubstring, 1, true), message)
end

local function readBytes(path) return assets.data(path):getString() end

-- Builds a TrueType collection. Table offsets in a collection are relative to the start of the
-- file.
local function buildCollection(...)
  local fonts = { ... }
  local header, fontData, fontOffset =
    string.pack(">c4I4I4", "ttcf", 0x10000, #fonts), {}, 12 + 4 * #fonts
  for i, font in ipairs(fonts) do
    local directoryEnd = 12 + 16 * string.unpack(">I2", font, 5)
    local records = font:sub(13, directoryEnd):gsub(
      "(........)(....)(....)",
      function(tag, offset, size)
        return tag .. string.pack(">I4", string.unpack(">I4", offset) + fontOffset) .. size
      end
    )
    fontData[i] = font:sub(1, 12) .. records .. font:sub(directoryEnd + 1) .. ("\0"):rep(-#font % 4)
    header, fontOffset = header .. string.pack(">I4", fontOffset), fontOffset + #fontData[i]
  end
  return header .. table.concat(fontData)
end

local function editGameConfig(t, settings)
  t:edit(
    "game.lua",
    "return { start = {}, screens = { page = { script = 'page.lua' } },\n" .. settings .. " }"
  )
  return t:errors()[1]
end

test("game.lua sets fallbacks per font file at every size, and for all fonts", function(t)
  t:equal(
    { assets.font(30):hasGlyphs("あ", "क", 65), assets.font(30):getWidth("あい") },
    { true, 60 }
  )
  local display = assets.font("display")
  t:equal(
    { display:hasGlyphs("क"), display:hasGlyphs("Жש"), display:hasGlyphs("aあ") },
    { true, true, false }
  )
end)

test(
  "setFallbacks keeps each fallback's size, and retains fonts whose assets are removed",
  function(t)
    local font = assets.font("display")
    local missingGlyphWidth = font:getWidth("あ")
    font:setFallbacks(assets.font("fonts/japanese.ttf", 40), font)
    assets.remove("display")
    assets.remove("fonts/japanese.ttf")
    collectgarbage()
    t:equal({ font:getWidth("あ"), assets.font("display", 25):hasGlyphs("あ") }, { 40, false })
    font:setFallbacks()
    t:equal(font:getWidth("あ"), missingGlyphWidth)
    assertError(t, "Font", font.setFallbacks, font, "body")
    assertError(
      t,
      "at most 8 fallbacks",
      font.setFallbacks,
      font,
      font,
      font,
      font,
      font,
      font,
      font,
      font,
      font,
      font
    )
  end
)

test("a #N suffix selects a font from a collection", function(t)
  local collection =
    buildCollection(readBytes("fonts/devanagari.ttf"), readBytes("fonts/display.otf"))
  t:edit("both.ttc", collection)
  local secondFont = assets.font("both.ttc#2", 24)
  t:equal(secondFont:getWidth("Office"), assets.font("display"):getWidth("Office"))
  t:equal(
    assets.font("both.ttc", 24):getHeight(),
    assets.font("fonts/devanagari.ttf", 24):getHeight()
  )
  assertError(
    t,
    "the font index after '#' must be 1 to 2 for 'both.ttc', got 3",
    assets.font,
    "both.ttc#3"
  )
  t:edit(
    "both.ttc",
    buildCollection(readBytes("fonts/display.otf"), readBytes("fonts/devanagari.ttf"))
  )
  t:equal(secondFont:getHeight(), assets.font("fonts/devanagari.ttf", 24):getHeight())
  t:edit("cut.ttc", collection:sub(1, -100))
  assertError(t, "'cut.ttc' is not a complete", assets.font, "cut.ttc#2")
end)

test("a truncated font is rejected with an error that names the file", function(t)
  for _, path in ipairs({ "fonts/devanagari.ttf", "fonts/display.otf" }) do
    local contents = readBytes(path)
    for length = 0, #contents - 4, #contents // 40 do
      t:edit("cut.ttf", contents:sub(1, length))
      assertError(
        t,
        "'cut.ttf' is not a complete TrueType or OpenType font",
        assets.font,
        "cut.ttf"
      )
    end
  end
end)

test("an edited fallback font is reloaded unless it is truncated", function(t)
  t:settle()
  local font, replacement = assets.font("body"), readBytes("fonts/display.otf")
  t:equal(font:getWidth("あ"), 16)
  t:edit("fonts/japanese.ttf", replacement:sub(1, 5000))
  assert(t:errors()[1]:find("'fonts/japanese.ttf' is not a complete", 1, true))
  t:equal(font:getWidth("あ"), 16)
  t:edit("fonts/japanese.ttf", replacement)
  t:equal({ font:getWidth("あ"), t:screen("page").reloadCount }, { font:getWidth("\u{E123}"), 1 })
end)

test("a reload of the fallback settings is atomic", function(t)
  local font = assets.font(16)
  local errorMessage =
    editGameConfig(t, "fallbackFonts = { 'fonts/display.otf', 'fonts/none.ttf' }")
  assert(errorMessage:find("game.lua:2: .*fonts/none.ttf"), errorMessage)
  t:equal({ font:hasGlyphs("あ"), font:hasGlyphs("क") }, { true, true })
  t:equal(editGameConfig(t, "fallbackFonts = { 'fonts/japanese.ttf' }"), nil)
  t:equal({ font:hasGlyphs("あ"), font:hasGlyphs("क") }, { true, false })
  editGameConfig(
    t,
    [[assets = { a = { font = true, fallbacks = { 'fonts/japanese.ttf' } },
    b = { font = true, fallbacks = { 'fonts/devanagari.ttf', 'fonts/japanese.ttf' } } }]]
  )
  t:equal(font:hasGlyphs("あक"), true)
end)

test("tabular digits all have the width of a zero", function(t)
  local font = assets.font("display")
  local zerosWidth, proportionalWidth = font:getWidth("00.0"), font:getWidth("11.7")
  assert(proportionalWidth < zerosWidth)
  font:setTabularDigits(true)
  t:equal(font:getWidth("11.7"), zerosWidth)
  font:setTabularDigits(false)
  t:equal(font:getWidth("11.7"), proportionalWidth)
end)

test("a corrupt font is either rejected or drawn", function(t)
  t:settle()
  local drawnTextCount = 0
  for iteration = 1, 200 do
    local contents = readBytes(iteration % 2 == 0 and "fonts/devanagari.ttf" or "fonts/display.otf")
    local path, chunks, offset = "damaged" .. iteration .. ".ttf", {}, 1
    while offset <= #contents do
      local length = math.random(iteration * 37 % 1000 + 20)
      chunks[#chunks + 1] = contents:sub(offset, offset + length - 1)
        .. string.char(math.random(0, 255))
      offset = offset + length + 1
    end
    t:edit(path, table.concat(chunks))
    local ok, font = pcall(assets.font, path, 20)
    assert(ok or tostring(font):find(path .. "' is not a complete", 1, true), font)
    t:screen("page").onDraw = ok
      and function()
        segue.graphics.printf(
          "Office 1207 QW&@ éß क्षत्रिय किताब",
          font,
          0,
          0,
          90
        )
      end
    drawnTextCount = drawnTextCount + #t:texts()
    assets.remove(path)
  end
  assert(drawnTextCount > 0)
end)
