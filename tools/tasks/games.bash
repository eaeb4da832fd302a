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
    build_libpng
    from_source libzstd/build/cmake -DZSTD_BUILD_SHARED=OFF -DZSTD_BUILD_PROGRAMS=OFF -DZSTD_LEGACY_SUPPORT=OFF \
        -DZSTD_MULTITHREAD_SUPPORT=OFF
    build_static_libraries
    for goal in "$@"; do cross_build "$goal"; done
}

# The names of the C API's functions.
api_functions() { sed -n 's/^KARST_API.* \(karst_[a-z_]*\)(.*/\1/p' "$root/engine/include/karst/karst.h"; }

# Sets old_glibc to a system with glibc 2.28, and old_runtime to a C++ runtime that was built for it.
need_old_glibc() {
    conda_tools old-glibc sysroot_linux-64=2.28 libstdcxx-devel_linux-64=12 libgcc-devel_linux-64=12
    old_glibc=$root/build/conda/old-glibc/x86_64-conda-linux-gnu/sysroot
    old_runtime=$(echo "$root"/build/conda/old-glibc/lib/gcc/*/12.*.*)
}

# require_old_glibc FILE: the library must load in Steam's runtime, which has glibc 2.31, with no other library.
require_old_glibc() {
    local newest others
    newest=$({ echo GLIBC_2.31 && objdump -T "$1" | grep -oE 'GLIBC_[A-Z0-9_.]+'; } | sort -V | tail -n 1)
    [[ $newest == GLIBC_2.31 ]] || fail "$1 needs $newest"
    others=$(objdump -p "$1" | awk '$1 == "NEEDED" && $2 !~ /^(libc|libm|libpthread|ld-linux-x86-64)[.]so/ { print $2 }')
    [[ -z $others ]] || fail "$1 needs $others"
}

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
        return
    fi
    build karst_static
    need_old_glibc
    echo "{ global: ${names[*]/%/;} local: *; };" >"$list"
    # Newer headers make shared_ptr ask glibc whether there is only one thread. To say no is always right.
    echo 'char __libc_single_threaded = 0;' | gcc -xc -fPIC -c - -o "$list.o"
    g++ -shared -fPIC -s -nodefaultlibs -o "$2" -Wl,--version-script="$list",--no-undefined,--gc-sections \
        "${names[@]/#/-Wl,--undefined=}" "${@:4}" "$root/build/lib/libkarst.a" -l:libzstd.a "$list.o" \
        "$old_runtime"/lib{stdc++,gcc_eh,gcc}.a "$old_glibc"/lib64/{libm.so.6,libpthread.so.0,libc.so.6} \
        "$old_glibc"/{usr/lib64/libc_nonshared.a,lib64/ld-linux-x86-64.so.2}
    require_old_glibc "$2"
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
