-- Container widgets: column, panel, row, grid and stack.
local layout = require("ui.layout")
local nodes = require("ui.nodes")
local paint = require("ui.paint")
local rules = require("game.rules")
local theme = require("ui.theme")

local g = segue.graphics
local max, min = math.max, math.min
local ALIGNMENT_FACTORS = layout.ALIGNMENT_FACTORS

local containers = {}

local validateCrossAlignment = rules.enum("alignment", { "start", "center", "end", "stretch" })

---@param node segue.ui.Node
---@return number
local function getGap(node) return node.props.gap or node.style.gap end

---@param node segue.ui.Node
---@param sizeKey string
---@return number sum the sum of `child[sizeKey]` over the visible children, plus the gaps
---@return number maxSize
local function sumChildSizes(node, sizeKey)
  local sum, maxSize = max(0, #node.visibleChildren - 1) * getGap(node), 0
  for _, child in ipairs(node.visibleChildren) do
    sum, maxSize = sum + child[sizeKey], max(maxSize, child[sizeKey])
  end
  return sum, maxSize
end

---@param node segue.ui.Node
---@return number
local function sumGrowFactors(node)
  local sum = 0
  for _, child in ipairs(node.visibleChildren) do
    sum = sum + (child.props.grow or 0)
  end
  return sum
end

---@param node segue.ui.Node
---@return number
local function getMaxChildWidth(node) return (select(2, sumChildSizes(node, "preferredWidth"))) end

---@param node segue.ui.Node
local function drawBackground(node)
  if node.props.background then
    paint.setColor(node, node.props.background)
    paint.fillBackground(node, nil, node.props.radius)
  end
  if not node.props.draw then return end
  g.push("all")
  g.translate(node.x, node.y)
  paint.setColor(node, paint.WHITE)
  node.props.draw(node.width, node.height, node.handle)
  g.pop()
end

---@param kind table
---@param isLinear boolean whether to add the fields `gap`, `align` and `justify`
---@return segue.ui.Kind
function containers.defineKind(kind, isLinear)
  local fields = kind.fields or {}
  fields.padding, fields.radius, fields.background =
    theme.validateLength, theme.validateLength, rules.color
  fields.draw = nodes.validateCallback
  if isLinear then
    fields.gap, fields.align, fields.justify =
      theme.validateLength, validateCrossAlignment, nodes.validateAlignment
  end
  kind.fields, kind.draw = fields, kind.draw or drawBackground
  return nodes.defineKind(kind)
end

containers.drawBackground = drawBackground

---@param node segue.ui.Node
---@param width number
---@return number preferredHeight, number minHeight
local function measureColumnHeight(node, width)
  for _, child in ipairs(node.visibleChildren) do
    layout.measureHeight(child, layout.getChildWidth(child, width, node.props.align == "stretch"))
  end
  return sumChildSizes(node, "preferredHeight"), (sumChildSizes(node, "minHeight"))
end

---Distributes free space in proportion to `grow`. A deficit is distributed in proportion to each
---child's `preferredHeight - minHeight`.
---@param node segue.ui.Node
---@param x number
---@param y number
---@param width number
---@param height number
local function arrangeColumn(node, x, y, width, height)
  local preferredHeight, totalGrow = sumChildSizes(node, "preferredHeight"), sumGrowFactors(node)
  local freeSpace, shrinkableHeight =
    height - preferredHeight, preferredHeight - sumChildSizes(node, "minHeight")
  local shrinkFraction = freeSpace < 0
      and shrinkableHeight > 0
      and min(1, -freeSpace / shrinkableHeight)
    or 0
  if freeSpace > 0 and totalGrow == 0 then
    y = y + freeSpace * ALIGNMENT_FACTORS[node.props.justify]
  end
  for _, child in ipairs(node.visibleChildren) do
    local childHeight = child.preferredHeight
      - (child.preferredHeight - child.minHeight) * shrinkFraction
    if freeSpace > 0 and totalGrow > 0 then
      childHeight = childHeight + freeSpace * (child.props.grow or 0) / totalGrow
    end
    local offset = (width - child.outerWidth) * ALIGNMENT_FACTORS[node.props.align]
    layout.arrangeNode(
      child,
      x + layout.mirrorOffset(node, offset, child.outerWidth, width),
      y,
      childHeight
    )
    y = y + childHeight + getGap(node)
  end
end

---@param name string
---@return table
function containers.createColumnKind(name)
  return {
    name = name,
    defaults = { align = "stretch", justify = "start" },
    measureWidth = getMaxChildWidth,
    measureHeight = measureColumnHeight,
    arrangeChildren = arrangeColumn,
  }
end

containers.column = containers.defineKind(containers.createColumnKind("column"), true)

local panel = containers.createColumnKind("panel")
panel.hasThemePadding, panel.blocksPointers = true, true

---@param node segue.ui.Node
function panel.draw(node)
  local style = node.style
  local radius = node.props.radius or style.radius * 1.6
  if style.panelImage and not node.props.background then
    paint.setColor(node, paint.WHITE)
    paint.fillBackground(node, style.panelImage)
  elseif not node.props.background then
    paint.drawShadow(node, radius)
    paint.setColor(node, style.panel)
    paint.fillBackground(node, nil, radius)
    paint.setColor(node, style.muted, 0.25)
    paint.drawOutline(node, style.lineWidth / 2, radius)
  end
  drawBackground(node)
end

containers.panel = containers.defineKind(panel, true)

---Returns the maximum child width at which the row fits `availableWidth`. The widest children
---shrink first.
---@param node segue.ui.Node
---@param availableWidth number
---@return number
local function computeWidthLimit(node, availableWidth)
  local widths = {}
  for i, child in ipairs(node.visibleChildren) do
    widths[i] = child.preferredWidth
  end
  table.sort(widths)
  for i, width in ipairs(widths) do
    local equalShare = availableWidth / (#widths - i + 1)
    if width > equalShare then return max(0, equalShare) end
    availableWidth = availableWidth - width
  end
  return math.huge
end

containers.row = containers.defineKind({
  name = "row",
  defaults = { align = "center", justify = "start" },
  measureWidth = function(node) return (sumChildSizes(node, "preferredWidth")) end,
  measureHeight = function(node, width)
    local freeSpace, totalGrow = width - sumChildSizes(node, "preferredWidth"), sumGrowFactors(node)
    local widthLimit = freeSpace < 0
      and computeWidthLimit(node, width - (#node.visibleChildren - 1) * getGap(node))
    for _, child in ipairs(node.visibleChildren) do
      local extraWidth = totalGrow > 0 and freeSpace * (child.props.grow or 0) / totalGrow or 0
      layout.measureHeight(
        child,
        widthLimit and min(child.preferredWidth, widthLimit) or child.preferredWidth + extraWidth
      )
    end
    return select(2, sumChildSizes(node, "preferredHeight")),
      (select(2, sumChildSizes(node, "minHeight")))
  end,
  arrangeChildren = function(node, x, y, width, height)
    local offset = max(0, width - sumChildSizes(node, "outerWidth"))
      * ALIGNMENT_FACTORS[node.props.justify]
    for _, child in ipairs(node.visibleChildren) do
      local childHeight = layout.getChildHeight(child, height, node.props.align == "stretch")
      local top = y + max(0, height - childHeight) * ALIGNMENT_FACTORS[node.props.align]
      layout.arrangeNode(
        child,
        x + layout.mirrorOffset(node, offset, child.outerWidth, width),
        top,
        childHeight
      )
      offset = offset + child.outerWidth + getGap(node)
    end
  end,
}, true)

---@param node segue.ui.Node
---@param width number
---@return number
local function getCellWidth(node, width)
  return max(0, (width + getGap(node)) / node.props.columns - getGap(node))
end

containers.grid = containers.defineKind({
  name = "grid",
  fields = { columns = rules.number(1, 1024, true), gap = theme.validateLength },
  defaults = { columns = 2 },
  measureWidth = function(node)
    return (getMaxChildWidth(node) + getGap(node)) * node.props.columns - getGap(node)
  end,
  measureHeight = function(node, width)
    local heights, sum = {}, 0
    for i, child in ipairs(node.visibleChildren) do
      layout.measureHeight(child, layout.getChildWidth(child, getCellWidth(node, width), true))
      local row = (i - 1) // node.props.columns + 1
      heights[row] = max(heights[row] or 0, child.preferredHeight)
    end
    for _, height in ipairs(heights) do
      sum = sum + height + getGap(node)
    end
    node.rowHeights = heights
    return max(0, sum - getGap(node))
  end,
  arrangeChildren = function(node, x, y, width)
    local columns, cellWidth = node.props.columns, getCellWidth(node, width)
    for i, child in ipairs(node.visibleChildren) do
      local column, height = (i - 1) % columns, node.rowHeights[(i - 1) // columns + 1]
      local offset = column * (cellWidth + getGap(node)) + (cellWidth - child.outerWidth) // 2
      local childHeight = layout.getChildHeight(child, height, true)
      local left = x + layout.mirrorOffset(node, offset, child.outerWidth, width)
      layout.arrangeNode(child, left, y + (height - childHeight) / 2, childHeight)
      if column == columns - 1 then y = y + height + getGap(node) end
    end
  end,
}, false)

---@param child segue.ui.Node
---@param width number
function containers.measureAnchoredChild(child, width)
  layout.measureHeight(child, layout.getChildWidth(child, width, child.props.anchor == "fill"))
end

---@param child segue.ui.Node
---@param x number
---@param y number
---@param width number
---@param height number
function containers.arrangeAnchoredChild(child, x, y, width, height)
  local anchorFactors = nodes.ANCHORS[child.props.anchor or "center"]
  local childHeight = layout.getChildHeight(child, height, child.props.anchor == "fill")
  layout.arrangeNode(
    child,
    x + (width - child.outerWidth) * anchorFactors[1],
    y + (height - childHeight) * anchorFactors[2],
    childHeight
  )
end

containers.stack = containers.defineKind({
  name = "stack",
  measureWidth = getMaxChildWidth,
  measureHeight = function(node, width)
    for _, child in ipairs(node.visibleChildren) do
      containers.measureAnchoredChild(child, width)
    end
    return select(2, sumChildSizes(node, "preferredHeight")),
      (select(2, sumChildSizes(node, "minHeight")))
  end,
  arrangeChildren = function(node, ...)
    for _, child in ipairs(node.visibleChildren) do
      containers.arrangeAnchoredChild(child, ...)
    end
  end,
}, false)

return containers
