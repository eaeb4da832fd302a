#!/usr/bin/env bash
# Test the pages that --html writes, and the map of `karst view`, in headless Chromium and Firefox
# shellcheck source=tools/wasm/build.bash
source "$KARST_ROOT/tools/wasm/build.bash"

build karst_cli
command -v npm >/dev/null || need nodejs npm
cd "$root/tests/report/browser"
npm ls &>/dev/null || npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts >&2
npx --no-install eslint --max-warnings 0 .
export KARST=$root/build/karst
in_each_browser node --test pages.test.js

need_node_tools
node --test "$root/tests/view/server.test.mjs"
in_each_browser node --test "$root/tests/view/map.test.mjs"
