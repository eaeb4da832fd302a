#!/usr/bin/env bash
# Format the C and C++ sources, or the given files
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

need git clang-format-19
if (($#)); then exec clang-format-19 -i "$@"; fi
cd "$root"
git ls-files -z --cached --others --exclude-standard '*.cpp' '*.hpp' '*.c' '*.h' ':!bench/peers/plain.cpp' | xargs -0 clang-format-19 -i
