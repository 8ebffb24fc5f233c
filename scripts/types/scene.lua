---@meta
-- segue.scene: the scene graph. Lengths are in logical units, and angles are in radians.

---@class segue.scene
segue.scene = {}

---Creates a node that groups its children or draws with `onDraw`. The list items of `fields` become
---its children.
---@param fields? segue.NodeFields
---@return segue.Node
function segue.scene.node(fields) end

---Creates a sprite, which displays a texture, a sprite sheet frame or, with neither, a solid
---rectangle in its color.
---@param fields? segue.SpriteFields
---@return segue.Sprite
function segue.scene.sprite(fields) end

---Creates a layer, which scrolls by its parallax factor as a child of a camera. It is the
---coordinate space of the particles emitted inside it.
---@param fields? segue.LayerFields
---@return segue.Layer
function segue.scene.layer(fields) end

---Creates a camera, which displays its children as viewed from its `x`, `y`, `zoom` and `rotation`.
---@param fields? segue.CameraFields
---@return segue.Camera
function segue.scene.camera(fields) end

---Creates a text label. The text wraps at `width` if that field is set.
---@param fields? segue.LabelFields
---@return segue.Label
function segue.scene.label(fields) end

---Creates a nine-slice panel, whose borders keep their size while its center stretches.
---@param fields? segue.PanelFields
---@return segue.Panel
function segue.scene.panel(fields) end

---Creates a tile layer: a grid of sprite sheet frames.
---@param fields? segue.TilesFields
---@return segue.Tiles
function segue.scene.tiles(fields) end

---Creates a particle emitter. It is updated with the screen that created it, until it is removed.
---@param fields? segue.EmitterFields
---@return segue.Emitter
function segue.scene.emitter(fields) end

---Creates a sprite sheet that divides `texture` into frames of `width` x `height` in row-major
---order. Alternatively, `width` is a list of `{ x, y, width, height }` frames. `margin` and
---`spacing` default to 0.
---@param texture segue.Texture|string
---@param width number|number[][]
---@param height? number
---@param options? { margin?: number, spacing?: number }
---@return segue.Sheet
function segue.scene.sheet(texture, width, height, options) end

---A sprite sheet: a texture that is divided into frames.
---@class segue.Sheet
local Sheet = {}

---Returns the number of frames.
---@return integer
function Sheet:getFrameCount() end

---Returns the rectangle in the texture of the frame with the 1-based index `frame`.
---@param frame integer
---@return number x, number y, number width, number height
function Sheet:getFrame(frame) end

---@class segue.NodeFields
---@field x? number the x coordinate in the parent's space; default 0
---@field y? number the y coordinate in the parent's space; default 0
---@field rotation? number the clockwise rotation in radians; default 0
---@field scale? number|number[] sets `scaleX` and `scaleY` from a number or a pair; reads as `scaleX`
---@field scaleX? number the horizontal scale factor; default 1
---@field scaleY? number the vertical scale factor; default 1
---@field anchor? number|number[] sets `anchorX` and `anchorY` from a number or a pair; reads as `anchorX`
---@field anchorX? number the x coordinate of the anchor point as a fraction of `width`; default 0 (left)
---@field anchorY? number the y coordinate of the anchor point as a fraction of `height`; default 0 (top)
---@field width? number the width before scaling; nil selects the width of the content
---@field height? number the height before scaling; nil selects the height of the content
---{ red, green, blue } with optional alpha, multiplied by the parent's color; default white
---@field color? number[]
---@field alpha? number the opacity, 0 to 1, multiplied by the parent's opacity; default 1
---@field blend? string the blend mode, such as "add"; nil inherits the parent's
---@field z? number the draw order among siblings; negative values are behind the parent; default 0
---@field visible? boolean false hides the node and its descendants; default true
---@field clip? boolean whether the node and its descendants are clipped to its bounds; default false
---@field hittable? boolean false makes `hit` skip the node and its descendants; default true
---@field sortByY? boolean whether children with equal `z` are drawn in order of increasing `y`; default false
---@field parent? segue.Node the parent node
---@field name? string the name that `find` searches for
---@field data? any arbitrary user data
---a custom draw callback, called before the children are drawn, with the origin at the node's
---top-left corner
---@field onDraw? fun(node: segue.Node, alpha: number)
---@field [integer] segue.Node a child node

---A node of a scene graph. Screen space is the coordinate space in which the root node is drawn.
---@class segue.Node: segue.NodeFields
---@field x number the x coordinate in the parent's space
---@field y number the y coordinate in the parent's space
---@field rotation number the clockwise rotation in radians
---@field alpha number the opacity, 0 to 1, multiplied by the parent's opacity
local Node = {}

---Adds `child` in front of siblings with equal `z`, detaching it from its previous parent. Returns
---`child`.
---@generic T: segue.Node
---@param child T
---@return T child
function Node:add(child) end

---Detaches the node from its parent, so that it can be added again. Returns the node.
---@return self
function Node:detach() end

---Destroys the node and its descendants, and cancels their tweens. Any later use of them, except
---`remove` and `isRemoved`, raises an error.
function Node:remove() end

---Returns whether the node has been destroyed by `remove` or `clear`.
---@return boolean
function Node:isRemoved() end

---Destroys all children of the node, as `remove` does.
function Node:clear() end

---Returns a new list of the node's children in draw order, back to front.
---@return segue.AnyNode[]
function Node:getChildren() end

---Returns the number of children.
---@return integer
function Node:getChildCount() end

---Returns the first descendant whose `name` field equals `name`, or nil.
---@param name string
---@return segue.AnyNode?
function Node:find(name) end

---Assigns each entry of `fields` to the node. Returns the node.
---@param fields table
---@return self
function Node:set(fields) end

---Sets the node's `x` and `y`.
---@param x number
---@param y number
function Node:setPosition(x, y) end

---Returns the node's `x` and `y`.
---@return number x, number y
function Node:getPosition() end

---Disables interpolation of the changes made in this tick, for example after a teleport.
function Node:snap() end

---Draws the node and its descendants with the current graphics transform and color.
function Node:draw() end

---Returns the topmost of this node and its descendants at the screen-space point `x`, `y`. Returns
---nil if there is none or `x` is nil.
---@param x? number
---@param y? number
---@return segue.AnyNode?
function Node:hit(x, y) end

---Returns whether the screen-space point `x`, `y` is inside the node's rectangle. Returns false if
---`x` is nil.
---@param x? number
---@param y? number
---@return boolean
function Node:contains(x, y) end

---Converts the point `x`, `y` from the node's local space to screen space. The default is 0, 0: the
---node's position.
---@param x? number
---@param y? number
---@return number x, number y
function Node:toScreen(x, y) end

---Converts the point `x`, `y` from screen space to the node's local space, in which its children
---are positioned.
---@param x number
---@param y number
---@return number x, number y
function Node:toLocal(x, y) end

---Returns the node's axis-aligned bounding box in screen space, excluding its children.
---@return number x, number y, number width, number height
function Node:getBounds() end

---@class segue.SpriteFields: segue.NodeFields
---@field texture? segue.Texture|string the texture to display in full: a handle, asset name or path
---@field sheet? segue.Sheet the sprite sheet that contains `frame`
---@field frame? integer the 1-based index of the displayed frame; setting it stops the animation

---A node that displays a texture or a sprite sheet frame.
---@class segue.Sprite: segue.Node, segue.SpriteFields
local Sprite = {}

---Plays an animation of the sheet's frames, replacing any current animation.
---@param frames integer[]? the 1-based frame indices, or nil for all frames
---@param framesPerSecond number the frame rate; greater than 0
---@param options? segue.TweenOptions
---@return segue.Action
function Sprite:play(frames, framesPerSecond, options) end

---@class segue.LayerFields: segue.NodeFields
---sets `parallaxX` and `parallaxY` from a number or a pair; reads as `parallaxX`
---@field parallax? number|number[]
---the fraction of the camera's horizontal movement that applies to the layer; 0 is fixed; default 1
---@field parallaxX? number
---the fraction of the camera's vertical movement that applies to the layer; 0 is fixed; default 1
---@field parallaxY? number

---A node that scrolls with parallax.
---@class segue.Layer: segue.Node, segue.LayerFields

---@class segue.CameraFields: segue.NodeFields
---@field zoom? number the magnification factor; default 1
---@field bounds? number[] the `{ x, y, width, height }` rectangle to which the view is clamped

---A node that applies a view transform to its children.
---@class segue.Camera: segue.Node, segue.CameraFields

---@class segue.LabelFields: segue.NodeFields
---@field text? string|number the text to display
---@field font? segue.Font|string the font: a handle, asset name or path; nil selects the built-in font
---@field align? "start"|"end"|"left"|"center"|"right"|"justify" the horizontal alignment within `width`

---A node that displays text.
---@class segue.Label: segue.Node, segue.LabelFields

---@class segue.PanelFields: segue.SpriteFields
---the unstretched border size: one number, `{ horizontal, vertical }` or `{ left, top, right,
---bottom }`
---@field border? number|number[]

---A nine-slice panel.
---@class segue.Panel: segue.Node, segue.PanelFields

---@class segue.TilesFields: segue.SpriteFields
---a list of rows of frame indices, where 0 is empty; or a flat list if `columns` is set
---@field tiles? integer[][]|integer[]
---@field columns? integer the number of columns
---@field rows? integer the number of rows

---A tile layer.
---@class segue.Tiles: segue.Node, segue.TilesFields
local Tiles = {}

---Returns the frame index at the 1-based `column` and `row`: 0 for an empty cell, or nil outside
---the grid.
---@param column integer
---@param row integer
---@return integer?
function Tiles:getTile(column, row) end

---Sets the frame index at the 1-based `column` and `row`. A `frame` of 0 clears the cell.
---@param column integer
---@param row integer
---@param frame integer
function Tiles:setTile(column, row, frame) end

---Returns the 1-based column and row at the local-space point `x`, `y`, or nil outside the grid.
---@param x number
---@param y number
---@return integer? column, integer? row
function Tiles:getCell(x, y) end

---A range is one number or `{ min, max }`. Each particle gets a random value within the range.
---@class segue.EmitterFields: segue.SpriteFields
---@field rate? number the emission rate in particles per second; default 0
---@field life? number|number[] the range of particle lifetimes in seconds, 0.001 to 3600; default 1
---@field speed? number|number[] the range of initial speeds in logical units per second; default 50
---@field direction? number the emission angle in radians; default 0
---@field spread? number the total width of the emission cone around `direction`, in radians; default 2 pi
---the `{ x, y }` acceleration in logical units per second squared; default `{ 0, 0 }`
---@field gravity? number[]
---@field drag? number the damping rate: speed decays to 37% in 1 / `drag` seconds; default 0
---@field size? number|number[] the range of particle scale factors; default 1
---@field angle? number|number[] the range of initial particle rotations in radians; default 0
---@field spin? number|number[] the range of angular velocities in radians per second; default 0
---@field aligned? boolean whether particles are initially rotated to their direction of travel; default false
---@field sizes? number|number[] up to 8 scale factors, interpolated over a particle's lifetime; default 1
---@field colors? number[][] up to 8 colors, interpolated over a particle's lifetime; default white
---@field attached? boolean whether emitted particles move with the emitter; default false
---whether the emitter removes itself when `rate` is 0 and no particles remain; default false
---@field once? boolean
---@field limit? integer the maximum number of live particles, 0 to 1048576; default 10000
---@field seed? integer the random seed; the same seed produces the same particles
---@field count? integer the number of live particles; read-only

---A particle emitter.
---@class segue.Emitter: segue.Node, segue.EmitterFields
local Emitter = {}

---Emits `count` particles immediately. Returns the emitter.
---@param count integer
---@return self
function Emitter:emit(count) end

---Immediately advances the simulation by `seconds` (0 to 3600), so that the effect starts in its
---steady state. Returns the emitter.
---@param seconds number
---@return self
function Emitter:warmUp(seconds) end

---Removes all live particles.
function Emitter:reset() end

---A node of unknown type, which may have the fields and methods of any node type.
---@class segue.AnyNode: segue.Sprite, segue.Tiles, segue.Emitter, segue.Layer, segue.Camera, segue.Label
---@field border? number|number[] the unstretched border size of a panel
