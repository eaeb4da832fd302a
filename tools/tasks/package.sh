#!/usr/bin/env bash
# Build a .deb and a tarball in build/dist/; `package test` also tries them, and the examples, outside the checkout
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

if (($#)) && [[ $* != test ]]; then
    say "usage: tools/dev package [test]"
    exit 2
fi
need dpkg-dev file
build karst_cli karst_static karst_shared
write_notices "$root/build/NOTICES.txt" "${in_program[@]}"
rm -f "$root"/build/dist/karst*.{deb,tar.gz}
(cd "$root/build" && cpack >&2)
rm -rf "$root/build/dist/_CPack_Packages"
ls "$root"/build/dist/karst*.{deb,tar.gz}

if (($#)); then
    need git gcc jq pkg-config
    tar -xOf "$root"/build/dist/karst*.tar.gz --wildcards '*/NOTICES.txt' | require_notices libxsimd-dev libcli11-dev
    exec bash "$root/tests/api/package_test.sh" "$root"
fi
