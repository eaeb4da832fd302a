#!/usr/bin/env bash
# Time karst beside plain C++, OpenCV, rot.js and release 0.2; `bench docs` also rewrites the manual's tables; or `bench commands|wfc|lint`
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

npm_install() {
    command -v npm >/dev/null || need nodejs npm
    npm ls "$@" &>/dev/null && return 0
    say "installing with npm, into bench/node_modules: what bench/package.json lists"
    npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts "$@" >&2
}

# Unless KARST_RELEASE is set already, builds release 0.2 from the repository's history and names its program there.
find_release() {
    [[ ! -v KARST_RELEASE ]] || return 0
    local commit=8fc1ff5 folder=$root/build/release-0.2
    if [[ ! -x $folder/build/karst ]]; then
        say "building release 0.2 in build/release-0.2"
        mkdir -p "$folder"
        if ! { git -C "$root" archive $commit | tar -xC "$folder" && "$folder/tools/dev" build karst_cli; }; then
            say "SKIPPED: the times of release 0.2, which cannot be built here; KARST_RELEASE may name its program"
            return 0
        fi
    fi
    export KARST_RELEASE=$folder/build/karst
}

measure() {
    npm_install --omit=dev
    configure release "$root/build" -DKARST_BUILD_BENCHMARKS=ON
    build karst_cli karst_plain karst_write_caves
    find_release
    node table/main.js "$root/build" "$@"
}

measure_with_peers() {
    need libopencv-core-dev libopencv-imgproc-dev
    configure release "$root/build" -DKARST_BUILD_BENCHMARKS=ON -DKARST_BENCH_OPENCV=ON
    build karst_kernel_bench karst_pipeline_bench karst_opencv_bench
    measure "$@"
}

[[ ${KARST_RELEASE:-} != */* ]] || KARST_RELEASE=$(realpath "$KARST_RELEASE")
cd "$root/bench"
case ${1:-} in
    "") measure_with_peers ;;
    docs) measure_with_peers "$root/docs/reference" ;;
    commands) measure --commands ;;
    wfc)
        npm_install --omit=dev
        build karst_cli
        node table/wfc.js "$root/build/karst"
        ;;
    lint)
        npm_install
        npx --no-install eslint .
        npx --no-install tsc
        ;;
    *) say "usage: tools/dev bench [docs | commands | wfc | lint]" && exit 2 ;;
esac
