---@meta
-- The `input` argument of `handleInput`, and segue.input.

---@alias segue.Axis "leftx"|"lefty"|"rightx"|"righty"|"triggerleft"|"triggerright"

---A touch, or the mouse while its left button is down. Coordinates are in logical units.
---@class segue.Pointer
---@field id integer the pointer id, which is constant until the pointer ends
---@field phase "began"|"moved"|"held"|"ended"|"cancelled" the pointer's phase in this tick
---@field touch boolean true for a touch, false for the mouse
---@field x number the current x coordinate
---@field y number the current y coordinate
---@field startX number the x coordinate at which the pointer began
---@field startY number the y coordinate at which the pointer began
---@field dx number the change in `x` since the previous tick
---@field dy number the change in `y` since the previous tick

---The input of one tick. The optional `pad` parameter is a gamepad number, 1 to 8, and excludes the
---other gamepads. An unknown action or button name raises an error.
---@class segue.Input
local Input = {}

---Returns whether the action or button `name` was pressed in this tick. Holding a key and keyboard
---auto-repeat do not count.
---@param name string
---@param pad? integer
---@return boolean
function Input:pressed(name, pad) end

---Returns whether the action or button `name` is down.
---@param name string
---@param pad? integer
---@return boolean
function Input:held(name, pad) end

---Returns whether the action or button `name` was released in this tick.
---@param name string
---@param pad? integer
---@return boolean
function Input:released(name, pad) end

---Returns whether the action or button `name` was pressed or auto-repeated in this tick.
---@param name string
---@param pad? integer
---@return boolean
function Input:repeated(name, pad) end

---Returns the name of a button that was pressed in this tick, such as "key:a", or nil.
---@return string? button
function Input:anyPressed() end

---Returns the value of the stick or trigger axis `name`, from -1 to 1, with a dead zone of 0.2.
---@param name segue.Axis
---@param pad? integer
---@return number
function Input:axis(name, pad) end

---Returns the position in logical units of a tap or click that ended in this tick, or nil.
---@return number? x, number? y
function Input:tapped() end

---Returns the direction and the displacement in logical units of a swipe that ended in this tick,
---or nil.
---@return ("left"|"right"|"up"|"down")? direction, number? dx, number? dy
function Input:swiped() end

---Returns a new list of the pointers: each touch, and the mouse while its left button is down.
---@return segue.Pointer[]
function Input:pointers() end

---Returns the number of pointers. Unlike `pointers`, it allocates no table.
---@return integer
function Input:pointerCount() end

---Returns the mouse position in logical units.
---@return number x, number y
function Input:mouse() end

---Returns the mouse wheel movement in this tick, in notches. Positive is right and away from the
---user.
---@return number x, number y
function Input:wheel() end

---Returns the UTF-8 text that was typed in this tick, or "".
---@return string
function Input:text() end

---Consumes input, so that the screens below do not receive it. `target` is an action, a button, a
---pointer or its id, "pointer" (all pointers), "text" or "wheel".
---@param target string|integer|segue.Pointer
function Input:consume(target) end

---Returns the numbers of the gamepads that were connected in this tick, or nil.
---@return integer? ...
function Input:padAdded() end

---Returns the numbers of the gamepads that were disconnected in this tick, or nil.
---@return integer? ...
function Input:padRemoved() end

---@class segue.input
segue.input = {}

---Defines or rebinds the input action `action`.
---@param action string
---@param buttons string|string[] up to 32 button names, such as "key:space" or "pad:a"
function segue.input.bind(action, buttons) end

---Returns the names of the buttons bound to `action`.
---@param action string
---@return string[]
function segue.input.bindings(action) end

---Returns the names of all input actions.
---@return string[]
function segue.input.actions() end

---Returns the numbers (1 to 8) of the connected gamepads.
---@return integer[]
function segue.input.pads() end
