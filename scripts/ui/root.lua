-- The widget tree of one screen. The C bindings call `build`, `handleInput` and `draw`.
local containers = require("ui.containers")
local focus = require("ui.focus")
local keyInput = require("ui.key_input")
local layout = require("ui.layout")
local native = require("native")
local nodes = require("ui.nodes")
local paint = require("ui.paint")
local pointerInput = require("ui.pointer_input")
local scrolling = require("ui.scrolling")
local theme = require("ui.theme")

local roots = {}

---@class segue.ui.Root
---@field screen segue.ScreenHandle
---@field isPassive boolean true for an overlay, whose widgets have no focus until it is requested
---@field topNode segue.ui.Node a stack of the widgets that the `widgets` callback returned
---@field modal? segue.ui.Node drawn above `topNode`; receives all input
---@field nodesByKey table<string, segue.ui.Node>
---@field focusKey? string the key of the focused node
---@field focusIndex integer the index of the focused node in `focusableNodes`
---@field isBlurred boolean true if focus was cleared and must not be restored automatically
---@field isLayoutDirty boolean
---@field layoutRevision integer incremented by each `computeLayout`
---@field focusableNodes segue.ui.Node[]
---@field shortcutNodes segue.ui.Node[]
---@field scrollContainers segue.ui.Node[]
---@field captures table<integer, segue.ui.PointerCapture>
---@field [string] any
local Root = {}
Root.__index = Root

---Maps a screen's `self` to its root. Roots are unreachable from `self`, so they are not hashed.
---@type table<table, segue.ui.Root>
roots.byScreen = setmetatable({}, { __mode = "k" })

---Returns the key that identifies `node` across rebuilds: its id if it has one, otherwise its kind,
---its text and its index among the nodes with the same kind and text.
---@param node segue.ui.Node
---@param countsByBaseKey table<string, integer>
---@return string
local function generateKey(node, countsByBaseKey)
  if node.rawProps.id then return "#" .. node.rawProps.id end
  local text = node.rawProps.text
  local baseKey = node.kind.name .. ":" .. (type(text) == "string" and text or "")
  countsByBaseKey[baseKey] = (countsByBaseKey[baseKey] or 0) + 1
  return countsByBaseKey[baseKey] .. baseKey
end

---Makes `topNode` the root's tree. Each new node inherits the state of the previous node with the
---same key.
---@param topNode segue.ui.Node
function Root:attachTree(topNode)
  local nodesByKey, countsByBaseKey, visitedNodes = {}, {}, {}
  local function attachNode(node, scrollContainer)
    local key = generateKey(node, countsByBaseKey)
    if visitedNodes[node] then
      local message = "screen '%s': the same %s appears twice in the widget tree"
      native.raiseError(message:format(self.screen.name, node.kind.name))
    end
    if nodesByKey[key] then
      local message = "screen '%s': duplicate widget id '%s'"
      native.raiseError(message:format(self.screen.name, node.rawProps.id))
    end
    local previousNode = self.nodesByKey[key]
    if
      previousNode
      and previousNode ~= node
      and previousNode.kind == node.kind
      and not node.root
    then
      node.state = previousNode.state
      if
        type(node.initialValue) ~= "function" and previousNode.initialValue == node.initialValue
      then
        node.rawProps.value, node.props.value =
          previousNode.rawProps.value, previousNode.props.value
      end
    end
    nodesByKey[key], visitedNodes[node] = node, true
    node.key, node.root, node.scrollParent = key, self, scrollContainer
    for _, child in ipairs(node.children) do
      attachNode(child, node.kind.isScrollable and node or scrollContainer)
    end
  end
  attachNode(topNode)
  if self.modal then attachNode(self.modal) end
  self.topNode, self.nodesByKey, self.isLayoutDirty = topNode, nodesByKey, true
end

---Marks `node` and its visible descendants as laid out, and appends them to `scrollContainers`,
---`focusableNodes` and `shortcutNodes` as applicable.
---@param node segue.ui.Node
---@param isReachable boolean whether input can reach `node`
function Root:indexNodes(node, isReachable)
  local kind, props = node.kind, node.props
  node.layoutRevision = self.layoutRevision
  if kind.isScrollable then table.insert(self.scrollContainers, node) end
  if kind.isInteractive and isReachable and node.isEnabled then
    if
      props.focusable
      or props.focusable == nil and (not self.isPassive or kind.acceptsText or self.modal)
    then
      table.insert(self.focusableNodes, node)
      node.focusIndex = #self.focusableNodes
    end
    if props.shortcut then table.insert(self.shortcutNodes, node) end
  end
  for _, child in ipairs(node.visibleChildren) do
    self:indexNodes(child, isReachable and not kind.isInteractive)
  end
end

---@param node segue.ui.Node
local function anchorOnScreen(node)
  local getArea = node.props.safe == false and segue.window.getVisibleArea
    or segue.window.getSafeArea
  local x, y, width, height = getArea()
  containers.measureAnchoredChild(node, width)
  containers.arrangeAnchoredChild(node, x, y, width, height)
end

function Root:computeLayout()
  local style, topNode = theme.getGameStyle(), self.topNode
  layout.measureWidth(topNode, style, true)
  topNode.x, topNode.y, topNode.width, topNode.height = segue.window.getVisibleArea()
  for _, node in ipairs(topNode.visibleChildren) do
    anchorOnScreen(node)
  end
  self.layoutRevision, self.focusableNodes, self.shortcutNodes, self.scrollContainers =
    self.layoutRevision + 1, {}, {}, {}
  self:indexNodes(topNode, not self.modal)
  if self.modal then
    layout.measureWidth(self.modal, style, true)
    anchorOnScreen(self.modal)
    self:indexNodes(self.modal, true)
  end
  self.isLayoutDirty = false
end

---Resolves dynamic fields, and recomputes the layout if it is dirty. `draw` also calls this, so it
---must not modify state that input handling depends on.
function Root:updateLayout()
  local localeRevision, x, y, width, height = segue.locale.revision(), segue.window.getSafeArea()
  local _, _, visibleWidth, visibleHeight = segue.window.getVisibleArea()
  local inputs = self.layoutInputs
  local isUnchanged = inputs[1] == localeRevision
    and inputs[2] == theme.overrides
    and inputs[3] == x
    and inputs[4] == y
  if
    not (
      isUnchanged
      and inputs[5] == width
      and inputs[6] == height
      and inputs[7] == visibleWidth
      and inputs[8] == visibleHeight
    )
  then
    self.layoutInputs, self.isLayoutDirty =
      { localeRevision, theme.overrides, x, y, width, height, visibleWidth, visibleHeight }, true
  end
  nodes.updateProps(self.topNode, localeRevision)
  if self.modal then nodes.updateProps(self.modal, localeRevision) end
  for _, node in ipairs(self.scrollContainers) do
    if node.kind.getRowCount and node.kind.getRowCount(node) ~= node.rowCount then
      self.isLayoutDirty = true
    end
  end
  if self.isLayoutDirty then self:computeLayout() end
end

---Calls `updateLayout`, then closes an orphaned modal and validates focus. Not for use in `draw`.
function Root:updateLayoutAndFocus()
  self:updateLayout()
  local owner = self.nodesByKey[self.modalOwnerKey]
  if
    self.modal and not (owner and owner.layoutRevision == self.layoutRevision and owner.isEnabled)
  then
    return self:closeModal()
  end
  focus.ensureValidFocus(self)
end

---@param widget segue.Widget
---@param owner segue.ui.Node regains focus on close; the modal closes if `owner` becomes inactive
function Root:openModal(widget, owner)
  self.modal, self.modalOwnerKey = nodes.getNode(widget), owner.key
  self:attachTree(self.topNode)
  self.focusKey, self.focusIndex = nil, 1
  self:updateLayoutAndFocus()
  self:applyAutofocus()
end

function Root:closeModal()
  self.modal, self.focusKey, self.modalOwnerKey = nil, self.modalOwnerKey, nil
  self:attachTree(self.topNode)
  self:updateLayoutAndFocus()
end

function Root:applyAutofocus()
  for _, node in ipairs(self.focusableNodes) do
    if node.props.autofocus then
      focus.setFocusedNode(self, node)
      return focus.scrollIntoView(node, true)
    end
  end
end

---Reports to the host the areas in which an overlay receives pointer input.
function Root:updatePointerAreas()
  local areas = {}
  local function collectAreas(node)
    if pointerInput.isPointerTarget(node) then
      return table.insert(areas, { layout.getBounds(node) })
    end
    for _, child in ipairs(node.visibleChildren) do
      collectAreas(child)
    end
  end
  collectAreas(self.topNode)
  if self.modal then areas = { { segue.window.getVisibleArea() } } end
  self.screen:setPointerAreas(areas)
  self.pointerAreasRevision = self.layoutRevision
end

---Calls `buildWidgets`, the screen's `widgets` callback, and replaces the tree with its results.
---@param self table
---@param buildWidgets function
---@param isPassive? boolean
function roots.build(self, buildWidgets, isPassive)
  local root, isFirstBuild = roots.byScreen[self], not roots.byScreen[self]
  root = root
    or setmetatable(
      { screen = self.screen, isPassive = isPassive, isBlurred = isPassive, focusIndex = 1 },
      Root
    )
  if isFirstBuild then
    root.nodesByKey, root.captures, root.layoutInputs, root.scrollContainers, root.layoutRevision =
      {}, {}, {}, {}, 0
  end
  root.buildWidgets = buildWidgets
  local previousNodes = root.nodesByKey
  root:attachTree(
    nodes.getNode(nodes.createWidget(containers.stack, { buildWidgets(self) }, root.screen))
  )
  roots.byScreen[self] = root
  root:updateLayoutAndFocus()
  if isFirstBuild then root:applyAutofocus() end
  for _, node in ipairs(root.scrollContainers) do
    if node.kind.revealRow and not previousNodes[node.key] then
      node.kind.revealRow(node, node.props.value, true)
    end
  end
  if root.isPassive then root:updatePointerAreas() end
end

---@param self table
---@param input segue.Input
---@param dt number
function roots.handleInput(self, input, dt)
  local root, tick = roots.byScreen[self], segue.getTick()
  -- Reset after a gap in input, so that mouse movement under a popup does not move focus when the
  -- popup closes.
  if root.lastInputTick ~= tick - 1 then
    root.mouseX, root.heldDirection = nil, nil
  end
  root.lastInputTick = tick
  root:updateLayoutAndFocus()
  for _, node in ipairs(root.scrollContainers) do
    scrolling.updateMotion(node, dt)
  end
  keyInput.handleInput(root, input, dt)
  if root.isLayoutDirty then root:updateLayoutAndFocus() end
  pointerInput.handleInput(root, input, dt)
  if root.isPassive and root.pointerAreasRevision ~= root.layoutRevision then
    root:updatePointerAreas()
  end
end

---@param self table
function roots.draw(self)
  local root, time = roots.byScreen[self], segue.getTime()
  root.drawDeltaTime, root.lastDrawTime = time - (root.lastDrawTime or -math.huge), time
  root:updateLayout()
  paint.drawTree(root.topNode, 1)
  if root.modal then paint.drawTree(root.modal, 1) end
end

return roots
