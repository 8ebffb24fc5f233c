-- Generates interactions: short sequences of calls that simulate a player's input on a screen.
local native = require("native")
local toolContext = require("tool_context")

local interactions = {}

---@class segue.tools.Interaction
---@field key string identifies the interaction within its screen; "" for a random interaction
---@field calls segue.tools.Call[]

local MAX_VERTICAL_MENU_OFFSET, MAX_HORIZONTAL_MENU_OFFSET = 12, 3
local DEFERRED_BUTTONS = { back = true }
local DIRECTIONS = { "up", "down", "left", "right" }
local SAMPLE_TEXTS = { "a", "Name 1", "é漢😀", "%s", "0" }
local WINDOW_SIZES = { { 320, 568 }, { 1280, 720 }, { 1024, 768 } }

---@generic T
---@param list T[]
---@return T
local function chooseRandom(list) return list[math.random(#list)] end

---@type table<string, fun(): segue.tools.Call[]>
local GENERATORS_BY_CALLBACK = {
  resize = function()
    return { { "resize", table.unpack(chooseRandom(WINDOW_SIZES)) }, { "step", 1 } }
  end,
  lowMemory = function() return { { "lowMemory" }, { "step", 1 } } end,
  suspend = function() return { { "suspend" }, { "resume" }, { "step", 1 } } end,
}

---@param list segue.tools.Interaction[]
---@param key string
---@param ... segue.tools.Call
local function addInteraction(list, key, ...) list[#list + 1] = { key = key, calls = { ... } } end

---Returns the game's input actions, and the raw buttons named in the visible screens' scripts.
---@param flow segue.tools.Model
---@param observation segue.tools.Observation
---@return string[]
function interactions.listButtons(flow, observation)
  local buttons, buttonSet = { "accept" }, { accept = true }
  local function addButton(name)
    if buttonSet[name] or DEFERRED_BUTTONS[name] then return end
    buttons[#buttons + 1], buttonSet[name] = name, true
  end
  for _, name in ipairs(observation.visibleScreens) do
    for _, script in ipairs(flow.screens[name] and flow.screens[name].scripts or {}) do
      for text in pairs(script.stringLines) do
        if text:find("^%l+:%g+$") and not native.validateButton(text) then addButton(text) end
      end
    end
  end
  for _, action in ipairs(toolContext.callRemote("getGameInfo").actions) do
    addButton(action)
  end
  buttons[#buttons + 1] = "back"
  return buttons
end

---Returns a tap for each visible text and tap target. The result varies between observations.
---@param observation segue.tools.Observation
---@return segue.tools.Interaction[]
function interactions.listTaps(observation)
  local list = {}
  for _, text in ipairs(observation.texts) do
    if text:find("%S") then addInteraction(list, "text " .. text, { "tapText", text }) end
  end
  for _, target in ipairs(observation.tapTargets) do
    local key, tapCall =
      ("target %d %d"):format(target.x // 8, target.y // 8), { "tap", target.x, target.y }
    addInteraction(list, key, tapCall)
    if target.kind == "field" then
      addInteraction(
        list,
        key .. " typed",
        tapCall,
        { "type", chooseRandom(SAMPLE_TEXTS) },
        { "step", 1 },
        { "press", "key:return" }
      )
    end
  end
  return list
end

---@param list segue.tools.Interaction[]
---@param direction string
---@param maxOffset integer the maximum number of presses of `direction` before "accept"
local function addMenuSelections(list, direction, maxOffset)
  for offset = 1, maxOffset do
    local calls = {}
    for i = 1, offset + 1 do
      calls[i] = { "press", i <= offset and direction or "accept" }
    end
    addInteraction(list, direction .. offset, table.unpack(calls))
  end
end

---Returns the interactions that are generated once per screen: a press of each button, a keyboard
---selection of each menu item, a wait, and each system event for which `screen` has a callback.
---@param buttons string[]
---@param screen segue.tools.Screen?
---@param observation segue.tools.Observation
---@return segue.tools.Interaction[]
function interactions.listStatic(buttons, screen, observation)
  local list, itemCount = {}, math.max(#observation.texts, screen and #screen.edges or 0)
  for _, button in ipairs(buttons) do
    addInteraction(list, button, { "press", button })
  end
  addMenuSelections(list, "down", math.min(itemCount - 1, MAX_VERTICAL_MENU_OFFSET))
  addMenuSelections(list, "right", math.min(itemCount - 1, MAX_HORIZONTAL_MENU_OFFSET))
  addInteraction(list, "wait", { "step", 60 })
  for _, definition in ipairs(screen and screen.scripts[1] and screen.scripts[1].functions or {}) do
    local calls = GENERATORS_BY_CALLBACK[definition.name]
      and GENERATORS_BY_CALLBACK[definition.name]()
    if calls then addInteraction(list, "on " .. definition.name, table.unpack(calls)) end
  end
  return list
end

---@return integer x, integer y
local function generatePosition()
  local gameInfo = toolContext.callRemote("getGameInfo")
  return math.random(0, gameInfo.width - 1), math.random(0, gameInfo.height - 1)
end

---@return segue.tools.Call[]
local function generateDrag()
  local startX, startY = generatePosition()
  local endX, endY = generatePosition()
  return {
    { "touch", "began", startX, startY },
    { "step", 1 },
    { "touch", "moved", endX, endY },
    { "step", 1 },
    { "touch", "ended", endX, endY },
    { "step", 1 },
  }
end

---@type (fun(): segue.tools.Call[])[]
local LOW_PROBABILITY_GENERATORS = {
  generateDrag,
  generateDrag,
  function() return { { "type", chooseRandom(SAMPLE_TEXTS) }, { "step", 1 } } end,
  function() return { { "wheel", 0, chooseRandom({ -3, 3 }) }, { "step", 1 } } end,
  GENERATORS_BY_CALLBACK.resize,
  GENERATORS_BY_CALLBACK.lowMemory,
  GENERATORS_BY_CALLBACK.suspend,
}

---Generates a random interaction, independent of `listTaps` and `listStatic`.
---@param buttons string[]
---@param allowLongWait boolean true if an uncovered route remains, which may depend on elapsed time
---@return segue.tools.Interaction
function interactions.generateRandom(buttons, allowLongWait)
  local randomPercent = math.random(100)
  local calls
  if randomPercent <= 40 then
    calls = { { "tap", generatePosition() } }
  elseif randomPercent <= 70 then
    local button = chooseRandom(randomPercent <= 60 and DIRECTIONS or buttons)
    calls =
      { { "hold", button }, { "step", math.random(2, 90) }, { "release", button }, { "step", 1 } }
  elseif randomPercent <= 80 then
    calls = { { "step", math.random(allowLongWait and 900 or 60) } }
  else
    calls = chooseRandom(LOW_PROBABILITY_GENERATORS)()
  end
  return { key = "", calls = calls }
end

return interactions
