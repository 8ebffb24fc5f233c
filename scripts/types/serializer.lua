---@meta serializer
-- Converts serializable values to and from text, for the built-in scripts. Implemented in
-- bindings/values/serialize.c and deserialize.c.

local serializer = {}

---Raises an error if `value` contains a function, a userdata or a coroutine, or is nested too
---deeply.
---@param value any
---@return string
function serializer.serialize(value) end

---Raises an error, without a source location, if `text` is not a valid serialized value.
---@param text string
---@return any
function serializer.deserialize(text) end

---Like `deserialize`, but returns nothing if `text` is invalid.
---@param text string
---@return any
function serializer.tryDeserialize(text) end

return serializer
