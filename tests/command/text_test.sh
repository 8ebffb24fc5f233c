#!/usr/bin/env bash
# Runs the game in tests/text with the system's fonts. Extra arguments are passed to `segue test`,
# and the images that it writes are copied back to tests/text/tests/golden.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"

source_directory=$(dirname "$0")/../text
game_path=$temp_directory/text
cp -R "$source_directory" "$game_path"
mkdir "$game_path/fonts"
font_directory=/usr/share/fonts
cp "$font_directory/truetype/lohit-devanagari/Lohit-Devanagari.ttf" "$game_path/fonts/devanagari.ttf"
cp "$font_directory/truetype/sawarabi-gothic/sawarabi-gothic-medium.ttf" "$game_path/fonts/japanese.ttf"
cp "$font_directory/opentype/league-spartan/LeagueSpartan-Bold.otf" "$game_path/fonts/display.otf"

exit_status=0
"$segue" test "$game_path" "${@:2}" || exit_status=$?
if [ "$exit_status" != 0 ] || [ $# -gt 1 ]; then cp "$game_path"/tests/golden/* "$source_directory/tests/golden"; fi
exit "$exit_status"
