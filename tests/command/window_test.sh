#!/usr/bin/env bash
# Runs games in an X11 window, with keyboard and mouse events from xdotool.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
start_xvfb

launch_in_window Lanterns run "$demo_directory" --trace
wait_for_output "title active"
xdotool key Return
wait_for_output "levels active"
xdotool key Return
wait_for_output "level active"
click_window 912 48
wait_for_output "pause active"
xdotool key Escape
wait_for_output "pause unload"
xdotool key p
wait_for_output "pause active" 2
click_window 480 466
wait_for_output "leave active"
xdotool key Right Return
wait_for_output "levels active" 2
xdotool key Escape
wait_for_output "title active" 2
xdotool key Up Return
assert_game_exit_status 0
focus_order=$(sed -n 's/.*: \(.*\) focus$/\1/p' "$output_file" | xargs)
[ "$focus_order" = "splash title levels level pause level pause leave levels title" ] ||
    fail "unexpected focus order: $focus_order"

create_game echo 'return {
  focus = function() print("ready") end,
  resize = function(_, width, height) print("size", width, height) end,
  handleInput = function(_, input)
    if input:tapped() then print("tap", input:tapped()) end
    if input:text() ~= "" then print("text", input:text()) end
    if select(2, input:wheel()) > 0 then print("wheel") end
  end }' "title = 'Echo', size = { 200, 100 }, rotation = 90, scale = 'expand'"
launch_in_window Echo run "$game_path" --size 200x400
wait_for_output ready
click_window 180 40
wait_for_output $'tap\t20\t10'
xdotool windowsize "$window_id" 200 600
wait_for_output $'size\t300\t100'
xdotool type Q
wait_for_output $'text\tQ'
xdotool click 4
wait_for_output wheel
kill "$game_pid"
assert_game_exit_status 0
