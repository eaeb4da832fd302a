#!/usr/bin/env bash
# Run the kernel tests and the stored level hashes under qemu: x86-64, aarch64, armhf (all three)
# shellcheck source=tools/tasks/cross.bash
source "$KARST_ROOT/tools/tasks/cross.bash"

# The linker keeps one copy of a weak symbol. If that were a wide kernel's, older CPUs would crash in shared code.
check_weak_symbols() {
    local folder isa shared
    for folder in "$1"/kernels/CMakeFiles/karst_isa_*.dir; do
        isa=$(basename "${folder##*_}" .dir)
        shared=$(find "$folder" -name '*.o' -exec "$triplet-nm" --defined-only --demangle {} + |
            awk -v own="karst::kernels::$isa::" '$2 ~ /^[WVu]$/ && !index($0, own) && $3 !~ /^DW[.]ref[.]/')
        [[ -z $shared ]] || fail "the $isa kernels share weak symbols:"$'\n'"$shared"
    done
}

# run_tests PROGRAM ISAS QEMU...: the tests must find exactly these instruction sets, and pass on each.
run_tests() {
    local program=$1 expected=$2 found shard pid pids=() log
    shift 2
    found=$("$@" "$program" --gtest_list_tests --gtest_filter='*StoredHashes*' 2>/dev/null |
        sed -nE 's|^  \w+/(\w+).*|\1|p' | sort -u | xargs)
    [[ $found == "$expected" ]] || fail "$* offers '$found', not '$expected'"
    for ((shard = 0; shard < jobs; ++shard)); do
        GTEST_TOTAL_SHARDS=$jobs GTEST_SHARD_INDEX=$shard "$@" "$program" --gtest_brief=1 >"$program.$shard.log" 2>&1 &
        pids+=($!)
    done
    for shard in "${!pids[@]}"; do
        pid=${pids[shard]} log=$program.$shard.log
        wait "$pid" || { cat "$log" >&2 && wait && fail "tests failed on $*"; }
        ! grep -F '[  SKIPPED ]' "$log" || fail "tests were skipped on $*"
    done
    echo "passed on $*: $found"
}

emulate_x86() {
    local tests=$root/build/tests/karst_portable_tests
    [[ $(dpkg --print-architecture) == amd64 ]] || { say "x86-64 is emulated from its native build only" && exit 2; }
    build karst_cli karst_portable_tests
    check_weak_symbols "$root/build"
    run_tests "$tests" "scalar sse2" "${oldest_cpu[@]}"
    run_tests "$tests" "avx2 scalar sse2" qemu-x86_64 -cpu Haswell
    check_program "${oldest_cpu[@]}" "$root/build/karst"
    # This CPU has AVX2, but its system does not save the wide registers.
    [[ $(qemu-x86_64 -cpu Haswell,-xsave "$root/build/karst" sweep cave --seeds 1..9 2>/dev/null) == *", sse2)"* ]] ||
        fail "karst did not fall back to sse2 without xsave"
    echo "passed on ${oldest_cpu[*]}: the release program"
}

emulate_arm() {
    local tests=$cross/$target/karst/tests/karst_portable_tests
    cross_build karst_portable_tests -DKARST_BUILD_TOOLS=OFF
    check_weak_symbols "$cross/$target/karst"
    run_tests "$tests" "neon scalar" "${oldest_cpu[@]}"
    [[ $target != armhf ]] || run_tests "$tests" scalar qemu-arm -cpu cortex-a9,neon=off
}

(($#)) || set -- x86-64 aarch64 armhf
for name in "$@"; do
    [[ $name != windows ]] || fail "for Windows, run tools/dev bundle windows test"
    choose_target "$name"
    if [[ $target == x86-64 ]]; then emulate_x86; else emulate_arm; fi
done
