-- Keyboard and gamepad input for a screen's widgets.
local focus = require("ui.focus")
local theme = require("ui.theme")

local keyInput = {}

-- Auto-repeat timing of a held direction, the same for every device.
local REPEAT_DELAY_SECONDS, REPEAT_INTERVAL_SECONDS = 0.4, 0.07

local DIRECTIONS = {
  { name = "up", dx = 0, dy = -1 },
  { name = "down", dx = 0, dy = 1 },
  { name = "left", dx = -1, dy = 0 },
  { name = "right", dx = 1, dy = 0 },
}

---@param root segue.ui.Root
---@param node segue.ui.Node?
local function moveFocus(root, node)
  if not node or node.key == root.focusKey then return end
  focus.setFocusedNode(root, node)
  focus.scrollIntoView(node)
  theme.playSound(node.style, "moveSound")
end

---Returns whether `action` was pressed, unless by a button that is also bound to `accept`. Widgets
---thus remain pressable when a direction shares a button with `accept`.
---@param input segue.Input
---@param action string
---@return boolean
local function isPressedWithoutAccept(input, action)
  if not input:pressed(action) then return false end
  for _, button in ipairs(input:pressed("accept") and segue.input.bindings(action) or {}) do
    for _, acceptButton in ipairs(input:pressed(button) and segue.input.bindings("accept") or {}) do
      if button == acceptButton then return false end
    end
  end
  return true
end

---@param root segue.ui.Root
---@param input segue.Input
---@param dt number
---@return table? direction
---@return boolean? isNewPress false for an auto-repeat
local function pollDirection(root, input, dt)
  for _, direction in ipairs(DIRECTIONS) do
    if isPressedWithoutAccept(input, direction.name) then
      input:consume(direction.name)
      root.heldDirection, root.repeatTimer = direction, REPEAT_DELAY_SECONDS
      return direction, true
    end
  end
  if not (root.heldDirection and input:held(root.heldDirection.name)) then
    root.heldDirection = nil
    return nil
  end
  root.repeatTimer = root.repeatTimer - dt
  if root.repeatTimer > 0 then return nil end
  root.repeatTimer = REPEAT_INTERVAL_SECONDS
  return root.heldDirection, false
end

---@param node segue.ui.Node
---@param input segue.Input
---@param action string
---@return boolean isPressed
local function handlePressAction(node, input, action)
  local isPressed = input:pressed(action)
  if isPressed then node.state.heldAction = action end
  if node.state.heldAction == action then
    if not input:held(action) and not isPressed then node.state.heldAction = nil end
    node.state.pressedTick = node.state.heldAction and segue.getTick()
  end
  if not isPressed then return false end
  input:consume(action)
  if node.kind.handlePress then
    node.kind.handlePress(node, input:anyPressed():find("^pad:") ~= nil)
  end
  return true
end

---@param node segue.ui.Node the focused node
---@param input segue.Input
---@param dt number
local function handleNavigation(node, input, dt)
  local root, kind = node.root, node.kind
  if input:repeated("key:tab") then
    input:consume("key:tab")
    local indexDelta = (input:held("key:lshift") or input:held("key:rshift")) and -1 or 1
    return moveFocus(
      root,
      root.focusableNodes[(node.focusIndex + indexDelta - 1) % #root.focusableNodes + 1]
    )
  end
  local direction, isNewPress = pollDirection(root, input, dt)
  if not direction or kind.handleMove and kind.handleMove(node, direction.dx, direction.dy) then
    return
  end
  -- Auto-repeat stops at the end of a list; only a new press moves focus out of the list.
  if isNewPress or not kind.isScrollable then
    moveFocus(root, focus.findNeighbor(node, direction, isNewPress or false))
  end
end

---If a direction and `accept` arrive in the same tick, as after a slow frame, the direction is
---handled first.
---@param root segue.ui.Root
---@param input segue.Input
---@param dt number
function keyInput.handleInput(root, input, dt)
  local node = focus.getFocusedNode(root)
  if node and node.kind.handleKeys and node.kind.handleKeys(node, input) then
    root.heldDirection = nil
    return
  end
  if node and node == focus.getFocusedNode(root) then handleNavigation(node, input, dt) end
  node = focus.getFocusedNode(root)
  if node and node.kind.handlePress and handlePressAction(node, input, "accept") then return end
  for _, shortcutNode in ipairs(root.shortcutNodes) do
    if handlePressAction(shortcutNode, input, shortcutNode.props.shortcut) then return end
  end
end

return keyInput
