#!/usr/bin/env bash
# Test the pages that --html writes in headless Chromium
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

build karst_cli
command -v npm >/dev/null || need nodejs npm
[[ ${CHROMIUM:-} ]] || need chromium fonts-dejavu-core
cd "$root/tests/report/browser"
npm ls &>/dev/null || npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts >&2
npx --no-install eslint --max-warnings 0 .
KARST=$root/build/karst CHROMIUM=${CHROMIUM:-$(command -v chromium)} node --test pages.test.js
