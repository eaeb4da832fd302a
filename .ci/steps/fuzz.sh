#!/usr/bin/env bash
# A short run of each fuzzer.
set -euo pipefail

tools/dev fuzz 10
