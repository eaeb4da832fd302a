#!/usr/bin/env bash
# Fuzz the parsers with libFuzzer: [SECONDS each, 60] [rule|expression|map|tileset|world ...]
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

seconds=${1:-60}
names=("${@:2}")
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
    say "expected a number of seconds, not '$seconds'"
    exit 2
fi
if ((${#names[@]} == 0)); then
    for file in "$root"/tests/fuzz/*_fuzzer.cpp; do names+=("$(basename "$file" _fuzzer.cpp)"); done
fi

directory=$root/build/fuzz
targets=("${names[@]/#/karst_}")
build_with_clang sanitize "${targets[@]/%/_fuzzer}"

# This check makes every exception slow, and most inputs end in one.
export ASAN_OPTIONS=${ASAN_OPTIONS:-detect_stack_use_after_return=0}

fuzz() {
    # What a run learns stays in the first folder for the next.
    local name=$1 corpus=("$directory/corpus/$1") log=$directory/$1.log
    mkdir -p "${corpus[0]}"
    if [[ -d $root/tests/fuzz/seeds/$name ]]; then corpus+=("$root/tests/fuzz/seeds/$name"); fi
    "$root/build/sanitize/tests/fuzz/karst_${name}_fuzzer" -max_total_time="$seconds" -timeout=20 \
        -artifact_prefix="$directory/$name-" "${corpus[@]}" 2>"$log" || fail "$name: $(tail -n 60 "$log")"
    echo "$name: $(tail -n 1 "$log")"
}

for name in "${names[@]}"; do fuzz "$name"; done
