-- Focus tracking and directional navigation.
local layout = require("ui.layout")
local scrolling = require("ui.scrolling")

local max, min = math.max, math.min

local focus = {}

---@param root segue.ui.Root
---@return segue.ui.Node?
function focus.getFocusedNode(root) return root.nodesByKey[root.focusKey] end

---Scrolls each scrollable ancestor of `node` so that `node` is visible.
---@param node segue.ui.Node
---@param isImmediate? boolean
function focus.scrollIntoView(node, isImmediate)
  local top, ancestor = node.y, node.scrollParent
  while ancestor do
    scrolling.revealRange(ancestor, top - ancestor.y, node.height, isImmediate)
    top, ancestor = top - scrolling.getTargetOffset(ancestor), ancestor.scrollParent
  end
end

---@param root segue.ui.Root
---@param node segue.ui.Node?
function focus.setFocusedNode(root, node)
  root.focusKey, root.focusIndex, root.isBlurred =
    node and node.key, node and node.focusIndex or 1, not node
end

---If the focused node was removed, hidden or disabled, focuses the node at the same `focusIndex`.
---@param root segue.ui.Root
function focus.ensureValidFocus(root)
  local node, focusableNodes = focus.getFocusedNode(root), root.focusableNodes
  if node and focusableNodes[node.focusIndex] == node then
    root.focusIndex = node.focusIndex
    return
  end
  root.focusKey = nil
  if root.isBlurred or #focusableNodes == 0 then return end
  node = focusableNodes[min(root.focusIndex, #focusableNodes)]
  focus.setFocusedNode(root, node)
  focus.scrollIntoView(node, true)
end

---Returns the edges of `node` along the direction (`dx`, `dy`) and on the cross axis. Scrollable
---content is scaled to fit its viewport, which preserves its order relative to other widgets.
---@param node segue.ui.Node
---@param dx integer
---@param dy integer
---@return number nearEdge, number farEdge, number crossMin, number crossMax
local function getEdges(node, dx, dy)
  local top, bottom, ancestor = node.y, node.y + node.height, node.scrollParent
  while ancestor do
    local scale = scrolling.hasOverflow(ancestor) and ancestor.height / ancestor.contentHeight or 1
    top, bottom =
      ancestor.y + (top - ancestor.y) * scale, ancestor.y + (bottom - ancestor.y) * scale
    ancestor = ancestor.scrollParent
  end
  local left, right = node.x, node.x + node.width
  if dy > 0 then return top, bottom, left, right end
  if dy < 0 then return -bottom, -top, left, right end
  if dx > 0 then return left, right, top, bottom end
  return -right, -left, top, bottom
end

-- Edges within this distance are treated as coincident.
local EDGE_TOLERANCE = 0.01

---Returns the closest focusable node in the direction (`dx`, `dy`). A vertical search considers
---only the adjacent row, so that no row is skipped. A horizontal search prefers the current row.
---@param sourceNode segue.ui.Node
---@param dx integer
---@param dy integer
---@param searchStart number the coordinate along the direction at which the search starts
---@return segue.ui.Node?
local function searchInDirection(sourceNode, dx, dy, searchStart)
  local _, _, crossMin, crossMax = getEdges(sourceNode, dx, dy)
  local candidates, rowEnd = sourceNode.root.focusableNodes, math.huge
  for _, node in ipairs(dy ~= 0 and candidates or {}) do
    local nearEdge, farEdge = getEdges(node, dx, dy)
    if node ~= sourceNode and nearEdge >= searchStart - EDGE_TOLERANCE then
      rowEnd = min(rowEnd, max(farEdge, nearEdge + 1))
    end
  end
  local bestNode, bestCost = nil, math.huge
  for _, node in ipairs(candidates) do
    local nearEdge, _, candidateMin, candidateMax = getEdges(node, dx, dy)
    if
      node ~= sourceNode
      and nearEdge >= searchStart - EDGE_TOLERANCE
      and nearEdge < rowEnd - EDGE_TOLERANCE
    then
      local crossDistance =
        max(0, candidateMin - crossMax + EDGE_TOLERANCE, crossMin - candidateMax + EDGE_TOLERANCE)
      local cost = crossDistance
        + math.abs(candidateMin + candidateMax - crossMin - crossMax) / 1000
      if dx ~= 0 then
        cost = (crossDistance > 0 and 1e6 or 0) + 2 * cost + nearEdge - searchStart
      end
      if cost < bestCost then
        bestNode, bestCost = node, cost
      end
    end
  end
  return bestNode
end

---@param sourceNode segue.ui.Node
---@param direction { name: string, dx: integer, dy: integer }
---@param canWrap boolean whether vertical navigation wraps around at the first and last rows
---@return segue.ui.Node?
function focus.findNeighbor(sourceNode, direction, canWrap)
  local root, dx, dy = sourceNode.root, direction.dx, direction.dy
  local neighborId = sourceNode.props.neighbors and sourceNode.props.neighbors[direction.name]
  local explicitNeighbor = neighborId and root.nodesByKey["#" .. neighborId]
  if explicitNeighbor and root.focusableNodes[explicitNeighbor.focusIndex] == explicitNeighbor then
    return explicitNeighbor
  end
  local _, farEdge = getEdges(sourceNode, dx, dy)
  return searchInDirection(sourceNode, dx, dy, farEdge)
    or canWrap and dy ~= 0 and searchInDirection(sourceNode, dx, dy, -math.huge)
    or nil
end

---@param node segue.ui.Node
---@param x number
---@param y number
---@return boolean
function focus.containsPoint(node, x, y)
  local left, top, width, height = layout.getBounds(node)
  return x >= left and x < left + width and y >= top and y < top + height
end

return focus
