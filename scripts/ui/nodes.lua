-- Widget nodes: the raw and resolved field values of each widget. A game holds only a handle, which
-- validates assignments. Nodes are unreachable from a screen's `self`, so they do not enter a
-- recording's hashes and `draw` may lay them out.
local native = require("native")
local rules = require("game.rules")
local tables = require("core.tables")
local theme = require("ui.theme")

local nodes = {}

---The definition of a widget type. Only `measureWidth` and `measureHeight` are required functions.
---@class segue.ui.Kind
---@field name string
---@field fields table<string, segue.Rule>
---@field defaults table<string, any>
---@field primaryField? string set by a positional value; if nil, positional values are children
---@field measureWidth fun(node: segue.ui.Node): number returns the preferred content width
---@field measureHeight fun(node: segue.ui.Node, width: number): number, number? preferred, minimum
---@field arrangeChildren? fun(node: segue.ui.Node, x: number, y: number, width: number, height: number)
---@field draw? fun(node: segue.ui.Node)
---@field isInteractive? boolean
---@field handlePress? fun(node: segue.ui.Node, isGamepad: boolean)
---@field handleMove? fun(node: segue.ui.Node, dx: integer, dy: integer): boolean true if handled
---@field handleKeys? fun(node: segue.ui.Node, input: segue.Input): boolean? true skips navigation
---@field handleDrag? fun(node: segue.ui.Node, x: number, y: number, isStart: boolean)
---@field handleTap? fun(node: segue.ui.Node, x: number, y: number, isTouch: boolean)
---@field [string] any

---@class segue.ui.Node
---@field kind segue.ui.Kind
---@field rawProps table<string, any> the field values as the game assigned them
---@field props table<string, any> the resolved values: getters called and text translated
---@field dynamicKeys string[] the fields that are resolved again in each tick
---@field state table state that persists across a rebuild, such as the scroll offset
---@field children segue.ui.Node[]
---@field visibleChildren segue.ui.Node[]
---@field handle segue.Widget
---@field parent? segue.ui.Node
---@field root segue.ui.Root
---@field style segue.ui.Style
---@field [string] any

---@type table<any, segue.ui.Node>
local nodesByHandle = setmetatable({}, { __mode = "k" })

---@type segue.Rule
function nodes.validateCallback(context, value)
  if type(value) ~= "function" then rules.reportMismatch(context, "a function", value) end
end

local validateSpanList = rules.list(function(context, value)
  local rule = type(value) == "table" and rules.color or rules.string
  rule(context, value)
end, "a list of colors and strings")

---Accepts a string, a number, or a list of alternating colors and strings. A string that is a key
---of segue.locale is translated.
---@type segue.Rule
function nodes.validateText(context, value)
  if type(value) == "table" then return validateSpanList(context, value) end
  if type(value) ~= "string" and type(value) ~= "number" then
    rules.reportMismatch(context, "a string, a number or a list of text spans", value)
  end
end

---@type segue.Rule
function nodes.validateAction(context, value)
  if type(value) ~= "string" then return rules.reportMismatch(context, "an action name", value) end
  segue.input.bindings(value)
end

---@type segue.Rule
function nodes.acceptAnyValue() end

nodes.validateNumber = rules.guardedNumber(1e15)
nodes.validateAlignment = rules.enum("alignment", { "start", "center", "end" })

---Returns a rule that loads the asset, so that an invalid name is reported at the caller's line.
---@param kind string
---@return segue.Rule
function nodes.createAssetRule(kind)
  return function(context, value)
    if type(value) ~= "string" then
      return rules.reportMismatch(context, "an asset name or path", value)
    end
    segue.assets[kind](value)
  end
end

nodes.validateTheme = theme.createRule(nodes.createAssetRule)

---The position of each anchor, as fractions of the available width and height.
nodes.ANCHORS = {
  topLeft = { 0, 0 },
  top = { 0.5, 0 },
  topRight = { 1, 0 },
  left = { 0, 0.5 },
  center = { 0.5, 0.5 },
  right = { 1, 0.5 },
  bottomLeft = { 0, 1 },
  bottom = { 0.5, 1 },
  bottomRight = { 1, 1 },
  fill = { 0, 0 },
}

local COMMON_FIELDS = {
  id = rules.string,
  visible = rules.boolean,
  enabled = rules.boolean,
  opacity = nodes.validateNumber,
  width = theme.validateLength,
  height = theme.validateLength,
  grow = rules.number(0, 1e6),
  anchor = rules.enum("anchor", tables.getSortedKeys(nodes.ANCHORS)),
  margin = theme.validateLength,
  safe = rules.boolean,
  x = nodes.validateNumber,
  y = nodes.validateNumber,
  theme = nodes.validateTheme,
}

local INTERACTIVE_FIELDS = {
  focusable = rules.boolean,
  autofocus = rules.boolean,
  shortcut = nodes.validateAction,
  neighbors = rules.record({
    up = rules.string,
    down = rules.string,
    left = rules.string,
    right = rules.string,
  }),
}

local COMMON_DEFAULTS = { visible = true, enabled = true, opacity = 1, x = 0, y = 0 }

-- Fields that affect only drawing. Setting one does not invalidate the layout.
local DRAW_ONLY_FIELDS =
  { value = true, color = true, opacity = true, values = true, params = true }

---@param target table
---@param source table
local function copyMissingFields(target, source)
  for key, value in native.sortedPairs(source) do
    if target[key] == nil then target[key] = value end
  end
end

---Adds the common fields and their defaults to `kind`, and returns `kind`.
---@param kind table
---@return segue.ui.Kind
function nodes.defineKind(kind)
  kind.defaults = kind.defaults or {}
  copyMissingFields(kind.fields, COMMON_FIELDS)
  copyMissingFields(kind.defaults, COMMON_DEFAULTS)
  if kind.isInteractive then copyMissingFields(kind.fields, INTERACTIVE_FIELDS) end
  return kind
end

---@param key any
---@param values? table
---@return any text
function nodes.translateText(key, values)
  if type(key) == "table" then
    local translatedSpans = {}
    for i, span in ipairs(key) do
      translatedSpans[i] = type(span) == "table" and span or nodes.translateText(span, values)
    end
    return translatedSpans
  end
  if type(key) == "string" and segue.locale.has(key) then return segue.locale.text(key, values) end
  local text = tostring(key)
  if not (values and text:find("{", 1, true)) then return text end
  return require("locale.messages").formatTemplate(text, values, false)
end

---@param kind segue.ui.Kind
---@param key string
---@param value any
local function validateFieldValue(kind, key, value)
  rules.validateArgument(
    nil,
    kind.name,
    function(context) rules.validateField(context, key, kind.fields[key], value) end,
    value
  )
end

---@param kind segue.ui.Kind
---@param key any
local function raiseUnknownField(kind, key)
  local hint = rules.formatHint(key, tables.getSortedKeys(kind.fields))
  native.raiseError(("unknown %s field '%s'%s"):format(kind.name, tostring(key), hint))
end

---Calls `callback`. An error without a source location is prefixed with the location where `node`
---was created.
---@param node segue.ui.Node
---@param callback function
---@param ... any
function nodes.callWithLocation(node, callback, ...)
  local ok, message = pcall(callback, ...)
  if ok then return end
  local shouldKeepMessage = node.sourceLocation == "" or tostring(message):find("^[^\n]-:%d+:")
  error(shouldKeepMessage and message or node.sourceLocation .. ": " .. tostring(message), 0)
end

---Computes `node.props[key]` from the raw value, and invalidates the layout if the result changed.
---@param node segue.ui.Node
---@param key string
local function resolveField(node, key)
  local kind, value = node.kind, node.rawProps[key]
  local rule = kind.fields[key]
  if type(value) == "function" and rule ~= nodes.validateCallback then
    value = value(node.handle)
    if rule == rules.boolean then value = value and true or false end
    if rule == nodes.validateText and type(value) == "number" then value = tostring(value) end
    if value ~= nil and value ~= node.props[key] then
      nodes.callWithLocation(node, validateFieldValue, kind, key, value)
    end
  elseif value ~= nil and rule == nodes.validateText then
    value = nodes.translateText(value, node.props.values)
  end
  if value == nil then value = kind.defaults[key] end
  if value == node.props[key] then return end
  node.props[key] = value
  if node.root and not DRAW_ONLY_FIELDS[key] then node.root.isLayoutDirty = true end
end

---@param node segue.ui.Node
local function updateDynamicKeys(node)
  local dynamicKeys, rawProps = {}, node.rawProps
  for key, value in native.sortedPairs(rawProps) do
    local rule = node.kind.fields[key]
    if
      type(value) == "function" and rule ~= nodes.validateCallback or rule == nodes.validateText
    then
      if key == "values" then
        table.insert(dynamicKeys, 1, key)
      elseif key ~= "visible" and (type(value) == "function" or rawProps.values) then
        dynamicKeys[#dynamicKeys + 1] = key
      end
    end
  end
  node.dynamicKeys = dynamicKeys
end

---Resolves the dynamic fields of `node` and its descendants, except in hidden subtrees. A subtree
---with no dynamic fields stores `localeRevision` in `staticRevision`, and is skipped until one of
---its fields is set or the locale changes.
---@param node segue.ui.Node
---@param localeRevision integer the result of segue.locale.revision
function nodes.updateProps(node, localeRevision)
  local isStatic = type(node.rawProps.visible) ~= "function"
  if not isStatic then resolveField(node, "visible") end
  node.staticRevision = isStatic and localeRevision
  if not node.props.visible then return end
  local dynamicKeys, children = node.dynamicKeys, node.children
  for i = 1, #dynamicKeys do
    resolveField(node, dynamicKeys[i])
  end
  if node.localeRevision ~= localeRevision then
    node.localeRevision = localeRevision
    for _, key in ipairs(node.kind.translatedFields or { "text" }) do
      if node.kind.fields[key] then resolveField(node, key) end
    end
  end
  for i = 1, #children do
    local child = children[i]
    if child.staticRevision ~= localeRevision then nodes.updateProps(child, localeRevision) end
    isStatic = isStatic and child.staticRevision
  end
  node.staticRevision = isStatic and #dynamicKeys == 0 and localeRevision
end

---@param node segue.ui.Node
---@param key any
---@param value any
---@return boolean isGetter whether `value` is a function that computes the field's value
local function storeRawField(node, key, value)
  local rule = node.kind.fields[key] or raiseUnknownField(node.kind, key)
  local isGetter = type(value) == "function" and rule ~= nodes.validateCallback and key ~= "id"
  if value ~= nil and not isGetter then validateFieldValue(node.kind, key, value) end
  node.rawProps[key] = value
  return isGetter
end

---@param node segue.ui.Node
---@param key any
---@param value any
function nodes.setField(node, key, value)
  if key == "id" then native.raiseError(("%s.id cannot be reassigned"):format(node.kind.name)) end
  local previousValue = node.rawProps[key]
  local isGetter = storeRawField(node, key, value)
  resolveField(node, key)
  if isGetter or previousValue == nil or value == nil or type(previousValue) == "function" then
    updateDynamicKeys(node)
  end
  if key == "values" then node.localeRevision = nil end
  local ancestor = node ---@type segue.ui.Node?
  while ancestor do
    ancestor.staticRevision, ancestor = false, ancestor.parent
  end
end

---Applies a `value` entered by the player and calls `onChange`. If the `value` field is a getter,
---the getter's result takes precedence.
---@param node segue.ui.Node
---@param value any
function nodes.commitValue(node, value)
  if value == node.props.value then return end
  if type(node.rawProps.value) ~= "function" then node.rawProps.value = value end
  resolveField(node, "value")
  if node.props.onChange then node.props.onChange(value, node.handle) end
  resolveField(node, "value")
end

---@param value any
---@return boolean
function nodes.isWidget(value) return nodesByHandle[value] ~= nil end

---@param handle segue.Widget
---@return segue.ui.Node
function nodes.getNode(handle) return nodesByHandle[handle] end

---The methods and read-only properties of a widget handle.
---@type table<string, function>, table<string, fun(node: segue.ui.Node): any>
nodes.methods, nodes.getters = {}, {}

local Handle = { __name = "Widget", __metatable = "Widget" }

function Handle:__index(key)
  local node = nodesByHandle[self]
  if node.kind.fields[key] then
    -- Resolve on each read: a cached getter result would depend on whether a frame was drawn.
    for _, dependencyKey in ipairs(key == "value" and node.dynamicKeys or { key }) do
      resolveField(node, dependencyKey)
    end
    if key == "value" and node.kind.getValue then return node.kind.getValue(node) end
    local rawValue = node.rawProps[key]
    if rawValue == nil or type(rawValue) == "function" then return node.props[key] end
    return rawValue
  end
  if nodes.getters[key] then return nodes.getters[key](node) end
  return nodes.methods[key] or raiseUnknownField(node.kind, key)
end

function Handle:__newindex(key, value) nodes.setField(nodesByHandle[self], key, value) end

---Appends the widgets in `value` to `children`. Nested lists are flattened and `false` is skipped.
---@param children segue.ui.Node[]
---@param value any
---@return string? invalidValue a description of the first value that is not a widget or a list
local function addChildren(children, value)
  if not value then return nil end
  if nodesByHandle[value] then
    children[#children + 1] = nodesByHandle[value]
    return nil
  end
  if type(value) ~= "table" then return rules.describeValue(value) end
  for key, item in native.sortedPairs(value) do
    if math.type(key) ~= "integer" then
      return "a table with the key " .. rules.describeValue(key)
    end
    local invalidValue = addChildren(children, item)
    if invalidValue then return invalidValue end
  end
  return nil
end

---@param kind segue.ui.Kind
---@param index integer
---@param invalidValue string
---@param screen segue.ScreenHandle?
local function raiseInvalidChild(kind, index, invalidValue, screen)
  local subject = screen
      and ("screen '%s': return value %d of `widgets`"):format(screen.name, index)
    or ("segue.ui.%s: child %d"):format(kind.name, index)
  native.raiseError(
    ("%s must be a widget or a list of widgets, got %s"):format(subject, invalidValue)
  )
end

---@param kind segue.ui.Kind
---@param fields any
---@param screen? segue.ScreenHandle set if `fields` holds the results of its `widgets` callback
---@return segue.Widget
function nodes.createWidget(kind, fields, screen)
  if type(fields) ~= "table" or nodesByHandle[fields] then fields = { fields } end
  local node =
    { kind = kind, rawProps = {}, props = {}, state = {}, children = {}, visibleChildren = {} }
  copyMissingFields(node.props, kind.defaults)
  node.handle, node.sourceLocation = setmetatable({}, Handle), native.getSourceLocation()
  nodesByHandle[node.handle] = node
  for key, value in native.sortedPairs(fields) do
    local isChild = not kind.primaryField or kind.acceptsChildren and type(value) == "table"
    if math.type(key) == "integer" and isChild then
      local invalidValue = addChildren(node.children, value)
      if invalidValue then raiseInvalidChild(kind, key, invalidValue, screen) end
    else
      key = key == 1 and kind.primaryField or key
      if not storeRawField(node, key, value) and kind.fields[key] ~= nodes.validateText then
        node.props[key] = value
      end
    end
  end
  for _, child in ipairs(node.children) do
    child.parent = node
  end
  node.initialValue = node.rawProps.value
  updateDynamicKeys(node)
  return node.handle
end

return nodes
