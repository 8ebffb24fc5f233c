-- A scripted transition: the entering screen drops in while the exiting screen shrinks and fades.
---@param progress number
---@param isEntering boolean
---@param _ number
---@param height number
---@return table
return function(progress, isEntering, _, height)
  if isEntering then return { y = (progress - 1) * height, angle = (1 - progress) * 0.3 } end
  return { scale = 1 - 0.2 * progress, opacity = 1 - progress }
end
