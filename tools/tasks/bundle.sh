#!/usr/bin/env bash
# Cross-build karst as one file to copy to a device, in build/bundles/: x86-64, aarch64, armhf (all three)
# shellcheck source=tools/tasks/cross.bash
source "$KARST_ROOT/tools/tasks/cross.bash"

# The libraries of the native build, less those that are built from source here or are not part of the program.
packaged_libraries() {
    # shellcheck disable=SC2317 # need_build_packages calls it
    (need() { printf '%s\n' "$@"; } && need_build_packages) | grep -e '-dev$' | grep -Ev 'tbb|fmt|pugixml|benchmark'
}

bundle() {
    local libraries file=$root/build/bundles/karst-$target
    mapfile -t libraries < <(packaged_libraries)
    unpack "${libraries[@]}"
    from_source onetbb -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
    from_source fmtlib -DFMT_TEST=OFF -DFMT_DOC=OFF
    from_source pugixml
    cross_build karst_cli -DKARST_BUILD_TOOLS=ON
    check_program "${oldest_cpu[@]}" "$cross/$target/karst/karst"
    install -D "$cross/$target/karst/karst" "$file"
    echo "${file#"$PWD/"}"
}

(($#)) || set -- x86-64 aarch64 armhf
for name in "$@"; do choose_target "$name"; done # a wrong name is refused before any build
for name in "$@"; do
    choose_target "$name"
    bundle
done
