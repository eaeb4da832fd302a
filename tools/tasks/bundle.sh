#!/usr/bin/env bash
# Cross-build karst into build/bundles/: x86-64, aarch64, armhf (these three), linux, windows; or `bundle windows test`
# shellcheck source=tools/tasks/games.bash
source "$KARST_ROOT/tools/tasks/games.bash"

bundle() {
    local libraries file=$root/build/bundles/karst-$target
    # The others are built from source.
    mapfile -t libraries < <(printf '%s\n' "${program_packages[@]}" | grep -Ev 'tbb|fmt|pugixml|civetweb')
    unpack "${libraries[@]}"
    build_static_libraries
    cross_build karst_cli -DKARST_BUILD_TOOLS=ON
    check_program "${oldest_cpu[@]}" "$cross/$target/karst/karst"
    install -D "$cross/$target/karst/karst" "$file"
    write_notices "$file.NOTICES.txt" "${in_program[@]}" "${in_linux_runtime[@]}"
    echo "${file#"$PWD/"}"
}

bundle_linux() {
    local folder=$root/build/bundles/linux
    link_library linux "$folder/libkarst.so" "$(api_functions)"
    cp -r "$root/engine/include" "$root/LICENSE" "$folder"
    write_notices "$folder/NOTICES.txt" "${in_library[@]}" "${in_linux_runtime[@]}"
    echo "${folder#"$PWD/"}"
}

bundle_windows() {
    local folder=$root/build/bundles/windows
    need llvm-14
    build_for_windows karst_cli
    link_library windows "$folder/karst.dll" "$(api_functions)"
    # Microsoft's linker and MinGW's both take this kind of import library.
    llvm-dlltool-14 -m i386:x86-64 -d "$root/build/exports.windows.def" -l "$folder/karst.lib"
    cp -r "$windows_build/karst.exe" "$root/engine/include" "$root/LICENSE" "$folder"
    write_notices "$folder/NOTICES.txt" "${in_program[@]}" "${in_windows_runtime[@]}"
    echo "${folder#"$PWD/"}"
}

if [[ $* == "windows test" ]]; then
    bundle_windows
    require_notices libtbb-dev mingw-w64-common <"$root/build/bundles/windows/NOTICES.txt"
    exec bash "$root/tests/windows/run.sh"
fi
(($#)) || set -- x86-64 aarch64 armhf
for name in "$@"; do [[ $name == linux ]] || choose_target "$name"; done # a wrong name is refused before any build
for name in "$@"; do
    case $name in
        linux | windows) "bundle_$name" ;;
        *) choose_target "$name"; bundle ;;
    esac
done
