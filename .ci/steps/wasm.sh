#!/usr/bin/env bash
# The WebAssembly module under node, and the playground in Chromium.
set -euo pipefail

tools/dev wasm lint
KARST_WARNINGS_AS_ERRORS=ON tools/dev wasm test
