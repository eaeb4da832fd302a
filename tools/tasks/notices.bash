# shellcheck shell=bash
# The licences of other people's code that a bundle or a package contains. It needs common.bash.

# The Debian packages whose code is in each kind of file. Others read these.
# shellcheck disable=SC2034,SC2154
{
    in_library=("${library_packages[@]}" nlohmann-json3-dev)
    in_program=("${library_packages[@]}" "${program_packages[@]}")
    in_linux_runtime=(libstdc++-12-dev libc6-dev)
    in_windows_runtime=(libstdc++-12-dev mingw-w64-common)
}

# write_notices FILE PART...: a part is a Debian package, or NAME=FILE with its licence.
write_notices() {
    local part text packages=() licences=/usr/share/common-licenses
    for part in "${@:2}"; do [[ $part == *=* ]] || packages+=("$part"); done
    need "${packages[@]}"
    mkdir -p "$(dirname "$1")"
    {
        echo "karst is under the licence that comes first here. It is built with the other parts, which have their own."
        for part in "karst=$root/LICENSE" "${@:2}"; do
            text=${part#*=}
            [[ $part == *=* ]] || text=/usr/share/doc/$part/copyright
            [[ -f $text ]] || fail "$text is missing, so the licence of ${part%%=*} cannot be passed on; build on Debian 12"
            printf '\n======== %s ========\n\n%s\n' "${part%%=*}" "$(<"$text")"
        done
    } >"$1"
    # Debian only refers to the long licences.
    while read -r text; do
        [[ ! -f $text ]] || printf '\n======== %s ========\n\n%s\n' "$text" "$(<"$text")"
    done < <(grep -oE "$licences/[A-Za-z0-9.-]*[A-Za-z0-9]" "$1" | sort -u) >"$1.long"
    cat "$1.long" >>"$1" && rm "$1.long"
}

# require_notices PART...: for tests. Standard input must be notices that name these parts.
require_notices() {
    local part text
    text=$(cat)
    for part in karst "$@"; do
        [[ $text == *$'\n'"======== $part ========"$'\n'* ]] || fail "the notices lack $part"
    done
}
