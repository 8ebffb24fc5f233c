-- Functions shared by the stock screens: settings lookup, the heading and the outer container.
local catalog = require("stock.catalog")
local native = require("native")
local rules = require("game.rules")

local g, ui = segue.graphics, segue.ui

local common = {}

---@class segue.stock.Screen: segue.Screen
---@field params table
---@field [string] any

---Maps a screen's `self` to its entry. The entry is retained if a reload changes the screen's
---`stock` type.
local entriesByScreen = setmetatable({}, { __mode = "k" })

---@param self segue.stock.Screen
---@param params table
function common.loadScreen(self, params)
  -- Recordings hash the keys of `self`, so `params` must keep its name.
  self.params, entriesByScreen[self] = params, catalog.latestEntries[self.screen.name]
  local fields = catalog.getFieldRules(entriesByScreen[self])
  rules.validateArgument(("screen '%s'"):format(self.screen.name), "params", function(context)
    for key, value in native.sortedPairs(params) do
      if fields[key] then rules.validateField(context, key, fields[key], value) end
    end
  end, params)
end

---Returns a copy of the screen's current game.lua entry, overridden by `self.params`.
---@param self segue.stock.Screen
---@return table
function common.getSettings(self)
  local latestEntry, settings = catalog.latestEntries[self.screen.name], {}
  if latestEntry.stock == entriesByScreen[self].stock then entriesByScreen[self] = latestEntry end
  for key, value in native.sortedPairs(entriesByScreen[self]) do
    settings[key] = value
  end
  for key in native.sortedPairs(catalog.getFieldRules(settings)) do
    if self.params[key] ~= nil then settings[key] = self.params[key] end
  end
  return settings
end

---Returns the game's style, overridden by `settings.theme`.
---@param settings table
---@return segue.ui.Style
function common.getStyle(settings)
  local theme = require("ui.theme")
  return theme.deriveStyle(theme.getGameStyle(), settings.theme)
end

---Emits `event` if it has a route; otherwise exits the screen with `result`.
---@param self segue.stock.Screen
---@param event string
---@param result? any
function common.emitOrExit(self, event, result)
  local settings = common.getSettings(self)
  if not catalog.hasRoute(settings, native.getGame(), event) then
    return self.screen:exit(result)
  end
  local route = settings.on and settings.on[event] or native.getGame().on[event]
  if route.pop or route.popTo then return self.screen:emit(event, result) end
  self.screen:emit(event)
end

---Returns `name` if it is a translation key; otherwise converts it from "newGame" to "New game".
---@param name string
---@return string
function common.getDisplayName(name)
  if segue.locale.has(name) then return name end
  local words = name
    :gsub("_", " ")
    :gsub("(%l)(%u)", function(a, b) return a .. " " .. b:lower() end)
  return (words:gsub("^%l", string.upper))
end

---Returns the name and label of `item`, which is a name or a table with the name at `nameKey`.
---@param item string|table
---@param nameKey string
---@return string name, string label
function common.parseItem(item, nameKey)
  if type(item) == "string" then return item, common.getDisplayName(item) end
  return item[nameKey], item.text or common.getDisplayName(item[nameKey])
end

---Returns widgets for the `image`, `title` and `text` of `settings`; `false` for any that is nil.
---@param self segue.stock.Screen
---@param settings table
---@param titleStyle string the text style of the title
---@return any[]
function common.createHeading(self, settings, titleStyle)
  local values, textColor = self.params, settings.title and common.getStyle(settings).muted
  return {
    settings.image and ui.image(settings.image) or false,
    settings.title
        and ui.label({ settings.title, values = values, style = titleStyle, align = "center" })
      or false,
    settings.text
        and ui.label({ settings.text, values = values, color = textColor, align = "center" })
      or false,
  }
end

---Returns a centered container for `children`: a panel in a popup, otherwise a column.
---@param settings table
---@param width number in multiples of the theme's `size`
---@param children any[]
---@return segue.Widget
function common.createContainer(settings, width, children)
  local style = common.getStyle(settings)
  local constructor = settings.kind == "popup" and ui.panel or ui.column
  return constructor({
    theme = settings.theme,
    width = style.size * width,
    margin = style.gap,
    children,
  })
end

---Returns a vertical spacer that separates the sections of a screen.
---@param settings table
---@return segue.Widget
function common.createSpacer(settings)
  return ui.stack({ height = common.getStyle(settings).gap // 2 })
end

---@param settings table
---@return segue.Widget
function common.createBackground(settings)
  return ui.stack({
    anchor = "fill",
    safe = false,
    radius = 0,
    background = common.getStyle(settings).background,
  })
end

---Draws the theme's background color if the screen has the runtime's default background.
---@param self segue.stock.Screen
function common.drawBackground(self)
  if not native.hasDefaultBackground() then return end
  local screenTheme = self.params.theme or entriesByScreen[self].theme
  g.setColor(screenTheme and screenTheme.background or require("ui.theme").getBackground())
  g.rectangle("fill", segue.window.getVisibleArea())
end

return common
