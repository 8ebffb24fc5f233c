-- The splash screen: shows an image or a title for `seconds`.
local common = require("stock.common")

local DEFAULT_SECONDS = 2

---Recordings hash the keys of `self`, so `shownFor` (the elapsed seconds), `seconds` and
---`skippable` must keep their names.
---@class segue.stock.Splash: segue.stock.Screen
local Splash = { draw = common.drawBackground }

---@param params table
function Splash:load(params)
  common.loadScreen(self, params)
  self.shownFor = 0
end

---@return segue.Widget
function Splash:widgets()
  local settings = common.getSettings(self)
  self.seconds, self.skippable = settings.seconds or DEFAULT_SECONDS, settings.skippable ~= false
  if not (settings.image or settings.text) then
    settings.title = settings.title or require("native").getGame().title or "Segue"
  end
  return common.createContainer(settings, 32, common.createHeading(self, settings, "title"))
end

---@param input segue.Input
function Splash:handleInput(input)
  if self.skippable and (input:anyPressed() or input:tapped()) then
    common.emitOrExit(self, "done")
  end
end

---@param dt number
function Splash:update(dt)
  local previousElapsed = self.shownFor
  if self.screen.state ~= "active" then return end
  self.shownFor = previousElapsed + dt
  if previousElapsed <= self.seconds and self.shownFor > self.seconds then
    common.emitOrExit(self, "done")
  end
end

return Splash
