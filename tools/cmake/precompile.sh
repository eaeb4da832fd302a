#!/usr/bin/env bash
# precompile.sh CLANG ARGUMENT...: a compiler launcher that precompiles the libraries' largest headers, into pch/.
# A file gets only those that it includes anyway, so a missing include is still an error.
set -euo pipefail

# CMake's command ends in: -MD -MT OBJECT -MF DEPENDENCIES -o OBJECT -c SOURCE.
included=$("${@:1:$#-9}" -M "${!#}" 2>/dev/null) || exec "$@"
text=""
for header in string filesystem nlohmann/json.hpp xsimd/xsimd.hpp gmock/gmock.h CLI/CLI.hpp; do
    [[ $included != */${header}[[:space:]]* ]] || text+="#include <$header>"$'\n'
done
[[ $text ]] || exec "$@"
# Instantiating the JSON templates takes longer than reading them.
[[ $text != *json* ]] || text+='inline auto instantiate_json() { return nlohmann::ordered_json::parse(std::string_view()).dump(); }'

flags=()
for flag in "$@"; do
    if [[ $flag =~ ^-([DfgmO]|std=|pthread) && $flag != -DKARST_* ]]; then flags+=("$flag"); fi
done
key=$(cksum <<<"$1 ${flags[*]} $text")
pch=$PWD/pch/${key%% *}
mkdir -p pch
{
    flock 9
    if [[ ! -f $pch.pch ]]; then
        echo "$text" >"$pch.hpp"
        "$1" "${flags[@]}" -w -fpch-instantiate-templates "$pch.hpp" -o "$pch.pch"
    fi
} 9>"$pch.lock"
exec "$@" -include-pch "$pch.pch"
