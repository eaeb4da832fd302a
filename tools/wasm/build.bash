# shellcheck shell=bash
# Building the WebAssembly module, for the tasks that need it.
# shellcheck source=tools/tasks/common.bash
source "$KARST_ROOT/tools/tasks/common.bash"

wasm_build=$root/build/wasm
wasm_package=$wasm_build/package

# Builds the module's scripts into $wasm_package.
build_module() {
    need cmake ninja-build emscripten "${in_library[@]}"
    # Debian's Emscripten finds its own node modules only through this.
    local -x NODE_PATH=/usr/share/nodejs
    [[ -f $wasm_build/build.ninja ]] ||
        emcmake cmake -S "$root/tools/wasm/module" -B "$wasm_build" -G Ninja -DCMAKE_BUILD_TYPE=Release >&2
    cmake --build "$wasm_build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target engine >&2
    mkdir -p "$wasm_package"
    cp "$root"/tools/wasm/module/*.js "$wasm_build"/{engine.js,package.json} "$wasm_package"
    write_notices "$wasm_package/NOTICES.txt" "${in_library[@]}" emscripten
}

# Installs TypeScript, ESLint, rot.js and the browser's driver under tools/wasm/.
need_node_tools() {
    command -v npm >/dev/null || need npm
    local folder=$root/tools/wasm
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
        (cd "$folder" && npm ci --no-audit --no-fund >&2)
    PATH=$folder/node_modules/.bin:$PATH
}

# Adds the declarations, which come from the scripts' comments, and packs build/dist/karst-VERSION.tgz.
pack_module() {
    build_module
    need_node_tools
    tsc "$root/tools/wasm/module/karst.js" --allowJs --declaration --emitDeclarationOnly --strict \
        --target es2022 --moduleResolution bundler --skipLibCheck --outDir "$wasm_package" >&2
    cp "$root"/{LICENSE,tools/wasm/module/engine.d.ts} "$wasm_package"
    cp "$root/docs/web.md" "$wasm_package/README.md"
    mkdir -p "$root/build/dist"
    echo "$root/build/dist/$(cd "$wasm_package" && npm pack --silent --pack-destination "$root/build/dist")"
}

# Gathers the playground, a static site, in build/playground/.
build_playground() {
    build_module
    rm -rf "$root/build/playground"
    mkdir "$root/build/playground"
    cp "$root"/tools/playground/* "$wasm_package"/{*.js,NOTICES.txt} "$root/bench/headline.toml" "$root/build/playground"
}
