-- A rotating triangle mesh with a custom vertex format.
local createHeader = require("lib.header")
local g, matrix = segue.graphics, segue.matrix

---@class gallery.Triangle: segue.Screen
---@field mesh segue.Mesh
---@field angle number
local Triangle = {}

function Triangle:load()
  self.angle = 0
  self.mesh = g.newMesh({ { "VertexPosition", "float", 3 }, { "VertexColor", "byte", 3 } }, {
    { 0, 1, 0, 1, 0, 0 },
    { -1, -1, 0, 0, 1, 0 },
    { 1, -1, 0, 0, 0, 1 },
  })
end

---@return segue.Widget
function Triangle:widgets() return createHeader("A triangle") end

---@param dt number
function Triangle:update(dt) self.angle = self.angle + 0.7 * dt end

function Triangle:draw()
  g.setProjection(matrix.perspective(math.rad(45), g.getWidth() / g.getHeight(), 0.1, 100))
  g.setView(matrix.lookAt({ 0, 0, 4 }, { 0, 0, 0 }))
  g.setWorld(matrix.new():rotate(self.angle, 0, 1, 0))
  g.draw(self.mesh)
end

return Triangle
