#!/usr/bin/env bash
# parallel.sh KARST: takes every command that starts threads through its parallel paths, for `tools/dev tsan`.
# shellcheck source=tests/sweep/common.bash
source "$(dirname "$0")/common.bash"

# on_threads STATUS ARGUMENT...
on_threads() {
    local expected=$1 status=0
    shift
    echo "karst $*"
    "$karst" "$@" --threads 4 >output 2>messages || status=$?
    ((status == expected)) || fail "status $status: $(cat messages)"
}

small=(cave --set width=40 --set height=30 --set attempts=2)
read -ra files <<<"$(outputs run)"
on_threads 0 sweep "${small[@]}" --seeds 1..2000 --html run.html "${files[@]}"
on_threads 0 verify run.pack
on_threads 0 sweep "${small[@]}" --seeds 1..1000000 --first 200 --top 20 --by dead_ends
on_threads 2 sweep "${small[@]}" --seeds 1..1000000 --csv /dev/full

echo "karst sweep --checkpoint, stopped after some saves, twice"
for _ in 1 2; do
    status=0
    timeout --preserve-status 3.5 "$karst" sweep "${small[@]}" --seeds 1..1000000000 --threads 4 \
        --checkpoint run.checkpoint "${files[@]}" 2>messages || status=$?
    ((status == 130)) || fail "status $status: $(cat messages)"
done
grep -q "resuming after" messages || fail "the second run did not resume"

on_threads 0 tune "${small[@]}" --seeds 1..200 --vary noise.walls=0.44..0.48:0.02
for seed in 1 2 3 4 5 6 7 8; do "$karst" gen cave --seed "$seed" --output "$seed.txt" 2>/dev/null; done
levels=(./?.txt ./?.txt ./?.txt ./?.txt)
on_threads 0 check "${levels[@]}" "${levels[@]}" "${levels[@]}" --csv checked.csv
on_threads 0 gen cave --set width=2048 --set height=2048 --set check.open.max=1 --output large.txt
on_threads 0 world world --size 4500x2500 --output cave.world
on_threads 0 verify cave.world
