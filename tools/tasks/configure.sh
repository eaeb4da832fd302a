#!/usr/bin/env bash
# Configure build/; arguments go to CMake
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

configure release "$root/build" "$@"
