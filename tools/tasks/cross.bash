# shellcheck shell=bash
# Builds with libraries other than the host's. They come from Debian's archive through an apt state of our own and
# are unpacked under build/cross/, so only compilers and qemu are installed on the host.
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

cross=$root/build/cross

# choose_target NAME: installs its compiler, and sets target, debian_arch, triplet, sysroot and oldest_cpu, the qemu
# command for the oldest CPU that the target serves.
# shellcheck disable=SC2034 # the tasks use oldest_cpu
choose_target() {
    target=$1
    case $target in
        x86-64) debian_arch=amd64 triplet=x86_64-linux-gnu oldest_cpu=(qemu-x86_64 -cpu "qemu64,-sse3,-cx16,-lahf-lm") ;;
        aarch64) debian_arch=arm64 triplet=aarch64-linux-gnu oldest_cpu=(qemu-aarch64 -cpu cortex-a53) ;;
        armhf) debian_arch=armhf triplet=arm-linux-gnueabihf oldest_cpu=(qemu-arm -cpu cortex-a7) ;;
        windows) debian_arch=amd64 triplet=x86_64-w64-mingw32 ;;
        *) say "there is no target '$target'; use x86-64, aarch64, armhf or windows" && exit 2 ;;
    esac
    command -v apt-get >/dev/null || { say "cross builds need Debian 12; a container will do" && exit 2; }
    sysroot=$cross/$target/sysroot
    need cmake ninja-build g++
    if [[ $target == windows ]]; then
        need g++-mingw-w64-x86-64-posix libz-mingw-w64-dev
        return
    fi
    need qemu-user
    [[ $debian_arch == "$(dpkg --print-architecture)" ]] || need "g++-${triplet/_/-}"
}

# private_apt deb|deb-src ARGUMENT...: apt-get for the target's packages, or for sources, from the host's mirrors.
private_apt() {
    local kind=$1 state=$cross/sources/apt release updates=""
    # Mirrors may lack the sources of a security update, so sources are those of the last point release.
    [[ $kind != deb ]] || state=$cross/$target/apt updates=-security
    local options=(-qq -o "APT::Architecture=$debian_arch" -o "APT::Architectures::=$debian_arch"
        -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$state/lists" -o Dir::State::status=/dev/null -o "Dir::Cache=$state"
        -o Acquire::Languages=none -o "APT::Sandbox::User=$(id -un)")
    # Mirrors drop a version when it is replaced, so old lists are of no use.
    if [[ -z $(find "$state/updated" -mmin -60 2>/dev/null) ]]; then
        mkdir -p "$state/lists/partial"
        release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
        # shellcheck disable=SC2016 # apt expands these
        apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' |
            sed -nE "s/^[^ ]+ $release($updates)? main$/$kind [arch=$debian_arch] &/p" | sort -u >"$state/sources.list"
        apt-get "${options[@]}" --error-on=any update >&2
        touch "$state/updated"
    fi
    apt-get "${options[@]}" "${@:2}" >&2
}

# unpack PACKAGE...: the target's build of each, into the sysroot.
unpack() {
    local package missing=() debs=$cross/$target/debs
    for package in "$@"; do [[ -d $sysroot/usr/share/doc/$package ]] || missing+=("$package"); done
    ((${#missing[@]})) || return 0
    say "fetching for $target, into ${sysroot#"$root/"}: ${missing[*]}"
    mkdir -p "$debs" "$sysroot"
    (cd "$debs" && private_apt deb download "${missing[@]}")
    for package in "$debs"/*.deb; do dpkg-deb -x "$package" "$sysroot"; done
    find "$sysroot" -name '*.so' -delete # so that CMake finds the static libraries
    rm -r "$debs"
}

# fetch_source PACKAGE: prints the folder that holds Debian's source of it.
fetch_source() {
    local source=$cross/sources/$1 debian_arch=${debian_arch:-$(dpkg --print-architecture)}
    need dpkg-dev
    mkdir -p "$cross/sources"
    { # Tasks that run side by side take turns.
        flock 8
        if [[ ! -d $source ]]; then
            rm -rf "$source.new" && mkdir -p "$source.new"
            (cd "$source.new" && private_apt deb-src source "$1" && mv -- */ "$source") || return
            rm -r "$source.new"
        fi
    } 8<"$cross/sources"
    echo "$source"
}

# from_source PACKAGE[/FOLDER] CMAKE_ARGUMENT...: builds a static library that Debian does not ship, into the sysroot.
from_source() {
    local package=${1%%/*} source directory=$cross/$target/${1%%/*}
    [[ ! -f $directory/install_manifest.txt ]] || return 0
    say "building $package for $target from Debian's source"
    source=$(fetch_source "$package")${1#"$package"}
    CFLAGS=-w CXXFLAGS=-w cmake -S "$source" -B "$directory" -G Ninja --log-level=ERROR --no-warn-unused-cli \
        --toolchain "$root/tools/cmake/cross.cmake" -DKARST_TRIPLET="$triplet" -DKARST_SYSROOT="$sysroot" \
        -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DCMAKE_INSTALL_PREFIX="$sysroot/usr" \
        -DCMAKE_INSTALL_MESSAGE=NEVER "${@:2}" >/dev/null
    cmake --build "$directory" --parallel "$jobs" --target install >&2
}

# These two also go into the Godot addon, which is a shared library.
build_pugixml() { from_source pugixml -DCMAKE_POSITION_INDEPENDENT_CODE=ON; }
build_libpng() {
    from_source libpng1.6 -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF -DCMAKE_POSITION_INDEPENDENT_CODE=ON
}

# The libraries that the program needs and Debian has only as shared ones.
build_static_libraries() {
    from_source civetweb -DCIVETWEB_{BUILD_TESTING,ENABLE_SERVER_EXECUTABLE,ENABLE_SSL}=OFF \
        -DCIVETWEB_{SERVE_NO_FILES,DISABLE_CGI}=ON
    from_source onetbb -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBB_ENABLE_IPO=OFF -DTBBMALLOC_BUILD=OFF \
        -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
    from_source fmtlib -DFMT_TEST=OFF -DFMT_DOC=OFF
    build_pugixml
}

# cross_build CMAKE_TARGET CMAKE_ARGUMENT...: builds in build/cross/TARGET/karst.
cross_build() {
    unpack "${library_packages[@]}"
    [[ $target == windows ]] || unpack "${test_packages[@]}"
    cmake -S "$root" --preset "$target" --log-level=WARNING "${@:2}" >/dev/null
    cmake --build "$cross/$target/karst" --parallel "$jobs" --target "$1" >&2
}

# check_program COMMAND...: a karst program must give every stored level, and the same sweep on one thread and two.
check_program() {
    local recipe seed hash one two
    while read -r recipe seed hash; do
        [[ $("$@" gen "$recipe" --seed "$seed" --format json 2>/dev/null) == *"\"$hash\""* ]] ||
            fail "$* does not give the stored level for $recipe, seed $seed"
    done < <(grep -v '^#' "$root/tests/data/hashes.txt")
    one=$("$@" sweep cave --seeds 1..200 --threads 1 --csv - 2>/dev/null) || fail "$* cannot sweep"
    two=$("$@" sweep cave --seeds 1..200 --threads 2 --csv - 2>/dev/null) || fail "$* cannot sweep on two threads"
    [[ $one == "$two" ]] || fail "$* sweeps differently on two threads"
    "$@" bench cave --time 100ms >/dev/null || fail "$* cannot run bench"
}
