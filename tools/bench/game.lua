-- A game with no screens, in which the `measure` program evaluates its benchmarks.
---@type segue.Game
return { main = "lua_costs.lua", start = {}, screens = {} }
