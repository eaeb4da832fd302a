# shellcheck shell=bash
# shellcheck disable=SC2154 # .ci/run sets may_skip, and common.bash sets skipped_status
# Runs the parts of .ci/run, and keeps a log and a result of each in build/ci/.
logs=$PWD/build/ci
mkdir -p "$logs"
: >"$logs/results"
: >"$logs/skipped"

clock() { printf '%2d:%02d' $(($1 / 60)) $(($1 % 60)); }

# skips_in LOG: what it says was left out, in the words of our tasks, ctest, GoogleTest, node or pytest.
skips_in() {
    sed -nE -e 's/^(tools\/dev: )?SKIPPED: //p' \
        -e 's/^\s+[0-9]+ - (.*) \((Skipped|Disabled)\)$/\1/p' \
        -e 's/^\[  SKIPPED \] ([0-9]+ tests?).*/\1/p' \
        -e 's/^(#|ℹ) (skipped|todo) ([1-9][0-9]*)$/\3 tests of node/p' \
        -e 's/^(.*, )?([0-9]+) (skipped|xfailed).* in [0-9.]+s.*/\2 tests of pytest/p' "$1"
}

# result_of PART STATUS
result_of() {
    local skips
    skips=$(skips_in "$logs/$1.log" | sed "s/^/$1: /" | tee -a "$logs/skipped")
    if (($2 != 0 && $2 != skipped_status)); then
        echo FAILED
    elif [[ $skips ]] && grep -qvEf <(printf '^%s\n' "${may_skip[@]}") <<<"$skips"; then
        echo "FAILED: it skipped what should run"
    elif (($2 == skipped_status)); then
        if [[ $skips ]]; then echo SKIPPED; else echo FAILED; fi
    else
        echo "passed${skips:+, but for what is named below}"
    fi
}

run_parts() {
    local part start status
    for part in "$@"; do
        declare -F "part_$part" >/dev/null || fail "the parts are: $(compgen -A function part_ | sed s/^part_// | xargs)"
    done
    for part in "$@"; do
        echo "== $part, from $(clock $SECONDS)"
        start=$SECONDS status=0
        "part_$part" </dev/null 2>&1 | tee "$logs/$part.log" || status=$?
        printf '%-16s%s  %s\n' "$part" "$(clock $((SECONDS - start)))" "$(result_of "$part" $status)" | tee -a "$logs/results"
    done
}

# leave_out PART REASON
leave_out() {
    printf '%-23sSKIPPED\n' "$1" >>"$logs/results"
    echo "$1: $2" >>"$logs/skipped"
}

# start_in_background PART...: at the lowest priority, in a process group that ends with this script.
start_in_background() {
    set -m
    (renice -n 19 -p $BASHPID >/dev/null && run_parts "$@") &>"$logs/background" &
    background=$!
    set +m
    trap 'kill -- "-$background" 2>/dev/null' EXIT
}

wait_for_background() {
    wait "$background" || echo "background             FAILED" >>"$logs/results"
    trap - EXIT
    cat "$logs/background"
}

conclude() {
    printf '\n== results, with logs in build/ci/\n'
    cat "$logs/results"
    sed 's/^/SKIPPED in /' "$logs/skipped"
    if grep -q FAILED "$logs/results"; then
        echo "== FAILED after $(clock $SECONDS): $(awk '/FAILED/ { print $1 }' "$logs/results" | xargs)"
        exit 1
    fi
    grep -q passed "$logs/results" || { echo "== SKIPPED: nothing ran" && exit "$skipped_status"; }
    echo "== passed after $(clock $SECONDS); skips, each named above: $(wc -l <"$logs/skipped")"
}
