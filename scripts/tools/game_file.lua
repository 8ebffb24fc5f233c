-- Reads game.lua for a tool, and recovers from validation errors so that the tool can continue.
local files = require("tools.files")
local findings = require("tools.findings")
local lineIndex = require("game.line_index")
local report = require("game.report")
local schema = require("game.schema")
local toolContext = require("tool_context")

local gameFile = {}

local FILE_NAME = "game.lua"

local source = ""
local lineEntries ---@type segue.lines.Entry[]?

---@param ... any the key path of a value in game.lua
---@return segue.tools.SourceLocation
function gameFile.getLocation(...)
  lineEntries = lineEntries or lineIndex.listFields(source)
  return { file = FILE_NAME, line = lineIndex.findLine(lineEntries, { ... }) }
end

---@param value any the root table
---@param keyPath any[]
---@return any value
---@return table? parent
local function resolveKeyPath(value, keyPath)
  local parent
  for _, key in ipairs(keyPath) do
    if type(value) ~= "table" then return nil end
    parent, value = value, value[key]
  end
  return value, parent
end

---@param game any
---@param diagnostic segue.Diagnostic
---@return string? errorMessage if the cause of `diagnostic` is a path in the wrong letter case
local function getCaseError(game, diagnostic)
  local value = resolveKeyPath(game, diagnostic.path)
  local isMissingFile = type(value) == "string" and diagnostic.code == "fileNotFound"
  return isMissingFile and files.validateCase(value) or nil
end

---Removes invalid values from `game`, so that callers can rely on the schema. Tables of the
---expected type and paths in the wrong letter case are not removed.
---@param game any
---@param diagnostics segue.Diagnostic[]
local function removeInvalidValues(game, diagnostics)
  local hasRemovedValue = false
  for _, diagnostic in ipairs(diagnostics) do
    local value, parent = resolveKeyPath(game, diagnostic.path)
    local key = diagnostic.path[#diagnostic.path]
    local isUsable = type(value) == "table"
      and type(key) == "string"
      and key ~= "stock"
      and diagnostic.code ~= "typeMismatch"
    if
      parent
      and rawget(parent, key) ~= nil
      and not isUsable
      and not getCaseError(game, diagnostic)
    then
      parent[key], hasRemovedValue = nil, true
    end
  end
  -- One validation error can mask others, so validate again.
  if hasRemovedValue then removeInvalidValues(game, schema.validateGame(game)) end
end

---Adds a finding for each error in game.lua.
---@return segue.Game? game nil if game.lua does not return a table
function gameFile.read()
  local ok, game = pcall(function()
    source = toolContext.readFile(FILE_NAME)
    return toolContext.runData(FILE_NAME, source)
  end)
  if not ok then return findings.add("error", findings.parseError(game, { file = FILE_NAME })) end
  local diagnostics = schema.validateGame(game)
  for _, diagnostic in ipairs(diagnostics) do
    local reportedDiagnostic =
      { path = diagnostic.path, message = getCaseError(game, diagnostic) or diagnostic.message }
    findings.add(
      "error",
      gameFile.getLocation(table.unpack(diagnostic.path)),
      report.formatDiagnostic(reportedDiagnostic)
    )
  end
  removeInvalidValues(game, diagnostics)
  if type(game) ~= "table" then return nil end
  game.screens = game.screens or {}
  return game
end

return gameFile
