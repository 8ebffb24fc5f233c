#!/usr/bin/env bash
# Tests `segue pack`, and loading games from zip archives.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
cd "$temp_directory"

# assert_zip_entries ARCHIVE NAMES: NAMES is space-separated.
assert_zip_entries() {
    [ "$(unzip -Z1 "$1" | xargs)" = "$2" ] || fail "$1: expected entries '$2', got '$(unzip -Z1 "$1" | xargs)'"
}

create_game project 'return { load = function(self) self.text = segue.assets.data("data/é.txt"):getString() end }'
mkdir -p project/{data,art,.git,lib/tests}
printf hello >project/data/é.txt
touch project/{.hidden,.git/config,a.lua~,art/a.xcf,data/b.xcf,lib/tests/empty,notes.md,data/notes.md}
printf '\xef\xbb\xbfart/\r\n# sources\r\n*.xcf \r\n/notes.md' >project/.packignore
echo 'test("reads a data file", function(t) t:step() t:equal(t:screen("a").text, "hello") end)' >project/tests/a_test.lua
assert_exit_status 0 pack project -o first.zip
assert_zip_entries first.zip "a.lua data/notes.md data/é.txt game.lua lib/tests/empty"
unzip -tq first.zip >"$output_file" || fail "the pack fails unzip's integrity test"
assert_exit_status 0 test first.zip project/tests/a_test.lua

# The output does not depend on timestamps, file modes, the time zone or a previous pack.
cp -r project copy
touch -d 2001-02-03 copy/*.lua
chmod 700 copy/a.lua
for name in out.zip out.pack out.pack; do TZ=Asia/Tokyo assert_exit_status 0 pack copy -o copy/$name; done
cmp first.zip copy/out.pack || fail "the pack is not reproducible"
assert_exit_status 0 pack first.zip -o repacked.zip
cmp first.zip repacked.zip || fail "repacking a pack changed its bytes"

assert_exit_status 2 pack project
assert_exit_status 2 pack project -o project/game.lua
assert_exit_status 2 pack project -o copy --standalone
assert_output_contains "already exists"
ln -s ../../first.zip project/data/outside
assert_exit_status 1 pack project -o repacked.zip
assert_output_contains "'data/outside' resolves through a symlink to a path outside the game directory"
cmp first.zip repacked.zip || fail "a failed pack command modified the existing output"
rm project/data/outside
if ls -d .segue-pack-* 2>/dev/null; then fail "a staging directory was not removed"; fi
ln -s .. project/data/cycle
assert_exit_status 0 pack project -o repacked.zip
rm project/data/cycle

# Archives with a top-level directory, as file managers create, and with legacy Windows backslashes.
mkdir -p __MACOSX/project
touch __MACOSX/project/._game.lua __MACOSX/game.lua project/tests/._a_test.lua
zip -qr nested.zip project __MACOSX
assert_exit_status 0 test nested.zip
assert_last_line "1 passed, 0 failed"
replace_entry_name() { LC_ALL=C sed "s|$1|$2|g" first.zip >modified.zip; }
replace_entry_name data/ "data\\\\"
assert_exit_status 0 test modified.zip project/tests/a_test.lua
zip -qr two_games.zip project copy
assert_exit_status 2 test two_games.zip
assert_output_contains "expected 1 game.lua at the root of the archive or in a top-level directory, got 2"
zip -qr no_game.zip project/data
assert_exit_status 2 run no_game.zip
assert_output_contains "expected 1 game.lua at the root of the archive or in a top-level directory, got 0"
assert_exit_status 2 run project/game.lua
assert_output_contains "not a directory or a readable zip archive"
head -c 300 first.zip >truncated.zip
assert_exit_status 2 run truncated.zip

for name in ../../tes/empty /ib/tests/empty C:b/tests/empty; do
    replace_entry_name lib/tests/empty $name
    assert_exit_status 2 test modified.zip
    assert_output_contains "'$name' is outside the game directory"
done
replace_entry_name lib/tests/empty ./././/game.lua
assert_exit_status 2 test modified.zip
assert_output_contains "duplicate archive entry 'game.lua'"

(cd project && zip -qr0 ../stored.zip . && zip -qrP secret ../encrypted.zip .)
LC_ALL=C sed -i s/hello/jello/ stored.zip
assert_exit_status 1 test stored.zip project/tests/a_test.lua
assert_output_contains "cannot read 'data/é.txt' from the archive: CRC error"
assert_exit_status 1 test encrypted.zip project/tests/a_test.lua
assert_output_contains "No password"

# set_declared_sizes BYTES: copies the pack, and overwrites the uncompressed size of each central
# directory entry with BYTES, a 32-bit little-endian value.
set_declared_sizes() {
    cp first.zip modified.zip
    LC_ALL=C grep -obUaP 'PK\x01\x02' first.zip | cut -d: -f1 | while read -r entry_offset; do
        printf '%b' "$1" | dd of=modified.zip bs=1 seek=$((entry_offset + 24)) conv=notrunc status=none
    done
}
set_declared_sizes '\x00\x00\x00\x40'
assert_exit_status 2 test modified.zip
assert_output_contains "uncompressed size exceeds the limit of 4 GiB"
set_declared_sizes '\x02\x00\x00\x00'
assert_exit_status 1 test modified.zip project/tests/a_test.lua
assert_output_contains "the uncompressed size differs from the declared size of 2 bytes"

# A standalone directory is relocatable, and loads each library from its lib/ or from the system.
for _ in 1 2; do assert_exit_status 0 pack project -o project/dist --standalone; done
cmp first.zip project/dist/game.zip || fail "the pack includes the previous standalone directory"
[ -z "$(find project/dist -name 'libassimp*')" ] || fail "libassimp is bundled with a game that has no models"
grep -q "The Segue authors" project/dist/lib/SEGUE-LICENSE || fail "the license is not bundled"
touch project/ship.OBJ
assert_exit_status 0 pack project -o project/dist --standalone --no-check
[ -n "$(find project/dist -name 'libassimp*')" ] || fail "libassimp is not bundled with a game that has a model"
assert_exit_status 0 pack "$demo_directory" -o standalone --standalone
mv standalone "a: moved game"
start_xvfb
segue="$temp_directory/a: moved game/play"
launch_in_window Lanterns --trace
wait_for_output "title active"
grep -qF "moved game/lib/libSDL2" "/proc/$game_pid/maps" || fail "the bundled libSDL2 is not loaded"
kill "$game_pid"
assert_game_exit_status 0
