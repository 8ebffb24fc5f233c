-- A grid with one button per transition.
local createHeader = require("lib.header")
local ui = segue.ui

---@class gallery.Transitions: segue.Screen
---@field names string[]
local Transitions = {}

---@param params { names?: string[] }
function Transitions:load(params) self.names = params.names or {} end

---@return segue.Widget, segue.Widget
function Transitions:widgets()
  local grid = { columns = 4, anchor = "bottom", margin = 12, width = 576 }
  for i, name in ipairs(self.names) do
    grid[i] = ui.button({ name, event = name, height = 36 })
  end
  return createHeader("Transitions"), ui.grid(grid)
end

return Transitions
