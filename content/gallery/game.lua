-- Examples of transitions, the scene graph, 3D and shaders.
local TRANSITIONS = {
  { "fade", { kind = "fade", on = 0.7, off = 0.35 } },
  { "white fade", { kind = "fade", color = { 1, 1, 1 }, on = 0.7, off = 0.25 } },
  { "mask", { mask = "assets/star.png" } },
  { "script", { script = "fx/drop.lua", ease = "outBounce", on = 1 } },
  { "shader", { shader = "fx/ripple.glsl" } },
}
for kind in ("crossFade zoom flip pixelate iris dissolve blinds"):gmatch("%a+") do
  TRANSITIONS[#TRANSITIONS + 1] = { kind, { kind = kind } }
end
for family in ("slide cover reveal wipe"):gmatch("%a+") do
  for direction in ("Left Right Up Down"):gmatch("%a+") do
    TRANSITIONS[#TRANSITIONS + 1] = { family .. direction, { kind = family .. direction } }
  end
end

local names, routes = {}, {}
for i, entry in ipairs(TRANSITIONS) do
  names[i] = entry[1]
  routes[entry[1]] = { push = "card", transition = entry[2], params = { name = entry[1] } }
end

return {
  title = "Segue gallery",
  size = { 600, 400 },
  window = { 900, 600 },
  transition = { kind = "slideLeft", on = 0.7, ease = "inOutQuad" },
  start = "menu",
  on = { back = { pop = true } },
  assets = {
    ridge = { texture = "assets/ridge.png" },
    bird = { texture = "assets/bird.png" },
    spark = { texture = "assets/spark.png" },
    knot = { model = "assets/knot.obj" },
    grade = { shader = "fx/grade.glsl" },
    night = { volume = "assets/night.png" },
    sepia = { volume = "assets/sepia.png" },
  },
  screens = {
    menu = {
      stock = "menu",
      title = "Segue gallery",
      items = {
        { event = "transitions", text = "Transitions" },
        { event = "layers", text = "A scene with layers" },
        { event = "triangle", text = "A triangle" },
        { event = "model", text = "A lit model" },
        { event = "grading", text = "Colour grading" },
        { event = "quit", text = "Quit" },
      },
      on = {
        transitions = { push = "transitions", params = { names = names } },
        layers = { push = "card", params = { name = "A scene with layers" } },
        triangle = { push = "triangle" },
        model = { push = "model" },
        grading = { push = "grading" },
        quit = { quit = true },
      },
    },
    transitions = {
      script = "screens/transitions.lua",
      background = { 0.07, 0.08, 0.14 },
      on = routes,
    },
    card = {
      script = "screens/card.lua",
      assets = { "ridge", "bird", "spark" },
      update = "visible",
    },
    triangle = { script = "screens/triangle.lua" },
    model = { script = "screens/model.lua", assets = { "knot" }, background = { 0.1, 0.11, 0.16 } },
    grading = {
      script = "screens/grading.lua",
      assets = { "ridge", "bird", "spark", "grade", "night", "sepia" },
    },
  },
}
