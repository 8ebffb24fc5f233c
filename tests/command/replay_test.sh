#!/usr/bin/env bash
# Records a game in an X11 window with variable frame times, and replays it in separate processes.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
start_xvfb

game_path=$temp_directory/game
cp -r "$demo_directory" "$game_path"
# Makes each frame's duration random, and the game state depend on the iteration order of table keys.
cat >"$temp_directory/extra.lua" <<'LUA'
local originalUpdate, originalDraw = Level.update, Level.draw
function Level:update(dt)
  originalUpdate(self, dt)
  local dropsByKey = {}
  for _, drop in ipairs(self.weather.drops) do dropsByKey[drop], dropsByKey["x" .. drop.x] = drop, drop end
  for _, drop in pairs(dropsByKey) do drop.x = drop.x + math.random() - 0.5 end
  self.round.lives = 3
  if segue.getTick() % 100 == 0 then print("checkpoint") end
end
function Level:draw(alpha)
  originalDraw(self, alpha)
  for _ = 1, math.random(0, 3) * 100000 do local _ = {} end
end
function Level:unload() print("state", #self.weather.drops, self.firefly.x, self.firefly.y, math.random(0)) end
return Level
LUA
sed '$d' "$demo_directory/screens/level.lua" | cat - "$temp_directory/extra.lua" >"$game_path/screens/level.lua"

recording_path=$temp_directory/run.rec
launch_in_window Lanterns run "$game_path" --record "$recording_path" --trace
wait_for_output "title active"
click_window 480 398
wait_for_output "levels active"
click_window 300 220
wait_for_output "level active"
xdotool keydown Left sleep 0.2 keyup Left mousemove --window "$window_id" 333 555 mousedown 1
xdotool sleep 0.3 windowsize "$window_id" 777 555 mousemove --window "$window_id" 111 499
wait_for_output checkpoint 2
kill "$game_pid"
assert_game_exit_status 0
expected_state=$(grep '^state' "$output_file")

for _ in $(seq 20); do
    DISPLAY='' assert_exit_status 0 replay "$game_path" "$recording_path" --headless
    assert_output_contains "$expected_state"
    assert_output_contains "state checks matched"
done
assert_exit_status 0 replay "$game_path" "$recording_path"
assert_output_contains "$expected_state"

cp "$recording_path" "$game_path/tests/run.rec"
cat >"$game_path/tests/replay_test.lua" <<'LUA'
local randomValue = math.random()
test("continues after a replay", function(t)
  t:replay("tests/run.rec")
  t:equal(t:stack(), { "night", "title", "levels", "level", "hud" }, randomValue)
  t:press("pause")
  t:equal(t:stack()[6], "pause")
end)
test("rejects a replay after the first tick", function(t) t:step() t:replay("tests/run.rec") end)
LUA
assert_exit_status 1 test "$game_path" tests/replay_test.lua
assert_output_contains "replay_test.lua:8: t:replay restarts the game"
assert_last_line "1 passed, 1 failed"

sed -i 's/SHOWER_WIDTH = 7, 150/SHOWER_WIDTH = 7, 151/' "$game_path/lib/weather.lua"
assert_exit_status 1 replay "$game_path" "$recording_path" --headless
grep -qE "run.rec:[0-9]+: state mismatch with the recording at tick [0-9]+: in screen 'level'" "$output_file" ||
    fail "the divergence error lacks the line, tick or screen"
assert_exit_status 0 replay "$game_path" "$recording_path" --headless --no-check
assert_exit_status 2 replay "$game_path" "$temp_directory/missing.rec" --headless

# The printed replay command reproduces an error raised in any callback.
PATH=$(dirname "$segue"):$PATH
for callback in update draw unload; do
    create_game "it's $callback" "local Screen = {}
      function Screen:handleInput() if math.random(20) == 1 then self.shouldFail = true segue.quit() end end
      function Screen:$callback() if self.shouldFail then error('injected error ' .. math.random(1e9)) end end
      return Screen"
    assert_exit_status 1 run "$game_path" --lockstep
    expected_message=$(grep 'injected error' "$output_file")
    replay_command=$(grep '^  segue replay' "$output_file")
    if bash -c "$replay_command" >"$output_file" 2>&1; then fail "the replay did not reproduce the error in $callback"; fi
    assert_output_contains "$expected_message"
done

# Recordings of the stock screens and widgets from release 0.1.0 still match.
fixture_directory=$demo_directory/../../tests/fixtures/widget-recordings
for name in stock widgets; do
    assert_exit_status 0 replay "$fixture_directory/game" "$fixture_directory/$name.rec" --headless
    assert_output_contains "16 state checks matched"
done
