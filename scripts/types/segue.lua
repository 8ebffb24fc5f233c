---@meta
-- The `segue` table: screen callbacks, the screen stack, saves, the host, the window and tests.

---@class segue
---@field state table game state that all screens share
---@field version string the Segue version, such as "0.1.0"
segue = {}

---Pauses the game: `update` is not called, except for a new screen's first update. Stack requests,
---transitions and `handleInput` continue.
function segue.pause() end

---Resumes the game after `segue.pause`.
function segue.resume() end

---Returns whether the game is paused.
---@return boolean
function segue.isPaused() end

---Quits the game after the current tick.
function segue.quit() end

---Returns the number of ticks that have started.
---@return integer
function segue.getTick() end

---Returns the game time in seconds: the tick count multiplied by `step`. Scripts have no wall
---clock.
---@return number
function segue.getTime() end

---The callbacks that a screen script may define. All are optional.
---@class segue.Callbacks
---@field load? fun(self: self, params: table, snapshot?: any) called once, on a push or a resume
---returns the serializable state that `load` receives as `snapshot` when a saved run is resumed
---@field snapshot? fun(self: self): any
---@field unload? fun(self: self) called once, when the screen has finished exiting or the game ends
---@field focus? fun(self: self) called when the screen gains input focus
---@field blur? fun(self: self) called when the screen loses input focus; always before `unload`
---@field handleInput? fun(self: self, input: segue.Input) called in each tick in which input is received
---@field update? fun(self: self, dt: number) called each tick, subject to the update policy; `dt` in seconds
---@field widgets? fun(self: self): segue.Widget? returns the widgets; called after `load` and a hot reload
---called in each frame in which the screen is visible; must not modify game state; `alpha` is the
---interpolation factor between ticks, 0 to 1
---@field draw? fun(self: self, alpha: number)
---@field message? fun(self: self, name: string, value: any) called when the host sends a message
---called with the result and the name of a screen that this screen opened, when that screen starts
---to exit
---@field result? fun(self: self, value: any, fromName: string)
---@field reloaded? fun(self: self) called after a hot reload
---called after the window is resized, with the size in logical units
---@field resize? fun(self: self, width: integer, height: integer)
---@field suspend? fun(self: self) called when the application enters the background
---@field resume? fun(self: self) called when the application returns to the foreground
---@field lowMemory? fun(self: self) called when the system is low on memory

---The `self` of a screen. Annotate the script's table with `---@class Name: segue.Screen`.
---@class segue.Screen: segue.Callbacks
---@field screen segue.ScreenHandle the screen's handle; the only key that the runtime sets on `self`

---A screen's runtime state and navigation methods. All fields except `inputEnabled` are read-only.
---@class segue.ScreenHandle
---@field name string the screen name in game.lua
---@field state "transitionOn"|"active"|"transitionOff"|"hidden" the transition state
---@field position number the transition position, from 1 (fully off) to 0 (fully on)
---@field opacity number 1 - `position`
---@field focused boolean whether the screen has input focus
---@field covered boolean whether another screen covers this screen
---@field exiting boolean whether the screen is exiting
---@field inputEnabled boolean if set to false, `handleInput` is not called; default true
local ScreenHandle = {}

---Follows the route for `event` in the next tick. Raises an error if there is no such route.
---@param event string
---@param payload? any the table of params if the route opens a screen; otherwise the result
function ScreenHandle:emit(event, payload) end

---Exits this screen and all screens above it, and passes `result` to its opener. If this screen is
---an overlay, no other screen exits.
---@param result? any
function ScreenHandle:exit(result) end

---Sets the areas in which this input overlay captures pointer events from the host.
---@param areas number[][] a list of { x, y, width, height } in logical units
function ScreenHandle:setPointerAreas(areas) end

---@class segue.StackOptions
---@field transition? segue.Transition overrides the transition of the opened screen and of the game

---@class segue.screens
segue.screens = {}

---Opens the screen `name` on top of the stack in the next tick, and passes `params` to its `load`.
---@param name string
---@param params? table
---@param options? segue.StackOptions
function segue.screens.push(name, params, options) end

---Replaces the topmost screen or popup with the screen `name`, and passes `params` to its `load`.
---@param name string
---@param params? table
---@param options? segue.StackOptions
function segue.screens.replace(name, params, options) end

---Exits the topmost screen or popup, and passes `result` to its opener.
---@param result? any
---@param options? segue.StackOptions
function segue.screens.pop(result, options) end

---Exits all screens above the topmost screen named `name`. `result` is the result of the lowest
---one.
---@param name string
---@param result? any
---@param options? segue.StackOptions
function segue.screens.popTo(name, result, options) end

---Exits all screens except persistent overlays, then opens the screens in `names` (at most 64),
---bottom first. Each receives a copy of `params`.
---@param names string|string[]
---@param params? table
---@param options? segue.StackOptions
function segue.screens.reset(names, params, options) end

---Removes `screen` and its overlays from the stack without a transition.
---@param screen segue.ScreenHandle
function segue.screens.remove(screen) end

---Returns the names of the screens on the stack, bottom first, excluding exiting screens.
---@return string[]
function segue.screens.names() end

---Defines the screen `name` at run time, like an entry of `screens` in game.lua.
---@param name string
---@param entry segue.ScreenEntry
function segue.screens.register(name, entry) end

---Starts loading the assets in the `assets` list of the screen `name`.
---@param name string
function segue.screens.preload(name) end

---Returns the fraction of pending assets that have loaded, from 0 to 1.
---@return number
function segue.screens.progress() end

---@class segue.save
segue.save = {}

---Returns the table saved in `slot`, or nil if there is none. If the save file is corrupt,
---unreadable or in a newer format, also returns an error message. Requires `id` in game.lua.
---@param slot string
---@return table? value, string? errorMessage
function segue.save.read(slot) end

---Atomically writes the serializable table `value` to `slot`. Returns true, or false and an error
---message. Requires `id` in game.lua. A corrupt or newer-format save file is replaced only if
---`overwrite` is true; `setAside` backs up a corrupt file and then replaces it.
---@param slot string at most 100 letters, digits, spaces, ".", "-" and "_"
---@param value table
---@param options? { overwrite?: boolean, setAside?: boolean }
---@return boolean ok, string? errorMessage
function segue.save.write(slot, value, options) end

---Messaging between scripts and the host. The table also contains the host's functions.
---@type table<string, function>
segue.host = {}

---Sends the message `name` with the serializable `value` to the host at the end of the tick.
---@param name string
---@param value? any
function segue.host.send(name, value) end

---Sets the listener for the host message `name`, replacing any previous listener. nil removes it.
---@param name string
---@param listener? fun(value: any)
function segue.host.on(name, listener) end

---@class segue.window
segue.window = {}

---Returns whether the game is in fullscreen mode.
---@return boolean
function segue.window.getFullscreen() end

---Enters or leaves fullscreen mode.
---@param fullscreen boolean
function segue.window.setFullscreen(fullscreen) end

---Returns the display rotation in degrees clockwise.
---@return segue.Rotation
function segue.window.getRotation() end

---Sets the display rotation in degrees clockwise. It applies to rendering and to pointer input.
---@param degrees segue.Rotation
function segue.window.setRotation(degrees) end

---Returns the scale mode, which maps the logical size to the window.
---@return segue.ScaleMode
function segue.window.getScale() end

---Sets the scale mode, which maps the logical size to the window.
---@param mode segue.ScaleMode
function segue.window.setScale(mode) end

---Returns the pixel density, in pixels per logical unit.
---@return number
function segue.window.getDensity() end

---Returns the visible rectangle in logical units. In scale mode "fill" it can be smaller than the
---logical size.
---@return number x, number y, number width, number height
function segue.window.getVisibleArea() end

---Returns the safe area in logical units: the part of the visible area that is not obscured by a
---display notch or rounded corners.
---@return number x, number y, number width, number height
function segue.window.getSafeArea() end

---@class segue.TestOptions
---@field size? integer[] the window's { width, height } in pixels; defaults to the game's window size
---@field seed? integer the seed of math.random; default 0
---@field locale? string the system language tag, such as "de"
---@field timeout? number the timeout in seconds; default 10, or the value of `--timeout`

---Declares the test `name`. This function exists only under `segue test`.
---@param name string
---@param body fun(t: segue.Test)
---@overload fun(name: string, options: segue.TestOptions, body: fun(t: segue.Test))
function test(name, body) end
