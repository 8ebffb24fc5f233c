#!/usr/bin/env bash
# Tests golden image comparison and --update in `segue test`.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"

# write_screen TEXT GRAY_LEVEL
write_screen() {
    echo "return { draw = function()
      segue.graphics.clear($2, $2, $2)
      segue.graphics.setColor(0.3, 0.3, 0.3)
      segue.graphics.print('$1', 4, 4) end }" >"$game_path/a.lua"
}

create_game golden "" "size = { 80, 30 }"
golden_stem=$game_path/tests/golden/menu/main
write_screen "Score 1.5" 0.2
echo 'test("matches the golden image", function(t) t:settle() t:screenshot("menu/main") end)' >"$game_path/tests/a_test.lua"
assert_exit_status 1 test "$game_path"
assert_output_contains "tests/a_test.lua:1: golden image tests/golden/menu/main.png not found"
[ ! -e "$golden_stem.png" ] || fail "a golden image was written without --update"
assert_exit_status 0 test "$game_path" --update
assert_output_contains "wrote tests/golden/menu/main.png"
cp "$golden_stem.png" "$temp_directory/first.png"

write_screen "Score 1.5" 0.21
assert_exit_status 0 test "$game_path" --update
cmp -s "$golden_stem.png" "$temp_directory/first.png" || fail "--update rewrote a matching golden image"

for text in "Score 1,5" "Soore 1.5" "Score l.5"; do
    write_screen "$text" 0.2
    assert_exit_status 1 test "$game_path"
    assert_output_contains "pixels differ from tests/golden/menu/main.png"
done
[[ -s $golden_stem.actual.png && -s $golden_stem.diff.png ]] || fail "main.actual.png or main.diff.png is missing"
assert_exit_status 0 test "$game_path" --update
[[ ! -e $golden_stem.actual.png && ! -e $golden_stem.diff.png ]] || fail "--update did not remove main.actual.png and main.diff.png"

cat >"$game_path/tests/a_test.lua" <<'LUA'
test("path traversal", function(t) t:screenshot("../../x") end)
test("size mismatch", { size = { 160, 60 } }, function(t) t:screenshot("menu/main", { window = true }) end)
LUA
assert_exit_status 1 test "$game_path"
assert_output_contains "golden image name '../../x' must be a non-empty path inside tests/golden/"
assert_output_contains "is 80 x 30, but the screenshot is 160 x 60"

# Without a GL driver, only a test that reads pixels fails.
cat >"$game_path/tests/a_test.lua" <<'LUA'
test("reads the drawn text", function(t) t:step() t:frame(1) t:equal(#t:texts(), 1) end)
test("reads a pixel", function(t) t:pixel(0, 0) end)
LUA
SDL_VIDEO_EGL_DRIVER=none.so SDL_VIDEO_GL_DRIVER=none.so assert_exit_status 1 test "$game_path"
assert_output_contains "OpenGL ES 2.0 is not available"
assert_last_line "1 passed, 1 failed"
