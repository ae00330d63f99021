#!/usr/bin/env bash
# calls.sh BUILD_FOLDER: fails if source files of the product use each other's symbols, directly or round a longer circle.
set -euo pipefail
cd "${1:?Usage: calls.sh BUILD_FOLDER}"

# The folder may still hold the objects of deleted files, so the compile commands say which ones count.
objects() {
    awk -F '"' -v build="$(sed -n 's/^CMAKE_CACHEFILE_DIR:INTERNAL=//p' CMakeCache.txt)" '
        $2 == "directory" { folder = "." substr($4, length(build) + 1) }
        $2 == "command" && match($0, / -o [^ ]*/) { print folder "/" substr($0, RSTART + 4, RLENGTH - 4) }
    ' compile_commands.json | grep -E '^\./(shared|protocol|server|client)/'
}

# Prints "FILE FILE" for each symbol that the first uses and the second defines. The controller recurses on
# purpose, through progress.c: a walk looks ahead to where a fall would end, and a landing walks on.
dependencies() {
    objects | grep -v movement/progress | xargs nm --print-file-name --portability --extern-only | sed -E 's,^\./|CMakeFiles/[^/]*/|\.o:,,g' |
        awk '$3 == "U" { uses[$1, $2] } $3 != "U" { home[$2] = $1 }
             END { for (use in uses) { split(use, pair, SUBSEP); if (pair[2] in home) print pair[1], home[pair[2]] } }'
}

if ! order=$(dependencies | sort -u | tsort) || [[ -z $order ]]; then
    echo "calls: the files of each loop above call each other" >&2
    exit 1
fi
echo "calls: no circle among $(wc -l <<<"$order") files"
