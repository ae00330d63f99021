#!/usr/bin/env bash
# Compares the libraries in BUILD_FOLDER/lib, and the macros of the public headers, with those of release 0.1.
# Added functions and macros pass, and so do members appended to zeno_game and zeno_mode. Any other change fails.
#
# Usage: abi.sh BUILD_FOLDER
#        abi.sh --dump LIBRARY     prints a library's ABI, as it is kept in 0.1/abi/
set -euo pipefail

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
readonly here root=$here/../.. release=$here/0.1

fail() {
    printf 'abi: %s\n' "$*" >&2
    exit 1
}

# A struct that no public header defines, such as zeno_client, is left opaque.
dump() {
    [[ -f $1 ]] || fail "$1 is not there; build it first"
    [[ $(readelf --sections --wide "$1") == *.debug_info* ]] || fail "$1 has no debug information; build it with -g"
    abidw --headers-dir "$root/client/include" --headers-dir "$root/shared/include" --drop-private-types \
        --exported-interfaces-only --drop-undefined-syms --no-architecture --no-corpus-path --no-comp-dir-path \
        --no-elf-needed --no-show-locs --no-parameter-names --short-locs "$1"
}

# Cuts the two structs that may grow back to their size in the dump $1. abidiff can be told to allow appended members,
# but it then overlooks other changes to the same struct.
without_appended_members() {
    awk -F "'" '
        /<class-decl name=.zeno_(game|mode). size-in-bits=/ {
            if (FNR == NR)
                old_size[$2] = $4
            else if ((end = old_size[$2]) && $4 > end)
                sub("size-in-bits=." $4 ".", "size-in-bits=" FS end FS)
        }
        FNR == NR { next }
        /<\/class-decl>/ { end = appended = 0 }
        end && /<data-member / { appended = $4 >= end }
        !appended' "$1" -
}

# ATTRIBUTE DUMP: the attribute's values.
quoted() {
    sed -n "s/.*$1='\([^']*\)'.*/\1/p" "$2" | sort -u
}

# FLAG...: where the headers are.
macros() {
    printf '#include <zeno/%s.h>\n' client replay mode | cc "$@" -E -dM -x c - |
        grep '^#define ZENO_' | grep -vE '^#define ZENO_(API|MODE_VERSION) ' | sort
}

if [[ $# == 2 && $1 == --dump ]]; then
    dump "$2"
    exit
fi
(($# == 1)) || fail "usage: abi.sh BUILD_FOLDER"

today=$(mktemp)
trap 'rm -f "$today"' EXIT
for library in libzeno-client libzeno-server; do
    dump "$1/lib/$library.so" | without_appended_members "$release/abi/$library.xml" >"$today"
    # abidiff passes over a function whose own source file was built without -g.
    untyped=$(comm -23 <(quoted 'elf-symbol name' "$today") <(quoted elf-symbol-id "$today"))
    [[ -z $untyped ]] || fail "$library has no debug information for:"$'\n'"$untyped"
    # What abidiff calls harmless, such as a renamed member or an added enum value, is a change too.
    abidiff --no-default-suppression --no-added-syms --harmless "$release/abi/$library.xml" "$today" ||
        fail "$library breaks the ABI of 0.1; see docs/compatibility.md"
done

macros -I "$root/client/include" -I "$root/shared/include" >"$today"
lost=$(macros -I "$release/include" | comm -23 - "$today")
[[ -z $lost ]] || fail "these macros of 0.1 have changed or gone:"$'\n'"$lost"
echo "abi: the libraries and the headers keep the ABI of 0.1"
