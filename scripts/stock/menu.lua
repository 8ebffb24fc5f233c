-- The menu screen: a heading above a column of buttons, each of which emits an event.
local common = require("stock.common")

local ui = segue.ui

---@class segue.stock.Menu: segue.stock.Screen
local Menu = { load = common.loadScreen, draw = common.drawBackground }

---@param item string|table
---@return segue.Widget
local function createItemButton(item)
  local event, text = common.parseItem(item, "event")
  local itemFields = type(item) == "table" and item or {}
  return ui.button({
    text = text,
    event = event,
    params = itemFields.params,
    shortcut = itemFields.shortcut,
    enabled = itemFields.needs and function() return segue.state[itemFields.needs] end,
  })
end

---@return segue.Widget
function Menu:widgets()
  local settings, buttons = common.getSettings(self), {}
  for i, item in ipairs(settings.items or {}) do
    buttons[i] = createItemButton(item)
  end
  -- Recordings hash the keys of `self`, so `back` must keep its name.
  self.back = settings.back
  local isPopup = settings.kind == "popup"
  return common.createContainer(settings, isPopup and 18 or 32, {
    common.createHeading(self, settings, isPopup and "heading" or "title"),
    common.createSpacer(settings),
    ui.scroll({ width = common.getStyle(settings).size * 16, buttons }),
  })
end

---@param input segue.Input
function Menu:handleInput(input)
  if not (self.back and input:pressed("back")) then return end
  input:consume("back")
  self.screen:emit(self.back)
end

return Menu
