#!/usr/bin/env bash
# long_sweep.sh cost|endurance [SEEDS [OPTION...]]: measures sweeps of the headline recipe with build/karst. Linux only.
#   cost       time with --checkpoint over time without, in alternating runs
#   endurance  processor time a seed in each fifth of one long sweep, and its peak memory
set -euo pipefail
export LC_ALL=C

root=$(cd "$(dirname "$0")/.." && pwd)
sweep=("$root/build/karst" sweep "$root/bench/headline.toml" "${@:3}")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

seconds_of() {
    local TIMEFORMAT=%3R
    rm -f ./*
    { time "${sweep[@]}" "$@" >/dev/null; } 2>&1
}

cost() {
    local job=(--seeds "1..$1" --json result.json --rejects rejects.csv) plain saving
    for _ in 1 2 3 4 5 6 7; do
        plain=$(seconds_of "${job[@]}")
        saving=$(seconds_of "${job[@]}" --checkpoint checkpoint)
        awk "BEGIN { printf \"%.3f  $saving s with, $plain s without\\n\", $saving / $plain }"
    done | sort -n | awk '{ print $0 (NR == 4 ? "  (median)" : "") }'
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
endurance) endurance "${2:-100000000}" ;;
*) sed -n '2,4s/^# //p' "$root/bench/long_sweep.sh" && exit 2 ;;
esac
