-- Tests hot reloading of common Lua idioms.
local loadModule = require("lib.harness").loadModule

local globals = _G

local function reloadRepeatedly(editSource)
  for _ = 1, 3 do
    editSource("", "\n")
  end
end

test("a global class preserves its instances, and a global table preserves its state", function(t)
  local _, editSource =
    loadModule(t, "m", "World = { n = 0 } P = {} P.__index = P function P.f() return 1 end")
  local object, world = setmetatable({}, globals.P), globals.World
  world.n = 5
  reloadRepeatedly(editSource)
  editSource("return 1", "return 2")
  assert(globals.World == world and globals.P == getmetatable(object))
  t:equal({ object.f(), world.n }, { 2, 5 })
end)

test(
  "a module that another file assigned to a global preserves its identity and fields",
  function(t)
    local M, editSource = loadModule(t, "m", "return { f = function() return 1 end }")
    loadModule(t, "user", 'Alias = require("m")')
    reloadRepeatedly(editSource)
    editSource("return 1", "return 2")
    assert(globals.Alias == M and require("m") == M)
    t:equal(M.f(), 2)
  end
)

test("global aliases persist, and deleted globals are removed", function(t)
  local _, editSource = loadModule(
    t,
    "m",
    "random = math.random Game = Game or { reset = function() end } Removed = {}"
  )
  reloadRepeatedly(editSource)
  editSource("Removed = {}", "")
  t:equal(
    { globals.random, type(globals.Game.reset), globals.Removed },
    { math.random, "function" }
  )
end)

test("a function wrapper is applied only once", function(t)
  local base, editBase = loadModule(t, "base", 'return { f = function() return "a" end }')
  local _, editSource = loadModule(
    t,
    "wrap",
    'local B = require("base") local original = B.f function B.f() return original() .. "x" end'
  )
  reloadRepeatedly(editSource)
  editBase('"a"', '"b"')
  editSource('"x"', '"y"')
  t:equal(base.f(), "by")
end)

test("a list reordered at run time preserves its order when an item is edited", function(t)
  local deck, editSource = loadModule(t, "m", 'return { { n = "a" }, { n = "b" }, { n = "c" } }')
  deck[1], deck[3] = deck[3], deck[1]
  editSource('"a"', '"A"')
  t:equal(deck, { { n = "c" }, { n = "b" }, { n = "A" } })
end)

test("an item preserves its identity when another item is inserted before it", function(t)
  local weapons, editSource =
    loadModule(t, "m", 'return { { name = "sword", ammo = 10 }, { name = "bow", ammo = 10 } }')
  local equippedWeapon = weapons[2]
  equippedWeapon.ammo = 3
  editSource("return {", 'return { { name = "axe", ammo = 1 },')
  assert(weapons[3] == equippedWeapon)
  t:equal({ equippedWeapon, weapons[1].name }, { { name = "bow", ammo = 3 }, "axe" })
end)

test("a reassigned local is reset only when its initial value is edited", function(t)
  local M, editSource = loadModule(
    t,
    "m",
    [[
    local STATES = { idle = { speed = 1 }, run = { speed = 2 } }
    local state, game = STATES.idle, { score = 0, settings = STATES }
    return { startGame = function() state, game = STATES.run, { score = 50 } end,
      getValues = function() return state.speed, game.score end }]]
  )
  M.startGame()
  editSource("speed = 1", "speed = 9")
  t:equal({ M.getValues() }, { 2, 50 })
  editSource("score = 0", "score = 7")
  t:equal({ M.getValues() }, { 2, 7 })
end)

test("writes to nested tables and libraries are merged, or rolled back on error", function(t)
  local gameState = loadModule(t, "game_state", "return { player = {} }")
  local _, editSource = loadModule(
    t,
    "m",
    [[
    local gameState = require("game_state")
    gameState.player.hp = 100
    function gameState.player.f() return 1 end
    function math.half(n) return n / 2 end]]
  )
  gameState.player.hp = 7
  reloadRepeatedly(editSource)
  editSource("return 1 end", "return 2 end math.third = 3 error('x')")
  t:equal(
    { #t:errors(), gameState.player.hp, gameState.player.f(), rawget(math, "third") },
    { 1, 7, 1 }
  )
  editSource("error('x')", "")
  editSource("math.half", "math.halve")
  t:equal({ gameState.player.f(), rawget(math, "half"), rawget(math, "halve")(4) }, { 2, nil, 2 })
end)

test("a file's items appear once in a list that it shares with other files", function(t)
  loadModule(t, "levels", "Levels = {}")
  local _, editSource = loadModule(t, "a", 'Levels[#Levels + 1] = { name = "a" }')
  loadModule(t, "b", 'table.insert(Levels, { name = "b" })')
  reloadRepeatedly(editSource)
  editSource('"a" }', '"A" } Levels[#Levels + 1] = { name = "c" }')
  reloadRepeatedly(editSource)
  t:equal(globals.Levels, { { name = "A" }, { name = "b" }, { name = "c" } })
  editSource('Levels[#Levels + 1] = { name = "c" }', "")
  t:equal(globals.Levels, { { name = "A" }, { name = "b" } })
end)

test("a method added to a base class propagates to subclasses that copy methods", function(t)
  local _, editSource = loadModule(t, "a", "local A = {} function A.old() end return A")
  local subclassTemplate = 'local C = {} for k, v in pairs(require("%s")) do C[k] = v end return C'
  loadModule(t, "b", subclassTemplate:format("a"))
  local grandchild = loadModule(t, "c", subclassTemplate:format("b"))
  editSource("A.old() end", "A.old() end function A.new() return 1 end")
  t:equal(grandchild.new(), 1)
end)

test("copied constants are updated in dependency order", function(t)
  local _, editSource =
    loadModule(t, "c", "local TILE = 16 return { toPixels = function(n) return n * TILE end }")
  loadModule(t, "z", 'return { width = require("c").toPixels(2) }')
  local dependent =
    loadModule(t, "a", 'return { x = require("c").toPixels(1) + require("z").width }')
  editSource("16", "32")
  t:equal(dependent.x, 96)
end)

test("a class that is only stored in another module's registry is merged", function(t)
  local registry = loadModule(
    t,
    "registry",
    [[
    local kinds = {}
    return { define = function(name, kind) kinds[name] = kind return kind end,
      spawn = function(name) return setmetatable({}, { __index = kinds[name] }) end }]]
  )
  local _, editSource = loadModule(
    t,
    "orc",
    [[
    local Orc, attackCount = require("registry").define("orc", {}), 0
    function Orc.attack() attackCount = attackCount + 1 return attackCount end]]
  )
  local existingOrc = registry.spawn("orc")
  existingOrc.attack()
  editSource("+ 1", "+ 10")
  t:equal({ existingOrc.attack(), registry.spawn("orc").attack() }, { 11, 21 })
end)

test("a value whose key is a table preserves its state", function(t)
  local M, editSource = loadModule(
    t,
    "m",
    "local A = {} local hp = { [A] = { n = 1 } } return { getEntry = function() return hp[A] end }"
  )
  M.getEntry().n = 50
  reloadRepeatedly(editSource)
  t:equal(M.getEntry().n, 50)
end)
