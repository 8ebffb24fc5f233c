-- The virtual keyboard that a text field opens for gamepad and touch input.
local editing = require("ui.editing")
local field = require("ui.field")
local ui = require("ui.api")

local virtualKeyboard = {}

local DEFAULT_ROWS = { "1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.-" }

-- The maximum length of the text preview above the keys.
local MAX_PREVIEW_GRAPHEMES = 24

---In Latin-1, Greek and Cyrillic, an uppercase code point is the lowercase code point minus 32.
---@param letter string
---@return string
local function toUpperCase(letter)
  local codePoint = utf8.len(letter) == 1 and utf8.codepoint(letter) or 0
  local isLowerCase = codePoint >= 0xE0 and codePoint <= 0xFE and codePoint ~= 0xF7
    or codePoint >= 0x3B1 and codePoint <= 0x3C9 and codePoint ~= 0x3C2
    or codePoint >= 0x430 and codePoint <= 0x44F
  return isLowerCase and utf8.char(codePoint - 32) or letter:upper()
end

---@param fieldNode segue.ui.Node
function virtualKeyboard.open(fieldNode)
  local root, fieldKey, isShifted = fieldNode.root, fieldNode.key, false

  ---A rebuild may have replaced or removed `fieldNode`, so look it up by `fieldKey`.
  ---@return segue.ui.Node
  local function getFieldNode() return root.nodesByKey[fieldKey] or fieldNode end

  ---@param text string
  local function typeText(text)
    isShifted = false
    field.applyEdit(getFieldNode(), editing.insertText, text, getFieldNode().props.maxLength)
  end

  ---@param text string|function
  ---@param onPress function
  ---@param hasAutofocus? boolean
  ---@return segue.Widget
  local function createKey(text, onPress, hasAutofocus)
    return ui.button({ text = text, onPress = onPress, padding = 0, autofocus = hasAutofocus })
  end

  local rows = {}
  for rowIndex, letters in ipairs(fieldNode.props.keyboard or DEFAULT_ROWS) do
    local buttons = {}
    for i, letter in ipairs(segue.text.graphemes(letters)) do
      local function getKeyLabel() return isShifted and toUpperCase(letter) or letter end
      buttons[i] = createKey(
        getKeyLabel,
        function() typeText(getKeyLabel()) end,
        rowIndex == 2 and i == 1
      )
    end
    rows[rowIndex] = ui.grid({ columns = math.max(1, math.min(#buttons, 1024)), buttons })
  end
  local doneButton = createKey("Done", function()
    root:closeModal()
    field.submitValue(getFieldNode())
  end)
  local closeButton = createKey("×", function() root:closeModal() end)
  closeButton.shortcut = "back"
  local fontSize = fieldNode.style.size
  root:openModal(
    ui.panel({
      anchor = "bottom",
      width = fontSize * 30,
      theme = { gap = fontSize // 4, padding = fontSize // 2 },
      ui.label({
        align = "center",
        text = function()
          local graphemes = segue.text.graphemes(field.getDisplayText(getFieldNode()))
          return table.concat(graphemes, "", math.max(1, #graphemes - MAX_PREVIEW_GRAPHEMES + 1))
        end,
      }),
      rows,
      ui.grid({
        columns = 5,
        closeButton,
        createKey("⇧", function() isShifted = not isShifted end),
        createKey("␣", function() typeText(" ") end),
        createKey("⌫", function() field.applyEdit(getFieldNode(), editing.deleteText, -1) end),
        doneButton,
      }),
    }),
    fieldNode
  )
end

return virtualKeyboard
