#!/usr/bin/env bash
# Builds hosts outside the checkout against a relocated installation, and tests the binary packages.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/../command/common.sh"
source_directory=$(realpath "$demo_directory/../..")
build_directory=$(dirname "$segue")
run_quietly() { "$@" >"$output_file" 2>&1 || fail "$* failed"; }

run_quietly cmake --install "$build_directory" --prefix "$temp_directory/installed"
mv "$temp_directory/installed" "$temp_directory/relocated"
prefix=$temp_directory/relocated
if grep -rlIF -e "$source_directory" -e "$temp_directory" "$prefix" >"$output_file"; then fail "an installed file contains the source or installation path"; fi
library_directory=$(dirname "$(find "$prefix" -name libsegue.so)")
{ nm -D --defined-only "$library_directory/libsegue.so" && nm -g --defined-only "$library_directory"/*.a; } |
    awk 'NF == 3 { print $3 }' >"$temp_directory/symbols"
grep -qx segue_create "$temp_directory/symbols" || fail "segue_create is not exported"
if grep -v '^segue_' "$temp_directory/symbols" >"$output_file"; then fail "symbols without the segue_ prefix are exported"; fi

cp -r "$source_directory/tests/package" "$temp_directory/host"
cd "$temp_directory"
assert_host_runs() {
    LD_LIBRARY_PATH=$library_directory run_quietly "$1" "$prefix/share/segue/demo"
    assert_output_contains "night splash level hud pause"
}

export PKG_CONFIG_PATH=$library_directory/pkgconfig
read -ra flags <<<"$(pkg-config --cflags --libs segue)"
run_quietly cc -std=c11 -Wall -Wextra -Wpedantic -Werror host/host.c -o as-c "${flags[@]}"
assert_host_runs ./as-c
if LD_LIBRARY_PATH=$library_directory ldd as-c | grep SDL >"$output_file"; then fail "a host that uses only libsegue depends on SDL"; fi
run_quietly c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -x c++ host/host.c -x none -o as-c++ "${flags[@]}"
assert_host_runs ./as-c++
for header in "$prefix"/include/segue/*.h; do
    run_quietly cc -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I"$prefix/include" -x c "$header"
    run_quietly c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I"$prefix/include" -x c++ "$header"
done
read -ra flags <<<"$(pkg-config --static --cflags --libs segue | sed 's/-lsegue/-l:libsegue.a/')"
run_quietly cc host/host.c -o as-static "${flags[@]}"
assert_host_runs ./as-static
read -ra flags <<<"$(pkg-config --cflags --libs segue-sdl glesv2)"
run_quietly cc -std=c11 "$source_directory"/tools/examples/{sdl_host,cube}.c -o with-sdl "${flags[@]}"

mkdir origin
cp -r "$source_directory"/{CMakeLists.txt,cmake,runtime,bindings,scripts,content} origin
run_quietly git -C origin init -b main
run_quietly git -C origin add .
run_quietly git -C origin -c user.name=test -c user.email=test@example.com commit -m Source
for cmake_option in "-DCMAKE_PREFIX_PATH=$prefix" "-DSEGUE_URL=file://$temp_directory/origin"; do
    rm -rf out
    run_quietly cmake -S host -B out "$cmake_option"
    run_quietly cmake --build out --parallel 2
    assert_host_runs out/shared
    assert_host_runs out/static
done

run_quietly cpack --config "$build_directory/CPackConfig.cmake" -B packages
dpkg-deb --extract packages/segue_*.deb from-deb
dpkg-deb --field packages/segue_*.deb Depends >"$output_file"
assert_output_contains libsdl2
tar -xf packages/segue-*.tar.gz
start_xvfb
for package_root in from-deb/usr segue-*/; do
    segue=$package_root/bin/segue
    cmp "$source_directory/LICENSE" "$package_root/share/doc/segue/LICENSE" || fail "the license is not installed"
    assert_exit_status 0 test "$package_root/share/segue/demo"
    # Removes the save data, from which the demo would resume the previous run.
    rm -rf "$XDG_DATA_HOME"
    launch_in_window Lanterns run "$package_root/share/segue/demo" --trace
    wait_for_output "title active"
    xdotool key Up Return
    assert_game_exit_status 0
done
mkdir tutorial
run_quietly lua5.4 "$source_directory/tests/manual/tutorial.lua" "$temp_directory/from-deb/usr/bin/segue" "$source_directory" "$temp_directory/tutorial"
[ -f from-deb/usr/share/segue/types/graphics.lua ] || fail "the type definitions are not installed"
