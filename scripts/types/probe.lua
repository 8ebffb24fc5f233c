---@meta probe
-- The functions that bindings/devtools/probe.c provides to scripts/tools/remote_driver.lua.

local probe = {}

---Returns the set of triggered routes for each opened screen. Global routes have the key "".
---@param screenNames? string[] restricts the result to these screens and the global routes
---@return table<string, table<string, true>>
function probe.getCoverage(screenNames) end

---@return string[] names the screens that are neither covered nor exiting, topmost first
---@return string? focusedScreen
function probe.getVisibleScreens() end

---Returns the screen whose callback is running, and the current "file:line" in the game's code.
---@return string? screenName, string? location
function probe.getRunningScreen() end

---@param maxDimension integer the length of the image's longer edge, in pixels
---@param screenName string the screens above this screen are not drawn
---@return string png, integer width, integer height
function probe.captureScreenshot(maxDimension, screenName) end

---Returns the time limit that a script of this runtime last exceeded, or 0 if none has timed out.
---@return number seconds
function probe.getTimeoutSeconds() end

return probe
