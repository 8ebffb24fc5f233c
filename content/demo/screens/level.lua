-- Gameplay: light each lantern and dodge the rain. The HUD reads the score from segue.state.round.
local LEVELS = require("lib.levels")
local Weather = require("lib.weather")
local art = require("lib.art")
local progress = require("lib.progress")
local audio, g, scene, tween = segue.audio, segue.graphics, segue.scene, segue.tween

local LEVEL_HEIGHT, MAX_LIVES = 320, 3
local MAX_SPEED, STEERING_RATE = 150, 12
local LANTERN_HIT_RADIUS, DROP_HIT_RADIUS = 24, 10
local INVULNERABLE_SECONDS = 1.5

-- The pentatonic scale. Each lit lantern plays the next higher note.
local SEMITONES = { 0, 2, 4, 7, 9 }

---@class Round
---@field number integer the level number
---@field lanterns integer the total lantern count
---@field lit integer the count of lit lanterns
---@field lives integer
---@field seconds number the elapsed time
---@field alight table<integer, boolean> the set of lit lantern indices

---@class lanterns.Level: segue.Screen
---@field round Round
---@field target? segue.Pointer
local Level = {}

---@param node segue.Node
---@param x number
---@param y number
---@return number
local function getDistance(node, x, y) return math.sqrt((node.x - x) ^ 2 + (node.y - y) ^ 2) end

---@return segue.Node
local function createFirefly()
  local body = scene.sprite({ sheet = scene.sheet("firefly", 24, 24), anchor = 0.5 })
  body:play({ 1, 2 }, 14, { times = math.huge })
  local trail = scene.emitter({
    texture = "glow",
    y = 6,
    rate = 30,
    life = 0.7,
    speed = { 2, 12 },
    spread = 2 * math.pi,
    sizes = { 0.2, 0.02 },
    color = { 0.85, 1, 0.4 },
  })
  return scene.node({ z = 1, trail, art.createGlow(34, { 0.85, 1, 0.4, 0.8 }), body })
end

---@param params { number: integer? }
---@param snapshot? { round: Round, x: number, y: number }
function Level:load(params, snapshot)
  local levelNumber = params.number or 1
  self.plan, self.resumed = LEVELS[levelNumber], snapshot ~= nil
  self.round = snapshot and snapshot.round
    or {
      number = levelNumber,
      lanterns = #self.plan.lanterns,
      lit = 0,
      lives = MAX_LIVES,
      seconds = 0,
      alight = {},
    }
  segue.state.round = self.round

  self.world, self.lanterns = scene.layer(), {}
  for i, position in ipairs(self.plan.lanterns) do
    self.lanterns[i] = self.world:add(art.createLantern(position[1], position[2] - 26))
    if self.round.alight[i] then art.lightLantern(self.lanterns[i], i) end
  end
  self.weather = Weather.new(self.plan, self.world)
  self.firefly = self.world:add(createFirefly())
  self.firefly:setPosition(snapshot and snapshot.x or 50, snapshot and snapshot.y or 220)
  self.steerX, self.steerY, self.speedX, self.speedY, self.safeFor, self.shake = 0, 0, 0, 0, 0, 0

  local sceneryEndX = self.plan.width + 800
  self.camera = scene.camera({
    scene.layer({
      parallax = { 0.4, 1 },
      art.createStrip("village", -800 - levelNumber * 130, sceneryEndX):set({ y = LEVEL_HEIGHT }),
    }),
    self.world,
    scene.layer({
      parallax = { 1.3, 1 },
      art.createStrip("reeds", -800, sceneryEndX * 1.3):set({ y = LEVEL_HEIGHT + 4 }),
    }),
  })
  self.arrow = scene.sprite({ texture = "arrow", anchor = 0.5, color = art.GOLD })
  tween.to(self.arrow, 0.5, { alpha = 0.3 }, { yoyo = true, times = math.huge })
  audio.play("rain", { loop = true, volume = 0.06 * #self.plan.clouds })
  if self:isOver() then self:scheduleFinish() end
end

function Level:snapshot() return { round = self.round, x = self.firefly.x, y = self.firefly.y } end

---@return boolean
function Level:isOver() return self.round.lives == 0 or self.round.lit == self.round.lanterns end

function Level:scheduleFinish()
  segue.timer.after(1, function()
    local round = self.round
    local hasWon = round.lives > 0
    local stars =
      { hasWon, hasWon and round.lives == MAX_LIVES, hasWon and round.seconds < self.plan.par }
    local seconds = round.seconds * 10 // 1 / 10
    local starCount = 1 + (stars[2] and 1 or 0) + (stars[3] and 1 or 0)
    if hasWon and progress.recordWin(round.number, starCount, seconds) then
      segue.screens.push("toast", { text = "record", anchor = "top" })
    end
    audio.play(hasWon and "won" or "lost")
    self.screen:emit("finish", { round = round, stars = stars, seconds = seconds })
  end)
end

---@param choice? { number: integer }
---@param sourceScreen string
function Level:result(choice, sourceScreen)
  if sourceScreen == "result" then self.screen:emit("start", choice) end
end

---@param input segue.Input
function Level:handleInput(input)
  -- A resumed round starts paused, so that the player can get ready.
  if self.resumed and self.screen.state == "transitionOn" and not self:isOver() then
    self.screen:emit("pause")
  end
  self.resumed = false
  self.steerX = (input:held("right") and 1 or 0) - (input:held("left") and 1 or 0)
  self.steerY = (input:held("down") and 1 or 0) - (input:held("up") and 1 or 0)
  self.target = input:pointers()[1]
end

---@param dt number
function Level:moveFirefly(dt)
  local firefly, x, y, speed = self.firefly, self.steerX, self.steerY, MAX_SPEED
  if self.target then
    local targetX, targetY = self.world:toLocal(self.target.x, self.target.y)
    x, y, speed =
      targetX - firefly.x,
      targetY - firefly.y,
      math.min(MAX_SPEED, 6 * getDistance(firefly, targetX, targetY))
  end
  if self.round.lives == 0 then
    x, y = 0, 1
  end
  local scale = speed / math.max(math.sqrt(x * x + y * y), 0.001)
  self.speedX = self.speedX + (x * scale - self.speedX) * STEERING_RATE * dt
  self.speedY = self.speedY + (y * scale - self.speedY) * STEERING_RATE * dt
  firefly.x = math.max(12, math.min(self.plan.width - 12, firefly.x + self.speedX * dt))
  firefly.y = math.max(84, math.min(LEVEL_HEIGHT - 20, firefly.y + self.speedY * dt))
  firefly.rotation = self.speedX / MAX_SPEED * 0.5
  firefly.alpha = self.safeFor % 0.3 > 0.15 and 0.3 or 1
end

function Level:lightLanterns()
  local round = self.round
  for i, position in ipairs(self.plan.lanterns) do
    if
      not round.alight[i]
      and getDistance(self.firefly, position[1], position[2]) < LANTERN_HIT_RADIUS
    then
      local semitones = SEMITONES[round.lit % #SEMITONES + 1] + round.lit // #SEMITONES * 12
      audio.play(
        "light",
        { pitch = 2 ^ (semitones / 12), pan = position[1] / self.plan.width - 0.5 }
      )
      local glowColor = art.lightLantern(self.lanterns[i], i)
      art.emitSparks(self.world, position[1], position[2], glowColor, 24)
      round.alight[i], round.lit = true, round.lit + 1
    end
  end
end

---@param dt number
function Level:checkRainCollisions(dt)
  self.safeFor = math.max(0, self.safeFor - dt)
  for _, drop in ipairs(self.weather.drops) do
    if self.safeFor == 0 and getDistance(self.firefly, drop.x, drop.y) < DROP_HIT_RADIUS then
      self.round.lives, self.safeFor = self.round.lives - 1, INVULNERABLE_SECONDS
      audio.play("splash")
      art.emitSparks(self.world, drop.x, drop.y, { 0.45, 0.75, 1 }, 16)
      if segue.state.options.shake then tween.from(self, 0.4, { shake = 6 }) end
    end
  end
end

---Zooms the level to the window height and tracks the firefly. If the nearest unlit lantern is
---off-screen, an arrow points to it.
function Level:updateCamera()
  local width, height = g.getDimensions()
  local zoom, centerX = height / LEVEL_HEIGHT, self.plan.width / 2
  local halfViewWidth = math.min(centerX, width / zoom / 2)
  local cameraX = math.max(halfViewWidth, math.min(self.plan.width - halfViewWidth, self.firefly.x))
  self.camera:set({
    zoom = zoom,
    x = cameraX + self.shake * math.sin(segue.getTime() * 60),
    y = LEVEL_HEIGHT / 2,
  })
  local nearestUnlit ---@type number[]?
  for i, position in ipairs(self.plan.lanterns) do
    local isNearer = not nearestUnlit
      or math.abs(position[1] - cameraX) < math.abs(nearestUnlit[1] - cameraX)
    if isNearer and not self.round.alight[i] then nearestUnlit = position end
  end
  self.arrow.visible = nearestUnlit ~= nil and math.abs(nearestUnlit[1] - cameraX) > halfViewWidth
  if not nearestUnlit then return end
  local direction = nearestUnlit[1] > cameraX and 1 or -1
  self.arrow:set({
    x = width / 2 + direction * (width / 2 - 16),
    y = nearestUnlit[2] * zoom,
    scaleX = direction,
  })
end

function Level:resize() self:updateCamera() end

---@param dt number
function Level:update(dt)
  self:moveFirefly(dt)
  self.weather:update(self.round.seconds, dt)
  if not self:isOver() then
    self.round.seconds = self.round.seconds + dt
    self:lightLanterns()
    if not self:isOver() then self:checkRainCollisions(dt) end
    if self:isOver() then self:scheduleFinish() end
  end
  self:updateCamera()
end

function Level:draw()
  self.camera:draw()
  self.arrow:draw()
end

return Level
