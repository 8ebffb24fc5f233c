-- Color grading with volume textures as lookup tables.
local createLandscape = require("lib.landscape")
local createHeader = require("lib.header")
local assets, g = segue.assets, segue.graphics

local GRADE_NAMES = { "plain", "night", "sepia" }

---@class gallery.Grading: segue.Screen
---@field root segue.Node
---@field canvas segue.Texture
local Grading = {}

function Grading:load()
  self.root, self.canvas = createLandscape(), g.newCanvas()
end

function Grading:resize() self.canvas = g.newCanvas() end

---@return segue.Widget
function Grading:widgets() return createHeader("Colour grading through volumes") end

function Grading:draw()
  self.canvas:renderTo(self.root.draw, self.root)
  local shader, width = assets.shader("grade"), g.getWidth() / #GRADE_NAMES
  for i, name in ipairs(GRADE_NAMES) do
    g.setScissor((i - 1) * width, 0, width, g.getHeight())
    if name ~= "plain" then
      shader:send("grade", assets.volume(name))
      g.setShader(shader)
    end
    g.draw(self.canvas)
    g.setShader()
    g.printf(name, (i - 1) * width, 374, width, "center")
  end
end

return Grading
