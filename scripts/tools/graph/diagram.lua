-- Builds the nodes and edges of a flow diagram, independent of the output format.
local findings = require("tools.findings")
local model = require("tools.model")

local diagrams = {}

---@class segue.tools.DiagramNode
---@field id string needs no escaping in any output format
---@field label string
---@field kind string a screen kind, or "pseudostate" for a node such as "start" or "quit"
---@field screen? segue.tools.Screen
---@field predecessor? segue.tools.DiagramNode the previous node on the shortest path from the start

---@class segue.tools.DiagramEdge
---@field source segue.tools.DiagramNode
---@field target segue.tools.DiagramNode
---@field label string
---@field style "route"|"script"|"overlay"
---@field isBackEdge boolean the edge returns to a screen that is already open

---@class segue.tools.Diagram
---@field title string
---@field nodes segue.tools.DiagramNode[]
---@field edges segue.tools.DiagramEdge[]

-- A screen with more pop targets gets one edge to the "back" node, to keep the diagram readable.
local MAX_POP_TARGETS = 3

---Returns `text` as a single line of valid UTF-8.
---@param text string
---@return string
function diagrams.sanitizeLabel(text)
  if not utf8.len(text) then text = text:gsub("[\128-\255]", "\u{FFFD}") end
  return findings.escapeControlCharacters(text)
end

---Returns the screens to which a pop of each screen can return. The target of a "replace" or
---"overlay" edge inherits the pop targets of the source screen.
---@param flow segue.tools.Model
---@return table<string, string[]>
local function findPopTargets(flow)
  local popTargets, queue = {}, {}
  local function addPopTarget(name, targetName)
    popTargets[name] = popTargets[name] or {}
    local targetNames = popTargets[name]
    for _, existingName in ipairs(targetNames) do
      if existingName == targetName then return end
    end
    if #targetNames > MAX_POP_TARGETS then return end
    targetNames[#targetNames + 1], queue[#queue + 1] = targetName, { name, targetName }
  end
  for _, name in ipairs(flow.screenNames) do
    for _, edge in ipairs(flow.screens[name].edges) do
      local pushedScreen = edge.operation == "push" and flow.screens[edge.target or ""]
      if pushedScreen and model.isFocusable(pushedScreen) then addPopTarget(edge.target, name) end
    end
  end
  for _, pair in ipairs(queue) do
    for _, edge in ipairs(flow.screens[pair[1]].edges) do
      local shouldInherit = edge.operation == "replace" or edge.operation == "overlay"
      if shouldInherit and flow.screens[edge.target or ""] then
        addPopTarget(edge.target, pair[2])
      end
    end
  end
  return popTargets
end

---@param flow segue.tools.Model
---@return table<string, string> owners the owner of each overlay that exactly one screen lists
local function findOverlayOwners(flow)
  local owners = {}
  for _, name in ipairs(flow.screenNames) do
    for _, overlay in ipairs(model.toNameList(flow.screens[name].entry.overlays)) do
      owners[overlay] = owners[overlay] == nil and name
    end
  end
  return owners
end

---@param edge segue.tools.Edge
---@return string
local function formatEdgeLabel(edge)
  if edge.operation == "overlay" or edge.operation == "start" then return "" end
  if not edge.event then return edge.operation or "" end
  local isEventOnly = edge.operation == "quit" or edge.operation == edge.event
  return diagrams.sanitizeLabel(
    isEventOnly and edge.event or ("%s (%s)"):format(edge.event, edge.operation)
  )
end

---@param flow segue.tools.Model
---@return segue.tools.Diagram
function diagrams.build(flow)
  local diagram =
    { title = diagrams.sanitizeLabel(flow.game.title or "Segue"), nodes = {}, edges = {} }
  local screenNodes, pseudostates, edgeKeys = {}, {}, {}
  local function addNode(label, screen)
    local kind = screen and screen.kind or "pseudostate"
    local node = {
      id = "n" .. #diagram.nodes + 1,
      label = diagrams.sanitizeLabel(label),
      kind = kind,
      screen = screen,
    }
    diagram.nodes[#diagram.nodes + 1] = node
    return node
  end
  local function getPseudostate(label)
    pseudostates[label] = pseudostates[label] or addNode(label)
    return pseudostates[label]
  end
  local function addDiagramEdge(source, target, edge)
    local label = formatEdgeLabel(edge)
    local key = source.id .. target.id .. " " .. label
    local style = edge.usage and "script" or edge.operation == "overlay" and "overlay" or "route"
    local isBackEdge = edge.operation == "pop" or edge.operation == "popTo"
    diagram.edges[#diagram.edges + 1] = not edgeKeys[key]
        and {
          source = source,
          target = target,
          label = label,
          style = style,
          isBackEdge = isBackEdge,
        }
      or nil
    edgeKeys[key] = true
  end

  local predecessors, visitOrder = model.findReachableScreens(flow, {})
  for _, name in
    ipairs(table.move(flow.screenNames, 1, #flow.screenNames, #visitOrder + 1, visitOrder))
  do
    screenNodes[name] = screenNodes[name] or addNode(name, flow.screens[name])
    screenNodes[name].predecessor = predecessors[name]
      and screenNodes[predecessors[name].screenName]
  end
  local popTargets, owners = findPopTargets(flow), findOverlayOwners(flow)
  local function addModelEdge(source, edge)
    local targetNames = source.screen and popTargets[source.screen.name]
    if screenNodes[edge.target or ""] then
      addDiagramEdge(source, screenNodes[edge.target], edge)
    elseif edge.operation == "quit" then
      addDiagramEdge(source, getPseudostate("quit"), edge)
    elseif edge.operation == "pop" and targetNames and #targetNames <= MAX_POP_TARGETS then
      for _, targetName in ipairs(targetNames) do
        addDiagramEdge(source, screenNodes[owners[targetName] or targetName], edge)
      end
    elseif edge.operation == "pop" then
      addDiagramEdge(source, getPseudostate("back"), edge)
    end
  end
  for _, edge in ipairs(flow.entryEdges) do
    if edge.target then
      addModelEdge(getPseudostate(edge.usage and edge.usage.file or "start"), edge)
    end
  end
  for _, edge in ipairs(flow.globalEdges) do
    addModelEdge(getPseudostate("any screen"), edge)
  end
  for _, name in ipairs(flow.screenNames) do
    for _, edge in ipairs(flow.screens[name].edges) do
      addModelEdge(screenNodes[name], edge)
    end
  end
  return diagram
end

return diagrams
