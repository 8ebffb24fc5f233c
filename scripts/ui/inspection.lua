-- Lists the visible widgets, for tests and tools.
local layout = require("ui.layout")

local inspection = {}

---@param text any a string, or a list of colors and strings
---@return string?
local function stripColors(text)
  if type(text) ~= "table" then return text end
  local concatenatedText = ""
  for _, span in ipairs(text) do
    concatenatedText = type(span) == "string" and concatenatedText .. span or concatenatedText
  end
  return concatenatedText
end

---@param node segue.ui.Node
---@param entries segue.WidgetInfo[]
local function addRowEntries(node, entries)
  local x, top, width = layout.getBounds(node)
  local firstIndex, lastIndex = node.kind.getVisibleRange(node)
  for index = firstIndex, lastIndex do
    local content = node.kind.getRowContent(node, index)
    local entry = { kind = "item", value = index, interactive = node.isEnabled, focused = false }
    local y = top + (index - 1) * node.rowHeight - layout.getScrollOffset(node)
    entry.text = type(content) ~= "table" and tostring(content or "") or nil
    entry.x, entry.y, entry.width, entry.height = layout.clipRect(node, x, y, width, node.rowHeight)
    if entry.height > 0 then entries[#entries + 1] = entry end
  end
end

---@param node segue.ui.Node
---@param entries segue.WidgetInfo[]
---@param isReachable boolean
local function addEntries(node, entries, isReachable)
  local kind, props = node.kind, node.props
  local entry = {
    kind = kind.name,
    id = props.id,
    text = stripColors(props.text),
    interactive = isReachable and node.isEnabled and kind.isInteractive or false,
    focused = node.root.focusKey == node.key,
  }
  local getValue = kind.formatValue or kind.getValue
  entry.value = props.value
  if getValue then entry.value = getValue(node) end
  entry.x, entry.y, entry.width, entry.height =
    layout.clipRect(node.scrollParent, layout.getBounds(node))
  if entry.height > 0 and node ~= node.root.topNode then entries[#entries + 1] = entry end
  if kind.getVisibleRange and isReachable then addRowEntries(node, entries) end
  for _, child in ipairs(node.visibleChildren) do
    addEntries(child, entries, isReachable and not kind.isInteractive)
  end
end

---@param root segue.ui.Root
---@return segue.WidgetInfo[]
function inspection.describeWidgets(root)
  local entries = {}
  root:updateLayout()
  addEntries(root.topNode, entries, not root.modal)
  if root.modal then addEntries(root.modal, entries, true) end
  return entries
end

return inspection
