-- Implements segue.ui and the methods of a widget handle.
local containers = require("ui.containers")
local controls = require("ui.controls")
local displayWidgets = require("ui.display_widgets")
local focus = require("ui.focus")
local layout = require("ui.layout")
local native = require("native")
local nodes = require("ui.nodes")
local roots = require("ui.root")
local rules = require("game.rules")
local scrolling = require("ui.scrolling")
local tables = require("core.tables")
local theme = require("ui.theme")

local ui = {}

---@param kind segue.ui.Kind|string a widget kind, or the name of its module, loaded on first use
---@return fun(fields: any): segue.Widget
local function createConstructor(kind)
  return function(fields)
    return nodes.createWidget(
      type(kind) == "table" and kind or require(kind --[[@as string]]),
      fields
    )
  end
end

ui.row, ui.column, ui.grid =
  createConstructor(containers.row),
  createConstructor(containers.column),
  createConstructor(containers.grid)
ui.stack, ui.panel, ui.scroll =
  createConstructor(containers.stack),
  createConstructor(containers.panel),
  createConstructor(scrolling.scroll)
ui.label, ui.image, ui.progress =
  createConstructor(displayWidgets.label),
  createConstructor(displayWidgets.image),
  createConstructor(displayWidgets.progress)
ui.toggle, ui.slider, ui.choice =
  createConstructor(controls.toggle),
  createConstructor(controls.slider),
  createConstructor(controls.choice)
ui.button, ui.field = createConstructor("ui.button"), createConstructor("ui.field")
ui.list, ui.binding = createConstructor("ui.list"), createConstructor("ui.binding")

---@param functionName string
local function assertNotDrawing(functionName)
  if native.isDrawing() then
    native.raiseError(functionName .. " cannot be called inside draw; call it in update")
  end
end

---@param functionName string
---@param self any
---@return segue.ui.Root?
local function findRoot(functionName, self)
  if type(self) ~= "table" or not rawget(self, "screen") then
    local actual = type(self) == "table" and "a table with no `screen` field"
      or rules.describeValue(self)
    native.raiseError(
      ("%s: `self` must be a screen's `self` table, got %s"):format(functionName, actual)
    )
  end
  return roots.byScreen[self]
end

---@param self table
function ui.rebuild(self)
  local root = findRoot("segue.ui.rebuild", self)
  assertNotDrawing("segue.ui.rebuild")
  if root then roots.build(self, root.buildWidgets) end
end

---@param self table
---@param id string
---@return segue.Widget?
function ui.find(self, id)
  local root = findRoot("segue.ui.find", self)
  local node = root and root.nodesByKey["#" .. tostring(id)]
  return node and node.handle
end

---@param self table
---@return segue.Widget?
function ui.focused(self)
  local root = findRoot("segue.ui.focused", self)
  local node = root and focus.getFocusedNode(root)
  return node and node.handle
end

---@param self table
---@return segue.WidgetInfo[]
function ui.describe(self)
  local root = findRoot("segue.ui.describe", self)
  return root and require("ui.inspection").describeWidgets(root) or {}
end

---@param overrides segue.Theme?
function ui.setTheme(overrides)
  rules.validateArgument("segue.ui.setTheme", "theme", nodes.validateTheme, overrides or {})
  assertNotDrawing("segue.ui.setTheme")
  theme.overrides = tables.deepCopy(overrides or {})
end

---@return segue.Theme
function ui.getTheme()
  local style = theme.getGameStyle()
  local currentTheme = tables.deepCopy(style.mergedTheme)
  currentTheme.gap, currentTheme.padding, currentTheme.radius =
    style.gap, style.padding, style.radius
  return currentTheme
end

---@param methodName string
---@param handle any
---@return segue.ui.Node
local function checkWidget(methodName, handle)
  if not nodes.isWidget(handle) then
    local message = "%s: `self` must be a widget, got %s; call the method with ':'"
    native.raiseError(message:format(methodName, rules.describeValue(handle)))
  end
  return nodes.getNode(handle)
end

---@param methodName string
---@param handle any
---@return segue.ui.Node? node nil unless the widget is visible in a screen's current layout
local function findVisibleNode(methodName, handle)
  local node = checkWidget(methodName, handle)
  if not node.root or node.root.nodesByKey[node.key] ~= node then return nil end
  node.root:updateLayout()
  return node.layoutRevision == node.root.layoutRevision and node or nil
end

function nodes.getters.kind(node) return node.kind.name end

function nodes.getters.focused(node)
  return node.root ~= nil and focus.getFocusedNode(node.root) == node
end

function nodes.getters.pressed(node) return node.state.pressedTick == segue.getTick() end

function nodes.methods.focus(handle)
  assertNotDrawing("widget:focus")
  local node = findVisibleNode("widget:focus", handle)
  if not (node and node.root.focusableNodes[node.focusIndex] == node) then return false end
  focus.setFocusedNode(node.root, node)
  focus.scrollIntoView(node)
  return true
end

function nodes.methods.blur(handle)
  assertNotDrawing("widget:blur")
  local node = checkWidget("widget:blur", handle)
  if nodes.getters.focused(node) then focus.setFocusedNode(node.root, nil) end
end

function nodes.methods.getBounds(handle)
  local node = findVisibleNode("widget:getBounds", handle)
  if node then return layout.getBounds(node) end
end

function nodes.methods.reveal(handle, index)
  assertNotDrawing("widget:reveal")
  rules.validateArgument("widget:reveal", "index", nodes.validateNumber, index or 1)
  local node = findVisibleNode("widget:reveal", handle)
  if not node then return end
  focus.scrollIntoView(node, true)
  if node.kind.revealRow then node.kind.revealRow(node, index or node.props.value, true) end
end

function nodes.methods.refresh(handle)
  local root = checkWidget("widget:refresh", handle).root
  if root then root.isLayoutDirty = true end
end

return ui
