-- A screen that calls the `onDraw` function that a test assigns, and counts reloads.
local Page = {}

function Page:reloaded() self.reloadCount = (self.reloadCount or 0) + 1 end

function Page:draw()
  if self.onDraw then self.onDraw() end
end

return Page
