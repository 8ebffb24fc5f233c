-- The loading screen: covers the game and shows a progress bar while assets load.
local common = require("stock.common")

local ui = segue.ui

---@class segue.stock.Loading: segue.stock.Screen
local Loading = { load = common.loadScreen }

---@return segue.Widget|false background, segue.Widget content
function Loading:widgets()
  local settings = common.getSettings(self)
  if not settings.title then settings.text = settings.text or "Loading…" end
  local progressBar = ui.progress({
    width = common.getStyle(settings).size * 14,
    value = function() return segue.screens.progress() end,
  })
  return settings.background == nil and common.createBackground(settings),
    common.createContainer(settings, 32, {
      common.createHeading(self, settings, "heading"),
      common.createSpacer(settings),
      progressBar,
    })
end

return Loading
