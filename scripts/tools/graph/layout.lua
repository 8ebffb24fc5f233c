-- Computes a diagram's layout with Graphviz, which receives only sizes and no names from the game.
local toolContext = require("tool_context")

local layouts = {}

local POINTS_PER_INCH, ARROWHEAD_LENGTH, ENDPOINT_OFFSET, CONTROL_POINT_OFFSET = 72, 10, 12, 40

-- Graphviz's running time grows steeply with edge crossings. Above this edge count, it receives
-- only the edges of a spanning tree.
local MAX_LAYOUT_EDGES = 120

---@alias segue.tools.Curve { points: number[], labelX: number?, labelY: number?, isFallback: boolean? }

---@class segue.tools.Layout
---@field width number
---@field height number
---@field nodeCenters table<string, { x: number, y: number }> by node id
---@field curves segue.tools.Curve[] by edge index

---@alias segue.tools.NodeSizeGetter fun(node: segue.tools.DiagramNode): number, number

---@param diagram segue.tools.Diagram
---@param getNodeSize segue.tools.NodeSizeGetter
---@return string
local function formatDotSource(diagram, getNodeSize)
  local lines = {
    "digraph {",
    "rankdir=LR; nodesep=0.4; ranksep=0.35; node [shape=box, fixedsize=true, label=x]",
    "edge [fontname=monospace, fontsize=12]",
  }
  for _, node in ipairs(diagram.nodes) do
    local width, height = getNodeSize(node)
    local template = "%s [width=%.3f, height=%.3f]"
    lines[#lines + 1] = template:format(node.id, width / POINTS_PER_INCH, height / POINTS_PER_INCH)
  end
  local hasTreeEdge = {}
  for i, edge in ipairs(diagram.edges) do
    local isTreeEdge = not hasTreeEdge[edge.target]
      and not edge.isBackEdge
      and (edge.target.predecessor or edge.source) == edge.source
    hasTreeEdge[edge.target] = hasTreeEdge[edge.target] or isTreeEdge
    local label = edge.label == "" and ""
      or ("label=%s, "):format(("x"):rep(utf8.len(edge.label) + 1))
    -- `color` encodes the edge index, which identifies the curve in Graphviz's output.
    -- A back edge is reversed, so that the diagram is ranked from left to right.
    local tail, head =
      edge.isBackEdge and edge.target or edge.source, edge.isBackEdge and edge.source or edge.target
    local attribute = edge.isBackEdge and "dir=back" or "weight=4"
    local line = ('%s -> %s [%s%s, color="#%06x"]'):format(tail.id, head.id, label, attribute, i)
    if isTreeEdge or #diagram.edges <= MAX_LAYOUT_EDGES then lines[#lines + 1] = line end
  end
  return table.concat(lines, "\n") .. "\n}"
end

---Returns a Bezier curve between the bottoms of two nodes, for an edge omitted from the layout.
---@param edge segue.tools.DiagramEdge
---@param nodeCenters table<string, { x: number, y: number }>
---@param getNodeSize segue.tools.NodeSizeGetter
---@return segue.tools.Curve
local function createFallbackCurve(edge, nodeCenters, getNodeSize)
  local sourceCenter, targetCenter = nodeCenters[edge.source.id], nodeCenters[edge.target.id]
  local startX, startY =
    sourceCenter.x + ENDPOINT_OFFSET, sourceCenter.y + select(2, getNodeSize(edge.source)) / 2
  local endX, endY =
    targetCenter.x - ENDPOINT_OFFSET,
    targetCenter.y + select(2, getNodeSize(edge.target)) / 2 + ARROWHEAD_LENGTH
  local points = {
    startX,
    startY,
    startX,
    startY + CONTROL_POINT_OFFSET,
    endX,
    endY + CONTROL_POINT_OFFSET,
    endX,
    endY,
  }
  return {
    points = points,
    labelX = (startX + endX) / 2,
    labelY = (startY + endY) / 2 + CONTROL_POINT_OFFSET * 0.75,
    isFallback = true,
  }
end

---@param diagram segue.tools.Diagram
---@param getNodeSize segue.tools.NodeSizeGetter
---@return segue.tools.Layout
function layouts.compute(diagram, getNodeSize)
  local dotOutput = toolContext.layoutGraph(formatDotSource(diagram, getNodeSize))
    or error("the html format requires Graphviz's `dot` for layout; install graphviz", 0)
  local layout = { width = 0, height = 0, nodeCenters = {}, curves = {} }
  for line in dotOutput:gsub("\\\n", ""):gmatch("[^\n]+") do
    local fields = {}
    for field in line:gmatch("%S+") do
      fields[#fields + 1] = field
    end
    local function parsePoint(fieldIndex)
      return fields[fieldIndex] * POINTS_PER_INCH,
        layout.height - fields[fieldIndex + 1] * POINTS_PER_INCH
    end
    if fields[1] == "graph" then
      layout.width, layout.height = fields[3] * POINTS_PER_INCH, fields[4] * POINTS_PER_INCH
    elseif fields[1] == "node" then
      local x, y = parsePoint(3)
      layout.nodeCenters[fields[2]] = { x = x, y = y }
    elseif fields[1] == "edge" then
      local edgeIndex, pointCount =
        tonumber(fields[#fields]:match("#(%x+)"), 16), tonumber(fields[4])
      local curve, labelIndex = { points = {} }, 5 + 2 * pointCount
      for i = 1, pointCount do
        local pointIndex = diagram.edges[edgeIndex].isBackEdge and pointCount + 1 - i or i
        curve.points[2 * i - 1], curve.points[2 * i] = parsePoint(3 + 2 * pointIndex)
      end
      if fields[labelIndex]:find("^x") then
        curve.labelX, curve.labelY = parsePoint(labelIndex + 1)
      end
      layout.curves[edgeIndex] = curve
    end
  end
  for i, edge in ipairs(diagram.edges) do
    layout.curves[i] = layout.curves[i]
      or createFallbackCurve(edge, layout.nodeCenters, getNodeSize)
  end
  return layout
end

return layouts
