-- `segue run tools/bench/drawing --start CASE` runs a case from cases.lua. CASE-floor runs the case
-- with no-op drawing calls, to measure the Lua interpreter alone.
local CASE_NAMES =
  "shapes outlines lines transforms tints numbers scissor shaders meshes still arithmetic garbage"
local screens = {}
for name in CASE_NAMES:gmatch("%a+") do
  screens[name] = { script = "screen.lua" }
  screens[name .. "-floor"] = screens[name]
end

return { size = { 1280, 720 }, transition = "none", start = "shapes", screens = screens }
