-- 40 wrapped paragraphs, one of which changes in each frame.
local g = segue.graphics

local PARAGRAPH_COUNT = 40
local BODY = ("The critter rolls down the long green hill. "):rep(5)

local Text = {}

function Text:load()
  self.font, self.frame, self.paragraphs = segue.assets.font(14), 0, {}
  for i = 0, PARAGRAPH_COUNT - 1 do
    self.paragraphs[i] = i .. " " .. BODY
  end
end

function Text:update()
  self.frame = self.frame + 1
  self.paragraphs[self.frame % PARAGRAPH_COUNT] = self.frame .. " " .. BODY
end

function Text:draw()
  g.setFont(self.font)
  for i = 0, PARAGRAPH_COUNT - 1 do
    g.printf(self.paragraphs[i], i % 5 * 256, math.floor(i / 5) * 90, 250)
  end
end

return Text
