#!/usr/bin/env bash
# Uses the packages in ROOT/build/dist as a game's author would, outside the checkout. `tools/dev package test` runs it.
set -euo pipefail

root=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() { "$@" >log 2>&1 || { cat log >&2 && fail "$*"; }; }

# karst_level.cells shows a recipe's own tiles as floor or wall.
# shellcheck disable=SC2016 # these are jq's variables
hash_and_cells='([.tiles // {} | to_entries[] | select(.key != "rubble")
        | {(.value.symbol[:1]): (if .key == "floor" or .value.walk then "." else "#" end)}] | add) as $plain
    | .hash, (.rows[] | split("") | map($plain[.] // .) | join(""))'

# The command, given a recipe and a seed, must print the hash and the cells that `karst gen` gives.
expect_levels() {
    local recipe seed status=0
    for recipe in "$prefix"/share/karst/recipes/*.toml; do
        recipe=$(basename "$recipe" .toml)
        # Not every recipe's generator takes all 64 bits.
        if [[ $recipe == cave ]]; then seed=18446744073709551557; else seed=7; fi
        [[ -f $recipe.expected ]] || "$karst" gen "$recipe" --seed "$seed" --floor 1 --format json 2>/dev/null |
            jq -r "$hash_and_cells" >"$recipe.expected"
        "$@" "$recipe" "$seed" | cmp - "$recipe.expected" || fail "$* differs from karst gen on $recipe"
    done
    "$@" nonesuch 1 2>message || status=$?
    [[ $status == 2 && $(<message) == *"no built-in recipe"* ]] || fail "$* does not report an unknown recipe"
    echo "ok: $*"
}

# expect_game FOLDER CMAKE_ARGUMENT...
expect_game() {
    quietly cmake -S game -B "$1" -G Ninja "${@:2}"
    quietly cmake --build "$1"
    expect_levels "$1/level_c"
    expect_levels "$1/level_c_shared"
    [[ $* == *CXX* ]] || return 0
    expect_levels "$1/level_cpp"
    "$1/window" small.world | cmp - window.expected || fail "$1/window differs from karst crop"
}

echo "== the packages hold what cmake --install gives"
quietly cmake --install "$root/build" --prefix installed
dpkg-deb --extract "$root"/build/dist/karst_*.deb deb
mkdir tarball && tar -xf "$root"/build/dist/karst-*.tar.gz -C tarball --strip-components 1
listing() { (cd "$1" && find . ! -type d | sort); }
diff <(listing installed) <(listing deb/usr)
diff <(listing installed) <(listing tarball)
diff <(listing installed/include) <(printf './karst/%s\n' karst.h karst.hpp)
[[ $(dpkg-deb --field "$root"/build/dist/karst_*.deb Depends) == *libtbb* ]] || fail "the .deb names no dependencies"
! grep -rIlF "$root" tarball || fail "those files name the checkout"

echo "== the program sweeps"
for tree in installed deb/usr tarball; do
    quietly "$tree/bin/karst" sweep cave --seeds 1..2000 --json sweep.json
    grep -q '"accepted": 2000' sweep.json || fail "the sweep of $tree went wrong"
done
prefix=$scratch/tarball
karst=$prefix/bin/karst
printf '[[step]]\nuse = "noise"\n[[step]]\nuse = "automaton"\n' >world.toml
quietly "$karst" world world.toml --seed 3 --size 300x200 -o small.world
quietly "$karst" crop small.world --at 100,50 --size 70x20 --format text -o window.expected

echo "== the library is light"
PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name karst.pc)")
export PKG_CONFIG_PATH
libdir=$(pkg-config --variable libdir karst)
! readelf -d "$libdir/libkarst.so" | grep NEEDED | grep -Ev '\[(lib(zstd|stdc\+\+|m|gcc_s|c)\.so|ld-linux)' ||
    fail "it needs those libraries"
! nm -uC "$libdir/libkarst.a" 2>/dev/null | grep -E 'pthread_create|std::thread|tbb|png_|pugi' ||
    fail "it uses those symbols"
diff <(nm -D --defined-only --format=just-symbols "$libdir/libkarst.so" | sort) \
    <(sed -n 's/^KARST_API.* \(karst_[a-z_]*\)(.*/\1/p' "$prefix/include/karst/karst.h" | sort)

echo "== find_package"
mkdir game && cp "$root"/tests/api/consumer/* "$prefix"/share/doc/karst/examples/level.{c,cpp} game
expect_game found "-DLANGUAGES=C;CXX" -DCMAKE_PREFIX_PATH="$prefix"
expect_game found_from_c -DLANGUAGES=C -DCMAKE_PREFIX_PATH="$scratch/deb/usr"

echo "== pkg-config"
read -ra shared_flags < <(pkg-config --cflags --libs karst)
read -ra static_flags < <(pkg-config --static --cflags --libs karst)
cc game/level.c "${shared_flags[@]}" -o level_shared
cc -static game/level.c "${static_flags[@]}" -o level_static
expect_levels ./level_static
LD_LIBRARY_PATH=$libdir expect_levels ./level_shared

echo "== FetchContent, with a game's flags, and the program's own dependencies hidden"
# A repository of the files as they are now, committed or not.
git init --quiet --initial-branch main origin
(cd "$root" && git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T -) |
    tar -x -C origin
git -C origin add --all
git -C origin -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit --quiet -m karst
expect_game fetched "-DLANGUAGES=C;CXX" -DKARST_GIT_URL="file://$scratch/origin" \
    -DCMAKE_CXX_FLAGS="-O2 -march=native -ffast-math" \
    -DCMAKE_DISABLE_FIND_PACKAGE_{TBB,PNG,pugixml,nlohmann_json,fmt,CLI11,GTest,benchmark,Threads}=ON

# expect_none PATTERN FILE...: no instruction in them matches.
expect_none() {
    objdump --disassemble --no-show-raw-insn "${@:2}" >instructions
    ! grep -m 3 -P "\t$1" instructions || fail "the game's flags brought those instructions into ${*:2}"
}
built=fetched/_deps/karst-build
expect_none '(vfn?m(add|sub)|fn?m(add|sub|la|ls)\s)' "$built/lib/libkarst.a"
if [[ $(uname -m) == x86_64 ]]; then
    expect_none '(v[a-z]|popcnt|pshufb)' "$built"/kernels/CMakeFiles/karst_isa_{scalar,sse2}.dir/Unity/*.o
    expect_none '.*%zmm' "$built"/kernels/CMakeFiles/karst_isa_avx2.dir/Unity/*.o
fi
