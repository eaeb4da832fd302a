#!/usr/bin/env bash
# Build the Python package as a repaired wheel in build/dist/; or `wheel test`, `wheel bench`. More arguments go to pip
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

action=build
if [[ ${1:-} =~ ^(test|bench)$ ]]; then action=$1 && shift; fi
[[ ${1:--} == -* ]] || { say "usage: tools/dev wheel [test | bench] [PIP OPTION...]" && exit 2; }
work=$root/build/wheel
# Beside build/, not in it: a compiler cache shares objects only if both see the sources by the same relative path.
objects=$root/build-wheel
packages=(python=3.12 numpy 'nanobind<3' scikit-build-core auditwheel patchelf pip pytest mypy ruff)

need_build_packages
if [[ $action == bench ]]; then conda_tools python-bench "${packages[@]}" scipy numba; else conda_tools python "${packages[@]}"; fi

rm -rf "$work/raw" "$root"/build/dist/karst-*.whl
nanobind_licence=$(find "$(python -c 'import site; print(site.getsitepackages()[0])')"/nanobind-*-info -name LICENSE | head -n 1)
write_notices "$objects/NOTICES.txt" "${in_program[@]}" "nanobind=$nanobind_licence" robin-map-dev
# The compiler is CMake's default, not the one that Python was built with, so that a cache can share the objects.
CXX=${CXX:-c++} pip wheel "$root" --quiet --no-build-isolation --no-deps --wheel-dir "$work/raw" -C build-dir="$objects" \
    -C cmake.define.CMAKE_EXPORT_COMPILE_COMMANDS=ON "$@" >&2
auditwheel repair --wheel-dir "$root/build/dist" "$work"/raw/*.whl 2>"$work/repair.log" || fail "$(<"$work/repair.log")"
ls "$root"/build/dist/karst-*.whl
[[ $action != build ]] || exit 0

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
python -m venv --system-site-packages --without-pip venv
venv/bin/python -m pip install --quiet --no-index "$root"/build/dist/karst-*.whl
if [[ $action == bench ]]; then
    venv/bin/python -B "$root/bench/peers/beside_scipy.py"
    exit
fi
require_notices nanobind libtbb-dev <venv/lib/python3.12/site-packages/karst/NOTICES.txt
venv/bin/python -B -m pytest --quiet -p no:cacheprovider "$root/tests/bindings/python"
example docs/python.md python | venv/bin/python - | diff - <(example docs/python.md text)

cd "$root"
git ls-files '*.py' '*.pyi' | xargs ruff check --no-cache
mypy --cache-dir build/mypy --ignore-missing-imports tools/bindings/python/karst bench/peers/*.py docs/examples/*.py
need jq clang-tidy-22
jq 'map(select(.file | test("bindings/python")))' "$objects/compile_commands.json" >"$work/compile_commands.json"
jq -r '.[].file' "$work/compile_commands.json" |
    xargs -P "$jobs" -n 1 clang-tidy-22 -p "$work" --config-file=.clang-tidy --quiet \
        --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-error
