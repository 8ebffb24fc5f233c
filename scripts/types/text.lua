---@meta
-- Fonts, text drawing and segue.text. Lengths are in logical units, and byte indices are 1-based.

---@alias segue.Align "start"|"end"|"left"|"center"|"right"|"justify"

---A string, a number, or a list of colors and strings, as in { { 1, 0, 0 }, "red", { 0, 0, 1 },
---"blue" }.
---@alias segue.Printable string|number|(segue.Color|string|number)[]

---Draws `text` with its top-left corner at `x`, `y`. The transform parameters are those of
---`segue.graphics.draw`.
---@param text segue.Printable
---@param x? number
---@param y? number
---@param angle? number
---@param scaleX? number
---@param scaleY? number
---@param originX? number
---@param originY? number
---@param shearX? number
---@param shearY? number
---@overload fun(text: segue.Printable, font: segue.Font, ...: number)
function segue.graphics.print(
  text,
  x,
  y,
  angle,
  scaleX,
  scaleY,
  originX,
  originY,
  shearX,
  shearY
)
end

---Draws `text` at `x`, `y`, wrapped and aligned within the width `limit`. The transform parameters
---are those of `segue.graphics.draw`.
---@param text segue.Printable
---@param x number
---@param y number
---@param limit number
---@param align? segue.Align the horizontal alignment; default "start"
---@param angle? number
---@param scaleX? number
---@param scaleY? number
---@param originX? number
---@param originY? number
---@param shearX? number
---@param shearY? number
---@overload fun(text: segue.Printable, font: segue.Font, ...: number|segue.Align)
function segue.graphics.printf(
  text,
  x,
  y,
  limit,
  align,
  angle,
  scaleX,
  scaleY,
  originX,
  originY,
  shearX,
  shearY
)
end

---An alias of `segue.assets.font`.
---@param nameOrPath? string|number
---@param size? number
---@return segue.Font
function segue.graphics.newFont(nameOrPath, size) end

---Sets the font for `print` and `printf`. With no argument, selects the built-in font at size 12.
---@param font? segue.Font
function segue.graphics.setFont(font) end

---Returns the current font for `print` and `printf`.
---@return segue.Font
function segue.graphics.getFont() end

---A font file loaded at one size.
---@class segue.Font
local Font = {}

---Returns the width of the widest line of `text`, in logical units.
---@param text segue.Printable
---@return integer
function Font:getWidth(text) end

---Wraps `text` to the width `limit`, as `printf` does. Returns the width of the widest line, and
---the lines.
---@param text segue.Printable
---@param limit number
---@return integer width, string[] lines
function Font:getWrap(text, limit) end

---Returns the top of the caret before the grapheme cluster at `byteIndex`, relative to the top-left
---corner of `text`.
---@param text segue.Printable
---@param byteIndex integer from 1 to #text + 1
---@param limit? number the wrap width; nil disables wrapping
---@param align? segue.Align
---@return number x, number y
function Font:getCaret(text, byteIndex, limit, align) end

---Returns the byte index of the caret position nearest to `x`, `y`, which is relative to the
---top-left corner of `text`.
---@param text segue.Printable
---@param x number
---@param y? number
---@param limit? number the wrap width; nil disables wrapping
---@param align? segue.Align
---@return integer byteIndex
function Font:getIndex(text, x, y, limit, align) end

---Returns the rectangles, each { x, y, width, height }, that cover `text` between the carets at the
---byte indices `startIndex` and `endIndex`.
---@param text segue.Printable
---@param startIndex integer
---@param endIndex integer
---@param limit? number the wrap width; nil disables wrapping
---@param align? segue.Align
---@return number[][]
function Font:getSelection(text, startIndex, endIndex, limit, align) end

---Sets up to 8 fallback fonts, in priority order, for glyphs that this font lacks.
---@param ... segue.Font
function Font:setFallbacks(...) end

---Returns whether the font or its fallbacks have glyphs for all the characters passed.
---@param ... string|integer strings or code points
---@return boolean
function Font:hasGlyphs(...) end

---Returns the height of one line in logical units.
---@return integer
function Font:getHeight() end

---Returns the distance from the top of a line down to its baseline, in logical units.
---@return integer
function Font:getAscent() end

---An alias of `getAscent`.
---@return integer
function Font:getBaseline() end

---Returns the offset from the baseline to the bottom of a line, in logical units. Positive is up,
---so it is usually negative.
---@return integer
function Font:getDescent() end

---Returns the line spacing as a multiple of the font height.
---@return number
function Font:getLineHeight() end

---Sets the line spacing as a multiple of the font height. The default is 1.
---@param factor number
function Font:setLineHeight(factor) end

---Enables or disables tabular digits, which all have the width of "0". A changing number then keeps
---its width, and is faster to lay out.
---@param enabled boolean
function Font:setTabularDigits(enabled) end

---@class segue.text
segue.text = {}

---Splits `text` into grapheme clusters (user-perceived characters).
---@param text string
---@return string[]
function segue.text.graphemes(text) end

---Returns the byte index of the grapheme cluster after the one at `byteIndex`, or #text + 1 if
---there is none.
---@param text string
---@param byteIndex integer
---@return integer
function segue.text.next(text, byteIndex) end

---Returns the byte index of the last grapheme cluster that starts before `byteIndex`, or 1 if there
---is none.
---@param text string
---@param byteIndex integer
---@return integer
function segue.text.previous(text, byteIndex) end
