#!/usr/bin/env bash
# Build the program and run it with the arguments
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

build karst_cli
exec "$root/build/karst" "$@"
