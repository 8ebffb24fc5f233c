---@meta
-- Canvases, blend modes and line styles.

---@alias segue.BlendMode "alpha"|"add"|"subtract"|"multiply"|"screen"|"lighten"|"darken"|"replace"
---@alias segue.AlphaMode "alphamultiply"|"premultiplied"
---@alias segue.Wrap "clamp"|"repeat"|"mirroredrepeat"

---Creates a transparent canvas: a texture that can be a render target. `width` and `height` are in
---logical units, 1 to 16384, and default to the game's size. `dpiscale` is in pixels per logical
---unit, and defaults to the display's density.
---@param width? integer
---@param height? integer
---@param settings? { dpiscale?: number }
---@return segue.Texture
function segue.graphics.newCanvas(width, height, settings) end

---Sets the render target to `canvas`, or to the screen if it is nil. Drawing to a canvas is also
---allowed outside `draw`.
---@param canvas? segue.Texture|segue.Texture[]
function segue.graphics.setCanvas(canvas) end

---Returns the canvas that is the current render target, or nil for the screen.
---@return segue.Texture?
function segue.graphics.getCanvas() end

---Sets the blend mode of subsequent drawing. `alphaMode` defaults to "alphamultiply".
---@param mode segue.BlendMode
---@param alphaMode? segue.AlphaMode
function segue.graphics.setBlendMode(mode, alphaMode) end

---Returns the current blend mode and alpha mode.
---@return segue.BlendMode mode, segue.AlphaMode alphaMode
function segue.graphics.getBlendMode() end

---Sets whether shapes and lines are anti-aliased ("smooth", the default) or not ("rough").
---@param style "smooth"|"rough"
function segue.graphics.setLineStyle(style) end

---Returns "smooth" if shapes and lines are anti-aliased, or "rough" otherwise.
---@return "smooth"|"rough"
function segue.graphics.getLineStyle() end
