-- Compiles shaders by drawing with them in a running game.
local Run = require("tools.run")
local findings = require("tools.findings")
local toolContext = require("tool_context")

local shaders = {}

local run ---@type segue.tools.Run?

---Reports nothing if the game fails to start or OpenGL is unavailable.
---@param path string a normalized path
---@param isTransition boolean
function shaders.compile(path, isTransition)
  run = run or Run.new(1)
  if run.isFinished then return end
  local errorMessage =
    toolContext.callRemote("compileShader", { path = path, isTransition = isTransition })
  if not errorMessage then return end
  run = nil
  local location, message =
    findings.parseError(errorMessage:sub(errorMessage:find(path, 1, true) or 1), { file = "" })
  if location.file == path then findings.add("error", location, (message:gsub("^error: ", ""))) end
end

return shaders
