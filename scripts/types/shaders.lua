---@meta
-- Shaders and volumes (3D textures).

---Creates a shader that is not shared with other screens. Each argument is GLSL source or a file
---path. With two arguments, each supplies one shader stage.
---@param code string
---@param secondStageCode? string
---@return segue.Shader
function segue.graphics.newShader(code, secondStageCode) end

---Sets the shader for subsequent drawing. nil selects the default shader.
---@param shader? segue.Shader
function segue.graphics.setShader(shader) end

---Returns the current shader, or nil for the default shader.
---@return segue.Shader?
function segue.graphics.getShader() end

---Loads a shader by asset name or path. All screens share the shader and its uniform values.
---@param nameOrPath string
---@return segue.Shader
function segue.assets.shader(nameOrPath) end

---Loads a 3D texture by asset name or path, from an image that contains its slices.
---@param nameOrPath string
---@param depth? integer the number of slices; required unless the slices are square
---@return segue.Volume
function segue.assets.volume(nameOrPath, depth) end

---@alias segue.Uniform number|boolean|table|segue.Matrix|segue.Texture|segue.Volume|"row"|"column"

---@class segue.Shader
local Shader = {}

---Sets the uniform `name`. For an array uniform, pass one argument per element.
---@param name string
---@param ... segue.Uniform
function Shader:send(name, ...) end

---An alias of `send`.
---@param name string
---@param ... segue.Color
function Shader:sendColor(name, ...) end

---Returns whether the shader source declares the uniform `name`.
---@param name string
---@return boolean
function Shader:hasUniform(name) end

---@class segue.Volume
local Volume = {}

---Returns the width of a slice in texels.
---@return integer
function Volume:getWidth() end

---Returns the height of a slice in texels.
---@return integer
function Volume:getHeight() end

---Returns the number of slices.
---@return integer
function Volume:getDepth() end

---Returns the width and height of a slice in texels, and the number of slices.
---@return integer width, integer height, integer depth
function Volume:getDimensions() end
