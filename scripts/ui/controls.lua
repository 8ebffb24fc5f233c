-- Controls that hold a value: toggle, slider and choice. A control has its label at the leading
-- edge and its value area at the trailing edge.
local layout = require("ui.layout")
local nodes = require("ui.nodes")
local paint = require("ui.paint")
local rules = require("game.rules")
local theme = require("ui.theme")

local g = segue.graphics
local max, min = math.max, math.min

local controls = {}

---@param node segue.ui.Node
---@return number
local function measureWidth(node)
  local style, text = node.style, node.props.text
  node.font = theme.getFont(style)
  node.textWidth = text == "" and 0 or node.font:getWidth(text) + 1 + style.padding
  node.preferredValueWidth = node.kind.measureValueWidth(node)
  return node.textWidth + node.preferredValueWidth + 2 * style.padding
end

---@param node segue.ui.Node
---@param width number
---@return number
local function measureHeight(node, width)
  local style = node.style
  node.inset = min(style.padding, width // 10)
  local availableWidth = width - 2 * node.inset
  node.valueWidth =
    min(node.preferredValueWidth, max(availableWidth - node.textWidth, availableWidth // 2))
  if node.props.text == "" and node.kind.stretchesValue then node.valueWidth = availableWidth end
  node.wrapWidth = max(0, availableWidth - node.valueWidth - node.inset // 2)
  node.textHeight = paint.measureTextHeight(node.font, node.props.text, node.wrapWidth)
  return node.textHeight + max(0, style.controlHeight - node.font:getHeight())
end

---Returns the x offset of the value area from the left edge of `node`.
---@param node segue.ui.Node
---@return number
function controls.getValueOffset(node)
  return layout.mirrorOffset(
    node,
    node.width - node.inset - node.valueWidth,
    node.valueWidth,
    node.width
  )
end

---@param node segue.ui.Node
local function drawControl(node)
  paint.drawControlFrame(node)
  if node.props.text ~= "" then
    paint.setColor(node, node.style.text)
    local x = node.x + layout.mirrorOffset(node, node.inset, node.wrapWidth, node.width)
    paint.drawText(node, node.props.text, x, node.wrapWidth, "start", node.textHeight)
  end
  node.kind.drawValue(
    node,
    node.x + controls.getValueOffset(node),
    node.y + node.height / 2,
    node.valueWidth
  )
end

---@param kind table must define `measureValueWidth` and `drawValue`
---@return segue.ui.Kind
function controls.defineKind(kind)
  kind.primaryField, kind.isInteractive, kind.defaults.text = "text", true, ""
  kind.fields.text, kind.fields.values = nodes.validateText, rules.table
  kind.fields.onChange = nodes.validateCallback
  kind.measureWidth, kind.measureHeight, kind.draw = measureWidth, measureHeight, drawControl
  return nodes.defineKind(kind)
end

---@param node segue.ui.Node
---@param value any
---@param soundKey "moveSound"|"pressSound"
local function selectValue(node, value, soundKey)
  if value == node.props.value then return end
  nodes.commitValue(node, value)
  theme.playSound(node.style, soundKey)
end

controls.toggle = controls.defineKind({
  name = "toggle",
  fields = { value = rules.boolean },
  defaults = { value = false },
  measureValueWidth = function(node) return math.floor(node.style.size * 2.3) end,
  drawValue = function(node, x, centerY, width)
    local style, checkedFraction =
      node.style, paint.easeValue(node, "checkedFraction", node.props.value and 1 or 0)
    local radius = min(style.size * 0.62, width / 2)
    paint.setColor(node, style.muted, 0.35 * (1 - checkedFraction))
    paint.fillRoundedRect(x, centerY - radius, width, 2 * radius)
    paint.setColor(node, style.accent, checkedFraction)
    paint.fillRoundedRect(x, centerY - radius, width, 2 * radius)
    paint.setBlendedColor(node, style.text, style.onAccent, checkedFraction)
    g.circle("fill", x + radius + (width - 2 * radius) * checkedFraction, centerY, radius * 0.72)
  end,
  handlePress = function(node) selectValue(node, not node.props.value, "pressSound") end,
})

---@param node segue.ui.Node
---@param value number
---@param step number?
local function setSliderValue(node, value, step)
  local props = node.props
  if step then value = props.min + math.floor((value - props.min) / step + 0.5) * step end
  -- Rounding to 12 significant digits makes 3 * 0.1 equal 0.3, and an integral float an integer.
  value = tonumber(("%.12g"):format(value)) --[[@as number]]
  value = max(props.min, min(props.max, value))
  if step then return selectValue(node, value, "moveSound") end
  nodes.commitValue(node, value)
end

---@param node segue.ui.Node
---@return number
local function getKnobRadius(node) return min(node.style.size * 0.5, node.valueWidth / 2) end

controls.slider = controls.defineKind({
  name = "slider",
  stretchesValue = true,
  fields = {
    value = nodes.validateNumber,
    min = nodes.validateNumber,
    max = nodes.validateNumber,
    step = rules.number(1e-9, 1e15),
  },
  defaults = { value = 0, min = 0, max = 1 },
  measureValueWidth = function(node) return node.style.size * 9 end,
  drawValue = function(node, x, centerY, width)
    local props, style, radius = node.props, node.style, getKnobRadius(node)
    local fraction = props.max > props.min
        and max(0, min(1, (props.value - props.min) / (props.max - props.min)))
      or 0
    local knobOffset, thickness = radius + (width - 2 * radius) * fraction, style.lineWidth * 3
    paint.setColor(node, style.muted, 0.35)
    paint.fillRoundedRect(x, centerY - thickness / 2, width, thickness)
    paint.setColor(node, style.accent)
    paint.fillRoundedRect(x, centerY - thickness / 2, knobOffset, thickness)
    paint.setColor(node, style.text)
    g.circle("fill", x + knobOffset, centerY, radius)
  end,
  handleMove = function(node, dx)
    local props = node.props
    local step = props.step or (props.max - props.min) / 20
    if dx ~= 0 and step > 0 then setSliderValue(node, props.value + dx * step, step) end
    return dx ~= 0
  end,
  handleDrag = function(node, x, _, isStart)
    local props, radius, localX = node.props, getKnobRadius(node), x - controls.getValueOffset(node)
    -- A press that starts on the label only focuses the slider.
    if isStart then
      node.state.isDragging = localX >= -node.inset and localX <= node.valueWidth + node.inset
    end
    if not node.state.isDragging then return end
    local fraction = (localX - radius) / max(1, node.valueWidth - 2 * radius)
    setSliderValue(node, props.min + (props.max - props.min) * max(0, min(1, fraction)), props.step)
  end,
})

---@param option any
---@return any value
---@return any text
local function parseOption(option)
  if type(option) ~= "table" then return option, option end
  return option.value, option.text or option.value
end

---@param node segue.ui.Node
---@return integer
local function getSelectedIndex(node)
  for index, option in ipairs(node.props.options) do
    if parseOption(option) == node.props.value then return index end
  end
  return 1
end

---@param node segue.ui.Node
---@param delta integer
local function cycleOption(node, delta)
  local options = node.props.options
  if #options == 0 then return end
  selectValue(
    node,
    parseOption(options[(getSelectedIndex(node) + delta - 1) % #options + 1]),
    "moveSound"
  )
end

local validateOption = rules.record(
  { value = nodes.acceptAnyValue, text = nodes.validateText },
  function(context, option)
    if option.value == nil then rules.reportError(context, "missing required key 'value'") end
  end
)

controls.validateOptions = rules.list(function(context, value)
  local rule = type(value) == "table" and validateOption or nodes.validateText
  rule(context, value)
end, "a list of options")

controls.choice = controls.defineKind({
  name = "choice",
  stretchesValue = true,
  fields = { value = nodes.acceptAnyValue, options = controls.validateOptions },
  defaults = { options = {} },
  getValue = function(node) return (parseOption(node.props.options[getSelectedIndex(node)])) end,
  measureValueWidth = function(node)
    local maxTextWidth = node.style.size * 7
    node.optionTexts = {}
    for i, option in ipairs(node.props.options) do
      node.optionTexts[i] = nodes.translateText((select(2, parseOption(option))))
      maxTextWidth = max(maxTextWidth, node.font:getWidth(node.optionTexts[i]) + 1)
    end
    return maxTextWidth + 2 * node.style.size
  end,
  drawValue = function(node, x, centerY, width)
    local style, text = node.style, node.optionTexts[getSelectedIndex(node)] or ""
    local arrowSize = style.size * 0.3
    paint.setBlendedColor(node, style.muted, style.accent, node.state.focusFraction)
    g.setLineWidth(style.lineWidth * 1.2)
    g.line(
      x + arrowSize * 1.5,
      centerY - arrowSize,
      x + arrowSize / 2,
      centerY,
      x + arrowSize * 1.5,
      centerY + arrowSize
    )
    local right = x + width
    g.line(
      right - arrowSize * 1.5,
      centerY - arrowSize,
      right - arrowSize / 2,
      centerY,
      right - arrowSize * 1.5,
      centerY + arrowSize
    )
    paint.setColor(node, style.text)
    paint.drawSingleLine(node, text, x + arrowSize * 2, width - arrowSize * 4)
  end,
  handleMove = function(node, dx)
    if dx ~= 0 then cycleOption(node, dx) end
    return dx ~= 0
  end,
  handlePress = function(node) cycleOption(node, 1) end,
  handleTap = function(node, x)
    local localX = x - controls.getValueOffset(node)
    cycleOption(node, localX >= -node.inset and localX < node.valueWidth / 3 and -1 or 1)
  end,
})

return controls
