#!/usr/bin/env bash
# Count the instructions of a level under qemu, for karst and plain C++: aarch64, armhf (both)
# shellcheck source=tools/tasks/cross.bash
source "$KARST_ROOT/tools/tasks/cross.bash"

# run_counted SIGN PROGRAM ARGUMENT...: prints "COUNT FUNCTION" lines, and one with the count of "levels".
run_counted() {
    "${oldest_cpu[@]}" -d in_asm,exec,nochain "${@:2}" 2>&1 >"$work/output" | awk -f "$root/bench/count/instructions.awk" |
        sed "s/^/$1/"
    sed -E "s/.*\"levels\": ([0-9]+).*/$1\\1 levels/" "$work/output"
}

# per_level NAME SEEDS PROGRAM [ARGUMENT]: prints the instructions of a level, and leaves those of each function in
# NAME.txt. A short run is taken off a long one, so that neither the start nor the first levels count.
per_level() {
    { run_counted + "$3" $(($2 + 4)) "${@:4}" && run_counted - "$3" 4 "${@:4}"; } |
        awk '{ sum[$2] += $1 } END { for (name in sum) if (name != "levels" && sum[name]) print sum[name] / sum["levels"], name }' |
        sort -gr | c++filt >"$work/$1.txt"
    awk '{ total += $1 } END { printf "%.0f", total }' "$work/$1.txt"
}

count() {
    local built=$cross/$target/karst vectors=() plain headline dungeon
    work=$cross/$target/count
    mkdir -p "$work"
    cross_build karst_engine -DKARST_BUILD_TOOLS=OFF
    "$triplet-g++" -std=c++20 -O2 -static -Wno-psabi -I"$root" -o "$work/levels" "$root/bench/count/levels.cpp" \
        "$built/engine/libkarst_engine.a" "$built/kernels/libkarst_kernels.a"
    [[ $target != armhf ]] || vectors=(-mfpu=neon-vfpv4)
    "$triplet-g++" -std=c++20 -O3 -static -mcpu="${oldest_cpu[2]}" "${vectors[@]}" -o "$work/plain" "$root/bench/peers/plain.cpp"
    plain=$(per_level plain 50 "$work/plain")
    headline=$(per_level headline 200 "$work/levels" "$root/bench/headline.toml")
    dungeon=$(per_level dungeon 4 "$work/levels" dungeon)
    echo "$target: headline $headline, plain C++ $plain, a floor of dungeon $dungeon; by function in ${work#"$root/"}"
}

(($#)) || set -- aarch64 armhf
for name in "$@"; do
    [[ $name == aarch64 || $name == armhf ]] || { say "usage: tools/dev bench-arm [aarch64] [armhf]" && exit 2; }
    choose_target "$name"
    count
done
