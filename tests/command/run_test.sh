#!/usr/bin/env bash
# Tests the options, errors, signal handling and audio output of `segue run`.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
export XDG_RUNTIME_DIR=$temp_directory

assert_exit_status 2
assert_exit_status 0 --version
assert_exit_status 0 run --help
assert_output_contains --lockstep
assert_exit_status 2 unknown-command
assert_exit_status 2 run "$demo_directory" --fast
assert_exit_status 2 run "$demo_directory" --size 640
assert_exit_status 2 run "$demo_directory" --start
assert_exit_status 2 run "$temp_directory"
assert_output_contains "game.lua not found"
assert_exit_status 2 run "$demo_directory" --start levle
assert_output_contains "did you mean 'level'?"
assert_exit_status 2 run "$demo_directory"
assert_output_contains "no display is available"

export SDL_VIDEODRIVER=offscreen
create_game "frames é" 'local updateCount, drawCount = 0, 0
return {
  update = function() updateCount = updateCount + 1; if updateCount == 50 then segue.quit() end end,
  draw = function() drawCount = drawCount + 1 end,
  unload = function() print(updateCount, drawCount) end }'
assert_exit_status 0 run "$game_path" --lockstep --trace
assert_output_contains $'50\t50'
assert_output_contains "tick 1: push a"
assert_output_contains "tick 42: a active"

create_game unknown_key "return {}" "sise = { 1, 1 }"
assert_exit_status 1 run "$game_path"
assert_output_contains "game.lua:1: sise: unknown key 'sise'; did you mean 'size'?"

create_game unload_error 'return { update = segue.quit, unload = function() error("unload failed") end }'
assert_exit_status 1 run "$game_path"
assert_output_contains "a.lua:1: unload failed"

create_game draw_error 'return { draw = function() segue.graphics.draw(segue.assets.texture("x.png")) end }'
assert_exit_status 1 run "$game_path" --lockstep
assert_output_contains "a.lua:1: file 'x.png' not found in the game directory"

create_game watchdog_timeout 'return { update = function() while true do end end }'
assert_exit_status 1 run "$game_path" --no-reload
assert_output_contains "a.lua:1: script timed out after 1.5 seconds"

create_game infinite_loop 'return { load = function() print("looping") while true do end end }'
"$segue" run "$game_path" >"$output_file" 2>&1 &
game_pid=$!
wait_for_output looping
kill "$game_pid"
assert_game_exit_status 1
assert_output_contains "a.lua:1: script interrupted"

create_game sound 'return { load = function(self) self.voice = segue.audio.play("a.wav") end,
  update = function(self) if not self.voice:isPlaying() then print("ended", segue.getTick()) segue.quit() end end }'
# Half a second of 8-bit samples at 8,000 Hz, all at half of full scale.
printf 'RIFF\xc4\x0f\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\x08\0data\xa0\x0f\0\0' >"$game_path/a.wav"
head -c 4000 /dev/zero | tr '\0' '\300' >>"$game_path/a.wav"
SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=$temp_directory/audio_output assert_exit_status 0 run "$game_path"
assert_output_contains $'ended\t31'
od -An -v -f "$temp_directory/audio_output" | grep -E ' 0\.(5|499|500)' >/dev/null || fail "expected samples near 0.5 in the audio output"
SDL_AUDIODRIVER=none assert_exit_status 0 run "$game_path"
assert_output_contains "audio is disabled"
assert_output_contains $'ended\t31'
