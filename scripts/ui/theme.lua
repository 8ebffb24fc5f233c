-- Widget themes: their validation rule, and the merging of partial themes into a resolved style.
local native = require("native")
local rules = require("game.rules")

local theme = {}

local validateLength = rules.number(0, 16384)

theme.validateLength = validateLength

---@param createAssetRule fun(kind: string): segue.Rule returns the rule for an asset name or path
---@return segue.Rule
function theme.createRule(createAssetRule)
  return rules.record({
    size = rules.number(4, 400),
    font = createAssetRule("font"),
    headingFont = createAssetRule("font"),
    gap = validateLength,
    padding = validateLength,
    radius = validateLength,
    text = rules.color,
    muted = rules.color,
    accent = rules.color,
    onAccent = rules.color,
    control = rules.color,
    panel = rules.color,
    background = rules.color,
    panelImage = createAssetRule("texture"),
    buttonImage = createAssetRule("texture"),
    focusImage = createAssetRule("texture"),
    moveSound = createAssetRule("sound"),
    pressSound = createAssetRule("sound"),
    mirrored = rules.boolean,
  })
end

local DEFAULT_THEME = {
  text = { 0.94, 0.95, 1 },
  muted = { 0.63, 0.67, 0.8 },
  accent = { 0.45, 0.7, 1 },
  onAccent = { 0.04, 0.08, 0.18 },
  control = { 0.65, 0.72, 1, 0.12 },
  panel = { 0.12, 0.14, 0.23 },
  background = { 0.06, 0.07, 0.13 },
}

local TEXT_STYLE_SCALES = { title = 2.4, heading = 1.5, body = 1, small = 0.8 }

theme.TEXT_STYLES = { "title", "heading", "body", "small" }

---The argument of segue.ui.setTheme, which overrides the theme in game.lua.
---@type segue.Theme
theme.overrides = {}

---@class segue.ui.Style: segue.Theme a resolved theme; unspecified lengths are derived from `size`
---@field mergedTheme segue.Theme the merged layers, without the derived lengths
---@field [string] any

---@param ... segue.Theme layers; each overrides the preceding ones
---@return segue.ui.Style
local function createStyle(...)
  local mergedTheme, style = {}, {}
  for _, layer in ipairs({ ... }) do
    for key, value in native.sortedPairs(layer) do
      mergedTheme[key], style[key] = value, value
    end
  end
  local size = style.size
  style.mergedTheme = mergedTheme
  style.gap = style.gap or math.floor(size * 0.5)
  style.padding = style.padding or math.floor(size * 0.9)
  style.radius = style.radius or size * 0.45
  style.controlHeight = math.floor(size * 2.3)
  style.lineWidth = math.max(1, size / 11)
  return style
end

---@return segue.ui.Style
function theme.getGameStyle()
  local game = native.getGame()
  local shorterDimension = game.size and math.min(game.size[1], game.size[2]) or 600
  local gameDefaults = {
    size = math.min(400, 5 + shorterDimension // 35),
    mirrored = segue.locale.direction() == "rtl",
  }
  return createStyle(DEFAULT_THEME, gameDefaults, game.theme or {}, theme.overrides)
end

---@return segue.Color
function theme.getBackground()
  local gameTheme = native.getGame().theme
  return theme.overrides.background
    or gameTheme and gameTheme.background
    or DEFAULT_THEME.background
end

---@param parentStyle segue.ui.Style
---@param overrides segue.Theme?
---@return segue.ui.Style
function theme.deriveStyle(parentStyle, overrides)
  return overrides and createStyle(parentStyle.mergedTheme, overrides) or parentStyle
end

---@param style segue.ui.Style
---@param textStyle? string
---@param fontName? string
---@param size? number
---@return segue.Font
function theme.getFont(style, textStyle, fontName, size)
  local scale = TEXT_STYLE_SCALES[textStyle or "body"]
  return segue.assets.font(
    fontName or scale > 1 and style.headingFont or style.font,
    size or math.floor(style.size * scale + 0.5)
  )
end

---@param style segue.ui.Style
---@param soundKey "moveSound"|"pressSound"
function theme.playSound(style, soundKey)
  if style[soundKey] then segue.audio.play(style[soundKey]) end
end

return theme
