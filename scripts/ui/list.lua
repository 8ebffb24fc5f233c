-- A virtualized list with rows of equal height. Input handling needs only the row count; `draw`
-- requests the content of the visible rows.
local layout = require("ui.layout")
local native = require("native")
local nodes = require("ui.nodes")
local paint = require("ui.paint")
local rules = require("game.rules")
local scrolling = require("ui.scrolling")
local theme = require("ui.theme")

local g = segue.graphics
local max, min = math.max, math.min

local MAX_ROW_COUNT, PREFERRED_VISIBLE_ROWS = 1e9, 6

local list = {
  name = "list",
  primaryField = "items",
  isInteractive = true,
  isScrollable = true,
  fields = {
    items = rules.table,
    count = rules.number(0, MAX_ROW_COUNT, true),
    row = nodes.validateCallback,
    rowHeight = rules.number(1, 16384),
    value = rules.number(1, MAX_ROW_COUNT, true),
    onChange = nodes.validateCallback,
    onPress = nodes.validateCallback,
    event = rules.string,
  },
  defaults = { value = 1 },
}

---@param node segue.ui.Node
---@return integer
function list.getRowCount(node)
  return math.floor(node.props.count or node.props.items and #node.props.items or 0)
end

---Returns the index of the selected row, or 0 if the list is empty.
---@param node segue.ui.Node
---@return integer
function list.getValue(node) return math.floor(min(node.props.value, list.getRowCount(node))) end

---@param node segue.ui.Node
---@return number
function list.measureWidth(node)
  node.font = theme.getFont(node.style)
  node.rowHeight = math.ceil(node.props.rowHeight or node.style.size * 2)
  node.rowCount, node.rowCache = list.getRowCount(node), {}
  node.contentHeight = node.rowCount * node.rowHeight
  return node.style.size * 14
end

---@param node segue.ui.Node
---@return number preferredHeight, number minHeight
function list.measureHeight(node) return node.rowHeight * PREFERRED_VISIBLE_ROWS, node.rowHeight end

---@param node segue.ui.Node
---@return integer firstIndex, integer lastIndex
function list.getVisibleRange(node)
  local offset = layout.getScrollOffset(node)
  return offset // node.rowHeight + 1,
    min(node.rowCount, math.ceil((offset + node.height) / node.rowHeight))
end

---@param node segue.ui.Node
---@param index integer
---@return any content text or a widget
function list.getRowContent(node, index)
  local props = node.props
  local item = props.items and props.items[index]
  if props.row then return props.row(index, item) end
  if type(item) == "table" and not nodes.isWidget(item) then item = item.text end
  return item or index
end

---Lays out and draws a row that is a widget. The widget is cached while the row is visible.
---@param node segue.ui.Node
---@param row segue.ui.Node
---@param x number
---@param y number
---@param width number
local function drawWidgetRow(node, row, x, y, width)
  local function attachNode(rowNode)
    rowNode.root, rowNode.key = node.root, false
    for _, child in ipairs(rowNode.children) do
      attachNode(child)
    end
  end
  if not row.root then attachNode(row) end
  local wasLayoutDirty = node.root.isLayoutDirty
  node.root.isLayoutDirty = row.outerWidth ~= width
  nodes.updateProps(row, node.localeRevision)
  if node.root.isLayoutDirty then
    layout.measureWidth(row, node.style, node.isEnabled)
    layout.measureHeight(row, width)
    layout.arrangeNode(row, 0, 0, node.rowHeight)
  end
  node.root.isLayoutDirty = wasLayoutDirty
  if not row.props.visible then return end
  g.push()
  g.translate(x, y)
  paint.drawTree(row, node.alpha)
  g.pop()
end

---@param node segue.ui.Node
---@param offset number
local function drawRows(node, offset)
  local style, firstIndex, lastIndex = node.style, list.getVisibleRange(node)
  local width = node.width - (scrolling.hasOverflow(node) and scrolling.getGutterWidth(style) or 0)
  local x, height = node.x + layout.mirrorOffset(node, 0, width, node.width), node.rowHeight
  local inset, focusFraction, selectedIndex =
    min(style.padding, width // 10), paint.easeFocus(node), list.getValue(node)
  local previousCache = node.rowCache
  if firstIndex ~= previousCache.firstIndex or lastIndex ~= previousCache.lastIndex then
    node.rowCache = { firstIndex = firstIndex, lastIndex = lastIndex }
    for index = firstIndex, lastIndex do
      node.rowCache[index] = previousCache[index]
    end
  end
  for index = firstIndex, lastIndex do
    local y = node.y + (index - 1) * height - offset
    local content = node.rowCache[index] or list.getRowContent(node, index)
    local isText = type(content) ~= "table"
    if index == selectedIndex then
      paint.setBlendedColor(
        node,
        style.control,
        style.accent,
        0.15 + focusFraction * (isText and 0.85 or 0.2)
      )
      paint.fillRoundedRect(x, y, width, height, style.radius)
    elseif index % 2 == 1 then
      paint.setColor(node, style.control, 0.6)
      paint.fillRoundedRect(x, y, width, height, style.radius)
    end
    if isText then
      paint.setBlendedColor(
        node,
        style.text,
        style.onAccent,
        index == selectedIndex and focusFraction or 0
      )
      paint.drawSingleLine(
        node,
        tostring(content or ""),
        x + inset,
        width - 2 * inset,
        "start",
        y + height / 2
      )
    else
      if not nodes.isWidget(content) then
        local message = "segue.ui.list: row %d must be a string or a widget, got a table"
        nodes.callWithLocation(node, native.raiseError, message:format(index))
      end
      node.rowCache[index] = content
      drawWidgetRow(node, nodes.getNode(content), x + inset, y, max(0, width - 2 * inset))
    end
  end
end

---@param node segue.ui.Node
function list.draw(node) scrolling.drawViewport(node, drawRows) end

---@param node segue.ui.Node
---@param index integer
---@param isImmediate? boolean
function list.revealRow(node, index, isImmediate)
  scrolling.revealRange(node, (index - 1) * node.rowHeight, node.rowHeight, isImmediate)
end

---@param node segue.ui.Node
---@param index number
---@return boolean hasSelectionChanged
local function selectRow(node, index)
  index = math.floor(max(1, min(index, node.rowCount)))
  if node.rowCount == 0 then return false end
  list.revealRow(node, index)
  if index == list.getValue(node) then return false end
  theme.playSound(node.style, "moveSound")
  nodes.commitValue(node, index)
  return true
end

---@param node segue.ui.Node
---@param _ integer
---@param dy integer
---@return boolean
function list.handleMove(node, _, dy) return dy ~= 0 and selectRow(node, list.getValue(node) + dy) end

local PAGING_BUTTONS = {
  { "key:pageup", -1 },
  { "key:pagedown", 1 },
  { "pad:leftshoulder", -1 },
  { "pad:rightshoulder", 1 },
  { "key:home", -math.huge },
  { "key:end", math.huge },
}

---@param node segue.ui.Node
---@param input segue.Input
function list.handleKeys(node, input)
  for _, pagingButton in ipairs(PAGING_BUTTONS) do
    if input:repeated(pagingButton[1]) then
      input:consume(pagingButton[1])
      selectRow(node, list.getValue(node) + pagingButton[2] * max(1, node.height // node.rowHeight))
    end
  end
end

---@param node segue.ui.Node
---@param index integer
local function pressRow(node, index)
  local props, screen = node.props, node.root.screen
  if index == 0 or not (props.onPress or props.event) then return end
  theme.playSound(node.style, "pressSound")
  if props.onPress then props.onPress(index, node.handle) end
  if props.event then
    nodes.callWithLocation(node, screen.emit, screen, props.event, { index = index })
  end
end

---@param node segue.ui.Node
function list.handlePress(node) pressRow(node, list.getValue(node)) end

---@param node segue.ui.Node
---@param _ number
---@param y number
function list.handleTap(node, _, y)
  local index = math.floor((y + layout.getScrollOffset(node)) / node.rowHeight) + 1
  if index > node.rowCount then return end
  nodes.commitValue(node, index)
  pressRow(node, index)
end

return nodes.defineKind(list)
