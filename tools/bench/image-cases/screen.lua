-- Draws the case that the test selects.
return { draw = function() segue.state.drawCase() end }
