test("the fallback opens as soon as the last screen starts to exit", function(t)
  t:settle()
  local exitingScreen = t:screen("title")
  segue.screens.pop()
  t:step()
  t:equal(t:stack(), { "sky", "title" })
  t:equal({ exitingScreen.screen.state, exitingScreen.screen.position }, { "transitionOff", 0.5 })
  t:near(t:screen("title").screen.position, 6 / 7)
  t:settle()
  t:equal(t:hasQuit(), false)
end)

test(
  "the default size is 800 by 600",
  function(t) t:equal({ segue.graphics.getDimensions() }, { 800, 600 }) end
)

test("save.write raises an error if game.lua has no id", function()
  local _, message = pcall(segue.save.write, "slot", {})
  assert(message:find("segue.save requires an `id` in game.lua"), message)
end)
