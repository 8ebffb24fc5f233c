-- Mouse and touch input for a screen's widgets. The widget under a press captures that pointer.
local focus = require("ui.focus")
local layout = require("ui.layout")
local scrolling = require("ui.scrolling")
local theme = require("ui.theme")

local pointerInput = {}

local ROWS_PER_WHEEL_STEP = 1.5

---Refers to nodes by key, so that a capture remains valid across a rebuild.
---@class segue.ui.PointerCapture
---@field key string
---@field scrollContainerKey? string
---@field mode "undecided"|"dragging"|"scrolling"|"scrollbar"|"consumed"
---@field velocity number

---Returns whether `node` blocks pointer input from reaching the content behind it.
---@param node segue.ui.Node
---@return boolean
function pointerInput.isPointerTarget(node)
  return node.kind.isInteractive or node.kind.blocksPointers or node.props.background ~= nil
end

---Returns the topmost pointer target at (`x`, `y`) in the subtree of `node`.
---@param node segue.ui.Node
---@param x number
---@param y number
---@return segue.ui.Node?
local function hitTest(node, x, y)
  local isInside = focus.containsPoint(node, x, y)
  if node.kind.isInteractive or node.kind.isScrollable and not isInside then
    return isInside and node or nil
  end
  for i = #node.visibleChildren, 1, -1 do
    local hitNode = hitTest(node.visibleChildren[i], x, y)
    if hitNode then return hitNode end
  end
  return isInside and pointerInput.isPointerTarget(node) and node or nil
end

---@param root segue.ui.Root
---@param x number
---@param y number
---@return segue.ui.Node?
local function findNodeAt(root, x, y) return hitTest(root.modal or root.topNode, x, y) end

---@param node segue.ui.Node?
---@return segue.ui.Node?
local function findScrollContainer(node)
  while node and not (node.kind.isScrollable and node.isEnabled and scrolling.hasOverflow(node)) do
    node = node.scrollParent
  end
  return node
end

---@param root segue.ui.Root
---@param node segue.ui.Node?
---@return boolean
local function canFocus(root, node)
  return node ~= nil and root.focusableNodes[node.focusIndex] == node
end

---@param root segue.ui.Root
---@param input segue.Input
local function handleMouse(root, input)
  local x, y = input:mouse()
  local hasMoved = root.mouseX and (x ~= root.mouseX or y ~= root.mouseY)
  -- Ignore positions during a transition, when the screen moves under a stationary mouse.
  root.mouseX, root.mouseY = root.screen.state == "active" and x or nil, y
  local focusedNode = focus.getFocusedNode(root)
  local isFocusLocked = focusedNode
    and focusedNode.kind.isFocusLocked
    and focusedNode.kind.isFocusLocked(focusedNode)
  if hasMoved and focusedNode and not isFocusLocked and input:pointerCount() == 0 then
    local node = findNodeAt(root, x, y)
    if node and node ~= focusedNode and canFocus(root, node) and not node.kind.acceptsText then
      focus.setFocusedNode(root, node)
      theme.playSound(node.style, "moveSound")
    end
  end
  local _, wheelDelta = input:wheel()
  local scrollContainer = wheelDelta ~= 0 and findScrollContainer(findNodeAt(root, x, y))
  if not scrollContainer then return end
  input:consume("wheel")
  scrolling.animateOffset(
    scrollContainer,
    scrolling.getTargetOffset(scrollContainer)
      - wheelDelta * ROWS_PER_WHEEL_STEP * scrollContainer.style.controlHeight
  )
end

---@param root segue.ui.Root
---@param pointer segue.Pointer
---@return segue.ui.PointerCapture?
local function beginCapture(root, pointer)
  local node = findNodeAt(root, pointer.x, pointer.y)
  if not node and root.modal then
    root:closeModal()
    return { key = "", mode = "consumed", velocity = 0 }
  end
  if root.isPassive and not canFocus(root, node) then focus.setFocusedNode(root, nil) end
  if not node then return nil end
  local scrollContainer, mode = findScrollContainer(node), "undecided"
  if scrollContainer then
    -- A press that stops inertial scrolling does not activate the widget under it.
    if scrollContainer.state.velocity then mode = "scrolling" end
    if node == scrollContainer and scrolling.isOnScrollbar(node, pointer.x) then
      mode = "scrollbar"
    end
    scrolling.setOffset(scrollContainer, layout.getScrollOffset(scrollContainer))
  end
  if mode == "undecided" and canFocus(root, node) then focus.setFocusedNode(root, node) end
  return {
    key = node.key,
    scrollContainerKey = scrollContainer and scrollContainer.key,
    mode = mode,
    velocity = 0,
  }
end

---@param scrollContainer segue.ui.Node
---@param capture segue.ui.PointerCapture
---@param pointer segue.Pointer
---@param dt number
local function updateScrollGesture(scrollContainer, capture, pointer, dt)
  if capture.mode == "scrollbar" then
    return scrolling.dragScrollbar(
      scrollContainer,
      pointer.y - select(2, layout.getBounds(scrollContainer))
    )
  end
  scrolling.setOffset(scrollContainer, (scrollContainer.state.scrollOffset or 0) - pointer.dy)
  capture.velocity = capture.velocity * 0.6 - pointer.dy / dt * 0.4
  if pointer.phase == "ended" and math.abs(capture.velocity) > scrollContainer.style.size * 4 then
    scrollContainer.state.velocity = capture.velocity
  end
end

---@param node segue.ui.Node
---@param capture segue.ui.PointerCapture
---@param pointer segue.Pointer
---@param isHorizontalDrag boolean whether the horizontal distance exceeds the drag threshold
local function dispatchToWidget(node, capture, pointer, isHorizontalDrag)
  local kind, left, top = node.kind, layout.getBounds(node)
  local hasEnded = pointer.phase == "ended"
  if
    kind.handleDrag
    and capture.mode == "undecided"
    and (isHorizontalDrag or hasEnded or not capture.scrollContainerKey)
  then
    capture.mode = "dragging"
    kind.handleDrag(node, pointer.startX - left, pointer.startY - top, true)
  end
  if capture.mode == "dragging" then
    kind.handleDrag(node, pointer.x - left, pointer.y - top, false)
  end
  if findNodeAt(node.root, pointer.x, pointer.y) ~= node then return end
  if not hasEnded then
    node.state.pressedTick = segue.getTick()
  elseif kind.handleTap then
    kind.handleTap(node, pointer.x - left, pointer.y - top, pointer.touch)
  elseif kind.handlePress then
    kind.handlePress(node, false)
  end
end

---@param root segue.ui.Root
---@param capture segue.ui.PointerCapture
---@param pointer segue.Pointer
---@param dt number
local function updateCapture(root, capture, pointer, dt)
  local node, scrollContainer =
    root.nodesByKey[capture.key], root.nodesByKey[capture.scrollContainerKey]
  if not (node and node.layoutRevision == root.layoutRevision) or pointer.phase == "cancelled" then
    return
  end
  local dragThreshold = node.style.size / 2
  local distanceX, distanceY =
    math.abs(pointer.x - pointer.startX), math.abs(pointer.y - pointer.startY)
  if
    scrollContainer
    and capture.mode == "undecided"
    and distanceY > dragThreshold
    and distanceY > distanceX
  then
    capture.mode = "scrolling"
  end
  if capture.mode == "scrolling" or capture.mode == "scrollbar" then
    if scrollContainer and scrollContainer.layoutRevision == root.layoutRevision then
      updateScrollGesture(scrollContainer, capture, pointer, dt)
    end
  elseif node.isEnabled and node.kind.isInteractive then
    dispatchToWidget(node, capture, pointer, distanceX > dragThreshold)
  end
end

---@param root segue.ui.Root
---@param input segue.Input
---@param dt number
function pointerInput.handleInput(root, input, dt)
  handleMouse(root, input)
  if input:pointerCount() == 0 then return end
  local previousCaptures, captures = root.captures, {}
  for _, pointer in ipairs(input:pointers()) do
    root:updateLayout()
    local capture = pointer.phase == "began" and beginCapture(root, pointer)
      or captures[pointer.id]
      or previousCaptures[pointer.id]
    captures[pointer.id] = capture
    if capture then
      input:consume(pointer.id)
      updateCapture(root, capture, pointer, dt)
    end
  end
  root.captures = captures
end

return pointerInput
