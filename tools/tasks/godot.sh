#!/usr/bin/env bash
# Build the Godot addon with its demo in build/dist/karst-godot/; `godot test` also plays it in Godot
# shellcheck source=tools/tasks/godot.bash
source "$KARST_ROOT/tools/tasks/godot.bash"

[[ $* == "" || $* == test ]] || { say "usage: tools/dev godot [test]" && exit 2; }
source=$root/tools/bindings/godot work=$root/build/godot project=$root/build/dist/karst-godot

fetch_godot
mkdir -p "$work/include"
(cd "$work/include" && godot --headless --quiet --dump-gdextension-interface >&2)
rm -rf "$project" && mkdir -p "$project"
cp -r "$source"/{addons,demo,project.godot} "$project"
cp "$root/LICENSE" "$project/addons/karst"
write_notices "$project/addons/karst/NOTICES.txt" "${in_library[@]}" libpng-dev zlib1g-dev libpugixml-dev nettle-dev \
    libcsv-dev rapidjson-dev "${in_linux_runtime[@]}" mingw-w64-common
flags=(-std=c++20 -O2 -Wall -Wextra -Wshadow -Werror -I"$root" -I"$root/engine/include" -isystem "$work/include")
# With the readers of map files, which the plain library lacks.
readers=(engine/formats/libkarst_formats.a engine/io/libkarst_io.a)
build karst_formats
choose_target x86-64
unpack zlib1g-dev
build_pugixml
build_libpng
link_library linux "$project/addons/karst/bin/libkarst_godot.so" karst_godot_start "${flags[@]}" "$source"/native/*.cpp \
    "${readers[@]/#/$root/build/}" "$sysroot"/usr/lib/lib{pugixml,png16}.a -l:lib{z,csv,nettle}.a
build_for_windows karst_formats
link_library windows "$project/addons/karst/bin/karst_godot.dll" karst_godot_start "${flags[@]}" "$source"/native/*.cpp \
    "${readers[@]/#/$windows_build/}" "$sysroot"/usr/lib/lib{pugixml,png16,z,csv,nettle}.a
echo "$project"
(($#)) || exit 0

need jq xvfb xauth clang-tidy-22
clang-tidy-22 --config-file="$root/.clang-tidy" --quiet "$source"/native/*.cpp -- "${flags[@]}"
build karst_cli
rm -rf "$work/test" && cp -r "$project" "$work/test" && cd "$work/test"
cp "$root"/tests/{bindings/godot/test.gd,data/{hashes.txt,floor_hashes.txt,properties.toml,pads.toml}} \
    "$root/docs/examples/endless.toml" .
"$root/build/karst" sweep dungeon --seeds 1..3 --pack pack.json >/dev/null
"$root/build/karst" crop endless.toml --seed 5 --at 1000,2000 --size 40x20 --format json -o chunk.json
require_notices libtomlplusplus-dev libpng-dev libstdc++-12-dev <addons/karst/NOTICES.txt
cp -r "$root/tests/bindings/godot/to_pack" . && touch to_pack/.gdignore
for format in txt csv png; do "$root/build/karst" gen cave --seed 3 -o "to_pack/maps/cave.$format" >/dev/null; done
"$root/build/karst" gen cave --seed 3 --format json -o to_pack/maps/cave.json >/dev/null
for map in to_pack/maps/*; do
    echo "${map##*/} $("$root/build/karst" gen to_pack/maps.toml --set "map.file='${map#*/}'" --seed 1 --format json | jq -r .hash)"
done >map_hashes.txt
"$root/build/karst" gen to_pack/outer.toml --seed 1 --format json | jq -r .hash >outer_hash.txt
# Headless Godot crashes at its exit if it has just found an extension (its issue 111048), so it is told of this one.
mkdir .godot && echo res://addons/karst/karst.gdextension >.godot/extension_list.cfg
# The project makes the warnings about types errors.
godot --headless --quiet --import >import.log 2>&1 || fail "$(<import.log)"
xvfb-run --auto-servernum bash -c "source ${root@Q}/tools/tasks/godot.bash && godot --audio-driver Dummy --script test.gd" 2>&1 |
    tee test.log
if grep -q 'SCRIPT ERROR' import.log test.log || ! grep -qx '0 failures' test.log; then fail "the test failed"; fi
echo "$work/test/screenshot.png"
