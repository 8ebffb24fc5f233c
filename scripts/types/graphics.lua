---@meta
-- segue.graphics: 2D drawing in logical units, with the names and signatures of LÖVE 11.

---@alias segue.DrawMode "fill"|"line"

---@class segue.graphics
segue.graphics = {}

---Sets the color of subsequent drawing, from components or a color table. Components range from 0
---to 1, and `alpha` defaults to 1.
---@param red number|segue.Color
---@param green? number
---@param blue? number
---@param alpha? number
function segue.graphics.setColor(red, green, blue, alpha) end

---Returns the components of the current color, each from 0 to 1.
---@return number red, number green, number blue, number alpha
function segue.graphics.getColor() end

---Sets the width of lines and outlines in logical units. `width` must not be negative.
---@param width number
function segue.graphics.setLineWidth(width) end

---Returns the width of lines and outlines in logical units.
---@return number
function segue.graphics.getLineWidth() end

---Clears the drawable area to a color (default: transparent black), and clears the depth buffer.
---@param red? number|segue.Color
---@param green? number
---@param blue? number
---@param alpha? number
function segue.graphics.clear(red, green, blue, alpha) end

---Draws a rectangle with its top-left corner at `x`, `y`.
---@param mode segue.DrawMode
---@param x number
---@param y number
---@param width number
---@param height number
---@param radiusX? number the horizontal corner radius; default 0
---@param radiusY? number the vertical corner radius; defaults to `radiusX`
---@param segments? integer
function segue.graphics.rectangle(mode, x, y, width, height, radiusX, radiusY, segments) end

---Draws a circle centered at `x`, `y`. `segments` is at most 65536, and is automatic by default.
---@param mode segue.DrawMode
---@param x number
---@param y number
---@param radius number
---@param segments? integer
function segue.graphics.circle(mode, x, y, radius, segments) end

---Draws an ellipse centered at `x`, `y`. `radiusY` defaults to `radiusX`.
---@param mode segue.DrawMode
---@param x number
---@param y number
---@param radiusX number
---@param radiusY? number
---@param segments? integer
function segue.graphics.ellipse(mode, x, y, radiusX, radiusY, segments) end

---Draws a circular arc centered at `x`, `y`. The angles are in radians. The default `type` is
---"pie".
---@param mode segue.DrawMode
---@param x number
---@param y number
---@param radius number
---@param startAngle number
---@param endAngle number
---@param segments? integer
---@overload fun(mode: segue.DrawMode, type: "pie"|"open"|"closed", ...: number)
function segue.graphics.arc(mode, x, y, radius, startAngle, endAngle, segments) end

---Draws a polyline through at least 2 points, passed as x, y pairs or as one flat list of them.
---@param ... number|number[]
function segue.graphics.line(...) end

---Draws a polygon with at least 3 vertices, passed as x, y pairs or as one flat list of them. A
---filled polygon must be convex.
---@param mode segue.DrawMode
---@param ... number|number[]
function segue.graphics.polygon(mode, ...) end

---Draws a texture, a mesh, a model, or the region of a texture that `quad` selects. The point
---`originX`, `originY` of the drawable is positioned at `x`, `y`. `angle` is in radians, clockwise.
---`scaleX` defaults to 1, `scaleY` to `scaleX`, and the other numbers to 0.
---@param drawable segue.Texture|segue.Mesh|segue.Model
---@param x? number
---@param y? number
---@param angle? number
---@param scaleX? number
---@param scaleY? number
---@param originX? number
---@param originY? number
---@param shearX? number
---@param shearY? number
---@overload fun(texture: segue.Texture, quad: segue.Quad, ...: number)
function segue.graphics.draw(
  drawable,
  x,
  y,
  angle,
  scaleX,
  scaleY,
  originX,
  originY,
  shearX,
  shearY
)
end

---An alias of `segue.assets.texture`.
---@param nameOrPath string
---@return segue.Texture
function segue.graphics.newImage(nameOrPath) end

---Creates a quad that selects the rectangle `x`, `y`, `width`, `height` of a texture.
---@param x number
---@param y number
---@param width number
---@param height number
---@param textureOrWidth segue.Texture|number the texture, or its width
---@param textureHeight? number required if `textureOrWidth` is a number
---@return segue.Quad
function segue.graphics.newQuad(x, y, width, height, textureOrWidth, textureHeight) end

---Saves the transform (the default) or all graphics state, for `pop` to restore. The maximum stack
---depth is 128.
---@param stackType? "transform"|"all"
function segue.graphics.push(stackType) end

---Restores the state that the matching `push` saved.
function segue.graphics.pop() end

---Resets the current transform to the identity.
function segue.graphics.origin() end

---Translates the coordinate system by `x`, `y`.
---@param x number
---@param y number
function segue.graphics.translate(x, y) end

---Rotates the coordinate system clockwise by `angle` radians.
---@param angle number
function segue.graphics.rotate(angle) end

---Scales the coordinate system by the factors `x` and `y`. `y` defaults to `x`.
---@param x number
---@param y? number
function segue.graphics.scale(x, y) end

---Shears the coordinate system by the factors `x` and `y`.
---@param x number
---@param y number
function segue.graphics.shear(x, y) end

---Applies the current transform to the point `x`, `y`.
---@param x number
---@param y number
---@return number x, number y
function segue.graphics.transformPoint(x, y) end

---Applies the inverse of the current transform to the point `x`, `y`.
---@param x number
---@param y number
---@return number x, number y
function segue.graphics.inverseTransformPoint(x, y) end

---Sets the scissor rectangle, which clips drawing. It is in logical units and ignores the current
---transform. With no arguments, disables the scissor.
---@param x? number
---@param y? number
---@param width? number
---@param height? number
function segue.graphics.setScissor(x, y, width, height) end

---Sets the scissor rectangle to the intersection of the current one and this rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
function segue.graphics.intersectScissor(x, y, width, height) end

---Returns the scissor rectangle in logical units, or nothing if the scissor is disabled.
---@return number? x, number? y, number? width, number? height
function segue.graphics.getScissor() end

---Returns the game's width in logical units.
---@return integer
function segue.graphics.getWidth() end

---Returns the game's height in logical units.
---@return integer
function segue.graphics.getHeight() end

---Returns the game's width and height in logical units.
---@return integer width, integer height
function segue.graphics.getDimensions() end

---A rectangular region of a texture.
---@class segue.Quad
local Quad = {}

---Returns the rectangle of the texture that the quad selects.
---@return number x, number y, number width, number height
function Quad:getViewport() end

---Sets the rectangle of the texture that the quad selects, and optionally the reference texture
---size.
---@param x number
---@param y number
---@param width number
---@param height number
---@param textureWidth? number
---@param textureHeight? number
function Quad:setViewport(x, y, width, height, textureWidth, textureHeight) end

---Returns the reference texture size of the quad.
---@return number width, number height
function Quad:getTextureDimensions() end
