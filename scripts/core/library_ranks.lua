-- Ranks library functions by name. They have no object id by which to sort them as table keys.
local libraryRanks = {}

local ranks ---@type table<function, integer>?

---@param library table
---@param remainingDepth integer
---@param rankedCount integer the number of functions ranked so far
---@return integer rankedCount
local function assignRanks(library, remainingDepth, rankedCount)
  local names = {}
  for name in next, library do
    if type(name) == "string" and name ~= "_G" then names[#names + 1] = name end
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local value = library[name]
    if ranks and type(value) == "function" and not ranks[value] then
      rankedCount = rankedCount + 1
      ranks[value] = rankedCount
    elseif type(value) == "table" and name ~= "state" and remainingDepth > 0 then
      rankedCount = assignRanks(value, remainingDepth - 1, rankedCount)
    end
  end
  return rankedCount
end

---@param value any
---@return integer?
function libraryRanks.getRank(value)
  if not ranks then
    ranks = {}
    assignRanks(_ENV, 2, 0)
  end
  return ranks[value]
end

return libraryRanks
