-- The landscape scene with a caption. Every transition example opens this screen.
local createLandscape = require("lib.landscape")
local createHeader = require("lib.header")

---@class gallery.Card: segue.Screen
---@field name string
---@field root segue.Node
local Card = {}

---@param params { name?: string }
function Card:load(params)
  self.name, self.root = params.name or "", createLandscape()
end

---@return segue.Widget
function Card:widgets() return createHeader(self.name) end

function Card:draw() self.root:draw() end

return Card
