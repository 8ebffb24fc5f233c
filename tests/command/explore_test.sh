#!/usr/bin/env bash
# Tests `segue explore`.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
cd "$temp_directory"

# Six nested keyboard-only menus. One item of each opens the next menu, and the others open a popup.
mkdir nested
cat >nested/game.lua <<'LUA'
local screens = { popup = { script = "popup.lua", kind = "popup", on = { close = { pop = true } } } }
for depth = 0, 5 do
  screens["menu" .. depth] = {
    script = "menu.lua",
    on = {
      descend = depth < 5 and { push = "menu" .. depth + 1, params = { depth = depth + 1 } } or { quit = true },
      popup = { push = "popup" },
      back = depth > 0 and { pop = true } or { quit = true },
    },
  }
end
return { start = "menu0", screens = screens }
LUA
cat >nested/menu.lua <<'LUA'
local Menu = {}
function Menu:load(params) self.depth, self.index = params.depth or 0, 0 end
function Menu:handleInput(input)
  if input:pressed("down") then self.index = (self.index + 1) % 4 end
  if input:pressed("up") then self.index = (self.index - 1) % 4 end
  if input:pressed("back") then self.screen:emit("back") end
  if self.depth == 5 and input:pressed("key:x") then self.missing.field = 1 end
  if input:pressed("accept") then self.screen:emit(self.index == 1 + self.depth % 2 and "descend" or "popup") end
end
function Menu:draw()
  for i = 1, 4 do segue.graphics.print("Item " .. i, 10, 20 * i) end
end
return Menu
LUA
echo 'return { handleInput = function(self, input) if input:anyPressed() then self.screen:emit("close") end end }' >nested/popup.lua
for seed in 1 2; do
    assert_exit_status 1 explore nested --seed $seed --ticks 30000
    assert_output_contains "menu.lua:7: error: attempt to index a nil value (field 'missing')"
    assert_output_contains "explored 7 of 7 screens, 19 of 19 routes"
    assert_last_line "1 error, 0 warnings"
    input_count=$(sed -n 's/.*_test.lua reproduces the error with \([0-9]*\) inputs/\1/p' "$output_file")
    [ "$input_count" -le 15 ] || fail "expected at most 15 inputs after shrinking, got $input_count"
done
cp "$output_file" expected_output
test_files=$(ls nested/tests)
assert_exit_status 1 explore nested --seed 2 --ticks 30000
cmp expected_output "$output_file" || fail "the same seed produced different output"
[ "$(ls nested/tests)" = "$test_files" ] || fail "a duplicate test file was created"
assert_exit_status 1 test nested
assert_last_line "0 passed, $(wc -l <<<"$test_files") failed"
sed -i 's/self.missing.field/self.field/' nested/menu.lua
assert_exit_status 0 test nested
assert_exit_status 0 explore nested --ticks 30000 --strict

# An asset leak, an error in `draw` after a tap on a text that needs escaping, an error in `unload`,
# and a screen with no exit.
mkdir mixed
cat >mixed/game.lua <<'LUA'
return {
  id = "mixed",
  start = "hub",
  screens = {
    hub = { script = "hub.lua", on = { shop = { push = "shop" }, no_exit = { push = "no_exit" } } },
    shop = { script = "shop.lua", on = { close = { pop = true } } },
    no_exit = { script = "no_exit.lua", on = { exit = { replace = "unopened" } } },
    unopened = { script = "no_exit.lua" },
  },
}
LUA
cat >mixed/hub.lua <<'LUA'
return {
  handleInput = function(self, input)
    if input:pressed("left") then self.screen:emit("shop") end
    if input:pressed("right") then self.screen:emit("no_exit") end
    local x, y = input:tapped()
    self.isTapped = x and math.abs(x - 400) < 12 and math.abs(y - 306) < 4
  end,
  draw = function(self)
    segue.graphics.printf("\"]] \\", 300, 300, 200, "center")
    if self.wasTapped then error("error in \"draw\"\nend)") end
  end,
  update = function(self) self.wasTapped = self.wasTapped or self.isTapped end,
}
LUA
cat >mixed/shop.lua <<'LUA'
local visitCount = 0
return {
  load = function()
    visitCount = visitCount + 1
    segue.assets.add("font" .. visitCount, { font = true, size = 10 + visitCount })
    segue.save.write("visitCount", { visitCount })
  end,
  handleInput = function(self, input) if input:pressed("back") then self.screen:emit("close") end end,
}
LUA
cat >mixed/no_exit.lua <<'LUA'
return {
  unload = function(self) assert(not self.wasUpdated, "error in unload") end,
  update = function(self) self.wasUpdated = true end,
}
LUA
assert_exit_status 1 explore mixed --ticks 60000
assert_output_contains "hub.lua:10: error: error in \"draw\""
assert_output_contains "reproduces the error with 1 input"
assert_output_contains "no_exit.lua:2: error: error in unload"
assert_output_contains "shop.lua:5: error: asset leak"
assert_output_contains "reproduces the leak with 2 inputs per iteration"
assert_output_contains "game.lua:7: warning: no exit found from screen 'no_exit'"
assert_output_contains "game.lua:7: warning: route 'exit' of screen 'no_exit' was never taken"
assert_output_contains "game.lua:8: warning: screen 'unopened' was never opened"
assert_last_line "3 errors, 3 warnings"
[ ! -e "$XDG_DATA_HOME" ] || fail "explore wrote to the save directory $XDG_DATA_HOME"
assert_exit_status 1 test mixed
assert_last_line "0 passed, 3 failed"
sed -i '/error(/d' mixed/hub.lua
sed -i '/unload/d' mixed/no_exit.lua
sed -i 's/"font" .. visitCount/"font"/' mixed/shop.lua
assert_exit_status 0 test mixed
assert_exit_status 0 explore mixed --ticks 20000
assert_output_contains "shop.lua:5: warning: screen 'shop' adds asset 'font', which remains loaded"

create_game load_error 'return { load = function() error("in load") end }'
assert_exit_status 1 explore load_error
assert_output_contains "a.lua:1: error: in load"
assert_output_contains "reproduces the error with 0 inputs"
create_game main_error 'return {}' 'main = "main.lua"'
echo 'error("in main")' >main_error/main.lua
assert_exit_status 1 explore main_error
assert_output_contains "main.lua:1: error: in main"
assert_exit_status 2 explore nested --ticks 0
assert_exit_status 2 explore nested --seed 1.5

assert_exit_status 0 explore "$demo_directory/../examples/pause" --ticks 5000 --tests "$temp_directory/generated_tests"
assert_output_contains "explored 2 of 3 screens"
assert_output_contains "(segue.host.reverse is mocked and returned no value"
assert_exit_status 0 explore "$demo_directory" --ticks 5000 --tests "$temp_directory/generated_tests"
assert_output_excludes $'\r'
script -qec "'$segue' explore nested --ticks 5000" /dev/null >"$output_file"
assert_output_contains "%: 0 of 7 screens"
