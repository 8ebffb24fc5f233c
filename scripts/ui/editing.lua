-- Edits one line of text by grapheme cluster. An offset is the 1-based index of the byte after the
-- caret.
local text = segue.text

local editing = {}

---@class segue.ui.EditState
---@field text string
---@field caret integer
---@field anchor integer the offset of the fixed end of the selection

---Rounds `byteOffset` up to the start of a grapheme cluster, clamped to 1 to `#value + 1`.
---@param value string
---@param byteOffset integer
---@return integer
function editing.snapToGrapheme(value, byteOffset)
  if byteOffset <= 1 or byteOffset > #value then
    return math.min(math.max(byteOffset, 1), #value + 1)
  end
  return text.next(value, text.previous(value, byteOffset))
end

---@param editState segue.ui.EditState
---@return integer startOffset, integer endOffset
function editing.getSelection(editState)
  return math.min(editState.caret, editState.anchor), math.max(editState.caret, editState.anchor)
end

---Returns the offset one grapheme cluster from the caret, or one word if `byWord` is true.
---@param editState segue.ui.EditState
---@param direction integer 1 or -1
---@param byWord? boolean
---@return integer
function editing.getAdjacentOffset(editState, direction, byWord)
  if not byWord then
    return (direction > 0 and text.next or text.previous)(editState.text, editState.caret)
  end
  if direction > 0 then
    return editing.snapToGrapheme(
      editState.text,
      editState.text:match("^[^ ]* *()", editState.caret)
    )
  end
  local skippedText = editState.text:sub(1, editState.caret - 1):reverse():match("^ *[^ ]*")
  return editState.caret - #skippedText
end

---@param editState segue.ui.EditState
---@param byteOffset integer
---@param extendSelection? boolean
function editing.moveCaret(editState, byteOffset, extendSelection)
  editState.caret = byteOffset
  if not extendSelection then editState.anchor = byteOffset end
end

---Replaces the selection with `insertedText`, without its control characters and truncated so that
---the result has at most `maxLength` grapheme clusters.
---@param editState segue.ui.EditState
---@param insertedText string
---@param maxLength integer
function editing.insertText(editState, insertedText, maxLength)
  local startOffset, endOffset = editing.getSelection(editState)
  local prefix, suffix = editState.text:sub(1, startOffset - 1), editState.text:sub(endOffset)
  for _, grapheme in ipairs(text.graphemes((insertedText:gsub("[\0-\31\127]", "")))) do
    local candidateText = prefix .. grapheme .. suffix
    -- A cluster can hold any number of combining marks, so the byte length is limited too.
    if
      #candidateText > maxLength * 32
      or #candidateText > maxLength and #text.graphemes(candidateText) > maxLength
    then
      break
    end
    prefix = prefix .. grapheme
  end
  editState.text = prefix .. suffix
  editing.moveCaret(editState, editing.snapToGrapheme(editState.text, #prefix + 1))
end

---Deletes the selection. If it is empty, deletes the adjacent cluster or word in `direction`.
---@param editState segue.ui.EditState
---@param direction integer 1 or -1
---@param byWord? boolean
function editing.deleteText(editState, direction, byWord)
  if editState.caret == editState.anchor then
    editState.caret = editing.getAdjacentOffset(editState, direction, byWord)
  end
  editing.insertText(editState, "", 0)
end

return editing
