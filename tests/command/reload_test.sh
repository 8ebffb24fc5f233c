#!/usr/bin/env bash
# Tests hot reload by modifying a running game's files with each save strategy that editors use.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
start_xvfb

# generate_script VERSION [UPDATE_BODY]: prints a screen script that logs the Lua expression VERSION
# once, with the press count that persists across reloads.
generate_script() {
    echo "local Screen, VERSION = {}, $1
      function Screen:load() self.pressCount = 0 print('loaded', segue.getTick()) end
      function Screen:handleInput(input)
        if input:pressed('accept') then self.pressCount = self.pressCount + 1 print('pressed') end
      end
      function Screen:update() ${2:-} end
      function Screen:draw()
        if self.loggedVersion ~= VERSION then self.loggedVersion = VERSION print('rendered ' .. VERSION .. ' ' .. self.pressCount) end
      end
      return Screen"
}

create_game live "$(generate_script "'first'")" "title = 'Live'"
script_path=$game_path/a.lua
launch_in_window Live run "$game_path"
wait_for_output "rendered first 0"
xdotool key Return
wait_for_output pressed

generate_script "'in-place'" >"$script_path"
wait_for_output "rendered in-place 1"

generate_script "'renamed'" >"$game_path/.a.lua.tmp"
mv "$game_path/.a.lua.tmp" "$script_path"
wait_for_output "rendered renamed 1"

mv "$script_path" "$script_path~"
generate_script "'backed-up'" >"$script_path"
rm "$script_path~"
wait_for_output "rendered backed-up 1"

rm "$script_path"
wait_for_output "file 'a.lua' not found"
generate_script "'recreated'" >"$script_path"
wait_for_output "rendered recreated 1"

touch -r "$script_path" "$temp_directory/mtime_reference"
generate_script "'same-mtime'" >"$script_path"
touch -r "$temp_directory/mtime_reference" "$script_path"
wait_for_output "rendered same-mtime 1"

generate_script "'incremental'" >"$temp_directory/complete.lua"
: >"$script_path"
wait_for_output "the file is empty"
head -n 2 "$temp_directory/complete.lua" >>"$script_path"
wait_for_output "as its previous version did, got nil (possibly an incomplete write)"
tail -n +3 "$temp_directory/complete.lua" >>"$script_path"
wait_for_output "rendered incremental 1"

generate_script "require('new.directory.label')" >"$script_path"
wait_for_output "file 'new/directory/label.lua' not found"
mkdir -p "$game_path/new/directory"
echo "return 'new-directory'" >"$game_path/new/directory/label.lua"
wait_for_output "rendered new-directory 1"

mkdir -p "$temp_directory/new/directory"
echo "return 'swapped-directory'" >"$temp_directory/new/directory/label.lua"
rm -r "$game_path/new"
mv "$temp_directory/new" "$game_path/new"
wait_for_output "rendered swapped-directory 1"

sed -i "s/'Live'/'Retitled'/" "$game_path/game.lua"
timeout 60 xdotool search --sync --name Retitled >/dev/null || fail "the window title did not change to 'Retitled'"

generate_script "'broken'" "error('update failed')" >"$script_path"
wait_for_output "a.lua:6: update failed"
wait_for_output "segue replay"
generate_script "'fixed'" >"$script_path"
wait_for_output "rendered fixed 1"

# A replay (F5) repeats the key press, and a restart (F6, F7) does not.
xdotool key F5
wait_for_output pressed 2
wait_for_output "rendered fixed 1" 2
xdotool key F6
wait_for_output "rendered fixed 0"
xdotool key F1 F7
wait_for_output $'loaded\t1' 3

generate_script "'stepping'" "if self.pressCount > 0 then print('tick', self.pressCount) self.pressCount = self.pressCount + 1 end" >"$script_path"
wait_for_output "rendered stepping"
xdotool key F2 Return F3 F3 F3
wait_for_output $'tick\t3'
sleep 0.3
assert_output_excludes $'tick\t4'
xdotool key F4 F2
wait_for_output $'tick\t5'
kill "$game_pid"
assert_game_exit_status 0

generate_script "'broken'" "error('update failed')" >"$script_path"
assert_exit_status 1 run "$game_path" --no-reload
launch_in_window Retitled run "$game_path"
wait_for_output "update failed"
kill "$game_pid"
assert_game_exit_status 1
