# shellcheck shell=bash
# Builds for games and for Windows, which must run without any other file.
# shellcheck source=tools/tasks/cross.bash
source "$KARST_ROOT/tools/tasks/cross.bash"

windows_build=$cross/windows/karst

# from_files PACKAGE LIBRARY FILE...: for a library without CMake, compiles those of its files that karst uses.
from_files() {
    local library=$sysroot/usr/lib/lib$2.a source
    [[ ! -f $library ]] || return 0
    source=$(fetch_source "$1")
    (cd "$source" && "$triplet-gcc-posix" -O2 -w -I"$sysroot/usr/include/$2" -r "${@:3}" -o "$library.o")
    "$triplet-ar" rcs "$library" "$library.o"
}

# build_for_windows CMAKE_TARGET... Debian has only zlib for MinGW; the rest comes from its headers and sources.
build_for_windows() {
    local goal
    choose_target windows
    unpack libcli11-dev nlohmann-json3-dev libcsv-dev nettle-dev rapidjson-dev libjs-leaflet
    install -D -t "$sysroot/usr/include" "/usr/$triplet"/include/{zlib,zconf}.h -C -m 644
    install -D -t "$sysroot/usr/lib" "/usr/$triplet/lib/libz.a" -C -m 644
    from_files libcsv csv libcsv.c
    from_files nettle nettle base64-decode.c base64-encode.c
    from_source libpng1.6 -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF
    from_source libzstd/build/cmake -DZSTD_BUILD_SHARED=OFF -DZSTD_BUILD_PROGRAMS=OFF -DZSTD_LEGACY_SUPPORT=OFF \
        -DZSTD_MULTITHREAD_SUPPORT=OFF
    build_static_libraries
    for goal in "$@"; do cross_build "$goal"; done
}

# The names of the C API's functions.
api_functions() { sed -n 's/^KARST_API.* \(karst_[a-z_]*\)(.*/\1/p' "$root/engine/include/karst/karst.h"; }

# link_library linux|windows FILE EXPORTS [COMPILER ARGUMENT...]: a shared library that holds karst, zstd and the C++
# runtime, and offers the functions named in EXPORTS.
link_library() {
    local names list=$root/build/exports.$1
    read -ra names <<<"${3//$'\n'/ }"
    mkdir -p "$(dirname "$2")"
    if [[ $1 == windows ]]; then
        build_for_windows karst_static
        printf '%s\n' "LIBRARY $(basename "$2")" EXPORTS "${names[@]}" >"$list.def"
        "$triplet-g++-posix" -shared -static -s -o "$2" "$list.def" "${@:4}" "$windows_build/lib/libkarst.a" \
            "$sysroot/usr/lib/libzstd.a"
    else
        build karst_static
        echo "{ global: ${names[*]/%/;} local: *; };" >"$list"
        g++ -shared -fPIC -s -static-libstdc++ -static-libgcc -o "$2" -Wl,--version-script="$list",--no-undefined \
            "${names[@]/#/-Wl,--undefined=}" "${@:4}" "$root/build/lib/libkarst.a" -l:libzstd.a
    fi
}

# Prepares a Wine of our own, which then answers quickly until the task ends.
start_wine() {
    # Without the preloader, about one start in 2,000 fails: the heap lands on an address that Wine needs.
    need wine wine64 wine64-preloader
    export WINEPREFIX=$cross/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
    wineserver --persistent </dev/null &>/dev/null || true
    trap 'wineserver --kill || true' EXIT
    wine wineboot </dev/null &>/dev/null
}
