#!/usr/bin/env bash
# Run the tests with assertions, AddressSanitizer and UndefinedBehaviorSanitizer: [build | quick] [CTEST ARGUMENT...]
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

directory=$root/build/sanitize
# It limits the address space, of which the sanitizer reserves terabytes.
left_out='Threads.ThatCannotStart'
# These repeat other tests at length.
slow='(Replayed|MechanicsEqualTheReference)/(sse2|avx)|DozensOfLikeKeys|GatesSideBySide'

build_with_clang sanitize all
case ${1:-} in
    build) exit ;;
    quick) left_out+="|$slow" && shift ;;
esac

# Reports go to files, since a test may expect the program to fail, or not look at how it ended.
rm -rf "$directory/reports" && mkdir "$directory/reports"
export ASAN_OPTIONS="log_path='$directory/reports/report':exitcode=66" UBSAN_OPTIONS=print_stacktrace=1
status=0
ctest --test-dir "$directory" --parallel "$jobs" --output-on-failure --no-tests=error --exclude-regex "$left_out" "$@" ||
    status=$?
say "SKIPPED: the tests that match $left_out"
if grep -rh -A 40 -E 'ERROR: |runtime error: ' "$directory/reports"; then fail "the sanitizers reported errors"; fi
exit $status
