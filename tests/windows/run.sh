#!/usr/bin/env bash
# Tests build/bundles/windows under Wine. `tools/dev bundle windows test` runs it.
# shellcheck source=tools/tasks/games.bash
source "$KARST_ROOT/tools/tasks/games.bash"

bundle=$root/build/bundles/windows scratch=$cross/windows/scratch
choose_target windows
need curl jq clang-14 lld-14 clang-tidy-22
build all
start_wine
trap 'say "line $LINENO of $0 failed"' ERR
rm -rf "$scratch" && mkdir -p "$scratch/bin" && cd "$scratch"
printf '#!/bin/sh\nexec wine "%s/karst.exe" "$@"\n' "$bundle" >bin/karst && chmod +x bin/karst
karst=$scratch/bin/karst native=$root/build/karst

# refuses CAUSE ARGUMENT...
refuses() {
    local status=0
    "$karst" "${@:2}" 2>message >/dev/null || status=$?
    [[ $status == 2 && $(<message) == *"$1"* ]] || fail "karst ${*:2} gave status $status, and not: $1"$'\n'"$(<message)"
}

# eventually COMMAND...
eventually() {
    for _ in {1..200}; do
        if "$@"; then return; fi
        sleep 0.1
    done
    fail "waited in vain for: $*"
}

echo "== the stored hashes, and every instruction set"
check_program "$karst"
for isa in scalar sse2 avx2 avx512; do
    "$native" gen cave --isa $isa &>/dev/null || continue
    for recipe in dungeon ruins "cave --set width=700 --set height=300 --set movement=8-way"; do
        read -ra words <<<"gen $recipe --seeds 1..3 --isa $isa"
        cmp <("$karst" "${words[@]}" 2>/dev/null) <("$native" "${words[@]}" 2>/dev/null)
    done
done

echo "== binary pipes, and names in any script"
"$karst" gen dungeon --floor 2 --format png 2>/dev/null | "$karst" check --recipe dungeon >/dev/null
"$karst" gen cave --seeds 1..300 --format npy | cmp - <("$native" gen cave --seeds 1..300 --format npy)
mkdir "Höhle 洞窟" && cd "Höhle 洞窟"
"$karst" recipes cave >мой.toml
"$karst" sweep мой.toml --seeds 1..50 --checkpoint ключ --csv λ.csv --pack 包.json --json é.json >summary
grep -q мой.toml summary
"$karst" merge é.json --csv μ.csv >/dev/null && cmp λ.csv μ.csv
"$karst" verify 包.json >/dev/null
"$karst" world world --size 300x200 -o 世界.world &>/dev/null && "$karst" verify 世界.world >/dev/null
"$karst" gen 包.json -o ü1.tmx 2>/dev/null && "$karst" gen 包.json -o ü2.tmx 2>/dev/null
[[ $("$karst" check 'ü?.tmx' 2>&1) == *"in 2 files"* ]] || fail "wildcards are not expanded"
refuses "would overwrite the input" sweep мой.toml --seeds 1 --json '..\Höhle 洞窟\МОЙ.TOML'
refuses "name the same file" sweep cave --seeds 1 --json Ä.json --csv ä.JSON
"$karst" sweep cave --seeds 1 --json NUL --csv nul >/dev/null
cp "$bundle/karst.exe" . && echo 0,0 >m.csv
[[ $(wine cmd /c 'karst check --csv m.csv <m.csv' 2>&1) == *"would overwrite the input"* ]] || fail "m.csv is not spared"
refuses "not available on Windows" slurm cave --seeds 1..9 --shards 2 --dir job
cd ..

echo "== Ctrl-C, locks and checkpoints"
long=(sweep cave --seeds 1..1000000000 --checkpoint run.checkpoint --rejects bad.csv)
"$karst" "${long[@]}" &>stopped &
eventually grep -qs '"levels": [1-9]' run.checkpoint
refuses "in use by another process" "${long[@]}"
kill -INT $! && status=0 && wait $! || status=$?
[[ $status == 130 && $(<stopped) == *"the same command goes on"* ]] || fail "Ctrl-C gave status $status: $(<stopped)"
huge=(world world --size 200000x200000 -o huge.world)
"$karst" "${huge[@]}" &>/dev/null &
eventually compgen -G 'huge.world.part/attempt*' >/dev/null
refuses "another karst is building" "${huge[@]}"
kill -KILL $! && { wait $! || true; }
rm -r huge.world.part
bash "$root/tests/sweep/kills.sh" "$karst" 3

echo "== view"
"$karst" world world --size 300x200 -o small.world &>/dev/null
"$karst" view small.world --port 0 >address &
eventually grep -q http address
answer=$(curl --silent --noproxy '*' "$(grep -o 'http://[0-9.:]*' address)/piece?zoom=0&x=0&y=0" || true)
kill -INT $! && { wait $! || true; }
[[ $answer == *data:image/png* ]] || fail "view gave no piece of the map: $answer"

echo "== --exec"
"$triplet-gcc-posix" -Wall -Wextra -Werror "$root/tests/windows/moody.c" -o moody.exe
"$karst" sweep --seeds 1..20 --exec 'moody {first} {last}' --timeout 4s --max-rejected 20% --rejects rejects.csv >summary
diff <(cut -d, -f1,4 rejects.csv) - <<END
seed,reasons
7,crashed
10,exit_unreachable regions.max
13,hung
20,exit_unreachable regions.max
END
[[ $(<summary) == *"exception 0xc0000005"*"no room at seed 7"* ]] || fail "the crash is not told: $(<summary)"
"$karst" gen --seed 13 --exec 'moody {seed} {seed}' --timeout 100s &
eventually test -e hanging
kill -KILL $!
eventually test ! -e hanging # no child outlives karst

echo "== the library, from MinGW and from Microsoft's side"
cp "$bundle/karst.dll" .
"$triplet-gcc-posix" "$root/docs/examples/level.c" -I"$bundle/include" "$bundle/karst.lib" -o level.exe
wine level.exe cave 7 | tr -d '\r' | head -n 1 | cmp - <("$native" gen cave --seed 7 --format json 2>/dev/null | jq -r .hash)
clang-14 --target=x86_64-pc-windows-msvc -ffreestanding -I"$bundle/include" -c "$root/tests/windows/bare.c" -o bare.obj
lld-link-14 /entry:start /subsystem:console /nodefaultlib bare.obj "$bundle/karst.lib" /out:bare.exe
wine bare.exe
# needs_only FILE PATTERN: all are parts of Windows. Only `karst view` listens on a socket, and opens the browser.
needs_only() {
    ! "$triplet-objdump" -p "$bundle/$1" | grep 'DLL Name' | grep -viE "$2" || fail "$1 needs those libraries"
}
needs_only karst.dll 'kernel32|msvcrt|advapi32|user32'
needs_only karst.exe 'kernel32|msvcrt|advapi32|user32|ws2_32|shell32'

echo "== the command-line tests"
patterns() { grep -v '^#' "$root/tests/windows/$1.txt" | paste -sd '|'; }
tests=$(ctest --test-dir "$root/build" --show-only | sed -nE 's/^ +Test +#[0-9]+: //p')
while read -r pattern; do
    grep -qE "$pattern" <<<"$tests" || fail "no test matches $pattern of tests/windows/included.txt"
done < <(grep -v '^#' "$root/tests/windows/included.txt")
say "SKIPPED: the tests in tests/windows/excluded.txt, and those not in included.txt"
mkdir "Ωμέγα𝄞"
# The limit is only for hangs. Some tests start the program hundreds of times, which can take Wine over a minute.
# A test can also hang under Wine, rarely and for no known cause. So one that times out gets a second try.
TMPDIR=$PWD/Ωμέγα𝄞 KARST_TEST_PROGRAM=$karst ctest --timeout 180 --repeat after-timeout:2 \
    --test-dir "$root/build" --parallel "$jobs" --output-on-failure --no-tests=error --tests-regex "$(patterns included)" \
    --exclude-regex "$(patterns excluded)" | grep -vE '^ +Start +[0-9]+:|  Passed '

echo "== lint"
tidy=(clang-tidy-22 --config-file="$root/.clang-tidy" --quiet)
flags=(--target="$triplet" -I"$root" -I"$bundle/include" -DNOMINMAX -DWIN32_LEAN_AND_MEAN)
headers=$(dirname "$("$triplet-g++-posix" -print-libgcc-file-name)")/include/c++
"${tidy[@]}" "$windows_build"/engine/io/CMakeFiles/karst_io.dir/Unity/unity_windows_cxx.cxx -- "${flags[@]}" -std=c++20 \
    -nostdinc++ -isystem "$headers" -isystem "$headers/$triplet"
"${tidy[@]}" --checks=-modernize-use-nullptr "$root"/tests/windows/*.c -- "${flags[@]}"
