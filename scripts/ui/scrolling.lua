-- The scroll widget, and the scroll motion and scrollbar that it shares with the list widget.
local containers = require("ui.containers")
local layout = require("ui.layout")
local paint = require("ui.paint")

local g = segue.graphics

local scrolling = {}

local EASE_RATE_PER_SECOND, FRICTION_PER_SECOND = 25, 3

---@param node segue.ui.Node
---@return boolean
function scrolling.hasOverflow(node) return node.contentHeight > node.height end

---Returns the width reserved for the scrollbar.
---@param style segue.ui.Style
---@return number
function scrolling.getGutterWidth(style) return math.ceil(style.size * 0.6) end

---Sets the scroll offset immediately, and cancels any animation or inertia.
---@param node segue.ui.Node
---@param offset number
function scrolling.setOffset(node, offset)
  local state = node.state
  state.scrollOffset = math.max(0, math.min(offset, node.contentHeight - node.height))
  state.scrollTarget, state.velocity = nil, nil
end

---Starts an animated scroll to `offset`, first jumping to within one viewport height of it.
---@param node segue.ui.Node
---@param offset number
function scrolling.animateOffset(node, offset)
  local targetOffset = layout.getScrollOffset(node, offset)
  scrolling.setOffset(
    node,
    math.max(
      targetOffset - node.height,
      math.min(layout.getScrollOffset(node), targetOffset + node.height)
    )
  )
  node.state.scrollTarget = targetOffset
end

---Returns the target of the current animation, or else the current scroll offset.
---@param node segue.ui.Node
---@return number
function scrolling.getTargetOffset(node)
  return layout.getScrollOffset(node, node.state.scrollTarget)
end

---Scrolls so that the content range from `top` to `top + height` is visible.
---@param node segue.ui.Node
---@param top number
---@param height number
---@param isImmediate? boolean
function scrolling.revealRange(node, top, height, isImmediate)
  local revealMargin =
    math.max(0, math.min(node.style.controlHeight / 2, (node.height - height) / 2))
  local offset = math.min(
    top - revealMargin,
    math.max(scrolling.getTargetOffset(node), top + height + revealMargin - node.height)
  )
  if isImmediate then return scrolling.setOffset(node, offset) end
  scrolling.animateOffset(node, offset)
end

---@param node segue.ui.Node
---@param dt number
function scrolling.updateMotion(node, dt)
  local state = node.state
  local targetOffset, velocity, offset = state.scrollTarget, state.velocity, state.scrollOffset
  if targetOffset then
    local remainingDistance = (offset - targetOffset) * math.exp(-EASE_RATE_PER_SECOND * dt)
    scrolling.setOffset(
      node,
      math.abs(remainingDistance) < 1 and targetOffset or targetOffset + remainingDistance
    )
    state.scrollTarget = math.abs(remainingDistance) >= 1 and targetOffset or nil
  elseif velocity then
    scrolling.setOffset(node, offset + velocity * dt)
    local isMoving = state.scrollOffset ~= offset and math.abs(velocity) > node.style.size
    state.velocity = isMoving and velocity * math.exp(-FRICTION_PER_SECOND * dt) or nil
  end
end

---@param node segue.ui.Node
---@return number
local function getThumbHeight(node)
  return math.min(
    node.height / 2,
    math.max(node.style.size * 1.5, node.height ^ 2 / node.contentHeight)
  )
end

---@param node segue.ui.Node
---@param x number
---@return boolean
function scrolling.isOnScrollbar(node, x)
  local localX = layout.mirrorOffset(node, x - node.x, 0, node.width)
  return scrolling.hasOverflow(node) and localX >= node.width - scrolling.getGutterWidth(node.style)
end

---Scrolls so that the scrollbar thumb is centered at `y`, relative to the top of `node`.
---@param node segue.ui.Node
---@param y number
function scrolling.dragScrollbar(node, y)
  local thumbHeight = getThumbHeight(node)
  local fraction = (y - thumbHeight / 2) / math.max(1, node.height - thumbHeight)
  scrolling.setOffset(node, fraction * (node.contentHeight - node.height))
end

---Calls `drawContent`. If the content overflows, clips it to `node` and draws the scrollbar.
---@param node segue.ui.Node
---@param drawContent fun(node: segue.ui.Node, offset: number)
function scrolling.drawViewport(node, drawContent)
  if not scrolling.hasOverflow(node) then return drawContent(node, 0) end
  local offset, thumbHeight, width =
    layout.getScrollOffset(node), getThumbHeight(node), node.style.lineWidth * 2
  paint.pushClip(node, node.x, node.width)
  drawContent(node, offset)
  g.pop()
  local x = node.x + layout.mirrorOffset(node, node.width - width, width, node.width)
  paint.setColor(node, node.style.control)
  paint.fillRoundedRect(x, node.y, width, node.height)
  paint.setColor(node, node.style.muted)
  paint.fillRoundedRect(
    x,
    node.y + (node.height - thumbHeight) * offset / (node.contentHeight - node.height),
    width,
    thumbHeight
  )
end

local column, scroll = containers.column, containers.createColumnKind("scroll")
scroll.isScrollable, scroll.blocksPointers = true, true

-- Both sides have a gutter, so that the content is centered.
function scroll.measureWidth(node)
  return column.measureWidth(node) + 2 * scrolling.getGutterWidth(node.style)
end

function scroll.measureHeight(node, width)
  local height =
    column.measureHeight(node, math.max(0, width - 2 * scrolling.getGutterWidth(node.style)))
  node.contentHeight = height + 2 * node.padding
  return height, math.min(height, node.style.controlHeight)
end

function scroll.arrangeChildren(node, x, y, width, height)
  local gutterWidth = math.min(scrolling.getGutterWidth(node.style), width / 2)
  local contentHeight = math.max(height, node.contentHeight - 2 * node.padding)
  column.arrangeChildren(node, x + gutterWidth, y, width - 2 * gutterWidth, contentHeight)
  node.childTops = {}
  for i, child in ipairs(node.visibleChildren) do
    node.childTops[i] = child.y - child.props.y
  end
end

---@param node segue.ui.Node
---@param offset number
local function drawChildren(node, offset)
  g.translate(0, -offset)
  local children, top, childTops = node.visibleChildren, node.y + offset, node.childTops
  local low, high = 1, #children
  while low < high do
    local midpoint = (low + high + 1) // 2
    low, high =
      childTops[midpoint] <= top and midpoint or low,
      childTops[midpoint] <= top and high or midpoint - 1
  end
  for i = low, #children do
    if childTops[i] >= top + node.height then break end
    paint.drawTree(children[i], node.alpha)
  end
end

function scroll.draw(node)
  containers.drawBackground(node)
  scrolling.drawViewport(node, drawChildren)
end

scrolling.scroll = containers.defineKind(scroll, true)

return scrolling
