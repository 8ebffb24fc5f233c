#!/usr/bin/env bash
# Tests `segue graph` in each output format.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
cd "$temp_directory"

mkdir escaping
cat >escaping/game.lua <<'LUA'
local SPECIAL_NAME = '</text><script>"\\N&amp;%%{x}`\n\255'
return {
  title = "</title>{{svg}}",
  size = { 64, 32 },
  start = "end",
  on = { help = { push = "help" } },
  screens = {
    ["end"] = { script = "a.lua", background = { 1, 0, 0 }, on = { [SPECIAL_NAME] = { push = SPECIAL_NAME } } },
    [SPECIAL_NAME] = { script = "b.lua", background = { 0, 1, 0 }, on = { restart = { replace = SPECIAL_NAME }, done = { pop = true } } },
    help = { script = "b.lua", background = { 0, 0, 1 } },
    needs_params = { script = "needs_params.lua" },
  },
}
LUA
echo 'return { lowMemory = function() if false then segue.screens.push("needs_params") end end }' >escaping/a.lua
echo 'return {}' >escaping/b.lua
echo 'return { load = function(_, params) return params.level.name end }' >escaping/needs_params.lua

assert_exit_status 0 graph escaping
assert_output_contains 'n1["end"]'
assert_output_contains 'n3["#60;#47;text#62;#60;script#62;#34;#92;N#38;amp#59;#37;#37;#123;x#125;#96;#92;10�"]'
assert_output_contains 'n1 -.->|"push"| n4'
assert_output_contains 'n3 -->|"done (pop)"| n1'
assert_output_contains 'n6 -->|"help (push)"| n2'

assert_exit_status 0 graph escaping --format dot
dot -Tsvg "$output_file" >escaping.svg
label=$(xmllint --nonet --xpath 'string(//*[@id="node3"]/*[local-name()="text"])' escaping.svg)
[ "$label" = '</text><script>"\N&amp;%%{x}`\10�' ] || fail "Graphviz rendered an unexpected label: $label"

"$segue" graph escaping --format html >page.html 2>"$output_file" || fail "graph --format html failed"
assert_output_contains "game.lua:11: warning: cannot capture a screenshot of screen 'needs_params': needs_params.lua:1:"
[ "$(grep -c '<script>' page.html)" = 1 ] || fail "a screen name was not escaped"
grep -qF '<h1>&#60;/title&#62;{{svg}}</h1>' page.html || fail "the title was not escaped"
sed -n '/^<svg/,/^<\/svg>/p' page.html >diagram.svg
[ "$(xmllint --xpath 'count(//g[starts-with(@class, "edge")])' diagram.svg)" = 6 ] || fail "expected 6 edges"

# Each node's screenshot must have the background color of its screen.
create_game image_check 'return { load = function(self, params) self.name = params.name end,
  draw = function(self) segue.graphics.draw(segue.assets.texture(self.name or "n1.png")) end }'
for id in n1 n2 n3; do
    xmllint --xpath "substring-after(//g[@id='$id']/image/@href, ',')" diagram.svg | base64 -d >image_check/$id.png
done
echo 'test("each screenshot has the background color of its screen", function(t)
  for name, color in pairs({ n1 = { 1, 0, 0, 1 }, n2 = { 0, 0, 1, 1 }, n3 = { 0, 1, 0, 1 } }) do
    segue.screens.reset("a", { name = name .. ".png" })
    t:settle()
    t:equal({ t:pixel(380, 190) }, color, name)
  end
end)' >image_check/tests/a_test.lua
assert_exit_status 0 test image_check

PATH=/nonexistent assert_exit_status 1 graph escaping --format html
assert_output_contains "install graphviz"
assert_exit_status 2 graph escaping --format png
sed -i 's/push = "help"/push = "undefined"/' escaping/game.lua
assert_exit_status 1 graph escaping
assert_output_contains "game.lua:6: error"
