#!/usr/bin/env bash
# Run the tests with assertions, AddressSanitizer and UndefinedBehaviorSanitizer
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

configure sanitize "$root/build/sanitize"
cmake --build "$root/build/sanitize" --parallel "$(getconf _NPROCESSORS_ONLN)"
ctest --test-dir "$root/build/sanitize" --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure --no-tests=error "$@"
