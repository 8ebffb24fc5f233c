---@meta driver
-- The C functions for scripts/testing. Implemented in bindings/devtools/driver.c and session.c.

local driver = {}

---@param tickCount integer
function driver.step(tickCount) end

---@param seconds number
function driver.advance(seconds) end

---@return integer tick, boolean isBusy, boolean hasQuit, number tickSeconds
function driver.getStatus() end

---Queues an event at logical coordinates.
---@param eventType string
---@param name? string the button name, the axis name or the input text
---@param device? integer
---@param x? number
---@param y? number
function driver.sendEvent(eventType, name, device, x, y) end

---@param name string
---@return table?
function driver.getScreenSelf(name) end

---Builds the draw list of a frame without calling OpenGL. In `texts`, `x` and `y` are the center of
---the string's visible part, or nil if no part is visible.
---@return { text: string, x: number, y: number }[] texts
---@return integer drawCallCount
function driver.draw() end

---@param x number
---@param y number
---@param useWindowSize? boolean
---@return number r, number g, number b, number a
function driver.getPixel(x, y, useWindowSize) end

---@param tickCount integer
function driver.delayLoads(tickCount) end

---@param width integer
---@param height integer
function driver.resize(width, height) end

---@param ... integer left, top, right and bottom
function driver.setInsets(...) end

---@param name string
---@param tolerance number
---@param maxDifferingPixels integer
---@param useWindowSize? boolean
function driver.compareScreenshot(name, tolerance, maxDifferingPixels, useWindowSize) end

---The first call restarts the test with `options`; the call in the restarted test does nothing.
---@param options segue.TestOptions
function driver.configure(options) end

---The first call restarts the test with the recording at `path`; the call in the restarted test
---replays it.
---@param path string
---@param verifyHashes boolean
function driver.replay(path, verifyHashes) end

---@param path string
---@param text string
function driver.editFile(path, text) end

function driver.signalLowMemory() end

function driver.closeScreens() end

---@return string[]
function driver.drainErrors() end

---@return string[]
function driver.drainSounds() end

---@return string?
function driver.getMusic() end

return driver
