-- Compares each gallery screen with its golden image, and runs every transition.
for name, caption in pairs({
  transitions = "Transitions",
  layers = "A scene with layers",
  triangle = "A triangle",
  model = "A lit model",
  grading = "Colour grading",
}) do
  test(("the '%s' example matches its golden image"):format(name), function(t)
    t:settle()
    t:tapText(caption)
    t:settle()
    t:step(20)
    t:screenshot(name, { pixels = 60 })
    t:press("back")
    t:settle()
    t:equal(t:stack(), { "menu" })
  end)
end

test("each transition opens and closes the card screen", function(t)
  t:settle()
  t:tapText("Transitions")
  t:settle()
  local names = t:screen("transitions").names
  t:equal(#names, 28)
  for _, name in ipairs(names) do
    t:tapText(name)
    t:step(20)
    t:equal(select(4, t:pixel(300, 200)), 1)
    t:settle()
    t:equal(t:screen("card").name, name)
    t:press("back")
    t:settle()
  end
end)
