#!/usr/bin/env bash
# store.sh BUILD FOLDER: stores what the build of a new release gives for the recipes and the game in FOLDER.
# Run it once for each release. What it has written never changes afterwards.
set -euo pipefail

build=$(realpath "$1")
karst() { "$build/karst" "$@" >/dev/null 2>&1 || (($? == 1)); }
cd "$2"

while read -r recipe overrides; do
    sets=()
    for override in $overrides; do sets+=(--set "$override"); done
    for seed in 1 99 2000000011; do
        karst gen "$recipe" "${sets[@]}" --seed "$seed" -o level.json
        echo "$(jq -r .hash level.json) $seed $recipe $overrides"
    done
done <variants.txt | sed 's/ *$//' >hashes.txt

for format in json txt csv png tmx tmj; do karst gen every_step.toml --seed 3 --scale 2 -o "level.$format"; done
karst sweep every_step.toml --seeds 1..60 --shard 0/2 --json shard.json
karst sweep drawn.toml --seeds 1..4 --json drawn.json --pack pack.json
karst world depths --seed 5 --size 300x200 -o small.world
karst crop small.world --at 120,40 --size 70x12 -o window.txt
"$build/karst" sweep every_step.toml --seeds 1..4000 --threads 1 --checkpoint run.checkpoint >/dev/null 2>&1 &
sleep 0.1 && kill -TERM $! && { wait $! || true; }
karst sweep every_step.toml --seeds 1..4000 --json whole.json

cc game.c -I . -L "$build/lib" -lkarst -Wl,-rpath,"$build/lib" -o game
./game >game.txt
rm game karst-tiles*.png
