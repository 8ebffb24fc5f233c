#!/usr/bin/env bash
# Checks the manual's generated reference, tutorial, code examples and links.
# shellcheck source=tests/command/common.sh
source "$(dirname "$0")/common.sh"
source_directory=$(realpath "$demo_directory/../..")

mkdir "$temp_directory/reference"
"$source_directory/tools/reference/write" "$temp_directory/reference"
diff -r "$source_directory/docs/reference" "$temp_directory/reference" >"$output_file" || fail "docs/reference is stale; run tools/reference/write"

for check_name in tutorial examples links; do
    mkdir "$temp_directory/$check_name"
    lua5.4 "$source_directory/tests/manual/$check_name.lua" "$segue" "$source_directory" "$temp_directory/$check_name"
done
