---@meta tool_context
-- The functions that bindings/devtools provides to scripts/tools.

local toolContext = {}

---@param kind "error"|"warning"|"output"|"progress"
---@param text string
function toolContext.report(kind, text) end

---@param name string
---@param source string
---@return string? path
function toolContext.saveTest(name, source) end

---@param dotSource string
---@return string? layout in Graphviz's "plain" output format
function toolContext.layoutGraph(dotSource) end

---Returns the sorted paths of the game's files, excluding dotfiles.
---@return string[]
function toolContext.listFiles() end

---@param path string
---@return string? normalizedPath nil if `path` is outside the game directory
function toolContext.normalizePath(path) end

---@param path string
---@return string
function toolContext.readFile(path) end

---Raises an error if `source` has a syntax error.
---@param path string
---@param source string
function toolContext.compile(path, source) end

---@param path string
---@param source string
---@return any
function toolContext.runData(path, source) end

---@return string[]
function toolContext.getCallbackNames() end

---Starts the game in a new, separate runtime.
---@param seed integer
---@return string? errorMessage
function toolContext.startGame(seed) end

---Calls a function of tools.remote_driver in the game's runtime. `argument` and the result must be
---serializable.
---@param functionName string
---@param argument? any
---@return any
function toolContext.callRemote(functionName, argument) end

---@return string[]
function toolContext.drainWarnings() end

return toolContext
