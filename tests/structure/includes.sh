#!/usr/bin/env bash
# Fails if folders of the product include each other's headers, directly or round a longer circle.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

readonly parts=(shared protocol server client)

# Prints "FOLDER FOLDER" for each include. A header is looked for beside the file, then in its part, then in the others.
dependencies() {
    local file header place
    grep -rE --include='*.[ch]' '^ *# *include' "${parts[@]}" | sed -E 's/:[^"<]*["<]([^">]*).*/ \1/' |
        while read -r file header; do
            for place in "${file%/*}" "${file%%/*}" "${parts[@]}" {shared,client}/include; do
                [[ -f $place/$header ]] || continue
                header=$place/$header
                [[ $header != *../* ]] || header=$(realpath --relative-to=. "$header")
                echo "${file%/*} ${header%/*}"
                break
            done
        done
}

if ! order=$(dependencies | sort -u | tsort) || [[ -z $order ]]; then
    echo "includes: the folders of each loop above depend on each other" >&2
    exit 1
fi
echo "includes: no circle among $(wc -l <<<"$order") folders"
