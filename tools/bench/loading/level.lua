-- Draws the twelve textures.
return {
  draw = function()
    for i = 1, 12 do
      segue.graphics.draw(segue.assets.texture("texture" .. i), i * 90, 300, 0, 0.04)
    end
  end,
}
