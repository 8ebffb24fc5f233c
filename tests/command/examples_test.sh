#!/usr/bin/env bash
# Tests the example hosts in tools/examples.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
binary_directory=$(dirname "$segue")
game_path=$demo_directory/../examples/pause

"$binary_directory/egl-host" "$game_path" "$temp_directory/screenshot.ppm" >"$output_file" 2>&1 || fail "egl-host failed"
read_pixel() { od -An -tu1 -j $((15 + 3 * (640 * $2 + $1))) -N 3 "$temp_directory/screenshot.ppm" | xargs; }
[ "$(read_pixel 220 150)" = "51 115 230" ] || fail "expected the menu color at (220, 150), got $(read_pixel 220 150)"
[ "$(read_pixel 600 200)" = "13 16 21" ] || fail "expected the dimmed host scene at (600, 200), got $(read_pixel 600 200)"

start_xvfb
segue=$binary_directory/sdl-host
launch_in_window "SDL host" "$game_path" --trace
wait_for_output "hud active"
xdotool key Escape
wait_for_output "pause active"
xdotool key Escape
wait_for_output "pause unload"
click_window 60 25
wait_for_output "pause active" 2
xdotool key Down Return Down Return
assert_game_exit_status 0
[ "$(grep -c "push pause" "$output_file")" = 2 ] || fail "the host handled a key event that Segue captured"
