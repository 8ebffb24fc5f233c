-- Drawing functions shared by the widget kinds.
local layout = require("ui.layout")

local g = segue.graphics

local paint = {}

local EASE_RATE_PER_SECOND = 22
local DISABLED_OPACITY = 0.4

paint.WHITE = { 1, 1, 1 }

---@param node segue.ui.Node
---@param color segue.Color
---@param opacity? number
function paint.setColor(node, color, opacity)
  g.setColor(color[1], color[2], color[3], (color[4] or 1) * node.alpha * (opacity or 1))
end

---Sets the alpha-weighted interpolation of `startColor` and `endColor` at `fraction`.
---@param node segue.ui.Node
---@param startColor segue.Color
---@param endColor segue.Color
---@param fraction number
function paint.setBlendedColor(node, startColor, endColor, fraction)
  local startWeight, endWeight =
    (startColor[4] or 1) * (1 - fraction), (endColor[4] or 1) * fraction
  local totalWeight = math.max(startWeight + endWeight, 1e-6)
  g.setColor(
    (startColor[1] * startWeight + endColor[1] * endWeight) / totalWeight,
    (startColor[2] * startWeight + endColor[2] * endWeight) / totalWeight,
    (startColor[3] * startWeight + endColor[3] * endWeight) / totalWeight,
    totalWeight * node.alpha
  )
end

---Eases `node.state[stateKey]` exponentially toward `target` and returns the new value. The value
---depends on frame timing, so only drawing may use it.
---@param node segue.ui.Node
---@param stateKey string
---@param target number
---@return number
function paint.easeValue(node, stateKey, target)
  local remainingDistance = (node.state[stateKey] or target) - target
  if remainingDistance ~= 0 then
    remainingDistance = remainingDistance
      * math.exp(-EASE_RATE_PER_SECOND * node.root.drawDeltaTime)
  end
  node.state[stateKey] = math.abs(remainingDistance) < 0.01 and target or target + remainingDistance
  return node.state[stateKey]
end

---@param node segue.ui.Node
---@return number from 0 to 1
function paint.easeFocus(node)
  return paint.easeValue(node, "focusFraction", node.root.focusKey == node.key and 1 or 0)
end

local sliceQuad ---@type segue.Quad?

---@param index integer the slice along one axis: 0, 1 or 2
---@param start number
---@param size number
---@param cornerSize number
---@return number start, number size
local function getSliceSpan(index, start, size, cornerSize)
  if index == 1 then return start + cornerSize, size - 2 * cornerSize end
  return index == 0 and start or start + size - cornerSize, cornerSize
end

---Draws a nine-slice texture over `node`: the edges and the center stretch, the corners do not.
---@param node segue.ui.Node
---@param textureName string
local function drawNineSlice(node, textureName)
  local texture = segue.assets.texture(textureName)
  local width, height = texture:getDimensions()
  local cornerSize = math.max(1, math.min(width, height) // 3)
  local drawnCornerSize = math.min(cornerSize, node.width / 2, node.height / 2)
  sliceQuad = sliceQuad or g.newQuad(0, 0, 1, 1, texture)
  for row = 0, 2 do
    local v, sourceHeight = getSliceSpan(row, 0, height, cornerSize)
    local y, targetHeight = getSliceSpan(row, node.y, node.height, drawnCornerSize)
    for column = 0, 2 do
      local u, sourceWidth = getSliceSpan(column, 0, width, cornerSize)
      local x, targetWidth = getSliceSpan(column, node.x, node.width, drawnCornerSize)
      if sourceWidth > 0 and sourceHeight > 0 then
        sliceQuad:setViewport(u, v, sourceWidth, sourceHeight, width, height)
        g.draw(texture, sliceQuad, x, y, 0, targetWidth / sourceWidth, targetHeight / sourceHeight)
      end
    end
  end
end

---Fills `node` in the current color, with `image` or else a rounded rectangle.
---@param node segue.ui.Node
---@param image? string
---@param radius? number
function paint.fillBackground(node, image, radius)
  if image then return drawNineSlice(node, image) end
  paint.fillRoundedRect(node.x, node.y, node.width, node.height, radius or node.style.radius)
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param radius? number defaults to half the shorter edge
function paint.fillRoundedRect(x, y, width, height, radius)
  if width <= 0 or height <= 0 then return end
  g.rectangle("fill", x, y, width, height, math.min(radius or height, width / 2, height / 2))
end

local SHADOW_COLOR, SHADOW_LAYER_COUNT = { 0, 0, 0, 0.07 }, 4

---@param node segue.ui.Node
---@param radius number
function paint.drawShadow(node, radius)
  paint.setColor(node, SHADOW_COLOR)
  for layer = 1, SHADOW_LAYER_COUNT do
    local spread = layer * node.style.lineWidth
    local x, y = node.x - spread, node.y - spread / 2
    paint.fillRoundedRect(x, y, node.width + 2 * spread, node.height + 2 * spread, radius + spread)
  end
end

---Strokes a rounded rectangle along the inside of the bounds of `node`.
---@param node segue.ui.Node
---@param lineWidth number
---@param radius number
function paint.drawOutline(node, lineWidth, radius)
  if math.min(node.width, node.height) <= lineWidth then return end
  g.setLineWidth(lineWidth)
  local x, y = node.x + lineWidth / 2, node.y + lineWidth / 2
  g.rectangle(
    "line",
    x,
    y,
    node.width - lineWidth,
    node.height - lineWidth,
    math.max(0, radius - lineWidth / 2)
  )
end

---Draws the background of a control, and its focus ring while it is focused.
---@param node segue.ui.Node
function paint.drawControlFrame(node)
  local style, focusFraction = node.style, paint.easeFocus(node)
  paint.setBlendedColor(node, style.control, style.accent, focusFraction * 0.1)
  paint.fillBackground(node)
  if focusFraction == 0 then return end
  paint.setColor(node, style.accent, focusFraction)
  paint.drawOutline(node, style.lineWidth, style.radius)
end

---@param font segue.Font
---@param text string
---@param width number
---@return number
function paint.measureTextHeight(font, text, width)
  local lineCount = math.max(1, #select(2, font:getWrap(text, width)))
  return font:getHeight() * (1 + (lineCount - 1) * font:getLineHeight())
end

local TEXT_ALIGNMENTS = { start = "left", center = "center", ["end"] = "right" }
local MIRRORED_TEXT_ALIGNMENTS = { start = "right", center = "center", ["end"] = "left" }

---@param node segue.ui.Node
---@param align string
---@return segue.Align
function paint.resolveAlignment(node, align)
  return (node.style.mirrored and MIRRORED_TEXT_ALIGNMENTS or TEXT_ALIGNMENTS)[align]
end

---Draws wrapped `text`, centered vertically in `node`.
---@param node segue.ui.Node
---@param text string
---@param x number
---@param width number
---@param align string
---@param height number the height of the wrapped text
function paint.drawText(node, text, x, width, align, height)
  local y = node.y + (node.height - height) // 2
  g.printf(text, node.font, x, y, width, paint.resolveAlignment(node, align))
end

---Draws `text` on one line, scaled down if it exceeds `width`.
---@param node segue.ui.Node
---@param text string
---@param x number
---@param width number
---@param align? string defaults to "center"
---@param centerY? number defaults to the vertical center of `node`
function paint.drawSingleLine(node, text, x, width, align, centerY)
  if text == "" or width <= 0 then return end
  local font, textWidth = node.font, node.font:getWidth(text)
  local scale = math.min(1, width / math.max(1, textWidth))
  local offset = (width - textWidth * scale) * layout.ALIGNMENT_FACTORS[align or "center"] // 1
  local y = ((centerY or node.y + node.height / 2) - font:getHeight() * scale / 2) // 1
  g.print(text, font, x + layout.mirrorOffset(node, offset, textWidth * scale, width), y, 0, scale)
end

---Draws `node` and its visible descendants.
---@param node segue.ui.Node
---@param alpha number
function paint.drawTree(node, alpha)
  local props, kind = node.props, node.kind
  node.alpha = alpha * math.min(1, props.opacity) * (props.enabled and 1 or DISABLED_OPACITY)
  if node.alpha <= 0 then return end
  if kind.draw then kind.draw(node) end
  if kind.isScrollable then return end
  local children = node.visibleChildren
  for i = 1, #children do
    paint.drawTree(children[i], node.alpha)
  end
end

---Clips drawing to `x`, `width` and the height of `node`, until `segue.graphics.pop`.
---@param node segue.ui.Node
---@param x number
---@param width number
function paint.pushClip(node, x, width)
  local _, y = layout.getBounds(node)
  g.push("all")
  g.intersectScissor(x, y, width, node.height)
end

return paint
