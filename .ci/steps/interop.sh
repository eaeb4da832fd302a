#!/usr/bin/env bash
# The exports in Tiled, and the rot.js trial of the manual.
set -euo pipefail

tools/dev interop
