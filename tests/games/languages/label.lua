local Label = {}

function Label:reloaded() self.reloadCount = (self.reloadCount or 0) + 1 end

function Label:draw() segue.graphics.print(segue.locale.text("menu.play")) end

return Label
