-- Fuzz input generator: writes a game with random invalid values and scripts of random tokens.
-- Usage: lua5.4 generate_fuzz_game.lua OUTPUT_DIRECTORY SEED
local outputDirectory = arg[1]
math.randomseed(tonumber(arg[2]))

local function chooseRandom(list) return list[math.random(#list)] end

local function writeFile(name, text)
  local file <close> = assert(io.open(outputDirectory .. "/" .. name, "w"))
  file:write(text)
end

local INVALID_VALUES = {
  "1",
  "0/0",
  "true",
  "false",
  "''",
  "'a'",
  "'\\0'",
  "'../x'",
  "{}",
  "{ 1 }",
  "{ a = {} }",
  "{ {} }",
  "type",
  "CYCLIC_TABLE",
}

-- Each <...> marks a value that mutateValue may replace.
local GAME_TEMPLATE = [[
local CYCLIC_TABLE = {} CYCLIC_TABLE[1], CYCLIC_TABLE.on = CYCLIC_TABLE, CYCLIC_TABLE
return { id = <"x">, title = <"x">, start = <{ <"a"> }>, fallback = <"a">, main = <"s1.lua">,
  theme = <{ font = <"f"> }>,
  languages = <{ en = <"en.lua"> }>, language = <"en">, fallbackFonts = <{}>, actions = <{ go = <"key:a"> }>,
  assets = <{ f = <{ font = <true>, fallbacks = <{}> }>, d = <{ data = <"s2.lua"> }> }>,
  on = <{ help = <{ push = <"b"> }> }>,
  screens = <{
    a = <{ script = <"s3.lua">, kind = <"screen">, overlays = <{ <"c"> }>, music = <false>,
      on = <{ go = <{ reset = <{ <"b"> }>, params = <{}> }> }> }>,
    b = <{ stock = <"menu">, items = <{ <"go">, <{ event = <"go"> }> }>, back = <"go">,
      on = <{ go = <{ pop = <true> }> }> }>,
    c = <{ script = <"s4.lua">, kind = <"overlay">, persistent = <true> }>,
  }> }
]]

local function mutateValue(markedValue)
  return math.random(30) == 1 and chooseRandom(INVALID_VALUES)
    or (markedValue:sub(2, -2):gsub("%b<>", mutateValue))
end
writeFile("game.lua", (GAME_TEMPLATE:gsub("%b<>", mutateValue)))
writeFile("en.lua", "return { a = 'a' }")

local TOKENS = {}
for token in
  ([==[local function end return if do = , . : .. ( ) { } [ ] < > ; "a" "" '\0'
  "\ [[ ]] -- x self.screen:emit require
  segue segue.screens.push segue.assets.texture
  segue.locale.text input:held segue.host.x segue.ui event ?]==]):gmatch("%S+")
do
  TOKENS[#TOKENS + 1] = token
end
for scriptIndex = 1, 30 do
  local fragments = {}
  for i = 1, math.random(0, 40) do
    fragments[i] = chooseRandom(TOKENS) .. chooseRandom({ " ", " ", "\n", '("a")' })
  end
  writeFile("s" .. scriptIndex .. ".lua", table.concat(fragments))
end
