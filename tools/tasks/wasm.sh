#!/usr/bin/env bash
# Build the WebAssembly module as an npm package in build/dist/; or `wasm test`, `wasm lint`, `wasm bench`
# shellcheck source=tools/wasm/build.bash
source "$KARST_ROOT/tools/wasm/build.bash"

beside_rot() { node "$root/tools/wasm/bench/beside_rot.js" "$wasm_package/karst.js" "$root/bench/headline.toml" "$@"; }

cd "$root"
case ${1:-pack} in
pack)
    pack_module
    ;;
test)
    need python3
    need_node_tools
    build karst_cli
    KARST_TARBALL=$(pack_module)
    export KARST_TARBALL
    build_playground
    beside_rot --check
    node --test tests/wasm/module.test.mjs
    in_each_browser node --test tests/playground/playground.test.mjs
    ;;
lint)
    need_node_tools
    eslint --config tools/wasm/eslint.config.js --max-warnings 0 tools/wasm tools/playground docs/examples \
        tests/wasm tests/playground tests/support tools/view tests/view
    tsc --project tools/wasm
    ;;
bench)
    build_module
    need_node_tools
    beside_rot
    ;;
*)
    say "usage: tools/dev wasm [pack|test|lint|bench]"
    exit 2
    ;;
esac
