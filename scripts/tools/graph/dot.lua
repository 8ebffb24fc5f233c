-- Formats a diagram in Graphviz's DOT language.

local NODE_SHAPES = {
  screen = "shape=box",
  popup = "shape=box, style=rounded",
  overlay = "shape=box, style=dashed",
  backdrop = "shape=box, peripheries=2",
  pseudostate = "shape=oval",
}
local EDGE_STYLES = { route = "solid", script = "dashed", overlay = "dotted" }
local ESCAPES = { ["\\"] = "\\\\", ['"'] = '\\"', ["&"] = "&amp;" }

---@param text string
---@return string
local function quoteString(text) return '"' .. text:gsub('[\\"&]', ESCAPES) .. '"' end

---@param diagram segue.tools.Diagram
---@return string
return function(diagram)
  local lines = { "digraph flow {", "rankdir=LR" }
  for _, node in ipairs(diagram.nodes) do
    lines[#lines + 1] = ("%s [label=%s, %s]"):format(
      node.id,
      quoteString(node.label),
      NODE_SHAPES[node.kind]
    )
  end
  for _, edge in ipairs(diagram.edges) do
    local template = "%s -> %s [label=%s, style=%s]"
    lines[#lines + 1] = template:format(
      edge.source.id,
      edge.target.id,
      quoteString(edge.label),
      EDGE_STYLES[edge.style]
    )
  end
  return table.concat(lines, "\n  ") .. "\n}"
end
