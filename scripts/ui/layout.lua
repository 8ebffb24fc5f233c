-- Lays out a widget tree in three passes: preferred widths, heights at the assigned widths, and
-- positions. The result depends only on the current fields, never on an earlier layout.
local theme = require("ui.theme")

local floor, max, min = math.floor, math.max, math.min

local layout = {}

---The fraction of the free space that precedes an item, for each alignment.
layout.ALIGNMENT_FACTORS = { start = 0, center = 0.5, ["end"] = 1, stretch = 0.5 }

---Sets `preferredWidth` on `node` and its visible descendants.
---@param node segue.ui.Node
---@param style segue.ui.Style
---@param isEnabled boolean
function layout.measureWidth(node, style, isEnabled)
  local props, visibleChildren = node.props, {}
  node.style, node.isEnabled = theme.deriveStyle(style, props.theme), isEnabled and props.enabled
  for _, child in ipairs(node.children) do
    if child.props.visible then
      visibleChildren[#visibleChildren + 1] = child
      layout.measureWidth(child, node.style, node.isEnabled)
    end
  end
  node.visibleChildren, node.margin = visibleChildren, props.margin or 0
  node.padding = props.padding or node.kind.hasThemePadding and node.style.padding or 0
  local contentWidth = node.kind.measureWidth(node)
  node.preferredWidth = math.ceil(props.width or contentWidth + 2 * node.padding) + 2 * node.margin
end

---Sets `outerWidth` from `width`, then `preferredHeight` and `minHeight`. All include the margin.
---@param node segue.ui.Node
---@param width number
function layout.measureHeight(node, width)
  local totalMargin, totalPadding, height = 2 * node.margin, 2 * node.padding, node.props.height
  node.outerWidth = max(floor(width), totalMargin)
  local contentHeight, minContentHeight =
    node.kind.measureHeight(node, max(0, node.outerWidth - totalMargin - totalPadding))
  node.minHeight = math.ceil(
    minContentHeight and min(minContentHeight + totalPadding, height or math.huge)
      or height
      or contentHeight + totalPadding
  ) + totalMargin
  node.preferredHeight =
    max(node.minHeight, math.ceil(height or contentHeight + totalPadding) + totalMargin)
  if height and not minContentHeight then node.minHeight = node.preferredHeight end
end

---@param node segue.ui.Node
---@param x number
---@param y number
---@param height number
function layout.arrangeNode(node, x, y, height)
  local margin, padding = node.margin, node.padding
  node.x, node.y = floor(x) + margin + node.props.x, floor(y) + margin + node.props.y
  node.width, node.height = node.outerWidth - 2 * margin, max(0, floor(height) - 2 * margin)
  if not node.kind.arrangeChildren then return end
  local innerWidth, innerHeight =
    max(0, node.width - 2 * padding), max(0, node.height - 2 * padding)
  node.kind.arrangeChildren(node, node.x + padding, node.y + padding, innerWidth, innerHeight)
end

---Returns the width assigned to `child` within `availableWidth`.
---@param child segue.ui.Node
---@param availableWidth number
---@param shouldStretch boolean
---@return number
function layout.getChildWidth(child, availableWidth, shouldStretch)
  return shouldStretch and not child.props.width and availableWidth
    or min(child.preferredWidth, availableWidth)
end

---@param child segue.ui.Node
---@param availableHeight number
---@param shouldStretch boolean
---@return number
function layout.getChildHeight(child, availableHeight, shouldStretch)
  return max(
    child.minHeight,
    shouldStretch and not child.props.height and availableHeight
      or min(child.preferredHeight, availableHeight)
  )
end

---Converts `offset` from the leading edge to an offset from the left edge. The leading edge is the
---right edge in a mirrored style.
---@param node segue.ui.Node
---@param offset number
---@param width number
---@param containerWidth number
---@return number
function layout.mirrorOffset(node, offset, width, containerWidth)
  return node.style.mirrored and containerWidth - offset - width or offset
end

---Returns the screen rectangle of `node`, translated by the scroll offsets of its ancestors.
---@param node segue.ui.Node
---@return number x, number y, number width, number height
function layout.getBounds(node)
  local y, ancestor = node.y, node.scrollParent
  while ancestor do
    y, ancestor = y - layout.getScrollOffset(ancestor), ancestor.scrollParent
  end
  return node.x, y, node.width, node.height
end

---@param node segue.ui.Node a scroll container
---@param offset? number the offset to clamp; defaults to the current scroll offset
---@return number
function layout.getScrollOffset(node, offset)
  return floor(
    max(0, min(offset or node.state.scrollOffset or 0, node.contentHeight - node.height))
  )
end

---Clips a rectangle vertically to the viewports of `scrollContainer` and its scrollable ancestors.
---@param scrollContainer segue.ui.Node?
---@param x number
---@param y number
---@param width number
---@param height number
---@return number x, number y, number width, number height
function layout.clipRect(scrollContainer, x, y, width, height)
  if not scrollContainer then return x, y, width, height end
  local _, top, _, viewportHeight = layout.getBounds(scrollContainer)
  local clippedTop = max(y, top)
  return layout.clipRect(
    scrollContainer.scrollParent,
    x,
    clippedTop,
    width,
    max(0, min(y + height, top + viewportHeight) - clippedTop)
  )
end

return layout
