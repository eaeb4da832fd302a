#!/usr/bin/env bash
# Build the playground in build/playground/ and serve it on this machine alone, at the given port (8000)
# shellcheck source=tools/wasm/build.bash
source "$KARST_ROOT/tools/wasm/build.bash"

port=${1:-8000}
if [[ ! $port =~ ^[0-9]{1,5}$ ]] || ((10#$port > 65535)); then
    say "usage: tools/dev playground [PORT], where PORT is 1 to 65535, or 0 for any free one"
    exit 2
fi
need python3
build_playground
exec python3 -u -m http.server --bind 127.0.0.1 --directory "$root/build/playground" "$port"
