#!/usr/bin/env bash
# Run the parallel commands under ThreadSanitizer, with an instrumented oneTBB
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

work=$root/build/tsan
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# Uses a private copy of the system's package sources, so that the system's own stay as they are.
fetch_tbb_source() {
    local apt=$work/apt file
    rm -rf "$apt"
    mkdir -p "$apt/sources" "$apt/lists/partial" "$apt/cache"
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        [[ ! -f $file ]] || sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$file" >"$apt/sources/${file##*/}"
    done
    local private=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$apt/sources"
        -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache")
    apt-get "${private[@]}" update
    (cd "$apt" && apt-get "${private[@]}" source onetbb)
    mv "$apt"/onetbb-*/ "$work/tbb-source"
    rm -rf "$apt"
}

# The packaged oneTBB hides its own synchronisation from the sanitizer, which then reports races that are not there.
build_tbb() {
    need dpkg-dev
    [[ -d $work/tbb-source ]] || fetch_tbb_source
    cmake -S "$work/tbb-source" -B "$work/tbb-build" -G Ninja --log-level=WARNING -DCMAKE_INSTALL_PREFIX="$work/tbb" \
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
bash "$root/tests/long_sweeps/parallel.sh" "$work/karst/karst"
say "ThreadSanitizer reported nothing"
