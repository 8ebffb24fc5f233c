---@meta
-- segue.locale: translations.

---@class segue.locale
segue.locale = {}

---Returns the translation of `key` in the current language or its fallbacks, or `key` if there is
---none.
---@param key string the translation key, such as "menu.play"
---@param values? table the values of the {name} placeholders; `count` also selects the plural form
---@return string
function segue.locale.text(key, values) end

---Returns whether the current language or one of its fallbacks has a translation for `key`.
---@param key string
---@return boolean
function segue.locale.has(key) end

---Returns the current language tag, such as "pt-BR". If game.lua has no `languages`, it is
---initially the system language.
---@return string
function segue.locale.get() end

---Selects the game language that best matches `language`, and returns its tag. Raises an error
---inside `draw`.
---@param language? string a language tag; defaults to the system language
---@return string language
function segue.locale.set(language) end

---Returns the system language tag.
---@return string
function segue.locale.system() end

---Returns the sorted tags of the game's languages.
---@return string[]
function segue.locale.languages() end

---Returns the native name of a language: `languageName` from its translation file, or else its tag.
---@param language? string a language tag; defaults to the current language
---@return string
function segue.locale.name(language) end

---Returns the writing direction of the current language.
---@return "ltr"|"rtl"
function segue.locale.direction() end

---Returns a revision number that changes when the language changes and on a hot reload. Use it to
---invalidate cached translations.
---@return integer
function segue.locale.revision() end
