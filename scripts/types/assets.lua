---@meta
-- segue.assets, textures and data files.

---Assets are reference-counted. The running screen retains each asset that it loads; outside a
---screen, the game retains it.
---@class segue.assets
segue.assets = {}

---Loads a PNG, JPEG, BMP, TGA or GIF image by asset name or path. The running screen retains it.
---@param nameOrPath string
---@return segue.Texture
function segue.assets.texture(nameOrPath) end

---Loads a TrueType or OpenType font by asset name or path. With no arguments, or only a size,
---returns the built-in font.
---@param nameOrPath? string|number
---@param size? number in logical units, 1 to 1024; defaults to the asset's `size`, or else 12
---@return segue.Font
function segue.assets.font(nameOrPath, size) end

---Loads a file of any type by asset name or path.
---@param nameOrPath string
---@return segue.Data
function segue.assets.data(nameOrPath) end

---Defines the asset `name`, retains it for the lifetime of the game, and returns its handle.
---@param name string
---@param description segue.AssetEntry
---@return any handle
function segue.assets.add(name, description) end

---Releases the game's reference to an asset. References that screens have are not affected.
---@param nameOrPath string
function segue.assets.remove(nameOrPath) end

---Returns the number of loaded assets (`count`), their total size (`bytes`), and the number of each
---kind.
---@return table<"count"|"bytes"|"texture"|"font"|"sound"|"shader"|"model"|"volume"|"data", integer>
function segue.assets.stats() end

---@class segue.Texture
local Texture = {}

---Returns the texture's width in logical units.
---@return integer
function Texture:getWidth() end

---Returns the texture's height in logical units.
---@return integer
function Texture:getHeight() end

---Returns the texture's width and height in logical units.
---@return integer width, integer height
function Texture:getDimensions() end

---Returns the width in pixels of the image variant in use, such as `name@2x.png`.
---@return integer
function Texture:getPixelWidth() end

---Returns the height in pixels of the image variant in use, such as `name@2x.png`.
---@return integer
function Texture:getPixelHeight() end

---Returns the width and height in pixels of the image variant in use, such as `name@2x.png`.
---@return integer width, integer height
function Texture:getPixelDimensions() end

---Returns the pixels per logical unit of the image variant in use, such as 2 for `name@2x.png`.
---@return integer
function Texture:getDPIScale() end

---Returns the minification and magnification filters, which are always equal.
---@return segue.Filter min, segue.Filter mag
function Texture:getFilter() end

---Sets the sampling filter; "nearest" disables interpolation. A texture has one filter for both
---minification and magnification, so `mag` overrides `min` if passed.
---@param min segue.Filter
---@param mag? segue.Filter
function Texture:setFilter(min, mag) end

---Sets the wrap modes, which apply when a quad, a mesh or a shader samples outside the texture.
---`vertical` defaults to `horizontal`.
---@param horizontal segue.Wrap
---@param vertical? segue.Wrap
function Texture:setWrap(horizontal, vertical) end

---Returns the horizontal and vertical wrap modes.
---@return segue.Wrap horizontal, segue.Wrap vertical
function Texture:getWrap() end

---Canvas only. Calls `callback(...)` with this canvas as the render target.
---@param callback function
---@param ... any
function Texture:renderTo(callback, ...) end

---Canvas only, and only inside `draw`. Returns true if nothing has been drawn to the canvas since
---it was created or its contents were lost.
---@return boolean
function Texture:isBlank() end

---Canvas only. Frees the canvas immediately. Returns false if it was already freed.
---@return boolean
function Texture:release() end

---@class segue.Data
local Data = {}

---Returns the contents of the file.
---@return string
function Data:getString() end

---Evaluates the file as Lua data, like game.lua, and returns a new table.
---@return table
function Data:getTable() end

---Returns the file size in bytes.
---@return integer
function Data:getSize() end

---Returns the file's path, relative to the game directory.
---@return string
function Data:getFilename() end
