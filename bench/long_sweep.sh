#!/usr/bin/env bash
# long_sweep.sh cost|expression|endurance [SEEDS [OPTION...]]: measures sweeps of the headline recipe with build/karst. Linux only.
#   cost       processor time with --checkpoint over that without, and the share of the time spent waiting
#   expression processor time with a check that is an expression over that without
#   endurance  processor time a seed in each fifth of one long sweep, and its peak memory
set -euo pipefail
export LC_ALL=C

root=$(cd "$(dirname "$0")/.." && pwd)
sweep=("$root/build/karst" sweep "$root/bench/headline.toml" "${@:3}")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# timed NAME SEEDS [OPTION...]: sweeps on the first core, and writes wall, user and system seconds to NAME.time.
timed() {
    local TIMEFORMAT='%3R %3U %3S'
    { time taskset -c 0 "${sweep[@]}" --threads 1 --seeds "1..$2" --json "$1.json" --rejects "$1.csv" "${@:3}" \
        &>"$1.log"; } 2>"$1.time"
}

# Two runs that share a core meet the same changes of its speed. That hides waits for the disk, so lone runs show those.
cost() {
    local plain
    for _ in 1 2 3 4 5; do
        rm -f ./*
        timed plain "$1" &
        plain=$!
        timed saving "$1" --checkpoint saving.checkpoint &
        wait $!
        wait "$plain"
        timed alone "$1"
        timed alone_saving "$1" --checkpoint alone.checkpoint
        paste saving.time plain.time alone_saving.time alone.time | awk '{
            printf "%.3f of the processor time; alone it waits for %.1f%% of the time, and %.1f%% without\n",
                ($2 + $3) / ($5 + $6), 100 * (1 - ($8 + $9) / $7), 100 * (1 - ($11 + $12) / $10) }'
    done | sort -n
}

# The check is true of every level, so that both runs log the same.
expression() {
    local plain
    for _ in 1 2 3 4 5; do
        timed plain "$1" &
        plain=$!
        timed checked "$1" --set 'check.fair=exit_distance <= 3000 * open and regions >= 1' &
        wait $!
        wait "$plain"
        paste checked.time plain.time | awk '{ printf "%.3f of the processor time\n", ($2 + $3) / ($5 + $6) }'
    done | sort -n
}

endurance() {
    local total=$1 fifth=1 seeds ticks peak seeds_before=0 ticks_before=0
    # The range is longer than what is measured, so that the process is still there to be looked at.
    "${sweep[@]}" --seeds "1..$((2 * total))" --checkpoint checkpoint 2>/dev/null &
    while ((fifth <= 5)); do
        sleep 0.25
        kill -0 $!
        seeds=$(sed -n 's/^  "seeds": \([0-9]*\),/\1/p' checkpoint 2>/dev/null) || continue
        ((seeds >= total * fifth / 5)) || continue
        ticks=$(awk '{ print $14 + $15 }' "/proc/$!/stat")
        peak=$(awk '/^VmHWM/ { printf "%.1f", $2 / 1024 }' "/proc/$!/status")
        awk "BEGIN { printf \"to seed $seeds: %.2f us a seed, peak $peak MiB\\n\", \
            1e6 * ($ticks - $ticks_before) / $(getconf CLK_TCK) / ($seeds - $seeds_before) }"
        seeds_before=$seeds ticks_before=$ticks fifth=$((fifth + 1))
    done
    kill $!
    wait $! || true
}

case ${1:-} in
cost) cost "${2:-1500000}" ;;
expression) expression "${2:-1500000}" ;;
endurance) endurance "${2:-100000000}" ;;
*) sed -n '2,5s/^# //p' "$root/bench/long_sweep.sh" && exit 2 ;;
esac
