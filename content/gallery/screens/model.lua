-- A rotating 3D model with directional lighting.
local createHeader = require("lib.header")
local g, matrix = segue.graphics, segue.matrix

---@class gallery.Model: segue.Screen
---@field knot segue.Model
---@field angle number
local Model = {}

function Model:load()
  self.knot, self.angle = segue.assets.model("knot"), 0
end

---@return segue.Widget
function Model:widgets() return createHeader("A lit model") end

---@param dt number
function Model:update(dt) self.angle = self.angle + 0.5 * dt end

function Model:draw()
  g.setColor(0, 0, 0, 0.3)
  g.ellipse("fill", 300, 358, 130, 14)

  g.setColor(1, 1, 1)
  g.setProjection(matrix.perspective(math.rad(40), g.getWidth() / g.getHeight(), 0.5, 20))
  g.setView(matrix.lookAt({ 0, 1, 6.5 }, { 0, 0, 0 }))
  g.setLight({ -1, -1.5, -1 }, { 0.85, 0.8, 0.7 }, { 0.2, 0.22, 0.32 })
  g.setWorld(matrix.new():rotate(self.angle, 0, 1, 0):rotate(math.pi / 2, 0, 0, 1))
  g.draw(self.knot)

  g.printf(self.knot:getTriangleCount() .. " triangles", 0, 374, 588, "right")
end

return Model
