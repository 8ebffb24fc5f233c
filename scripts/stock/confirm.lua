-- The confirmation dialog. The player's choice is emitted as an event or returned as the result.
local common = require("stock.common")

local ui = segue.ui

---@class segue.stock.Confirm: segue.stock.Screen
local Confirm = { load = common.loadScreen, draw = common.drawBackground }

---@return segue.Widget
function Confirm:widgets()
  local settings = common.getSettings(self)
  local hasSingleButton = settings.no == false
  if not (settings.title or settings.text) then settings.title = "Are you sure?" end
  return common.createContainer(settings, 20, {
    ui.scroll(common.createHeading(self, settings, "heading")),
    common.createSpacer(settings),
    ui.grid({
      columns = hasSingleButton and 1 or 2,
      not hasSingleButton and ui.button({
        id = "no",
        text = settings.no or "No",
        shortcut = "back",
        onPress = function() common.emitOrExit(self, "no", false) end,
      }),
      ui.button({
        id = "yes",
        text = settings.yes or hasSingleButton and "OK" or "Yes",
        shortcut = hasSingleButton and "back" or nil,
        autofocus = settings.focus == "yes",
        onPress = function() common.emitOrExit(self, "yes", true) end,
      }),
    }),
  })
end

return Confirm
