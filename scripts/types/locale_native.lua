---@meta locale.native
-- The C functions for scripts/locale. Implemented in bindings/text/locale.c.

local localeNative = {}

---Returns the system language, as reported by the host or stored in the recording.
---@return string
function localeNative.getSystemLanguage() end

---Runs the file at `path` as a Lua data file.
---@param path string
---@return table data, string source, string normalizedPath
function localeNative.readData(path) end

---Sets the language and the base direction for text layout.
---@param tag string?
---@param isRightToLeft boolean?
function localeNative.setLanguage(tag, isRightToLeft) end

return localeNative
