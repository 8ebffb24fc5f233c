# shellcheck shell=bash
# shellcheck disable=SC2034 # the scripts that source this file use the variables
# Shared by the scripts in tools/. Sets `root` to the checkout.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# GCC 16 and CMake 4.4 are prerequisites: Debian 12 packages older versions.
build_packages=(libc6-dev make pkg-config liblua5.4-dev libsdl2-dev libegl-dev libgles-dev libstb-dev
    libzip-dev
    libharfbuzz-dev libfribidi-dev libsndfile1-dev libsamplerate0-dev libutf8proc-dev uthash-dev libcglm-dev libassimp-dev libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri)
test_packages=(libcmocka-dev libpng-dev golang-src libxml2-utils git dpkg-dev file xvfb xauth xdotool zip unzip graphviz lua5.4
    fonts-lohit-deva fonts-sawarabi-gothic fonts-league-spartan)

# install_packages PACKAGE...: installs the Debian packages that are missing.
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "apt-get not found; install your system's equivalent of these Debian packages: $*" >&2
        return
    fi
    local package missing_packages=() sudo_command=()
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing_packages+=("$package")
    done
    [ ${#missing_packages[@]} -gt 0 ] || return 0
    echo "Installing with apt: ${missing_packages[*]}" >&2
    [ "$(id -u)" = 0 ] || sudo_command=(sudo)
    "${sudo_command[@]}" apt-get update -qq >&2
    "${sudo_command[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing_packages[@]}" >&2
}

# configure_preset PRESET [CMAKE OPTIONS...], for a preset of CMakePresets.json
configure_preset() {
    cmake -S "$root" --preset "$1" --log-level=WARNING -Wno-unused-cli -DCMAKE_RULE_MESSAGES=OFF \
        -DCMAKE_TARGET_MESSAGES=OFF "${@:2}" >/dev/null
}

# build_preset PRESET [CMAKE BUILD OPTIONS...]
build_preset() {
    (cd "$root" && cmake --build --preset "$1" --parallel "$(getconf _NPROCESSORS_ONLN)" "${@:2}" >&2)
}
