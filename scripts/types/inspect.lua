---@meta inspect
-- The C functions for scripts/reload. Implemented in bindings/game/inspect.c. None calls a
-- metamethod.

local inspect = {}

---Lua's original `next`, which does not affect the game's traversal order.
---@generic K, V
---@param source table<K, V>
---@param key? K
---@return K?, V?
function inspect.next(source, key) end

---Returns the object id, which increases in creation order; 0 for a non-object or a library
---function.
---@param value any
---@return integer
function inspect.getObjectId(value) end

---Returns a shallow copy of `source`, or nil if it has more than `maxEntries` entries.
---@param source table
---@param maxEntries? integer
---@return table? copy, integer? entryCount
function inspect.copy(source, maxEntries) end

---In the first `maxEntries` entries of `target`, replaces each value that is a key of
---`replacements`.
---@param target table
---@param replacements table
---@param maxEntries integer
---@return boolean hasReplaced
function inspect.replace(target, replacements, maxEntries) end

---@param source table
---@return table?
function inspect.getMetatable(source) end

---@param target table
---@param metatable table?
function inspect.setMetatable(target, metatable) end

---Returns the source file of a Lua function, or nil for a C function.
---@param closure function
---@return string?
function inspect.getSourceFile(closure) end

---@param closure function
---@param index integer
---@return string? name, any value, lightuserdata id
function inspect.getUpvalue(closure, index) end

---@param closure function
---@param index integer
---@param value any
function inspect.setUpvalue(closure, index, value) end

---Makes upvalue `index` of `closure` refer to upvalue `otherIndex` of `otherClosure`.
---@param closure function
---@param index integer
---@param otherClosure function
---@param otherIndex integer
function inspect.joinUpvalue(closure, index, otherClosure, otherIndex) end

---Returns the tick and the state of math.random, then restores both from `clockSnapshot` if it is
---set.
---@param clockSnapshot? string
---@return string
function inspect.swapClockSnapshot(clockSnapshot) end

---Compiles the game file at `path`. The chunk's second argument becomes a to-be-closed variable,
---which is closed when the top level returns.
---@param path string
---@param shouldRejectEmpty? boolean if true, a file that contains only whitespace raises an error
---@return function
function inspect.compile(path, shouldRejectEmpty) end

---The __close metamethod for the second argument of a compiled chunk. Appends to `locals` the name
---and value of each top-level local that holds a table or a function.
---@param locals any[]
function inspect.listLocals(locals) end

---Returns each loaded file's return value by path, and the list of every screen's `self`.
---@return table<string, any> modules, table[] screenSelves
function inspect.getRoots() end

return inspect
