-- Tests the pause menu against a mock host function.
test("the menu calls a host function and sends a host message", function(t)
  segue.host.reverse = function() return "left" end
  t:settle()
  t:tapText("Pause")
  t:settle()
  t:tapText("Reverse rotation")
  t:tapText("Quit")
  t:equal(t:texts()[3], "Rotating left")
  t:equal(t:messages(), { { name = "quit" } })
end)
