#!/usr/bin/env bash
# The kernel tests and the stored levels on emulated ARM and older x86 CPUs, and the lint of the benchmark's scripts.
set -euo pipefail

tools/dev emulate
tools/dev bench lint
