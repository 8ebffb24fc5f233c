-- The binding widget: displays an action's key and gamepad button, and lets the player rebind them.
local controls = require("ui.controls")
local nodes = require("ui.nodes")
local paint = require("ui.paint")
local theme = require("ui.theme")

local CAPTURE_TIMEOUT_SECONDS = 5
local CAPTURE_PROMPT = "Press a key"

-- stylua: ignore
local BUTTON_LABELS = {
  ["key:up"] = "↑", ["key:down"] = "↓", ["key:left"] = "←", ["key:right"] = "→",
  ["key:return"] = "Enter", ["key:escape"] = "Esc",
  ["key:lshift"] = "Left Shift", ["key:rshift"] = "Right Shift",
  ["key:lctrl"] = "Left Ctrl", ["key:rctrl"] = "Right Ctrl",
  ["key:lalt"] = "Left Alt", ["key:ralt"] = "Right Alt",
  ["key:pageup"] = "Page Up", ["key:pagedown"] = "Page Down",
  ["pad:dpup"] = "Pad ↑", ["pad:dpdown"] = "Pad ↓", ["pad:dpleft"] = "Pad ←", ["pad:dpright"] = "Pad →",
  ["pad:leftx-"] = "L ←", ["pad:leftx+"] = "L →", ["pad:lefty-"] = "L ↑", ["pad:lefty+"] = "L ↓",
  ["pad:rightx-"] = "R ←", ["pad:rightx+"] = "R →", ["pad:righty-"] = "R ↑", ["pad:righty+"] = "R ↓",
  ["pad:leftshoulder"] = "LB", ["pad:rightshoulder"] = "RB",
  ["pad:triggerleft"] = "LT", ["pad:triggerright"] = "RT",
  ["pad:leftstick"] = "L3", ["pad:rightstick"] = "R3",
}

local DEVICE_PREFIXES = { key = "", pad = "Pad ", mouse = "Mouse " }

---@param button string
---@return string
local function getButtonLabel(button)
  local device, firstLetter, suffix = button:match("^(%a+):(.)(.*)$")
  return nodes.translateText(
    BUTTON_LABELS[button] or DEVICE_PREFIXES[device] .. firstLetter:upper() .. suffix
  )
end

---Returns the index of the first gamepad button in `buttons`, or of the first non-gamepad button if
---`isGamepad` is false.
---@param buttons string[]
---@param isGamepad boolean
---@return integer?
local function findFirstButton(buttons, isGamepad)
  for index, button in ipairs(buttons) do
    if (button:find("^pad:") ~= nil) == isGamepad then return index end
  end
  return nil
end

---@param node segue.ui.Node
---@return boolean
local function isCapturing(node)
  return node.root.focusKey == node.key and segue.getTime() < (node.state.captureDeadline or 0)
end

---@param node segue.ui.Node
---@return string
local function formatBindings(node)
  if isCapturing(node) then return nodes.translateText(CAPTURE_PROMPT) end
  local buttons, labels = segue.input.bindings(node.props.action), {}
  for _, button in ipairs(buttons) do
    if #labels < 2 and not button:find("^pad:") then
      labels[#labels + 1] = getButtonLabel(button)
    end
  end
  local padButton = buttons[findFirstButton(buttons, true)]
  if padButton and (#labels == 0 or #segue.input.pads() > 0) then
    labels[math.min(2, #labels + 1)] = getButtonLabel(padButton)
  end
  return #labels > 0 and table.concat(labels, "  ·  ") or "–"
end

---Replaces the action's first binding of the same device class (gamepad or not) with `button`.
---@param node segue.ui.Node
---@param button string
local function rebindAction(node, button)
  local buttons = segue.input.bindings(node.props.action)
  local index = findFirstButton(buttons, button:find("^pad:") ~= nil) or #buttons + 1
  local replacedButton = buttons[index]
  for otherIndex, boundButton in ipairs(buttons) do
    if boundButton == button then buttons[otherIndex] = replacedButton end
  end
  buttons[index] = button
  segue.input.bind(node.props.action, buttons)
  theme.playSound(node.style, "pressSound")
  if node.props.onChange then node.props.onChange(button, node.handle, replacedButton) end
end

return controls.defineKind({
  name = "binding",
  stretchesValue = true,
  fields = { action = nodes.validateAction },
  defaults = { action = "accept" },
  formatValue = formatBindings,
  measureValueWidth = function(node) return node.style.size * 9 end,
  drawValue = function(node, x, _, width)
    paint.setColor(node, isCapturing(node) and node.style.accent or node.style.muted)
    paint.drawSingleLine(node, formatBindings(node), x, width)
  end,
  handlePress = function(node)
    theme.playSound(node.style, "pressSound")
    node.state.captureDeadline = segue.getTime() + CAPTURE_TIMEOUT_SECONDS
  end,
  handleKeys = function(node, input)
    if not isCapturing(node) then return false end
    local button = input:anyPressed()
    if button or input:pointerCount() > 0 then node.state.captureDeadline = nil end
    if not button or button == "mouse:left" then return true end
    input:consume(button)
    if button ~= "key:escape" and button ~= "key:appback" then rebindAction(node, button) end
    return true
  end,
  isFocusLocked = isCapturing,
})
