#!/usr/bin/env bash
# Test the exports in Tiled
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

need tiled
build karst_cli karst_formats_tests
KARST_REQUIRE_TILED=1 "$root/build/tests/karst_formats_tests" --gtest_filter='InTiled.*' --gtest_brief=1
