---@meta
-- segue.tween and segue.timer. Each action belongs to the screen whose callback started it.

---The name of an easing function: "linear", "smooth", or "in", "out" or "inOut" followed by Sine,
---Quad, Cubic, Quart, Quint, Expo, Circ, Back, Elastic or Bounce, as in "outQuad".
---@alias segue.Ease string

---@class segue.GroupOptions
---@field delay? number the delay before the start, in seconds; default 0
---@field times? number the number of iterations; math.huge repeats indefinitely; default 1
---@field yoyo? boolean whether each iteration plays forward and then in reverse; default false
---@field done? fun() called when the action finishes

---@class segue.TweenOptions: segue.GroupOptions
---@field ease? segue.Ease the easing function; default "linear"

---@class segue.tween
segue.tween = {}

---Interpolates numeric fields of `target` over `seconds`, from their values when the tween starts
---to `values`.
---@param target table|segue.Node
---@param seconds number
---@param values table
---@param options? segue.TweenOptions
---@return segue.Action
function segue.tween.to(target, seconds, values, options) end

---Immediately sets the fields of `target` to `values`, then interpolates them back to their
---previous values over `seconds`.
---@param target table|segue.Node
---@param seconds number
---@param values table
---@param options? segue.TweenOptions
---@return segue.Action
function segue.tween.from(target, seconds, values, options) end

---Runs `members` in sequence. Each is a newly created action, a delay in seconds, or a function to
---call.
---@param members (segue.Action|number|function)[]
---@param options? segue.GroupOptions
---@return segue.Action
function segue.tween.sequence(members, options) end

---Runs `members` in parallel, and finishes when the longest finishes. Each is a newly created
---action, a delay in seconds, or a function to call.
---@param members (segue.Action|number|function)[]
---@param options? segue.GroupOptions
---@return segue.Action
function segue.tween.parallel(members, options) end

---Cancels all tweens and sprite animations of `target`.
---@param target table|segue.Node
function segue.tween.cancel(target) end

---Evaluates the easing function `ease` at the normalized `time`, from 0 to 1.
---@param ease segue.Ease
---@param time number
---@return number
function segue.tween.ease(ease, time) end

---@class segue.timer
segue.timer = {}

---Calls `callback` once, after `seconds`.
---@param seconds number
---@param callback fun(timer: segue.Action)
---@return segue.Action
function segue.timer.after(seconds, callback) end

---Calls `callback` repeatedly at an interval of `seconds`.
---@param seconds number
---@param callback fun(timer: segue.Action)
---@param repeatCount? number the total number of calls; unlimited by default
---@return segue.Action
function segue.timer.every(seconds, callback, repeatCount) end

---Starts a task: runs `body(...)` as a coroutine immediately, until it first waits.
---@param body function
---@param ... any
---@return segue.Action
function segue.timer.task(body, ...) end

---Suspends the current task for a number of seconds, until an action ends, or with no argument
---until the next tick.
---@param secondsOrAction? number|segue.Action
---@return boolean? finished for an action, true if it finished and false if it was canceled
function segue.timer.wait(secondsOrAction) end

---Pushes the screen `name`, and suspends the current task until that screen exits. Returns the
---result and the name of the exiting screen.
---@param name string
---@param params? table
---@param options? segue.StackOptions
---@return any result, string? fromName
function segue.timer.ask(name, params, options) end

---Suspends the current task until the screen opened by the preceding `emit` or `push` exits.
---Returns the result and the name of the exiting screen.
---@return any result, string? fromName
function segue.timer.waitResult() end

---A handle to a tween, a tween group, a sprite animation, a timer or a task.
---@class segue.Action
local Action = {}

---Stops the action in its current state, without calling its `done` callback.
function Action:cancel() end

---Pauses the action until `resume` is called.
function Action:pause() end

---Resumes the action after `pause`.
function Action:resume() end

---Skips to the end of the action, and calls its member functions and its `done` callback. Raises an
---error for a task or an action that repeats indefinitely.
function Action:finish() end

---Returns true if the action has neither finished nor been canceled.
---@return boolean
function Action:isActive() end

---Returns the action's elapsed time in seconds, or 0 for a task.
---@return number
function Action:getElapsed() end

---Returns the action's total duration in seconds, including delay and repeats, or math.huge for a
---task.
---@return number
function Action:getDuration() end
