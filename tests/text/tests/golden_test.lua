-- Compares shaped and wrapped text with golden images.
local g = segue.graphics

local RED, BLUE, WHITE = { 1, 0.4, 0.4 }, { 0.4, 0.7, 1 }, { 1, 1, 1 }

local function assertScreenshot(t, name, drawContent)
  t:settle()
  t:screen("page").onDraw = function()
    g.setFont(segue.assets.font("body"))
    drawContent()
  end
  t:screenshot(name)
end

local function drawColumn(text, x, y, width, height, align)
  g.setColor(0.2, 0.2, 0.3)
  g.rectangle("fill", x, y, width, height)
  g.setColor(WHITE)
  g.printf(text, x, y, width, align)
end

local SAMPLES = {
  latin = "The well-known lantern (no. 12/14) costs $3.50—a fine offer! Il a dit « bonjour » ! "
    .. "Die Donau\u{AD}dampf\u{AD}schiff\u{AD}fahrts\u{AD}gesell\u{AD}schaft grüßt Việt Nam.",
  arabic = "مرحبا بكم في لعبة الفوانيس. اجمع 120 يراعة (أو أكثر) ثم اضغط Enter للمتابعة إلى المرحلة التالية. "
    .. "السَّلَامُ عَلَيْكُمْ!",
  hebrew = "ברוכים הבאים למשחק הפנסים. אספו 120 גחליליות (או יותר) ולחצו על Page Down כדי להמשיך. שָׁלוֹם!",
  devanagari = "लालटेन के खेल में आपका स्वागत है। अगले स्तर के लिए 120 जुगनू इकट्ठा कीजिए। "
    .. "हिन्दी, क्षत्रिय, श्री, पूर्व, किताब।",
  japanese = "ランタンのゲームへようこそ。ホタルを120匹あつめて、「スタート」ボタンを押してください。"
    .. "ちょっと待って！Enterキーでも、つぎのステージへ進めます。",
}

for name, text in pairs(SAMPLES) do
  test(name .. " is shaped, wrapped and justified", function(t)
    assertScreenshot(t, name, function()
      segue.assets.font("body"):setLineHeight(1.25)
      drawColumn(text, 10, 10, 250, 220)
      drawColumn(text, 280, 10, 190, 220, "justify")
    end)
  end)
end

test(
  "colors, an OpenType font, fallbacks, carets and selections match the golden image",
  function(t)
    assertScreenshot(t, "mixed", function()
      local font, mixedText = g.getFont(), "Say שלום עולם 42 to 世界 and مرحبا!"
      g.print(
        { RED, "Office ", WHITE, "Привет ", BLUE, "किताब" },
        segue.assets.font("display"),
        10,
        10
      )
      g.print({ RED, "مر", WHITE, "حب", BLUE, "ا" }, segue.assets.font(32), 380, 0)
      for i, align in ipairs({ "start", "end", "center" }) do
        drawColumn("left to right\nמימין לשמאל", 10 + (i - 1) * 155, 50, 150, 40, align)
      end
      g.setColor(0.2, 0.4, 0.6)
      for _, box in ipairs(font:getSelection(mixedText, 3, 11, 200)) do
        g.rectangle("fill", 10 + box[1], 110 + box[2], box[3], box[4])
      end
      g.setColor(WHITE)
      g.printf(mixedText, 10, 110, 200)
      g.setColor(RED)
      for byteIndex = 1, #mixedText + 1 do
        local x, y = font:getCaret(mixedText, byteIndex, 200)
        g.rectangle("fill", 10 + x, 127 + y, 1, 3)
      end
      local displayFont = segue.assets.font("display")
      g.setColor(WHITE)
      g.print("1:11 pts\n4:70 pts", displayFont, 10, 175)
      displayFont:setTabularDigits(true)
      g.print("1:11 pts\n4:70 pts", displayFont, 120, 175)
      displayFont:setTabularDigits(false)
      g.setColor(1, 1, 1, 0.5)
      g.print({ RED, "傾いた ", BLUE, "text ", 42 }, 260, 140, 0.2, 1.5)
    end)
  end
)
