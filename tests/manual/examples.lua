-- Runs the manual's Lua examples. Each page's examples are combined into one generated game, which
-- must pass `segue check`, `segue explore` and `segue test`. An example whose first line is a path,
-- such as `-- lang/en.lua`, is written to that file. The other examples are handled by type:
--   A complete game.lua   becomes a separate game.
--   Keys of game.lua      are merged into the generated game.
--   A screen script       becomes a screen.
--   A test                is run by `segue test`.
--   Statements            run in a screen, unless they use a variable that they do not define.
local common = dofile(arg[2] .. "/tests/manual/common.lua")

local GAME_TEMPLATE = [[
local game = {
  id = "manual",
  start = "title",
  actions = { jump = "key:space", fire = "key:f" },
  assets = {
    logo = { texture = "logo.png" },
    body = { font = true, size = 16 },
    click = { sound = "click.wav" },
  },
  screens = {
    title = { stock = "menu", items = { "play" }, on = { play = { replace = "level" } } },
    level = { script = "manual/level.lua", on = { pause = { push = "pause" } } },
    pause = { stock = "confirm" },
    confirm = { stock = "confirm" },
    toast = { stock = "toast" },
  },
  on = {},
}
local function mergeSettings(settings)
  for key, value in pairs(settings) do
    for name, entry in pairs((key == "assets" or key == "screens" or key == "actions") and value or {}) do
      game[key][name] = entry
    end
    if type(game[key]) ~= "table" then game[key] = value end
  end
end
]]

local LEVEL_SCRIPT = [[return { handleInput = function(self, input)
  if input:pressed("back") then self.screen:emit("pause") end
end }]]

local PRELUDE = "local g, ui = segue.graphics, segue.ui\n"

local SILENT_SAMPLES = ("\0"):rep(800)
local WAV_DATA = "RIFF"
  .. ("<I4c8I4I2I2I4I4I2I2c4s4"):pack(
    836,
    "WAVEfmt ",
    16,
    1,
    1,
    8000,
    16000,
    2,
    16,
    "data",
    SILENT_SAMPLES
  )
local IMAGE_DATA = common.readFile(common.sourceDirectory .. "/content/demo/assets/logo.png")
local FONT_DATA = common.readFile(common.sourceDirectory .. "/content/fonts/DejaVuSans.ttf")
local PLACEHOLDERS_BY_EXTENSION = {
  png = IMAGE_DATA,
  jpg = IMAGE_DATA,
  ttf = FONT_DATA,
  otf = FONT_DATA,
  wav = WAV_DATA,
  ogg = WAV_DATA,
  lua = "return {}",
}

local runCount, checkOnlyCount = 0, 0

local function hasUndefinedVariable(source)
  local path = common.temporaryDirectory .. "/fragment.lua"
  common.writeFile(path, PRELUDE .. "local self\n" .. source)
  local _, listing = common.runCommand("luac5.4 -l -p " .. common.quoteArgument(path))
  for name in listing:gmatch('GETTABUP[^\n]*_ENV "([%w_]+)"') do
    if not _G[name] and name ~= "segue" then return true end
  end
  for name in source:gmatch("self%.([%w_]+)") do
    if name ~= "screen" and not source:find("self%." .. name .. "[%w_., ]*=") then return true end
  end
  return false
end

local function createGame(page, name)
  return {
    page = page,
    directory = common.temporaryDirectory .. "/" .. name,
    files = {},
    lines = { GAME_TEMPLATE },
    screensToRun = {},
  }
end

local function addScreen(game, source, shouldRun)
  local name = "example" .. #game.lines
  game.files["manual/" .. name .. ".lua"] = source
  local lines = { ("game.screens.%s = { script = 'manual/%s.lua' }"):format(name, name) }
  for event in source:gmatch('[(=] ?"(%w+)"') do
    lines[#lines + 1] = ("game.on[%q] = game.on[%q] or { pop = true }"):format(event, event)
  end
  game.lines[#game.lines + 1] = table.concat(lines, "\n")
  game.screensToRun[#game.screensToRun + 1] = shouldRun and name or nil
  if shouldRun then
    runCount = runCount + 1
  else
    checkOnlyCount = checkOnlyCount + 1
  end
end

local function addExample(game, path, source)
  if path and path ~= "game.lua" then
    game.files[path] = source
  elseif source:find("^test%(") or source:find("\ntest%(") then
    assert(load((source:gsub("%.%.%. end", "end"))))
    local isRunnable = not source:find("t:replay")
      and not source:find("... end", 1, true)
      and not source:find("Found by")
    game.files["tests/example" .. #source .. "_test.lua"] = isRunnable and source or nil
  elseif path or source:find("^screens = {") then
    game.lines[#game.lines + 1] = "mergeSettings({\n" .. source .. "})"
  elseif source:find("\nreturn %u%w*\n$") then
    addScreen(game, source, true)
  elseif load(source) then
    local callbackName = source:find("g%.[dprcls]%a+%(") and "draw" or "load"
    local scriptTemplate = "%slocal Example = {}\nfunction Example:%s()\n%s\nend\nreturn Example"
    local definesMethod = source:find("function %u%w*[:.]")
    addScreen(
      game,
      scriptTemplate:format(PRELUDE, callbackName, source),
      not definesMethod and not hasUndefinedVariable(source)
    )
  else
    assert(
      load("return {\n" .. source .. "}"),
      game.page .. ": example does not compile:\n" .. source
    )
  end
end

local function runSegue(game, command)
  local ok, output = common.runCommand(
    ("%s %s %s"):format(
      common.quoteArgument(common.executablePath),
      command,
      common.quoteArgument(game.directory)
    )
  )
  assert(
    ok and not output:find("unknown field %b'' in segue"),
    ("%s: segue %s\n%s"):format(game.page, command, output)
  )
end

local function testGame(game)
  local files = game.files
  files["game.lua"] = files["game.lua"] or table.concat(game.lines, "\n") .. "\nreturn game"
  files["manual/level.lua"] = LEVEL_SCRIPT
  local tests =
    { 'test("the game starts and draws a frame", function(t) t:settle() t:texts() end)' }
  for _, name in ipairs(game.screensToRun) do
    tests[#tests + 1] = ("test(%q, function(t) segue.screens.push(%q) t:step(90) t:texts() end)"):format(
      name,
      name
    )
  end
  for _, source in pairs(files) do
    for path, extension in source:gmatch('"([%w_/-]+%.(%a+))"') do
      local contents = path:find("^lang/") and files["lang/en.lua"]
        or PLACEHOLDERS_BY_EXTENSION[extension]
      if contents and not files[path] then
        common.writeFile(game.directory .. "/" .. path, contents)
      end
    end
  end
  files["tests/manual_test.lua"] = table.concat(tests, "\n")
  for path, source in pairs(files) do
    common.writeFile(game.directory .. "/" .. path, source)
  end
  runSegue(game, "check")
  runSegue(game, "test")
  runSegue(game, "explore --ticks 1000")
end

for page in common.iteratePages() do
  local games = { createGame(page, page:gsub("%W", "_")) }
  for language, block in common.iterateCodeBlocks(page) do
    local shouldTest = language == "lua"
      and page ~= "docs/tutorial.md"
      and not block:find("^%-%- LÖVE")
    for example in (shouldTest and block:gsub("\n\n(%-%- in a)", "\n\0%1") or ""):gmatch("[^\0]+") do
      local path, source = example:match("^%-%- (%S+%.lua)\n(.*)")
      source = source or example
      if source:find("^return {") and source:find("start =") then
        games[#games + 1] = createGame(page, page:gsub("%W", "_") .. #games)
        games[#games].files["game.lua"] = source
      else
        addExample(path and path ~= "game.lua" and games[#games] or games[1], path, source)
      end
    end
  end
  for _, game in ipairs(games) do
    if next(game.files) or game.lines[2] then testGame(game) end
  end
end
print(
  ("%d screens and fragments ran; %d with undefined variables were only checked statically"):format(
    runCount,
    checkOnlyCount
  )
)
assert(runCount > checkOnlyCount)
