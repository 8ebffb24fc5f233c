# shellcheck shell=bash
# Shared helpers for the tests of the `segue` command. $1 is the path of the executable.
set -euo pipefail
segue=$(realpath "$1")
demo_directory=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../content/demo" && pwd)
temp_directory=$(mktemp -d)
output_file=$temp_directory/output
export demo_directory XDG_DATA_HOME=$temp_directory/data XDG_STATE_HOME=$temp_directory/state
trap 'jobs -p | xargs -r kill 2>/dev/null || true; rm -rf "$temp_directory"' EXIT

fail() {
    echo "line ${BASH_LINENO[-2]}: $*" >&2
    cat "$output_file" >&2
    exit 1
}

# assert_exit_status STATUS ARGUMENTS...: runs $segue, writes its stdout and stderr to $output_file, and asserts
# that its exit status is STATUS.
assert_exit_status() {
    local exit_status=0
    "$segue" "${@:2}" >"$output_file" 2>&1 || exit_status=$?
    [ "$exit_status" = "$1" ] || fail "segue ${*:2}: expected exit status $1, got $exit_status"
}

assert_output_contains() { grep -qF -- "$1" "$output_file" || fail "expected '$1' in the output"; }

assert_output_excludes() { if grep -qF -- "$1" "$output_file"; then fail "unexpected '$1' in the output"; fi; }

assert_last_line() { [ "$(tail -n 1 "$output_file")" = "$1" ] || fail "expected '$1' as the last line of the output"; }

# create_game NAME SCRIPT [SETTINGS]: creates a single-screen game and sets `game_path` to its directory.
create_game() {
    game_path=$temp_directory/$1
    mkdir -p "$game_path/tests"
    echo "return { start = 'a', screens = { a = { script = 'a.lua' } }, ${3:-} }" >"$game_path/game.lua"
    echo "$2" >"$game_path/a.lua"
}

# Starts an X server, which the EXIT trap terminates.
start_xvfb() {
    Xvfb -displayfd 3 -screen 0 1280x800x24 -noreset 3>"$temp_directory/display" >/dev/null 2>&1 &
    for _ in $(seq 300); do [ -s "$temp_directory/display" ] || sleep 0.1; done
    DISPLAY=:$(cat "$temp_directory/display")
    export DISPLAY SDL_VIDEODRIVER=x11
}

# launch_in_window TITLE ARGUMENTS...: starts $segue in the background, waits for a window named
# TITLE, and sets `window_id` and `game_pid`.
launch_in_window() {
    "$segue" "${@:2}" >"$output_file" 2>&1 &
    game_pid=$!
    window_id=$(timeout 60 xdotool search --sync --onlyvisible --name "$1") || fail "timed out waiting for a window named '$1'"
    xdotool windowfocus --sync "$window_id"
}

# wait_for_output TEXT [COUNT]: waits until COUNT lines of $output_file (default 1) contain TEXT.
wait_for_output() {
    for _ in $(seq 1200); do
        if [ "$(grep -cF -- "$1" "$output_file")" -ge "${2:-1}" ]; then return; fi
        sleep 0.05
    done
    fail "timed out waiting for ${2:-1} output line(s) containing '$1'"
}

click_window() { xdotool mousemove --window "$window_id" "$1" "$2" click 1; }

# assert_game_exit_status STATUS: waits for `game_pid` to exit, and asserts its exit status.
assert_game_exit_status() {
    local exit_status=0
    wait "$game_pid" || exit_status=$?
    [ "$exit_status" = "$1" ] || fail "expected the game to exit with status $1, got $exit_status"
}
