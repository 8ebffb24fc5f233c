-- Tests of line breaking, grapheme clusters, carets, selections and colored text.
local g, text = segue.graphics, segue.text

local function getBodyFont() return segue.assets.font("body") end

local function assertError(t, expectedSubstring, fn, ...)
  local ok, message = pcall(fn, ...)
  t:equal(ok, false)
  assert(tostring(message):find(expectedSubstring, 1, true), message)
end

-- "|" marks each line break opportunity in `markedText`. A long first word is prepended so that
-- every opportunity ends a line at some wrap width.
local function assertLineBreaks(t, markedText)
  markedText = "mmmmmmmmmmmm |" .. markedText
  local unmarkedText, expectedBreaks, actualBreaks, offset = markedText:gsub("|", ""), {}, {}, 0
  for segment in markedText:gmatch("[^|]+") do
    offset = offset + #segment
    expectedBreaks[offset] = true
  end
  for wrapWidth = getBodyFont():getWidth("mmmmmmmmmmmm"), getBodyFont():getWidth(unmarkedText) do
    offset = 0
    for _, line in ipairs(select(2, getBodyFont():getWrap(unmarkedText, wrapWidth))) do
      offset = offset + #line
      actualBreaks[offset] = true
    end
  end
  t:equal(actualBreaks, expectedBreaks, markedText)
end

test("line breaks follow each language's rules", function(t)
  for _, markedText in ipairs({
    "a |well-|known |(big) |dog, |of |-5 |or |1-2",
    "it |costs |$3.50|—|and/|or |10\u{A0}kg |isn't |“so”",
    "il |dit |« bon » |ou |non !",
    "er |sagt |„ja“ |und |»nein« |da",
    "Do\u{AD}|nau\u{AD}|dampf |ab\u{200B}|cd\u{2060}ef",
    "私|は、|「ゲー|ム」|を|ちょっ|と|見|た。|Enter|キー|で！",
    "人々|は|100%|の|（力）|で…|す",
    "안녕 |하세요",
  }) do
    assertLineBreaks(t, markedText)
  end
  t:equal(select(2, getBodyFont():getWrap("a\u{2028}b\r\n\nc", 100)), { "a", "b", "", "c" })
end)

test("graphemes, next and previous segment text into grapheme clusters", function(t)
  local clusters = {
    "e\u{301}",
    "👩\u{200D}👩\u{200D}👧",
    "🇫🇮",
    "🇯🇵",
    "क्षि",
    "\r\n",
    "\u{1112}\u{1161}\u{11AB}",
    "\xFF",
    "\0",
  }
  local joinedText, offset = table.concat(clusters), 1
  t:equal(text.graphemes(joinedText), clusters)
  for _, cluster in ipairs(clusters) do
    for byteIndex = offset, offset + #cluster - 1 do
      t:equal(
        { text.next(joinedText, byteIndex), text.previous(joinedText, byteIndex + 1) },
        { offset + #cluster, offset }
      )
    end
    offset = offset + #cluster
  end
  t:equal({ text.next("ab", math.maxinteger), text.previous("ab", math.mininteger) }, { 3, 1 })
  t:equal({ text.graphemes(""), text.next("", 1), text.previous("", 1) }, { {}, 1, 1 })
end)

test("caret positions follow the text direction and subdivide ligatures", function(t)
  local font = getBodyFont()
  local function getCaretPositions(sample, ...)
    local positions = {}
    for i, byteIndex in ipairs({ ... }) do
      positions[i] = font:getCaret(sample, byteIndex)
    end
    return positions
  end
  t:equal(
    getCaretPositions("Hi", -5, 1, 2, 3, 99),
    { 0, 0, font:getWidth("H"), font:getWidth("Hi"), font:getWidth("Hi") }
  )
  t:equal(
    getCaretPositions("אב", 1, 2, 3, 5),
    { font:getWidth("אב"), font:getWidth("אב"), font:getWidth("ב"), 0 }
  )
  t:equal(getCaretPositions("fi", 2), { font:getWidth("fi") / 2 })
  t:equal({ font:getCaret("aa bb", 4, 30) }, { 0, font:getHeight() })
  t:equal({ font:getCaret("", 1, 100, "center") }, { 50, 0 })
  t:equal(
    { font:getIndex("abc", -math.huge), font:getIndex("abc", math.huge), font:getIndex("אב", 0) },
    { 1, 4, 5 }
  )
  t:equal({
    font:getIndex("a\nb", 99, -9),
    font:getIndex("a\nb", 0, 1e9),
    font:getIndex("a", 0 / 0, 0 / 0),
  }, { 2, 3, 1 })
end)

test("a selection has one rectangle per line and directional run", function(t)
  local font = getBodyFont()
  local latinWidth, height, alefWidth, betWidth =
    font:getWidth("a"), font:getHeight(), font:getWidth("א"), font:getWidth("ב")
  t:equal(
    font:getSelection("aa\na", 5, 2),
    { { latinWidth, 0, latinWidth, height }, { 0, height, latinWidth, height } }
  )
  t:equal(
    font:getSelection("aאב", 1, 4),
    { { 0, 0, latinWidth, height }, { latinWidth + betWidth, 0, alefWidth, height } }
  )
  t:equal(font:getSelection("a", 1, 1), {})
end)

test("text with no letters is aligned by the current language's direction", function(t)
  t:edit("he.lua", "return {}")
  t:equal(getBodyFont():getCaret("12", 1, 100), 0)
  t:edit("game.lua", "return { start = {}, screens = {}, languages = { he = 'he.lua' } }")
  local font = segue.assets.font(16)
  t:equal({ font:getCaret("12", 3, 100), (font:getCaret("ab", 1, 100)) }, { 100, 0 })
end)

test("colored text is shaped as one string", function(t)
  local coloredText = { { 1, 0, 0 }, "A", { 0, 1, 0, 0.5 }, "V", 12, "مر", { 0, 0, 1 }, "حبا" }
  t:equal(getBodyFont():getWidth(coloredText), getBodyFont():getWidth("AV12مرحبا"))
  t:equal(
    { getBodyFont():getWrap(coloredText, 40) },
    { getBodyFont():getWrap("AV12مرحبا", 40) }
  )
  t:settle()
  t:screen("page").onDraw = function()
    g.setColor(1, 0.5, 1)
    g.print({ "█", { 0, 1, 0 }, "█" }, getBodyFont())
    g.print({})
  end
  t:equal(t:texts(), { "██", "" })
  t:near({ { t:pixel(6, 8) }, { t:pixel(18, 8) } }, { { 1, 0.5, 1, 1 }, { 0, 0.5, 0, 1 } }, 0.01)
end)

test("invalid or oversized text raises an error", function(t)
  local font, longText = getBodyFont(), ("x"):rep(1 << 19)
  assertError(t, "string", font.getWidth, font, true)
  assertError(
    t,
    "item 2 must be a color or a string, got boolean",
    font.getWidth,
    font,
    { "a", true }
  )
  assertError(t, "item 1 must be a color such as", font.getWidth, font, { { 1, 0 }, "a" })
  assertError(
    t,
    "bytes of text exceed the limit of 1048576",
    font.getWidth,
    font,
    { longText, longText, "x" }
  )
  assertError(
    t,
    "bytes of text exceed the limit of 1048576",
    font.getCaret,
    font,
    longText:rep(3),
    1
  )
end)
