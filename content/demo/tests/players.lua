-- Simulated players, one per input device. They only read the game state and send input.
local ui = segue.ui

local players = {}

local DIRECTIONS = { "up", "down", "left", "right" }

local function getTopScreen(t)
  local stack = t:stack()
  for i = #stack, 1, -1 do
    if stack[i] ~= "toast" then return t:screen(stack[i]) end
  end
end

local function getWidgetCenter(t, text)
  for _, widget in ipairs(ui.describe(getTopScreen(t))) do
    if widget.text == text or widget.id == text then
      return widget.x + widget.width / 2, widget.y + widget.height / 2
    end
  end
  error(("no visible widget has the text or id '%s'"):format(text), 3)
end

local function createButtonPlayer(t, gamepadId)
  local player, heldDirections = {}, {}

  function player.activateWidget(text)
    local x, y = getWidgetCenter(t, text)
    for _ = 1, 10 do
      local left, top, width, height = ui.focused(getTopScreen(t)):getBounds()
      local direction = y < top and "up" or y > top + height and "down" or x < left and "left"
      direction = direction or x > left + width and "right"
      t:press(direction or "accept", gamepadId)
      if not direction then return t:settle() end
    end
    error(("focus did not reach the widget '%s' in 10 key presses"):format(text))
  end

  function player.steerFirefly(_, dx, dy)
    local requestedDirections = { up = dy < -6, down = dy > 6, left = dx < -6, right = dx > 6 }
    for _, direction in ipairs(DIRECTIONS) do
      if requestedDirections[direction] and not heldDirections[direction] then
        t:hold(direction, gamepadId)
      end
      if heldDirections[direction] and not requestedDirections[direction] then
        t:release(direction, gamepadId)
      end
    end
    heldDirections = requestedDirections
  end

  function player.releaseInput() player.steerFirefly(nil, 0, 0) end

  return player
end

function players.createKeyboardPlayer(t) return createButtonPlayer(t) end

function players.createGamepadPlayer(t) return createButtonPlayer(t, 1) end

function players.createTouchPlayer(t)
  local player, isTouching = {}, false

  function player.activateWidget(text)
    local x, y = getWidgetCenter(t, text)
    t:touch("began", x, y)
    t:step()
    t:touch("ended", x, y)
    t:step()
    t:settle()
  end

  function player.steerFirefly(level, dx, dy)
    local x, y = level.world:toScreen(level.firefly.x + dx, level.firefly.y + dy)
    t:touch(isTouching and "moved" or "began", x, y)
    isTouching = true
  end

  function player.releaseInput()
    t:touch("cancelled", 0, 0)
    isTouching = false
  end

  return player
end

-- Returns the direction to the next unlit lantern, with `dx` overridden to dodge a nearby drop.
local function computeHeading(level)
  local firefly, targetLantern = level.firefly, level.plan.lanterns[#level.round.alight + 1]
  local dx, dy =
    math.max(-40, math.min(40, targetLantern[1] - firefly.x)), targetLantern[2] - firefly.y
  for _, drop in ipairs(level.weather.drops) do
    local offsetX, heightAbove = drop.x - firefly.x, firefly.y - drop.y
    if math.abs(offsetX) < 34 and heightAbove > -10 and heightAbove < 70 then
      dx = offsetX > 0 and -40 or 40
    end
  end
  return dx, dy
end

-- Plays until `targetLitCount` lanterns are lit or, if that is nil, until the result screen opens.
function players.playLevel(t, player, targetLitCount)
  local level = t:screen("level")
  for _ = 1, 60 * 120 do
    if level:isOver() or level.round.lit == targetLitCount then break end
    player.steerFirefly(level, computeHeading(level))
    t:step()
  end
  player.releaseInput()
  if targetLitCount then return end
  t:step(62)
  t:settle()
end

return players
