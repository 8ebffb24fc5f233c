-- Validates the tables that scripts pass to the graphics bindings.
local native = require("native")
local rules = require("game.rules")

local graphics = {}

local validateCanvasSettings = rules.record({ dpiscale = rules.number(0.01, 64) })

---@param value any
function graphics.checkCanvasSettings(value)
  rules.validateArgument("segue.graphics.newCanvas", "settings", validateCanvasSettings, value)
end

local validateComponent = rules.guardedNumber(1e6)
local validateTransform = rules.record({
  x = validateComponent,
  y = validateComponent,
  angle = validateComponent,
  scale = validateComponent,
  scaleX = validateComponent,
  scaleY = validateComponent,
  opacity = validateComponent,
})

---@param value any the screen transform returned by a transition script's function
---@param scriptPath string
---@return number x, number y, number angle, number scaleX, number scaleY, number opacity
function graphics.readScreenTransform(value, scriptPath)
  local context = { path = {}, diagnostics = {} }
  if value == nil then value = {} end
  validateTransform(context, value)
  local diagnostic = context.diagnostics[1]
  if diagnostic then
    local keyPrefix = diagnostic.path[1] and ("'%s' in "):format(diagnostic.path[1]) or ""
    native.raiseError(
      ("%s:1: %sthe transition's return value: %s"):format(
        scriptPath,
        keyPrefix,
        diagnostic.message
      )
    )
  end
  local scale = value.scale or 1
  return value.x or 0,
    value.y or 0,
    value.angle or 0,
    value.scaleX or scale,
    value.scaleY or scale,
    value.opacity or 1
end

return graphics
