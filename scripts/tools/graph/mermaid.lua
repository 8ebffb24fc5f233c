-- Formats a diagram as a Mermaid flowchart.

local NODE_SHAPES = {
  screen = '["%s"]',
  popup = '("%s")',
  overlay = '[/"%s"/]',
  backdrop = '[["%s"]]',
  pseudostate = '(["%s"])',
}
local EDGE_STYLES = { route = "-->", script = "-.->", overlay = "-.-" }

---Mermaid interprets markup, HTML and directives even inside quoted strings.
---@param text string
---@return string
local function escapeLabel(text)
  return (
    text:gsub(
      "[^%w ().,\128-\255]",
      function(character) return ("#%d;"):format(character:byte()) end
    )
  )
end

---@param diagram segue.tools.Diagram
---@return string
return function(diagram)
  local lines = { "flowchart LR" }
  for _, node in ipairs(diagram.nodes) do
    lines[#lines + 1] = node.id .. NODE_SHAPES[node.kind]:format(escapeLabel(node.label))
  end
  for _, edge in ipairs(diagram.edges) do
    local label = edge.label == "" and "" or ('|"%s"|'):format(escapeLabel(edge.label))
    lines[#lines + 1] = ("%s %s%s %s"):format(
      edge.source.id,
      EDGE_STYLES[edge.style],
      label,
      edge.target.id
    )
  end
  return table.concat(lines, "\n  ")
end
