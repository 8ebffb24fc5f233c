-- Saves the player's star count and best time for each level.
local SAVE_SLOT = "progress"

local progress = {}

---@return { stars: integer, seconds: number }[] bestScores one for each completed level
function progress.read() return segue.save.read(SAVE_SLOT) or {} end

---@param levelNumber integer
---@param starCount integer
---@param seconds number
---@return boolean isNewRecord whether `seconds` beats a previously saved time
function progress.recordWin(levelNumber, starCount, seconds)
  local bestScores = progress.read()
  local bestScore = bestScores[levelNumber] or { stars = starCount, seconds = seconds }
  bestScores[levelNumber] =
    { stars = math.max(starCount, bestScore.stars), seconds = math.min(seconds, bestScore.seconds) }
  segue.save.write(SAVE_SLOT, bestScores)
  return seconds < bestScore.seconds
end

function progress.erase() segue.save.write(SAVE_SLOT, {}, { overwrite = true }) end

return progress
