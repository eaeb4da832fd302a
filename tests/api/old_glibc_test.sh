#!/usr/bin/env bash
# old_glibc_test.sh LIBRARY: a C game must load the library and get the stored level, on the oldest glibc that we have.
# shellcheck source=tools/tasks/games.bash
source "$KARST_ROOT/tools/tasks/games.bash"

need_old_glibc
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
gcc -B"$old_glibc/usr/lib64" -I"$root/engine/include" -o "$scratch/game" "$root/docs/examples/level.c" "$1" -nodefaultlibs \
    "$old_glibc"/{lib64/libc.so.6,usr/lib64/libc_nonshared.a} -Wl,-rpath-link="$old_glibc/lib64"
read -r recipe seed hash < <(grep -m 1 '^dungeon ' "$root/tests/data/hashes.txt")
game=("$old_glibc/lib64/ld-linux-x86-64.so.2" --library-path "$old_glibc/lib64" "$scratch/game")
[[ $("${game[@]}" "$recipe" "$seed") == *"$hash"* ]] || fail "$1 does not give the stored level on an old glibc"
# The message comes by way of an exception, which the library's own unwinder must carry.
[[ $("${game[@]}" no_such_recipe 1 2>&1) == *no_such_recipe* ]] || fail "$1 cannot report an error on an old glibc"
echo "passed on glibc 2.28: $(basename "$1")"
