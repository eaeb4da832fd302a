#!/usr/bin/env bash
# Run the parallel commands under ThreadSanitizer; or only `tsan build`
# shellcheck source=tools/tasks/cross.bash
source "$KARST_ROOT/tools/tasks/cross.bash"

work=$root/build/tsan

# The packaged oneTBB hides its own synchronisation from the sanitizer, which then reports races that are not there.
build_tbb() {
    local source
    source=$(fetch_source onetbb)
    CC=clang-19 CXX=clang++-19 CXXFLAGS=-w cmake -S "$source" -B "$work/tbb-build" -G Ninja --log-level=WARNING \
        -DCMAKE_INSTALL_PREFIX="$work/tbb" -DCMAKE_INSTALL_MESSAGE=NEVER -DCMAKE_BUILD_TYPE=None -DTBB_SANITIZE=thread \
        -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBB_ENABLE_IPO=OFF -DTBBMALLOC_BUILD=OFF -DTBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON
    cmake --build "$work/tbb-build" --parallel "$jobs" --target install
}

[[ $* == "" || $* == build ]] || { say "usage: tools/dev tsan [build]" && exit 2; }
need_build_packages
need_clang
[[ -d $work/tbb ]] || build_tbb >&2
build_with_clang tsan all
[[ $(ldd "$work/karst") == *"$work/tbb/"* ]] || fail "karst did not link the instrumented oneTBB"
(($# == 0)) || exit 0

export TSAN_OPTIONS="halt_on_error=1 exitcode=66"
bash "$root/tests/sweep/parallel.sh" "$work/karst"
say "ThreadSanitizer reported nothing"
