#!/usr/bin/env bash
# Check formatting, the direction of includes, the shell scripts, and the C++ (or the given files) with clang-tidy
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

# From version 22 on clang-tidy skips system headers, which makes it three times as fast.
need git jq clang-format-19 clang-tidy-22 shellcheck libopencv-imgproc-dev
configure release "$root/build"
cd "$root"

tracked() { git ls-files --cached --others --exclude-standard -- "$@" ':!bench/peers/plain.cpp'; }

# may_include FOLDER PATTERN: the project's headers that the folder's files include all match the pattern.
may_include() {
    if grep -rnE '^#include "[a-z]+/' "$1" | grep -vE "#include \"($1|$2)/"; then
        say "$1 may include only $2"
        exit 1
    fi
}

# layers PARENT PATTERN LAYER...: each layer's folders include only earlier layers, and what matches the pattern.
layers() {
    local parent=$1 below=$2 layer folder
    for layer in "${@:3}"; do
        for folder in $layer; do may_include "$parent/$folder" "$below"; done
        for folder in $layer; do below+="|$parent/$folder"; done
    done
}

check_includes() {
    may_include kernels kernels
    layers engine 'kernels|karst' core "settings io" level search play metrics json "steps formats" recipe pack sweep store \
        "study world" api
    layers tools 'kernels|engine' text report device view "cli bindings"
}

# The kernels are one source, so one build of it is read.
database=build/lint/compile_commands.json
mkdir -p build/lint
jq 'map(select(.command | test("karst_isa_(scalar|sse2|avx512)") | not))' build/compile_commands.json >$database

# These need other headers than the main build has: see `bundle windows test`, `wheel test` and `godot test`.
linted_elsewhere=(':!engine/io/windows' ':!tests/windows' ':!tools/bindings')

# Each folder's unit, and the C++ files that are in none.
units() {
    local folders
    mapfile -t folders < <(jq -r '.[].file | select(endswith(".cxx"))' $database)
    ((${#folders[@]} == 0)) || printf '%s\n' "${folders[@]}"
    tracked '*.cpp' "${linted_elsewhere[@]}" | grep -vxFf <(sed -n "s|^#include \"$root/\(.*\)\"|\1|p" /dev/null "${folders[@]}")
}

# Reads file names from standard input. Those outside the main build borrow a neighbour's flags.
tidy() {
    xargs -r -d '\n' -P "$jobs" -n 1 clang-tidy-22 -p build/lint --config-file=.clang-tidy --quiet \
        --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-error --extra-arg=-isystem/usr/include/opencv4 \
        --extra-arg="-I$root" --extra-arg="-I$root/engine/include" "$@"
}

if (($#)); then
    printf '%s\n' "$@" | tidy
    exit
fi
tracked '*.cpp' '*.hpp' '*.c' '*.h' | xargs clang-format-19 --dry-run --Werror
check_includes
tracked '*.sh' '*.bash' tools/dev .ci/run | xargs shellcheck --external-sources --shell=bash
units | tidy
# These checks ask for what only C++ has.
tracked '*.c' "${linted_elsewhere[@]}" | tidy --checks=-modernize-use-nullptr,-modernize-loop-convert,-performance-enum-size
say "lint passed"
