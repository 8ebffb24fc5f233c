-- The entry point of `segue graph`.
local diagrams = require("tools.graph.diagram")
local findings = require("tools.findings")
local model = require("tools.model")
local toolContext = require("tool_context")

local main = {}

local FORMATS = { "mermaid", "dot", "html" }

---@param formatIndex integer
function main.run(formatIndex)
  local flow = model.build()
  if findings.reportFindings() or not flow then return end
  local output = require("tools.graph." .. FORMATS[formatIndex])(diagrams.build(flow), flow)
  findings.reportFindings()
  toolContext.report("output", output)
end

return main
