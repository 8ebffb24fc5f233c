---@meta
-- 3D rendering: segue.matrix, and the graphics state that applies to meshes and models.

---@alias segue.Comparison "never"|"less"|"equal"|"lequal"|"greater"|"notequal"|"gequal"|"always"
---@alias segue.CullMode "none"|"back"|"front"

---Sets the projection matrix, which enables 3D rendering of meshes and models. nil restores 2D
---rendering.
---@param matrix? segue.Matrix
function segue.graphics.setProjection(matrix) end

---Returns a copy of the projection matrix, or nil if none is set.
---@return segue.Matrix?
function segue.graphics.getProjection() end

---Sets the view matrix, which transforms world space to camera space. nil sets the identity.
---@param matrix? segue.Matrix
function segue.graphics.setView(matrix) end

---Returns a copy of the view matrix.
---@return segue.Matrix
function segue.graphics.getView() end

---Sets the world matrix, which transforms model space to world space. nil sets the identity.
---@param matrix? segue.Matrix
function segue.graphics.setWorld(matrix) end

---Returns a copy of the world matrix.
---@return segue.Matrix
function segue.graphics.getWorld() end

---Transforms a point by the world, view and projection matrices. Returns its position in logical
---units and its depth, which is 0 to 1 between the near and far planes. Requires a projection.
---@param x number
---@param y number
---@param z number
---@return number x, number y, number depth
function segue.graphics.project(x, y, z) end

---Sets the directional light for vertices that have normals. With no `direction`, disables
---lighting.
---@param direction? number[] the { x, y, z } direction in which the light travels, in world space
---@param color? segue.Color the light color; default { 0.7, 0.7, 0.7 }
---@param ambient? segue.Color the ambient color; default { 0.3, 0.3, 0.3 }
function segue.graphics.setLight(direction, color, ambient) end

---Sets the depth comparison, and whether depth is written. With no arguments, restores the default:
---"lequal" with depth writes in 3D, and no depth test or writes in 2D.
---@param comparison? segue.Comparison
---@param write? boolean required if `comparison` is passed
function segue.graphics.setDepthMode(comparison, write) end

---Returns the current depth comparison, and whether depth is written.
---@return segue.Comparison comparison, boolean write
function segue.graphics.getDepthMode() end

---Clears the depth buffer, so that subsequent drawing appears in front of all previous drawing.
function segue.graphics.clearDepth() end

---Sets which triangle faces are culled. With no `mode`, meshes are not culled and models use the
---settings of their materials.
---@param mode? segue.CullMode
function segue.graphics.setMeshCullMode(mode) end

---Returns which triangle faces are culled.
---@return segue.CullMode
function segue.graphics.getMeshCullMode() end

---Sets the screen-space winding order of front faces. The default is "ccw" (counterclockwise).
---@param winding "ccw"|"cw"
function segue.graphics.setFrontFaceWinding(winding) end

---Returns the screen-space winding order of front faces.
---@return "ccw"|"cw"
function segue.graphics.getFrontFaceWinding() end

segue.matrix = {}

---Creates a 4x4 matrix from 16 numbers in row-major order, or the identity matrix with no
---arguments.
---@param ... number
---@return segue.Matrix
function segue.matrix.new(...) end

---Creates a perspective projection matrix.
---@param angle number the vertical field of view in radians, between 0 and pi
---@param aspect number the aspect ratio: width divided by height
---@param near number the distance to the near plane; greater than 0
---@param far number the distance to the far plane; greater than `near`
---@return segue.Matrix
function segue.matrix.perspective(angle, aspect, near, far) end

---Creates an orthographic projection matrix from the six clipping planes.
---@param left number
---@param right number
---@param bottom number
---@param top number
---@param near number
---@param far number
---@return segue.Matrix
function segue.matrix.orthographic(left, right, bottom, top, near, far) end

---Creates a view matrix for a camera at `eye` that points at `target`. Each argument is { x, y, z
---}.
---@param eye number[]
---@param target number[]
---@param up? number[] the camera's up direction; default { 0, 1, 0 }
---@return segue.Matrix
function segue.matrix.lookAt(eye, target, up) end

---A 4x4 matrix. Methods that modify it post-multiply, so the last transform added is the first
---applied to a point. `a * b` returns a new matrix that applies `b` and then `a`.
---@class segue.Matrix
---@operator mul(segue.Matrix): segue.Matrix
local Matrix = {}

---Post-multiplies by a translation of `x`, `y`, `z` in place. Returns this matrix.
---@param x number
---@param y number
---@param z number
---@return segue.Matrix
function Matrix:translate(x, y, z) end

---Post-multiplies by a rotation of `angle` radians about the axis `x`, `y`, `z` in place. Returns
---this matrix.
---@param angle number
---@param x number
---@param y number
---@param z number
---@return segue.Matrix
function Matrix:rotate(angle, x, y, z) end

---Post-multiplies by a scale in place: uniform with one argument, or per axis with three. Returns
---this matrix.
---@param x number
---@param y? number
---@param z? number
---@return segue.Matrix
function Matrix:scale(x, y, z) end

---Post-multiplies by `matrix` in place. Returns this matrix.
---@param matrix segue.Matrix
---@return segue.Matrix
function Matrix:apply(matrix) end

---Sets this matrix to the identity, and returns it.
---@return segue.Matrix
function Matrix:reset() end

---Returns a copy of this matrix.
---@return segue.Matrix
function Matrix:clone() end

---Returns the inverse as a new matrix. Raises an error if this matrix is singular.
---@return segue.Matrix
function Matrix:inverse() end

---Transforms the point `x`, `y`, `z`, including the perspective divide.
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z
function Matrix:transformPoint(x, y, z) end

---Returns the 16 elements in row-major order.
---@return number ...
function Matrix:getMatrix() end
