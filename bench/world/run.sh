#!/usr/bin/env bash
# Times worlds, written to disk, beside plain.cpp at 4096x4096.
# Usage: bench/world/run.sh [SIDE [THREADS...]]    (65536 1 2)
# It needs GNU time and `tools/dev build`, and writes under build/, so that no RAM disk flatters it.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
build=$here/../../build
side=${1:-65536}
thread_counts=("${@:2}")
((${#thread_counts[@]})) || thread_counts=(1 2)
folder=$(mktemp -d "$build/world-bench.XXXXXX")
trap 'rm -rf "$folder"' EXIT

plain=$("$build/bench/karst_plain" 8 4096 4096 | awk -F'[ }]' '{ print $(NF - 1) * 1000 / 4096 / 4096 }')
echo "plain.cpp: $plain ns a cell; worlds of ${side}x$side:"
printf '%-13s %7s %8s %8s %8s %12s %9s %9s %9s\n' \
    recipe threads 'wall s' 'CPU s' ns/cell 'CPU ns/cell' 'of plain' 'peak MiB' 'file MB'
for recipe in keep_largest link link_within; do
    for threads in "${thread_counts[@]}"; do
        # The recipe checks that there is one region, and a failed check ends this script.
        /usr/bin/time -o "$folder/time" -f '%e %U %S %M' "$build/karst" world "$here/$recipe.toml" \
            --seed 1 --size "${side}x$side" --threads "$threads" -o "$folder/world" >"$folder/log" 2>&1 ||
            { cat "$folder/log" >&2 && exit 1; }
        awk -v recipe="$recipe" -v threads="$threads" -v side="$side" -v plain="$plain" \
            -v bytes="$(wc -c <"$folder/world")" '{
                per_cell = 1e9 / side / side
                printf "%-13s %7d %8.2f %8.2f %8.2f %12.2f %9.3f %9.1f %9.0f\n", recipe, threads, $1, $2 + $3,
                    $1 * per_cell, ($2 + $3) * per_cell, $1 * per_cell / plain, $4 / 1024, bytes / 1e6
            }' "$folder/time"
        rm "$folder/world"
    done
done
