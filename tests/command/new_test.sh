#!/usr/bin/env bash
# Tests `segue new`, and the --help output of each command.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
cd "$temp_directory"

game_path='games/"My" gäme 2/'
assert_exit_status 0 new "$game_path"
grep -qF 'id = "My gme 2",' "$game_path/game.lua" || fail "the id in game.lua is not derived from the directory name"
assert_exit_status 0 test "$game_path"
assert_exit_status 0 check "$game_path" --strict
assert_exit_status 0 explore "$game_path" --ticks 5000 --strict
[ -f "$game_path/.segue/types/graphics.lua" ] || fail "the type definitions are missing"
[ ! -e "$game_path/.segue/types/native.lua" ] || fail "an internal type definition file was written"

assert_exit_status 2 new "$game_path"
mkdir -p existing/screens
ln -s missing-target existing/screens/level.lua
assert_exit_status 2 new existing
assert_output_contains "'existing/screens/level.lua' already exists"
[ "$(find existing | wc -l)" = 3 ] || fail "files were written despite the conflict"
echo original >existing/.gitignore
assert_exit_status 0 new existing --editor
[ "$(cat existing/.gitignore)" = original ] || fail ".gitignore was overwritten"
[ -f existing/.luarc.json ] || fail ".luarc.json is missing"
[ ! -e existing/game.lua ] || fail "--editor wrote game.lua"
assert_exit_status 2 new existing/.gitignore/inside
assert_exit_status 2 new

assert_exit_status 0 --help
commands=$(sed -n 's/^  \([a-z]*\)  .*/\1/p' "$output_file")
[ "$(wc -w <<<"$commands")" = 8 ] || fail "expected 8 commands in --help, got: $commands"
for command in $commands; do
    assert_exit_status 0 "$command" --help
    assert_output_contains "usage: segue $command"
    manual_section=$(sed -n "/^## segue $command/,/^## /p" "$demo_directory/../../docs/command.md")
    for option in $(head -n 1 "$output_file" | grep -oE -- '--[a-z-]+'); do
        grep -qE -- "^  $option" "$output_file" || fail "$command --help does not describe $option"
        grep -qF -- "$option" <<<"$manual_section" || fail "docs/command.md does not document $command $option"
    done
done
