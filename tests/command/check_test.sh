#!/usr/bin/env bash
# Tests `segue check`.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
cd "$temp_directory"

for game_file in "$demo_directory"/../*/game.lua "$demo_directory"/../examples/*/game.lua; do
    assert_exit_status 0 check "$(dirname "$game_file")" --strict
done

# A single run must report all of these errors and warnings.
mkdir -p invalid/{screens,art,lang,lib,tests}
cd invalid
cat >game.lua <<'LUA'
return {
  start = "title",
  languages = { en = "lang/en.lua", de = "lang/de.lua" },
  language = "en",
  assets = {
    missing = { texture = "art/missing.png" },
    truncated = { texture = "art/truncated.png" },
    wrongCase = { texture = "Art/logo.png" },
    highDensity = { texture = "art/logo.png" },
    list = { data = "lib/list.lua" },
  },
  screens = {
    title = {
      script = "screens/title.lua",
      on = {
        play = { push = "levle" },
        no_exit = { push = "no_exit" },
        idle = { push = "broken" },
      },
    },
    level = { script = "screens/Level.lua", colour = 1 },
    no_exit = { script = "screens/no_exit.lua", music = "art/none.ogg" },
    broken = { script = "screens/broken.lua" },
    unreachable = { script = "screens/level.lua" },
    scripted = { script = "screens/empty.lua", on = 5 },
  },
}
LUA
cat >screens/title.lua <<'LUA'
local g, stack = segue.graphics, segue.screens
local help = require "lib.help"
local Title = {}
function Title:updat(dt) self:drawn() end
function Title:keypressed(key) end
function Title:drawn() end
Title.on_load = function() end
function Title:handleInput(input)
  if input:pressed("acept") then self.screen:emit("play") end
  self.screen:emit("no_exit") -- self.screen:emit("in a comment")
  self.screen:emit("paly")
  stack.push("scripted")
  segue.screens.reset({ "level", "undefined" })
  segue.assets.texture("art/LOGO.png")
  segue.assets.font("highDensity")
  segue.audio.play("jump")
  g.setcolor(1, 1, 1)
  require("lib.Help")
  require("lib.none")
  print(segue.locale.text("helo"), segue.locale.text("hello"), segue.locale.text("a" .. "b"))
  local sheetPath = "art/sheet.png"
end
return Title
LUA
echo 'return function(screen) screen:emit("help") end' >lib/help.lua
printf 'return {\n  1,\n  2 3 }' >lib/list.lua
echo 'this is unused' >lib/unused.lua
echo 'this is a test' >tests/broken_test.lua
echo 'return { load = function(self) self.screen:exit() end }' >screens/level.lua
echo 'return { Draw = function() end, widget = function() end }' >screens/no_exit.lua
printf 'local B = {}\r\nfunction B:load( end\r\nreturn B' >screens/broken.lua
echo 'local function leave() return segue.quit() end' >screens/empty.lua
echo 'return { hello = "Hello", bye = "Bye" }' >lang/en.lua
echo 'return { hello = "Hallo" }' >lang/de.lua
cp "$demo_directory/assets/logo.png" art
head -c 60 art/logo.png | tee art/logo@2x.png >art/truncated.png
touch art/Truncated.png
zip -qr ../invalid.zip .
cd ..
for game_path in invalid invalid.zip; do
    assert_exit_status 1 check "$game_path"
    while read -r line; do assert_output_contains "$line"; done <<'TEXT'
art/truncated.png: warning: path differs from 'art/Truncated.png' only in letter case
game.lua:6: error: file 'art/missing.png' not found in the game directory
game.lua:7: error: cannot decode 'art/truncated.png'
game.lua:8: error: path 'Art/logo.png' has the wrong letter case, which fails on Linux and in a pack; use 'art/logo.png'
game.lua:9: error: cannot decode 'art/logo@2x.png'
game.lua:16: error: screens.title.on.play.push: unknown screen 'levle'; did you mean 'level'?
game.lua:18: warning: unused route: screen 'title' never emits event 'idle'
game.lua:21: error: screens.level.colour: unknown key 'colour'
game.lua:21: error: screens.level.script: path 'screens/Level.lua' has the wrong letter case
game.lua:22: error: file 'art/none.ogg' not found in the game directory
game.lua:22: warning: screen 'no_exit' has no exit
game.lua:24: warning: screen 'unreachable' is unreachable
game.lua:25: error: screens.scripted.on: expected a table, got 5
lang/de.lua:1: error: message 'bye' is not translated
lib/help.lua:1: error: screen 'title' has no route for event 'help'
lib/list.lua:3: error: '}' expected
lib/unused.lua:1: warning: syntax error
screens/broken.lua:2: error: <name> or '...' expected near 'end'
screens/empty.lua:1: error: a screen's script must return a table of callbacks
screens/title.lua:4: warning: function 'updat' is not a callback and is never called; did you mean 'update'?
screens/title.lua:5: warning: function 'keypressed' is not a callback and is never called; did you mean 'handleInput'?
screens/title.lua:7: warning: function 'on_load' is not a callback and is never called; did you mean 'load'?
screens/title.lua:9: error: unknown action 'acept'; did you mean 'accept'?
screens/title.lua:11: error: screen 'title' has no route for event 'paly'; did you mean 'play'?
screens/title.lua:13: error: unknown screen 'undefined'
screens/title.lua:14: error: path 'art/LOGO.png' has the wrong letter case
screens/title.lua:15: error: asset 'highDensity': expected a font, got a texture
screens/title.lua:16: error: unknown asset 'jump'
screens/title.lua:17: warning: unknown field 'setcolor' in segue.graphics; did you mean 'setColor'?
screens/title.lua:18: error: path 'lib/Help.lua' has the wrong letter case
screens/title.lua:19: error: file 'lib/none.lua' not found in the game directory
screens/title.lua:20: error: translation key 'helo' not found in the default language; did you mean 'hello'?
screens/title.lua:21: warning: file 'art/sheet.png' not found in the game directory
screens/no_exit.lua:1: warning: function 'Draw' is not a callback
screens/no_exit.lua:1: warning: function 'widget' is not a callback and is never called; did you mean 'widgets'?
TEXT
    assert_last_line "23 errors, 12 warnings"
done
assert_exit_status 1 pack invalid -o out.zip
[ ! -e out.zip ] || fail "pack wrote out.zip although the game has errors"
assert_exit_status 0 pack invalid -o out.zip --no-check

# Computed names, names registered at run time and coincidental matches produce no findings.
create_game dynamic 'local A = {}
local names = { "b" }
function A:handleInput(input)
  segue.screens.push(names[1])
  segue.screens.push("registered")
  segue.assets.texture("added")
  self.bus:emit("tick")
  self[({ "reset" })[1]](self)
  if input:pressed("custom") then pcall(require, "optional") end
  local text = [[segue.screens.push("in a string")]]
end
function A:reset() end
function A:drawBackground() end
return A'
sed -i "s/a = { script = 'a.lua' }/&, b = { script = 'a.lua' }, c = { host = true }/; s/^return {/& main = 'main.lua',/" dynamic/game.lua
echo 'segue.screens.register("registered", { script = {} }) segue.input.bind("custom", "key:r")
segue.assets.add("added", { texture = "dot.png" })' >dynamic/main.lua
assert_exit_status 0 check dynamic --strict

mkdir stock
cp invalid/art/truncated.png stock
cat >stock/game.lua <<'LUA'
return {
  start = "title",
  screens = {
    title = { stock = "menu", items = { "confirm", "no_exit" }, image = "truncated.png",
      on = { confirm = { push = "confirm" }, no_exit = { push = "no_exit" }, custom = { push = "custom" } } },
    confirm = { stock = "confirm" },
    no_exit = { stock = "menu" },
    custom = { script = "custom.lua", on = { done = { pop = true } } },
    malformed = { stock = "mneu", on = 5 },
  },
}
LUA
echo 'local ui = segue.ui
return { widgets = function() return ui.column({ ui.button({ event = "done" }), ui.button({ event = "dnoe" }) }) end }' >stock/custom.lua
assert_exit_status 1 check stock
assert_output_contains "game.lua:4: error: cannot decode 'truncated.png'"
assert_output_contains "game.lua:5: warning: unused route: screen 'title' never emits event 'custom'"
assert_output_contains "game.lua:7: warning: screen 'no_exit' has no exit"
assert_output_contains "game.lua:9: error: screens.malformed.stock: unknown stock screen 'mneu'"
assert_output_contains "custom.lua:2: warning: screen 'custom' has no route for event 'dnoe'"
assert_last_line "2 errors, 4 warnings"

create_game graphics 'return { load = function() segue.graphics.newShader("vec4 effect() { }") end }' 'transition = { shader = "transition.glsl" },
  assets = { invalid = { shader = "invalid.glsl" }, valid = { shader = "valid.glsl" }, mesh = { model = "mesh.obj" },
    lut = { volume = "logo.png", depth = 997 } },
  on = { a = { pop = true, transition = { mask = "truncated.png" } }, b = { pop = true, transition = { script = "transition.lua" } } }'
cp invalid/art/{truncated,logo}.png graphics
echo 'vec4 effect(vec4 color, Image image, vec2 uv, vec2 position) { return color; }' >graphics/valid.glsl
printf '\n%s\n' "$(sed s/color\;/colour\;/ graphics/valid.glsl)" | tee graphics/transition.glsl >graphics/invalid.glsl
echo 'return function(' >graphics/transition.lua
assert_exit_status 1 check graphics
for location in invalid.glsl:2 transition.glsl:2 transition.lua:2 game.lua:2 game.lua:3 game.lua:4; do assert_output_contains "$location: error: "; done
assert_last_line "6 errors, 0 warnings"

create_game warning_only 'return { updte = function() end }'
assert_exit_status 0 check warning_only
assert_exit_status 1 check warning_only --strict

create_game excluded_file 'return { load = function() segue.assets.data("tests/level.txt") end }'
touch excluded_file/tests/level.txt
assert_exit_status 1 pack excluded_file -o out.zip
assert_output_contains "the game requires files that are excluded from the pack"

create_game malformed 'return { load = function() segue.screens.push("\27[2J\nx") end }'
assert_exit_status 1 check malformed
assert_output_contains "unknown screen '\\27[2J\\10x'"
for source in 'return 5' 'return {' 'while true do end' 'return { start = 1, screens = { 1, a = 2, b = { on = { 3, c = 4 } } }, assets = { d = 1, e = { data = {} } }, languages = 1 }'; do
    echo "$source" >malformed/game.lua
    assert_exit_status 1 check malformed
    grep -qE '^game.lua:[12]: error: ' "$output_file" || fail "'$source' produced no error in game.lua"
done

# Fuzz test: the tool must not raise an internal error, whatever the files contain.
mkdir scrambled
for seed in $(seq "${SCRAMBLES:-25}"); do
    lua5.4 "$demo_directory/../../tests/command/generate_fuzz_game.lua" scrambled "$seed"
    "$segue" check scrambled >"$output_file" 2>&1 || true
    tail -n 1 "$output_file" | grep -qE '^[0-9]+ errors?, [0-9]+ warnings?$' || fail "seed $seed: the output does not end with a summary line"
    assert_output_excludes "[segue]"
done
