# shellcheck shell=bash
# What the tasks of tools/dev share. Everything here prints to standard error.
set -euo pipefail

root=${KARST_ROOT:?run this through tools/dev}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

say() { echo "tools/dev: $*" >&2; }

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the Debian packages that are missing. Other systems are left to their owners.
need() {
    command -v apt-get >/dev/null || return 0
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "installing with apt-get: ${missing[*]}"
    { # Tasks that run side by side take turns.
        flock 9
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
    } 9<"$root/tools/dev" >&2
}

# What a game's build of the library needs, and what the program and the tests add. Every platform's task reads these.
library_packages=(libxsimd-dev libtomlplusplus-dev libxxhash-dev libutfcpp-dev libzstd-dev)
program_packages=(libtbb-dev libcli11-dev nlohmann-json3-dev libfmt-dev libpng-dev zlib1g-dev libpugixml-dev nettle-dev
    libcsv-dev rapidjson-dev libcivetweb-dev libjs-leaflet)
test_packages=(libgtest-dev libgmock-dev)

need_build_packages() {
    need g++ cmake ninja-build libbenchmark-dev libstb-dev \
        "${library_packages[@]}" "${program_packages[@]}" "${test_packages[@]}"
}

# conda_tools NAME PACKAGE...: conda-forge's packages in build/conda/NAME, whose programs come first on the PATH.
conda_tools() {
    local prefix=$root/build/conda/$1
    if [[ $(cat "$prefix/packages" 2>/dev/null) != "${*:2}" ]]; then
        command -v micromamba >/dev/null || { say "this needs micromamba; see mamba.readthedocs.io" && exit 2; }
        say "installing from conda-forge, into ${prefix#"$root/"}: ${*:2}"
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${@:2}" >&2
        echo "${*:2}" >"$prefix/packages"
    fi
    PATH=$prefix/bin:$PATH
}

# in_each_browser COMMAND...: with KARST_BROWSER set to Chromium and then to Firefox, unless it is set already.
in_each_browser() {
    if [[ ${KARST_BROWSER:-} ]]; then "$@"; return; fi
    need chromium firefox-esr fonts-dejavu-core
    KARST_BROWSER=$(command -v chromium) "$@"
    KARST_BROWSER=$(command -v firefox-esr) "$@"
}

fail() { say "$*" && exit 1; }

# skip REASON: ends a task that this machine cannot run, with a status that is neither success nor failure.
skipped_status=77
skip() { say "SKIPPED: $*" && exit $skipped_status; }

# example PAGE LANGUAGE: the page's block of code in that language.
example() { sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{//!p}" "$root/$1"; }

# The project's version.
version() { sed -n 's/^project(karst VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt"; }

# configure PRESET DIRECTORY [CMAKE_ARGUMENT...]: does nothing if the directory is configured and no argument is given.
configure() {
    local preset=$1 directory=$2
    shift 2
    need_build_packages
    if [[ ! -f $directory/CMakeCache.txt ]] || [[ ! -f $directory/build.ninja && ! -f $directory/Makefile ]] || (($#)); then
        if [[ -f $directory/Makefile ]]; then
            cmake -S "$root" -B "$directory" "$@" >&2
        else
            cmake -S "$root" --preset "$preset" --log-level=WARNING "$@" >&2
        fi
    fi
}

# build [TARGET...]: the release build in build/.
build() {
    configure release "$root/build"
    cmake --build "$root/build" --parallel "$jobs" ${1:+--target "$@"} |
        sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d' >&2
}

need_clang() { need clang-19 libclang-rt-19-dev llvm-19; }

# build_with_clang sanitize|tsan TARGET...: in build/PRESET.
build_with_clang() {
    need_clang
    configure "$1" "$root/build/$1"
    cmake --build "$root/build/$1" --parallel "$jobs" --target "${@:2}" >&2
}

# shellcheck source=tools/tasks/notices.bash
source "$root/tools/tasks/notices.bash"
