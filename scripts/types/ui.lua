---@meta
-- segue.ui: widgets. Any field except `id` and the callbacks may be a function that returns its value.

---@alias segue.Corner "topLeft"|"topRight"|"bottomLeft"|"bottomRight"
---@alias segue.Anchor segue.Corner|"top"|"left"|"center"|"right"|"bottom"|"fill"
---@alias segue.Alignment "start"|"center"|"end"
---Widget text. A string that is a segue.locale key is translated. A table is a list of colors and
---strings.
---@alias segue.Words string|number|table|function
---@alias segue.Option string|number|{ value: any, text?: string }

---The style of widgets. Lengths are in logical units, and their defaults are proportional to
---`size`.
---@class segue.Theme
---@field size? number the font size of body text, 4 to 400; the default depends on the game's size
---@field font? string the name or path of the body font
---@field headingFont? string the name or path of the font for titles and headings; defaults to `font`
---@field gap? number the spacing between the children of a row, column or grid; default 0.5 x `size`
---@field padding? number the inner padding of panels and controls; default 0.9 x `size`
---@field radius? number the corner radius; default 0.45 x `size`
---@field text? segue.Color the text color
---@field muted? segue.Color the color of small text and of tracks, such as a slider's
---@field accent? segue.Color the color of focused and switched-on widgets
---@field onAccent? segue.Color the color of text drawn on `accent`
---@field control? segue.Color the background color of controls
---@field panel? segue.Color the background color of panels
---@field background? segue.Color the background color of a stock screen that has no backdrop
---@field panelImage? string the name or path of a nine-slice texture for panels
---@field buttonImage? string the name or path of a nine-slice texture for buttons
---@field focusImage? string the name or path of a nine-slice texture for the focused button
---@field moveSound? string the name or path of the sound played when focus moves or a value is adjusted
---@field pressSound? string the name or path of the sound played when a widget is pressed
---@field mirrored? boolean whether the layout is right-to-left; defaults to the direction of the language

---The fields that all widgets accept. Lengths are in logical units.
---@class segue.WidgetFields
---@field id? string identifies the widget in `segue.ui.find` and across rebuilds
---@field visible? boolean|function false hides the widget and removes it from the layout; default true
---@field enabled? boolean|function false dims the widget and disables its input; default true
---@field opacity? number|function the opacity of the widget and its descendants, 0 to 1; default 1
---@field width? number|function overrides the content width; reduced if there is not enough space
---@field height? number|function overrides the content height
---@field grow? number|function the widget's relative share of the free space in a row or column; default 0
---@field anchor? segue.Anchor|function the position within a stack or the screen; default "center"
---@field margin? number|function the outer margin; default 0
---@field safe? boolean false anchors a top-level widget in the visible area instead of the safe area
---@field x? number|function the horizontal offset from the layout position
---@field y? number|function the vertical offset from the layout position; positive is down
---@field theme? segue.Theme|function theme overrides for the widget and its descendants
---@field [integer] any the children, or the value of the widget's primary field, such as `text`

---@class segue.BoxFields: segue.WidgetFields
---@field padding? number|function the inner padding
---the background color; if set, the widget blocks pointer input to anything behind it
---@field background? segue.Color|function
---@field radius? number|function the corner radius of the background
---a custom draw callback, called before the children are drawn
---@field draw? fun(width: number, height: number, widget: segue.Widget)

---@class segue.LineFields: segue.BoxFields
---@field gap? number|function the spacing between children; defaults to the theme's `gap`
---the cross-axis alignment of children; default "stretch" in a column and "center" in a row
---@field align? segue.Alignment|"stretch"|function
---@field justify? segue.Alignment|function the main-axis alignment of children

---@class segue.GridFields: segue.BoxFields
---@field columns? integer|function the number of equal-width columns, 1 to 1024
---@field gap? number|function the spacing between cells; defaults to the theme's `gap`

---@class segue.TextFields: segue.WidgetFields
---@field text? segue.Words the text to display
---@field values? table|function the values of the {name} placeholders in the translation
---the text style, which scales the theme's `size`; default "body"
---@field style? "title"|"heading"|"body"|"small"
---@field font? string|function the name or path of a font that overrides the theme's
---@field size? number|function a font size that overrides the size of `style`
---@field color? segue.Color|function a text color that overrides the theme's
---@field align? segue.Alignment|function the horizontal alignment of the lines

---@class segue.ImageFields: segue.WidgetFields
---@field image? string|segue.Texture|function the texture: a handle, asset name or path
---@field quad? segue.Quad|function the region of the texture to display
---@field color? segue.Color|function the tint color

---@class segue.ProgressFields: segue.WidgetFields
---@field value? number|function the progress, from 0 to 1
---@field color? segue.Color|function the bar color; defaults to the theme's `accent`

---@class segue.InteractiveFields: segue.WidgetFields
---@field focusable? boolean|function false prevents focus; pointers and `shortcut` still activate the widget
---@field autofocus? boolean whether the widget has the initial focus
---@field shortcut? string an input action or button that activates the widget
---the id of the widget that receives focus in each direction
---@field neighbors? { up?: string, down?: string, left?: string, right?: string }

---@class segue.ButtonFields: segue.InteractiveFields
---@field text? segue.Words the label
---@field values? table|function the values of the {name} placeholders in the translation
---an icon displayed before the label: a texture handle, asset name or path
---@field image? string|segue.Texture|function
---@field padding? number|function the inner padding
---@field event? string|function the event that the widget's screen emits when the button is pressed
---@field params? any the payload of `event`
---@field onPress? fun(widget: segue.Widget) called when the button is pressed

---@class segue.ControlFields: segue.InteractiveFields
---@field text? segue.Words the label
---@field values? table|function the values of the {name} placeholders in the translation
---called when the player changes the value; only a binding widget passes `previousButton`
---@field onChange? fun(value: any, widget: segue.Widget, previousButton: string?)

---@class segue.ToggleFields: segue.ControlFields
---@field value? boolean|function whether the toggle is on; default false

---@class segue.SliderFields: segue.ControlFields
---@field value? number|function the current value, from `min` to `max`
---@field min? number|function the minimum value; default 0
---@field max? number|function the maximum value; default 1
---the increment; if nil, the value is continuous and a key press changes it by 1/20 of the range
---@field step? number|function

---@class segue.ChoiceFields: segue.ControlFields
---@field value? any the value of the selected option
---@field options? segue.Option[]|function the selectable options

---@class segue.FieldFields: segue.ControlFields
---@field value? string|function the current text
---@field placeholder? segue.Words the text displayed while `value` is empty
---@field maxLength? integer|function the maximum length in grapheme clusters, up to 4096; default 256
---@field secret? boolean|function whether the text is masked with dots, as for a password
---@field keyboard? string[]|function the rows of the on-screen keyboard, each a string of characters
---called on the input action `accept`, or on the Done key of the on-screen keyboard
---@field onSubmit? fun(value: string, widget: segue.Widget)

---@class segue.BindingFields: segue.ControlFields
---@field action? string|function the input action to rebind

---@class segue.ListFields: segue.InteractiveFields
---@field items? any[]|function the data of the rows; the list is not copied
---@field count? integer|function the number of rows; an alternative to `items`
---returns the content of the row at `index`; called only for visible rows
---@field row? fun(index: integer, item: any): string|segue.Widget
---@field rowHeight? number|function the height of each row; defaults to twice the theme's `size`
---@field value? integer|function the 1-based index of the selected row
---@field onChange? fun(index: integer, widget: segue.Widget) called when the selection changes
---@field onPress? fun(index: integer, widget: segue.Widget) called when `accept` or a tap activates a row
---the event that the widget's screen emits, with `{ index = ... }`, when a row is activated
---@field event? string|function

---A widget. The fields that its constructor accepts can be read and assigned.
---@class segue.Widget
---@field kind string the widget type, such as "button"
---@field focused boolean whether the widget has focus
---@field pressed boolean whether the widget is pressed down in this tick
---@field [string] any
local Widget = {}

---Focuses the widget and scrolls it into view.
---@return boolean ok false if the widget is hidden, disabled or not focusable
function Widget:focus() end

---Removes focus from the widget, so that key input goes to the screen.
function Widget:blur() end

---Returns the widget's rectangle on the screen in logical units, or nothing if the widget is
---hidden.
---@return number x, number y, number width, number height
function Widget:getBounds() end

---Scrolls the widget into view. For a list, also scrolls the row at `index` into view.
---@param index? integer the 1-based row index; defaults to the selected row
function Widget:reveal(index) end

---Makes a list call `row` again for the rows that are widgets, which are otherwise cached.
function Widget:refresh() end

---An element of the result of `segue.ui.describe`. Lengths are in logical units.
---@class segue.WidgetInfo
---@field kind string the widget type, such as "button"; a list row is an "item"
---@field id? string the widget's `id` field
---@field text? string the displayed text
---@field value? any the value of a control, or the index of a list row
---@field x number the left edge of the widget's visible rectangle
---@field y number the top edge of the widget's visible rectangle
---@field width number the width of the widget's visible rectangle
---@field height number the height of the widget's visible rectangle
---@field interactive boolean whether the widget can receive a tap
---@field focused boolean whether the widget has focus

---@class segue.ui
segue.ui = {}

---Creates a container that lays out its children horizontally.
---@param fields segue.LineFields
---@return segue.Widget
function segue.ui.row(fields) end

---Creates a container that lays out its children vertically.
---@param fields segue.LineFields
---@return segue.Widget
function segue.ui.column(fields) end

---Creates a column with the theme's panel background.
---@param fields segue.LineFields
---@return segue.Widget
function segue.ui.panel(fields) end

---Creates a column that scrolls if its content does not fit.
---@param fields segue.LineFields
---@return segue.Widget
function segue.ui.scroll(fields) end

---Creates a container that lays out its children in a grid, in row-major order.
---@param fields segue.GridFields
---@return segue.Widget
function segue.ui.grid(fields) end

---Creates a container whose children overlap, each positioned by its `anchor`.
---@param fields segue.BoxFields
---@return segue.Widget
function segue.ui.stack(fields) end

---Creates a text label that wraps.
---@param fields segue.TextFields|segue.Words
---@return segue.Widget
function segue.ui.label(fields) end

---Creates an image widget that preserves the aspect ratio of its texture.
---@param fields segue.ImageFields|string|segue.Texture
---@return segue.Widget
function segue.ui.image(fields) end

---Creates a progress bar.
---@param fields segue.ProgressFields|number|function
---@return segue.Widget
function segue.ui.progress(fields) end

---Creates a button that contains text, an image or child widgets.
---@param fields segue.ButtonFields|segue.Words
---@return segue.Widget
function segue.ui.button(fields) end

---Creates an on/off toggle.
---@param fields segue.ToggleFields|segue.Words
---@return segue.Widget
function segue.ui.toggle(fields) end

---Creates a slider that selects a number from `min` to `max`.
---@param fields segue.SliderFields|segue.Words
---@return segue.Widget
function segue.ui.slider(fields) end

---Creates a selector for one of the values in `options`.
---@param fields segue.ChoiceFields|segue.Words
---@return segue.Widget
function segue.ui.choice(fields) end

---Creates a single-line text field.
---@param fields segue.FieldFields|segue.Words
---@return segue.Widget
function segue.ui.field(fields) end

---Creates a control that displays the buttons bound to `action`, and lets the player rebind it.
---@param fields segue.BindingFields
---@return segue.Widget
function segue.ui.binding(fields) end

---Creates a virtualized scrolling list, which processes only its visible rows.
---@param fields segue.ListFields
---@return segue.Widget
function segue.ui.list(fields) end

---Calls the `widgets` callback of `screen` again. Focus, scroll positions and values are preserved.
---@param screen segue.Screen the screen's `self`
function segue.ui.rebuild(screen) end

---Returns the widget of `screen` that has this `id`, or nil.
---@param screen segue.Screen the screen's `self`
---@param id string
---@return segue.Widget?
function segue.ui.find(screen, id) end

---Returns the focused widget of `screen`, or nil.
---@param screen segue.Screen the screen's `self`
---@return segue.Widget?
function segue.ui.focused(screen) end

---Returns descriptions of the visible widgets of `screen`, in draw order.
---@param screen segue.Screen the screen's `self`
---@return segue.WidgetInfo[]
function segue.ui.describe(screen) end

---Overrides fields of the game.lua theme on all screens. Replaces the overrides of any previous
---call; nil removes them.
---@param theme? segue.Theme
function segue.ui.setTheme(theme) end

---Returns the complete current theme, including defaults and overrides.
---@return segue.Theme
function segue.ui.getTheme() end
