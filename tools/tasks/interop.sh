#!/usr/bin/env bash
# Test the exports in Tiled, and judge a thousand dungeons of rot.js
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

need tiled
command -v npm >/dev/null || need nodejs npm
build karst_cli karst_maps_tests
KARST_REQUIRE_TILED=1 "$root/build/tests/karst_maps_tests" --gtest_filter='InTiled.*' --gtest_brief=1

# The trial is the manual's own example.
mkdir -p "$root/build/interop"
cd "$root/build/interop"
npm install --prefix . --silent --no-audit --no-fund --ignore-scripts rot-js@2.2.1
# shellcheck disable=SC2016 # the backticks are Markdown's
sed -n '/^```js$/,/^```$/{/^```/!p}' "$root/docs/other-generators.md" >rogue.js
node rogue.js | "$root/build/karst" check --rejects rejects.csv --max-rejected 1%
disconnected=$(tail -n +2 rejects.csv | cut -d, -f2 | paste -sd ' ')
if [[ $disconnected != "148 291 607 651 657" ]]; then
    say "expected seeds 148 291 607 651 657 of rot.js to be disconnected, not: $disconnected"
    exit 1
fi
