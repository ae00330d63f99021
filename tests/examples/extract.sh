#!/usr/bin/env bash
# Usage: extract.sh FOLDER
# Writes the tutorial's files into the folder. A file is a fenced block that follows a line such as "`step.c`:".
set -euo pipefail

if (($# != 1)); then
    echo "Usage: extract.sh FOLDER" >&2
    exit 2
fi
page=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../../docs/tutorial.md
mkdir -p "$1"
cd "$1"
awk '/^```/ { is_inside = !is_inside; if (!is_inside) name = ""; next }
     is_inside && name != "" { print > name }
     !is_inside && /^`[A-Za-z_.]+`:$/ { name = substr($0, 2, length($0) - 3) }' "$page"
