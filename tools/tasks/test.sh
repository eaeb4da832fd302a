#!/usr/bin/env bash
# Build everything and run the tests; arguments go to ctest
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

build all
ctest --test-dir "$root/build" --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure --no-tests=error "$@"
