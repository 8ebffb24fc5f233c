#!/usr/bin/env bash
# Tests the output, options, timeouts and coverage summary of `segue test`.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"

create_game "game [1]" 'return { handleInput = function(_, input) assert(not input:pressed("back"), "input error") end }'
assert_exit_status 1 test "$game_path"
assert_last_line "0 passed, 0 failed"

cat >"$game_path/tests/a_test.lua" <<'LUA'
test("sets a global", function() sharedGlobal = true end)
test("has isolated globals", function(t) t:equal(sharedGlobal, nil) end)
test("fails an assertion", function(t)
  t:step(3)
  t:equal(t:stack(), { "b" })
end)
test("does not consume a script error", function(t) t:press("back") end)
LUA
assert_exit_status 1 test "$game_path"
assert_output_contains 'tests/a_test.lua:5: expected { "b" }, got { "a" }'
assert_output_contains "at tick 3, with the stack { a }"
assert_output_contains "a.lua:1: input error"
assert_last_line "2 passed, 2 failed"

assert_exit_status 0 test "$game_path" --filter isolated
assert_last_line "1 passed, 0 failed"

echo 'test("unterminated"' >"$game_path/tests/b_test.lua"
(cd "$game_path" && assert_exit_status 1 test tests/b_test.lua)
assert_output_contains "tests/b_test.lua:2:"
assert_last_line "0 passed, 1 failed"
rm "$game_path/tests/b_test.lua"

assert_exit_status 1 test "$game_path" --jobs 1
cp "$output_file" "$temp_directory/serial"
assert_exit_status 1 test "$game_path" --jobs 4
cmp -s "$output_file" "$temp_directory/serial" || fail "--jobs changed the output"
for shard in 1 2 3 4 5; do
    "$segue" test "$game_path" --shard "$shard/5" | grep -E '^(ok|FAIL) ' || true
done >"$output_file"
grep -E '^(ok|FAIL) ' "$temp_directory/serial" | cmp -s - "$output_file" || fail "the combined shard results differ from the serial run"
assert_exit_status 0 test "$game_path" --shard 5/5
assert_exit_status 2 test "$game_path" --shard 6/5
assert_exit_status 2 test "$game_path" --jobs 0
assert_exit_status 2 test "$game_path" tests
assert_exit_status 2 replay "$game_path" "$game_path"
assert_exit_status 2 test "$game_path" tests/missing_test.lua

cat >"$game_path/tests/a_test.lua" <<'LUA'
test("<a & \"b\">", function() print("]]> \1 \255 é") error("</failure>") end)
test("passes", function() end)
LUA
assert_exit_status 1 test "$game_path" --junit "$temp_directory/results.xml"
query_results() { xmllint --xpath "string($1)" "$temp_directory/results.xml"; }
[ "$(query_results '//testcase[failure]/@name')" = '<a & "b">' ] || fail "the test name does not round-trip through the JUnit XML"
[ "$(query_results '//failure/@message')" = 'tests/a_test.lua:1: </failure>' ] || fail "the failure message does not round-trip through the JUnit XML"
[ "$(query_results '/testsuites/@tests')" = 2 ] || fail "expected 2 tests in the JUnit XML"

cat >"$game_path/tests/a_test.lua" <<'LUA'
test("infinite loop", function() while true do end end)
test("infinite loop in pcall", function() while true do pcall(function() while true do end end) end end)
test("infinite loop in a coroutine", function() coroutine.wrap(function()
  while true do end end)() end)
test("backtracking pattern", function() ("a"):rep(60):find(("a*"):rep(30) .. "b") end)
test("overrides the timeout", { timeout = 60 }, function(t) t:step(10) end)
LUA
assert_exit_status 1 test "$game_path" --timeout 1 --jobs 5
assert_output_contains "tests/a_test.lua:1: test timed out"
assert_output_contains "tests/a_test.lua:2: test timed out"
assert_output_contains "tests/a_test.lua:4: test timed out"
assert_output_contains "such as a pattern match"
assert_last_line "1 passed, 4 failed"

assert_exit_status 2 test "$game_path" --jobs 257
assert_output_contains 256

create_game coverage "return {}"
echo "return { start = 'a', on = { home = { reset = 'a' } }, screens = {
  a = { script = 'a.lua', on = { go = { push = 'b' }, shop = { push = 'c' } } },
  b = { host = true, on = { back = { pop = true } } }, c = { host = true } } }" >"$game_path/game.lua"
cat >"$game_path/tests/a_test.lua" <<'LUA'
test("follows a push route", function(t) t:step() t:screen("a").screen:emit("go") t:screen("a").screen:emit("shop") t:step() end)
test("follows a pop route", function(t) segue.screens.push("b") t:step() t:screen("b").screen:emit("back") t:step() end)
LUA
assert_exit_status 0 test "$game_path"
assert_output_contains "screens that no test reached: c"
assert_output_contains "routes that no test reached: *.home, a.shop"

"$segue" test "$game_path" --watch --junit "$game_path/results.xml" >"$output_file" 2>&1 &
wait_for_output "2 passed, 0 failed"
echo 'test("new", function() end)' >"$game_path/tests/new"
mv "$game_path/tests/new" "$game_path/tests/b_test.lua"
wait_for_output "3 passed, 0 failed"
echo "return {" >"$game_path/game.lua"
wait_for_output "0 passed, 1 failed"
assert_output_contains "game.lua:2:"
