-- The single-line text field. Gamepad and touch input open a virtual keyboard.
local controls = require("ui.controls")
local editing = require("ui.editing")
local nodes = require("ui.nodes")
local paint = require("ui.paint")
local rules = require("game.rules")
local theme = require("ui.theme")

local g = segue.graphics

local MASK_CHARACTER = "•"

---The keys that produce text. A focused field consumes them, so they trigger no action.
local TEXT_KEYS = { "key:space" }
for character in ([[abcdefghijklmnopqrstuvwxyz0123456789-=[]\;'`,./!"#$&()*+:<>?@^_]]):gmatch(".") do
  TEXT_KEYS[#TEXT_KEYS + 1] = "key:" .. character
  if character:find("[%d.,/*+=-]") then TEXT_KEYS[#TEXT_KEYS + 1] = "key:kp" .. character end
end

local field = {
  name = "field",
  stretchesValue = true,
  acceptsText = true,
  translatedFields = { "text", "placeholder" },
  fields = {
    value = rules.string,
    placeholder = nodes.validateText,
    maxLength = rules.number(1, 4096, true),
    secret = rules.boolean,
    keyboard = rules.list(rules.string, "a list of 1 to 6 rows of letters", 1, 6),
    onSubmit = nodes.validateCallback,
  },
  defaults = { value = "", placeholder = "", maxLength = 256 },
}

---@param node segue.ui.Node
---@return segue.ui.EditState
local function getEditState(node)
  local text, state = node.props.value, node.state
  return {
    text = text,
    caret = editing.snapToGrapheme(text, state.caret or #text + 1),
    anchor = editing.snapToGrapheme(text, state.anchor or #text + 1),
  }
end

---Returns the text before `byteOffset` (default: all of it), masked if the field is `secret`.
---@param node segue.ui.Node
---@param byteOffset? integer
---@return string
function field.getDisplayText(node, byteOffset)
  local text = node.props.value:sub(1, byteOffset and byteOffset - 1)
  return node.props.secret and MASK_CHARACTER:rep(#segue.text.graphemes(text)) or text
end

---Returns the x offset of the text in the value area that keeps `caret` visible.
---@param node segue.ui.Node
---@param caret integer
---@return number textOffset
---@return number caretX
local function computeTextOffset(node, caret)
  local displayText, availableWidth =
    field.getDisplayText(node), node.valueWidth - node.style.lineWidth
  local x, freeWidth =
    node.font:getCaret(displayText, #field.getDisplayText(node, caret) + 1),
    availableWidth - node.font:getWidth(displayText)
  if freeWidth >= 0 then return node.style.mirrored and freeWidth or 0, x end
  return math.max(freeWidth, -x, math.min(0, availableWidth - x, node.state.textOffset or 0)), x
end

---Calls `operation` on the field's edit state, then stores the resulting text, caret and anchor.
---@param node segue.ui.Node
---@param operation fun(editState: segue.ui.EditState, ...)
---@param ... any
function field.applyEdit(node, operation, ...)
  local editState, state = getEditState(node), node.state
  operation(editState, ...)
  state.caret, state.anchor, state.lastEditTime = editState.caret, editState.anchor, segue.getTime()
  nodes.commitValue(node, editState.text)
  state.textOffset = computeTextOffset(node, getEditState(node).caret)
end

---@param node segue.ui.Node
function field.submitValue(node)
  theme.playSound(node.style, "pressSound")
  if node.props.onSubmit then node.props.onSubmit(node.props.value, node.handle) end
end

---@param editState segue.ui.EditState
---@param direction integer
---@param byWord boolean
---@param extendSelection boolean
local function stepCaret(editState, direction, byWord, extendSelection)
  local byteOffset = editing.getAdjacentOffset(editState, direction, byWord)
  if editState.caret ~= editState.anchor and not extendSelection then
    byteOffset = select(direction > 0 and 2 or 1, editing.getSelection(editState))
  end
  editing.moveCaret(editState, byteOffset, extendSelection)
end

---@param editState segue.ui.EditState
---@param direction integer
---@param _ boolean
---@param extendSelection boolean
local function moveCaretToEdge(editState, direction, _, extendSelection)
  editing.moveCaret(editState, direction > 0 and #editState.text + 1 or 1, extendSelection)
end

---@param editState segue.ui.EditState
local function selectAll(editState)
  editState.anchor, editState.caret = 1, #editState.text + 1
end

local EDIT_COMMANDS = {
  { "key:left", stepCaret, -1 },
  { "key:right", stepCaret, 1 },
  { "key:home", moveCaretToEdge, -1 },
  { "key:end", moveCaretToEdge, 1 },
  { "key:backspace", editing.deleteText, -1 },
  { "key:delete", editing.deleteText, 1 },
}

---@param input segue.Input
---@param modifier string
---@return boolean
local function isModifierHeld(input, modifier)
  return input:held("key:l" .. modifier) or input:held("key:r" .. modifier)
end

---@param node segue.ui.Node
---@param input segue.Input
---@return boolean
function field.handleKeys(node, input)
  local typedText, isHandled = input:text(), false
  if typedText ~= "" then
    input:consume("text")
    field.applyEdit(node, editing.insertText, typedText, node.props.maxLength)
  end
  if input:pressed("key:a") and (isModifierHeld(input, "ctrl") or isModifierHeld(input, "gui")) then
    field.applyEdit(node, selectAll)
  end
  for _, command in ipairs(EDIT_COMMANDS) do
    if input:repeated(command[1]) then
      local direction = command[2] == stepCaret and node.style.mirrored and -command[3]
        or command[3]
      input:consume(command[1])
      field.applyEdit(
        node,
        command[2],
        direction,
        isModifierHeld(input, "ctrl"),
        isModifierHeld(input, "shift")
      )
      isHandled = true
    end
  end
  for i = 1, input:anyPressed() and #TEXT_KEYS or 0 do
    isHandled = isHandled or input:pressed(TEXT_KEYS[i])
    input:consume(TEXT_KEYS[i])
  end
  return isHandled
end

---@param node segue.ui.Node
local function openKeyboard(node) require("ui.virtual_keyboard").open(node) end

---@param node segue.ui.Node
---@param isGamepad boolean
function field.handlePress(node, isGamepad)
  local handler = isGamepad and openKeyboard or field.submitValue
  handler(node)
end

---@param node segue.ui.Node
---@param x number
---@param _ number
---@param isStart boolean
function field.handleDrag(node, x, _, isStart)
  local localX = x
    - controls.getValueOffset(node)
    - computeTextOffset(node, getEditState(node).caret)
  local byteOffset = node.font:getIndex(field.getDisplayText(node), localX)
  if node.props.secret then
    byteOffset = #table.concat(
      segue.text.graphemes(node.props.value),
      "",
      1,
      (byteOffset - 1) // #MASK_CHARACTER
    ) + 1
  end
  field.applyEdit(node, editing.moveCaret, byteOffset, not isStart)
end

---@param node segue.ui.Node
---@param _ number
---@param isTouch boolean
function field.handleTap(node, _, _, isTouch)
  if isTouch then openKeyboard(node) end
end

---Mouse hover never moves focus away from a text field.
---@return boolean
function field.isFocusLocked() return true end

---@param node segue.ui.Node
---@return number
function field.measureValueWidth(node) return node.style.size * 11 end

---@param node segue.ui.Node
---@param x number
---@param centerY number
---@param width number
function field.drawValue(node, x, centerY, width)
  local style, font, displayText, editState =
    node.style, node.font, field.getDisplayText(node), getEditState(node)
  local isFocused, height = node.root.focusKey == node.key, font:getHeight()
  local top, isClipped = centerY - height // 2, font:getWidth(displayText) > width - style.lineWidth
  local textOffset, caretX = computeTextOffset(node, editState.caret)
  paint.setColor(node, style.muted, 0.5)
  g.rectangle("fill", x, top + height + style.lineWidth, width, style.lineWidth / 2)
  paint.setColor(node, style.muted)
  if displayText == "" then
    paint.drawSingleLine(node, node.props.placeholder, x, width, "start")
  end
  if isClipped then paint.pushClip(node, x, width) end
  if isFocused and editState.caret ~= editState.anchor then
    local startOffset, endOffset = editing.getSelection(editState)
    paint.setColor(node, style.accent, 0.4)
    startOffset, endOffset =
      #field.getDisplayText(node, startOffset) + 1, #field.getDisplayText(node, endOffset) + 1
    for _, rect in ipairs(font:getSelection(displayText, startOffset, endOffset)) do
      g.rectangle("fill", x + textOffset + rect[1], top, rect[3], height)
    end
  end
  paint.setColor(node, style.text)
  if displayText ~= "" then g.print(displayText, font, x + textOffset, top) end
  if isFocused and (segue.getTime() - (node.state.lastEditTime or 0)) % 1 < 0.6 then
    paint.setColor(node, style.accent)
    g.rectangle("fill", x + textOffset + caretX, top, style.lineWidth, height)
  end
  if isClipped then g.pop() end
end

return controls.defineKind(field)
