-- tools/bench/compare-images runs this test with --update, to write a screenshot of each case.
test("each drawing case renders a screenshot", function(t)
  t:settle()
  for name, drawCase in pairs(require("cases")(segue.graphics, segue.assets.font(20))) do
    segue.state.drawCase = drawCase
    t:screenshot(name)
  end
end)
