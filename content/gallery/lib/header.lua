-- The header that every gallery screen shows.
local ui = segue.ui

---Creates a row with a Back button and `caption`.
---@param caption string
---@return segue.Widget
return function(caption)
  return ui.row({
    anchor = "topLeft",
    margin = 12,
    ui.button({ "Back", event = "back", shortcut = "back" }),
    ui.label({ caption, style = "heading" }),
  })
end
