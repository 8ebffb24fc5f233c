-- The entry point of `segue check`.
local findings = require("tools.findings")
local model = require("tools.model")

local main = {}

local CHECK_MODULES = { "screens", "events", "scripts", "callbacks", "assets", "languages" }

function main.run()
  local flow = model.build()
  for _, moduleName in ipairs(flow and CHECK_MODULES or {}) do
    require("tools.check." .. moduleName)(flow)
  end
  findings.reportFindings()
end

return main
