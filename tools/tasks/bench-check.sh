#!/usr/bin/env bash
# Time karst check on text levels beside the plain C++ baseline: [LEVELS, 100000]
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

levels=${1:-100000}
need time
build karst_cli karst_plain karst_write_caves
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir folder
"$root/build/bench/karst_write_caves" "$levels" >all.txt
"$root/build/bench/karst_write_caves" "$levels" folder
head -n $((46 * (levels / 10))) all.txt >tenth.txt
plain=$("$root/build/bench/karst_plain" "$levels" | sed 's/.*"us_per_level": \([0-9.]*\).*/\1/')

# measure LABEL LEVELS ARGUMENT...: the whole process, with its CSV log, by the clock. The best of three runs.
measure() {
    local label=$1 count=$2 start microseconds best=$((1 << 62))
    shift 2
    for _ in 1 2 3; do
        start=${EPOCHREALTIME/[.,]/}
        env time -f %M -o memory "$root/build/karst" check "$@" --csv log.csv --max-rejected 100% >/dev/null
        microseconds=$((${EPOCHREALTIME/[.,]/} - start))
        best=$((microseconds < best ? microseconds : best))
    done
    if (($(wc -l <log.csv) != count + 1)); then
        say "$label: the log does not have a row a level"
        exit 1
    fi
    awk -v label="$label" -v count="$count" -v best="$best" -v plain="$plain" \
        '{ printf "%-32s %10.2f %10.2f %10.1f\n", label, best / count, best / count / plain, $1 / 1024 }' memory
}

printf '%-32s %10s %10s %10s\n' "$levels levels of 80x45" "us a level" "/ plain" "peak MiB"
printf '%-32s %10.2f\n' "plain C++, making them too" "$plain"
measure "one file, 1 thread" "$levels" all.txt --threads 1
measure "a tenth of it, 1 thread" $((levels / 10)) tenth.txt --threads 1
measure "one file, all threads" "$levels" all.txt
measure "a file a level, 1 thread" "$levels" folder --threads 1
