#!/usr/bin/env bash
# Run the parallel commands under ThreadSanitizer, with an instrumented oneTBB
# shellcheck source=tools/tasks/cross.bash
source "$KARST_ROOT/tools/tasks/cross.bash"

work=$root/build/tsan

# The packaged oneTBB hides its own synchronisation from the sanitizer, which then reports races that are not there.
build_tbb() {
    local source
    source=$(fetch_source onetbb)
    cmake -S "$source" -B "$work/tbb-build" -G Ninja --log-level=WARNING -DCMAKE_INSTALL_PREFIX="$work/tbb" \
        -DTBB_SANITIZE=thread -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBB_ENABLE_IPO=OFF -DTBBMALLOC_BUILD=OFF
    cmake --build "$work/tbb-build" --parallel "$jobs"
    cmake --install "$work/tbb-build"
}

need_build_packages
[[ -d $work/tbb ]] || build_tbb >&2
cmake -S "$root" -B "$work/karst" -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$work/tbb" \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG="-g1 -fsanitize=thread" \
    -DKARST_BUILD_TESTS=OFF -DKARST_BUILD_BENCHMARKS=OFF >&2
cmake --build "$work/karst" --parallel "$jobs" --target karst_cli >&2
[[ $(ldd "$work/karst/karst") == *"$work/tbb/"* ]] || { say "karst did not link the instrumented oneTBB" && exit 1; }

export TSAN_OPTIONS="halt_on_error=1 exitcode=66"
bash "$root/tests/sweep/parallel.sh" "$work/karst/karst"
say "ThreadSanitizer reported nothing"
