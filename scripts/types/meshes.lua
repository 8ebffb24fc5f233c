---@meta
-- Meshes and models.

---@alias segue.MeshMode "fan"|"strip"|"triangles"|"points"
---@alias segue.MeshUsage "dynamic"|"static"|"stream"

---Creates a mesh from a list of vertices or a vertex count. Unless a `format` is passed first, each
---vertex is { x, y, u, v, r, g, b, a }. `mode` defaults to "fan". `usage` has no effect.
---@param vertices number[][]|integer
---@param mode? segue.MeshMode
---@param usage? segue.MeshUsage
---@return segue.Mesh
---@overload fun(format: table[], vertices: number[][]|integer, mode?: segue.MeshMode, ...): segue.Mesh
function segue.graphics.newMesh(vertices, mode, usage) end

---Loads a glTF, GLB or OBJ model and its textures by asset name or path.
---@param nameOrPath string
---@return segue.Model
function segue.assets.model(nameOrPath) end

---@class segue.Mesh
local Mesh = {}

---Sets the vertex at the 1-based `index`. Pass its components as arguments or as one list.
---@param index integer
---@param ... number|number[]
function Mesh:setVertex(index, ...) end

---Returns the components of the vertex at the 1-based `index`, in the order of the vertex format.
---@param index integer
---@return number ...
function Mesh:getVertex(index) end

---Replaces consecutive vertices, beginning at the index `start` (default 1).
---@param vertices number[][]
---@param start? integer
function Mesh:setVertices(vertices, start) end

---Returns the number of vertices.
---@return integer
function Mesh:getVertexCount() end

---Sets the vertex map (the index buffer) from 1-based vertex indices, passed as arguments or as one
---list. With no arguments, vertices are drawn in storage order.
---@param ... integer|integer[]
function Mesh:setVertexMap(...) end

---Returns the vertex map as a list of 1-based vertex indices, or nil if none is set.
---@return integer[]?
function Mesh:getVertexMap() end

---Sets the mesh's texture, which may be a canvas. nil removes the texture.
---@param texture? segue.Texture
function Mesh:setTexture(texture) end

---Returns the mesh's texture, or nil if it has none.
---@return segue.Texture?
function Mesh:getTexture() end

---Sets the primitive type that the vertices form.
---@param mode segue.MeshMode
function Mesh:setDrawMode(mode) end

---Returns the primitive type that the vertices form.
---@return segue.MeshMode
function Mesh:getDrawMode() end

---Limits drawing to `count` vertices, or vertex map entries, from the 1-based index `start`. With
---no arguments, removes the limit.
---@param start? integer
---@param count? integer
function Mesh:setDrawRange(start, count) end

---Returns the draw range, or nothing if none is set.
---@return integer? start, integer? count
function Mesh:getDrawRange() end

---@class segue.Model
local Model = {}

---Returns the minimum and maximum corners of the model's axis-aligned bounding box.
---@return number minX, number minY, number minZ, number maxX, number maxY, number maxZ
function Model:getBounds() end

---Returns the number of triangles that the model draws.
---@return integer
function Model:getTriangleCount() end
