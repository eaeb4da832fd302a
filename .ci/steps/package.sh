#!/usr/bin/env bash
# The installed packages, FetchContent, and the examples in C, C++, C# and Python.
export KARST_ROOT=$PWD
# shellcheck source=tools/tasks/common.bash
source tools/tasks/common.bash

need flake8 mypy
flake8 --max-line-length 120 docs/examples
mypy --strict --cache-dir build/mypy docs/examples/*.py
tools/dev package test
