-- Restarts the cross-fade every second, just before it would finish.
local Director = {}

function Director:load() self.frame = 0 end

function Director:update()
  if self.frame % 60 == 0 then
    segue.screens.popTo("under", nil, { transition = "none" })
    local options = { transition = { kind = "crossFade", on = 61 / 60 } }
    segue.screens.push("over", { frame = self.frame + 7 }, options)
  end
  self.frame = self.frame + 1
end

return Director
