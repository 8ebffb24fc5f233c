-- A rope of lanterns along the top edge of the screen, which are lit in sequence.
local art = require("lib.art")
local g, scene = segue.graphics, segue.scene

local SPACING, LANTERNS_PER_HALF = 56, 8

---@param x number the offset from the center
---@return number
local function getRopeY(x) return 34 - (x / 42) ^ 2 end

local ROPE_POINTS = {}
for x = -SPACING * LANTERNS_PER_HALF, SPACING * LANTERNS_PER_HALF, 14 do
  table.move({ x, getRopeY(x) }, 1, 2, #ROPE_POINTS + 1, ROPE_POINTS)
end

---@return segue.Node garland whose origin belongs at the top center of the screen
return function()
  local garland = scene.node({
    onDraw = function()
      g.setColor(0.5, 0.36, 0.4)
      g.line(ROPE_POINTS)
    end,
  })
  for i = -LANTERNS_PER_HALF, LANTERNS_PER_HALF do
    local lantern = garland:add(art.createLantern(i * SPACING, getRopeY(i * SPACING)))
    lantern.scale = i == 0 and 1.1 or 0.72
    segue.timer.after(
      0.2 + math.abs(i) * 0.15,
      function() art.lightLantern(lantern, math.abs(i) + 1) end
    )
  end
  return garland
end
