-- Non-interactive widgets: label, image and progress.
local nodes = require("ui.nodes")
local paint = require("ui.paint")
local rules = require("game.rules")
local theme = require("ui.theme")

local g = segue.graphics

local displayWidgets = {}

displayWidgets.label = nodes.defineKind({
  name = "label",
  primaryField = "text",
  fields = {
    text = nodes.validateText,
    values = rules.table,
    style = rules.enum("style", theme.TEXT_STYLES),
    font = nodes.createAssetRule("font"),
    size = rules.number(1, 1024),
    color = rules.color,
    align = nodes.validateAlignment,
  },
  defaults = { text = "", style = "body", align = "start" },
  measureWidth = function(node)
    local props = node.props
    node.font = theme.getFont(node.style, props.style, props.font, props.size)
    return node.font:getWidth(props.text) + 1
  end,
  measureHeight = function(node, width)
    node.textHeight = paint.measureTextHeight(node.font, node.props.text, width)
    return node.textHeight
  end,
  draw = function(node)
    local props = node.props
    paint.setColor(
      node,
      props.color or props.style == "small" and node.style.muted or node.style.text
    )
    paint.drawText(node, props.text, node.x, node.width, props.align, node.textHeight)
  end,
})

---@param value any
---@param typeName string
---@return boolean
local function hasUserdataType(value, typeName)
  return type(value) == "userdata" and tostring(value):find(typeName) == 1
end

---Accepts a texture name, a texture path, a Texture or a Canvas.
---@type segue.Rule
function displayWidgets.validateTexture(context, value)
  if type(value) == "string" then
    nodes.createAssetRule("texture")(context, value)
  elseif not (hasUserdataType(value, "Texture") or hasUserdataType(value, "Canvas")) then
    rules.reportMismatch(context, "an asset name, a path, a Texture or a Canvas", value)
  end
end

---Sets `node.texture` from `image`. Returns the size of `quad`, or of the texture if `quad` is nil.
---@param node segue.ui.Node
---@param image string|segue.Texture|nil
---@param quad? segue.Quad
---@return number width, number height
function displayWidgets.resolveImage(node, image, quad)
  node.texture = type(image) == "string" and segue.assets.texture(image) or image
  if not node.texture then return 0, 0 end
  if not quad then return node.texture:getDimensions() end
  local _, _, width, height = quad:getViewport()
  return width, height
end

displayWidgets.image = nodes.defineKind({
  name = "image",
  primaryField = "image",
  fields = {
    image = displayWidgets.validateTexture,
    quad = function(context, value)
      if not hasUserdataType(value, "Quad") then rules.reportMismatch(context, "a quad", value) end
    end,
    color = rules.color,
  },
  measureWidth = function(node)
    local width, height = displayWidgets.resolveImage(node, node.props.image, node.props.quad)
    node.imageWidth, node.imageHeight = math.max(width, 1e-6), math.max(height, 1e-6)
    return node.props.height and width * node.props.height / node.imageHeight or width
  end,
  measureHeight = function(node, width)
    return math.min(width, node.props.width or node.imageWidth) * node.imageHeight / node.imageWidth
  end,
  draw = function(node)
    if not node.texture then return end
    local scale = math.min(node.width / node.imageWidth, node.height / node.imageHeight)
    local x = node.x + (node.width - node.imageWidth * scale) / 2
    local y = node.y + (node.height - node.imageHeight * scale) / 2
    paint.setColor(node, node.props.color or paint.WHITE)
    if node.props.quad then return g.draw(node.texture, node.props.quad, x, y, 0, scale) end
    g.draw(node.texture, x, y, 0, scale)
  end,
})

displayWidgets.progress = nodes.defineKind({
  name = "progress",
  primaryField = "value",
  fields = { value = nodes.validateNumber, color = rules.color },
  defaults = { value = 0 },
  measureWidth = function(node) return node.style.size * 12 end,
  measureHeight = function(node) return node.style.size * 0.45 end,
  draw = function(node)
    local fillFraction =
      paint.easeValue(node, "fillFraction", math.max(0, math.min(1, node.props.value)))
    paint.setColor(node, node.style.control)
    paint.fillBackground(node)
    paint.setColor(node, node.props.color or node.style.accent)
    paint.fillRoundedRect(node.x, node.y, node.width * fillFraction, node.height, node.style.radius)
  end,
})

return displayWidgets
