#!/usr/bin/env bash
# kills.sh KARST COUNT [SEED]: sends sweeps SIGKILL at COUNT random moments, resumes each time with a random number of
# threads, and compares every finished sweep with an unbroken one.
# shellcheck source=tests/sweep/common.bash
source "$(dirname "$0")/common.bash"

wanted=$2
RANDOM=${3:-1}
job=(cave --set attempts=2)
sweep_whole 9223372036854775000 200 "${job[@]}" # across 2^63
read -ra command <<<"sweep ${job[*]} --seeds $seeds --checkpoint run.checkpoint $(outputs run)"

# nap N: sleeps for up to one Nth of a whole sweep.
nap() {
    local ms=$((RANDOM % (10#$whole_ms / $1)))
    sleep "$((ms / 1000)).$(printf %03d $((ms % 1000)))"
}

# Two runs in three are paused for a second first. A save is then due, so the kill often lands in the middle of one.
run_and_kill() {
    "$karst" "${command[@]}" --threads $((1 + RANDOM % 4)) >/dev/null 2>messages &
    nap 3
    if ((RANDOM % 3)) && kill -STOP $!; then
        sleep 1
        kill -CONT $!
        nap 8
    fi
    kill -KILL $!
    wait $!
} 2>/dev/null

kills=0 sweeps=0 resumed=0
finish() {
    expect_whole run
    sweeps=$((sweeps + 1))
    resumed=$((resumed + $(resumed_seeds run.json)))
    [[ $(find . -name 'run.checkpoint.*' -o -name 'run.csv.*') == "" ]] || fail "files were left behind: $(ls)"
    rm run.*
}

while ((kills < wanted)); do
    status=0
    run_and_kill || status=$?
    case $status in
    0) finish ;;
    137) kills=$((kills + 1)) ;;
    *) fail "status $status: $(cat messages)" ;;
    esac
done
"$karst" "${command[@]}" >/dev/null
finish
echo "$kills kills; $sweeps sweeps of $seeds equal the unbroken one; checkpoints supplied $resumed seeds"
