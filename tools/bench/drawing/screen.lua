-- Draws the case in cases.lua that has this screen's name.
local Screen = {}

---@return table graphics a copy of segue.graphics whose functions are no-ops, except for `new*`
local function createStubGraphics()
  local stub = {}
  for name, fn in pairs(segue.graphics) do
    stub[name] = name:find("^new") and fn or segue.isPaused
  end
  return stub
end

function Screen:load()
  local name, suffix = self.screen.name:match("^(%a+)(.*)")
  local g = suffix == "" and segue.graphics or createStubGraphics()
  self.drawFrame = require("cases")[name](g, segue.assets.font(14))
end

function Screen:draw() self.drawFrame(segue.getTick()) end

return Screen
