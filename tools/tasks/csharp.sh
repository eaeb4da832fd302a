#!/usr/bin/env bash
# Pack the C# wrapper for NuGet and for Unity, in build/dist/; `csharp test` also tries them with .NET 8 and Mono
# shellcheck source=tools/tasks/games.bash
source "$KARST_ROOT/tools/tasks/games.bash"

[[ $* == "" || $* == test ]] || { say "usage: tools/dev csharp [test]" && exit 2; }
source=$root/tools/bindings/csharp work=$root/build/csharp dist=$root/build/dist
unity=$dist/org.karst.karst
natives=$unity/Runtime/Plugins/x86_64

# Unity ignores a package's file that has no .meta. Its id comes from its path, so that an upgrade keeps references.
write_metas() {
    local path importer
    while read -r path; do
        importer=$source/meta/${path##*.}.yaml
        [[ ! -d $unity/$path ]] || importer=$source/meta/folder.yaml
        {
            printf 'fileFormatVersion: 2\nguid: %.32s\n' "$(md5sum <<<"org.karst.karst/$path")"
            [[ ! -f $importer ]] || cat "$importer"
        } >"$unity/$path.meta"
    done < <(find "$unity" -mindepth 1 -not -name '*.meta' -printf '%P\n')
}

rm -rf "$unity" "$dist"/Karst.*.nupkg "$work/packages/karst"
mkdir -p "$unity" "$work"
cp -r "$source/Runtime" "$root/LICENSE" "$unity"
sed "s/@VERSION@/$(version)/" "$source/package.json" >"$unity/package.json"
link_library linux "$natives/libkarst.so" "$(api_functions)"
link_library windows "$natives/karst.dll" "$(api_functions)"
write_notices "$unity/NOTICES.txt" "${in_library[@]}" "${in_linux_runtime[@]}" mingw-w64-common
write_metas

conda_tools dotnet dotnet-sdk=8
export DOTNET_ROOT=$root/build/conda/dotnet/lib/dotnet DOTNET_CLI_HOME=$work NUGET_PACKAGES=$work/packages \
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1
offline=(--source "$dist" -p:NuGetAudit=false --disable-build-servers --verbosity quiet)
"$DOTNET_ROOT/dotnet" pack "$source" --output "$dist" --artifacts-path "$work" -p:Version="$(version)" \
    -p:Natives="$natives" -p:Notices="$unity/NOTICES.txt" "${offline[@]}" >&2
ls -d "$dist"/Karst.*.nupkg "$unity"
(($#)) || exit 0

need mono-mcs unzip
bash "$root/tests/api/old_glibc_test.sh" "$natives/libkarst.so"
require_notices libtomlplusplus-dev libstdc++-12-dev <"$unity/NOTICES.txt"
unzip -p "$dist"/Karst.*.nupkg NOTICES.txt | require_notices libtomlplusplus-dev
unzip -tq "$dist"/Karst.*.nupkg lib/netstandard2.0/Karst.Net.dll >/dev/null
[[ $(find "$unity" -name '*.meta' -exec grep -hx 'guid: [0-9a-f]\{32\}' {} + | sort -u | wc -l) == \
    $(find "$unity" -mindepth 1 -not -name '*.meta' | wc -l) ]] || fail "each of Unity's files needs a .meta of its own"
build karst_cli
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$root"/tests/bindings/csharp/* "$root"/tests/data/{hashes.txt,floor_hashes.txt,properties.toml,pads.toml} \
    "$root"/docs/examples/*.toml .
"$root/build/karst" sweep dungeon --seeds 1..3 --pack pack.json >/dev/null
"$root/build/karst" crop endless.toml --seed 5 --at 1000,2000 --size 40x20 --format json -o chunk.json
"$DOTNET_ROOT/dotnet" build --output net "${offline[@]}" >&2
"$DOTNET_ROOT/dotnet" net/Tests.dll
mcs -warn:4 -warnaserror -out:mono.exe Tests.cs "$unity"/Runtime/*.cs
LD_LIBRARY_PATH=$natives mono mono.exe

rm Tests.cs && example docs/csharp.md csharp >Example.cs
"$DOTNET_ROOT/dotnet" build --output net "${offline[@]}" >&2
"$DOTNET_ROOT/dotnet" net/Tests.dll | diff - <(example docs/csharp.md text)
