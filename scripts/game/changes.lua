-- Computes the differences between two versions of game.lua. A reload applies only these, so that
-- it does not reset the player's key bindings or fullscreen setting.
local tables = require("core.tables")

local changes = {}

local EMPTY_TABLE = {}

---@param oldTable table
---@param newTable table
---@return table<string, boolean> changedKeys includes added and removed keys
local function findChangedKeys(oldTable, newTable)
  local changedKeys = {}
  for _, source in ipairs({ oldTable, newTable }) do
    for key in pairs(source) do
      changedKeys[key] = not tables.deepEqual(oldTable[key], newTable[key]) or nil
    end
  end
  return changedKeys
end

---@param entries table<string, table>
---@param description table
---@return boolean
local function containsDescription(entries, description)
  for _, entry in pairs(entries) do
    if tables.deepEqual(entry, description) then return true end
  end
  return false
end

---@class segue.GameChanges
---@field settings table<string, boolean> the top-level keys that changed
---@field actions table<string, any> the buttons of each changed action, or false if it was removed
---@field removedScreens table<string, boolean> the names of the removed screens
---@field removedAssets table<string, boolean> the names of the removed assets
---@field changedAssets table<string, table> the new description of each asset whose handle is rebound

---@param oldGame segue.Game
---@param newGame segue.Game
---@return segue.GameChanges
function changes.compute(oldGame, newGame)
  local result = {
    settings = findChangedKeys(oldGame, newGame),
    actions = {},
    removedScreens = {},
    removedAssets = {},
    changedAssets = {},
  }
  local actions, assets = newGame.actions or EMPTY_TABLE, newGame.assets or EMPTY_TABLE
  for name in pairs(findChangedKeys(oldGame.actions or EMPTY_TABLE, actions)) do
    result.actions[name] = actions[name] or false
  end
  for name in pairs(oldGame.screens) do
    result.removedScreens[name] = not newGame.screens[name] or nil
  end
  for name, oldDescription in pairs(oldGame.assets or EMPTY_TABLE) do
    local newDescription = assets[name]
    result.removedAssets[name] = not newDescription or nil
    -- Names with equal descriptions share a handle, so it is not rebound while any name still has
    -- `oldDescription`.
    if
      newDescription
      and not tables.deepEqual(oldDescription, newDescription)
      and not containsDescription(assets, oldDescription)
    then
      result.changedAssets[name] = newDescription
    end
  end
  return result
end

return changes
