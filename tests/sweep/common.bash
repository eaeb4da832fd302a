# shellcheck shell=bash
# What the scripts in this folder share. Each takes the program as its first argument and runs in a folder of its own.
set -euo pipefail

karst=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# outputs NAME: the options that write NAME.json and all three logs.
outputs() { echo "--json $1.json --csv $1.csv --rejects $1.bad --pack $1.pack"; }

# sweep_whole FIRST_SEED MILLISECONDS OPTION...: makes the unbroken run whole.*, with enough seeds to take that much
# processor time in this build, and sets `seeds` to them and `whole_ms` to the time that passed.
sweep_whole() {
    local first=$1 least=$2 count=50 spent=0 TIMEFORMAT='%3U %3R' times
    shift 2
    while ((10#$spent < least)); do
        count=$((count * 2))
        seeds=$first..$(printf %u $((first + count)))
        # shellcheck disable=SC2046
        times=$({ time "$karst" sweep "$@" --seeds "$seeds" --threads 1 $(outputs whole) >/dev/null; } 2>&1) || fail "$times"
        # shellcheck disable=SC2034
        read -r spent whole_ms <<<"${times//[.,]/}"
    done
}

# expect_whole NAME: its files must equal the unbroken run's, byte for byte outside `timing`.
expect_whole() {
    local log
    cmp <(sed '/"timing"/q' whole.json) <(sed '/"timing"/q' "$1.json") || fail "the result differs"
    for log in csv bad pack; do cmp "whole.$log" "$1.$log" || fail "$1.$log differs"; done
}

resumed_seeds() { sed -n 's/.*"resumed_seeds": \([0-9]*\).*/\1/p' "$1"; }
