-- The button widget, which contains text, an image or child widgets.
local containers = require("ui.containers")
local displayWidgets = require("ui.display_widgets")
local layout = require("ui.layout")
local nodes = require("ui.nodes")
local paint = require("ui.paint")
local rules = require("game.rules")
local theme = require("ui.theme")

local g = segue.graphics

local button = {
  name = "button",
  primaryField = "text",
  isInteractive = true,
  fields = {
    text = nodes.validateText,
    values = rules.table,
    image = displayWidgets.validateTexture,
    padding = theme.validateLength,
    event = rules.string,
    params = nodes.acceptAnyValue,
    onPress = nodes.validateCallback,
  },
  defaults = { text = "" },
  acceptsChildren = true,
}

---@param node segue.ui.Node
---@return number
function button.measureWidth(node)
  local props, style = node.props, node.style
  node.font = theme.getFont(style)
  node.imageWidth, node.imageHeight = displayWidgets.resolveImage(node, props.image)
  if #node.visibleChildren > 0 then return containers.stack.measureWidth(node) end
  node.textWidth = props.text == "" and 0 or node.font:getWidth(props.text) + 1
  node.textOffset = node.imageWidth + (node.texture and props.text ~= "" and style.gap or 0)
  local sidePadding = (props.padding or props.text == "") and 0 or 2 * style.padding
  return math.max(
    node.textOffset + node.textWidth + sidePadding,
    props.padding and 0 or style.controlHeight
  )
end

---@param node segue.ui.Node
---@param width number
---@return number
function button.measureHeight(node, width)
  if #node.visibleChildren > 0 then return (containers.stack.measureHeight(node, width)) end
  -- The side padding shrinks before the text wraps.
  local sidePadding = node.props.padding and 0 or node.style.gap
  node.wrapWidth = math.max(0, math.min(node.textWidth, width - node.textOffset - sidePadding))
  node.textHeight = paint.measureTextHeight(node.font, node.props.text, node.wrapWidth)
  local verticalPadding = node.style.controlHeight - node.font:getHeight()
  return math.max(
    node.imageHeight,
    node.textHeight + math.max(0, verticalPadding - 2 * node.padding)
  )
end

button.arrangeChildren = containers.stack.arrangeChildren

---@param node segue.ui.Node
function button.draw(node)
  if #node.visibleChildren > 0 then return paint.drawControlFrame(node) end
  local style, focusFraction = node.style, paint.easeFocus(node)
  local pressFraction =
    paint.easeValue(node, "pressFraction", node.state.pressedTick == segue.getTick() and 1 or 0)
  if style.buttonImage then
    paint.setColor(node, paint.WHITE)
    paint.fillBackground(node, style.buttonImage)
    paint.setColor(node, style.focusImage and paint.WHITE or style.accent, focusFraction)
    if focusFraction > 0 and style.focusImage then paint.fillBackground(node, style.focusImage) end
    if focusFraction > 0 and not style.focusImage then
      paint.drawOutline(node, style.lineWidth * 2, style.radius)
    end
  else
    paint.setBlendedColor(
      node,
      style.control,
      style.accent,
      math.max(focusFraction, pressFraction) * (1 - pressFraction * 0.25)
    )
    paint.fillBackground(node)
  end
  local contentOffset = (node.width - node.textOffset - node.wrapWidth) // 2
  if node.texture then
    paint.setColor(node, paint.WHITE)
    local x = node.x + layout.mirrorOffset(node, contentOffset, node.imageWidth, node.width)
    g.draw(node.texture, x, node.y + (node.height - node.imageHeight) // 2)
  end
  if node.props.text == "" then return end
  local accentFraction = (style.focusImage or not style.buttonImage)
      and math.max(focusFraction, pressFraction)
    or 0
  paint.setBlendedColor(node, style.text, style.onAccent, accentFraction)
  local x = node.x
    + layout.mirrorOffset(node, contentOffset + node.textOffset, node.wrapWidth, node.width)
  paint.drawText(node, node.props.text, x, node.wrapWidth, "center", node.textHeight)
end

---@param node segue.ui.Node
function button.handlePress(node)
  local props, screen = node.props, node.root.screen
  theme.playSound(node.style, "pressSound")
  if props.onPress then props.onPress(node.handle) end
  if props.event then
    nodes.callWithLocation(node, screen.emit, screen, props.event, props.params)
  end
end

return nodes.defineKind(button)
