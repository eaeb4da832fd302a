#!/usr/bin/env bash
# Build everything and run the tests; arguments go to ctest
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

build all
ctest --test-dir "$root/build" --parallel "$jobs" --output-on-failure --no-tests=error "$@"
if [[ $(uname -m) == x86_64 ]] && ! "$root/build/karst" gen cave --isa avx512 &>/dev/null; then
    say "SKIPPED: the AVX-512 kernels, which this CPU cannot run"
fi
