-- A notification that exits after a timeout. Toasts are stacked with the oldest nearest the edge.
local common = require("stock.common")

local ui = segue.ui

local DEFAULT_SECONDS = 2.5

---Recordings hash the keys of `self`, so `shownFor` (the elapsed seconds), `seconds`, `anchor` and
---`height` must keep their names.
---@class segue.stock.Toast: segue.stock.Screen
local Toast = {}

local activeToasts = {} ---@type segue.stock.Toast[]

---@param params table
function Toast:load(params)
  common.loadScreen(self, params)
  self.shownFor = 0
  activeToasts[#activeToasts + 1] = self
end

function Toast:unload()
  for index, toast in ipairs(activeToasts) do
    if toast == self then table.remove(activeToasts, index) end
  end
end

---Returns the toast's offset from its anchor edge, including the heights of the older toasts.
---@param gap number
---@return number
function Toast:getEdgeOffset(gap)
  local distance = -self.screen.position * gap
  for _, toast in ipairs(activeToasts) do
    if toast == self then break end
    if toast.anchor == self.anchor then
      distance = distance + (toast.height + gap) * toast.screen.opacity
    end
  end
  return math.floor(distance)
end

---@return segue.Widget
function Toast:widgets()
  local settings = common.getSettings(self)
  local style = common.getStyle(settings)
  self.seconds, self.anchor = settings.seconds or DEFAULT_SECONDS, settings.anchor or "bottom"
  self.height = self.height or 0
  return ui.panel({
    id = "toast",
    theme = settings.theme,
    anchor = self.anchor,
    margin = style.padding,
    padding = style.size * 0.7 // 1,
    y = function() return self:getEdgeOffset(style.gap) * (self.anchor == "top" and 1 or -1) end,
    ui.row({
      settings.image and ui.image(settings.image) or false,
      ui.column({
        gap = 0,
        settings.title and ui.label({ settings.title, values = self.params, color = style.accent })
          or false,
        settings.text and ui.label({ settings.text, values = self.params }) or false,
      }),
    }),
  })
end

---@param dt number
function Toast:update(dt)
  self.height = select(4, assert(ui.find(self, "toast")):getBounds())
  self.shownFor = self.shownFor + dt
  if self.shownFor > self.seconds and not self.screen.exiting then self.screen:exit() end
end

return Toast
