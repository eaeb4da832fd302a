#!/usr/bin/env bash
# Build the program as build/karst, or the given CMake targets
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

build "${@:-karst_cli}"
