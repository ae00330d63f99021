#!/usr/bin/env bash
# Checks the server against real outside programs: Chromium, nginx, promtool, gamedig and a JSON Schema validator. Also
# lints all the JavaScript and checks its types. Needs node, npm and chromium; keeps its downloads in
# BUILD_FOLDER/admin-tools.
set -euo pipefail

(($# == 1)) || {
    echo "Usage: $0 BUILD_FOLDER" >&2
    exit 2
}
ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
PROGRAMS=$(realpath "$1/bin")
CHROMIUM=${CHROMIUM:-$(command -v chromium)}
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
mkdir -p "$1/admin-tools"
cd "$1/admin-tools"

# unpack PACKAGE PROGRAM: prints the program's path. Installing these Debian packages would start a service.
unpack() {
    command -v "${2##*/}" && return
    if [[ ! -x $1/$2 ]]; then
        (cd "$SCRATCH" && apt-get --quiet=2 download "$1") >&2 || return
        dpkg --extract "$SCRATCH/$1"_*.deb "$1" || return
    fi
    echo "$PWD/$1/$2"
}
PROMTOOL=$(unpack prometheus usr/bin/promtool)
NGINX=$(unpack nginx usr/sbin/nginx)

rm -rf ./*.js dashboard
cp -r "$ROOT"/tests/admin/tools/* "$ROOT"/server/admin/dashboard .
if ! cmp --silent package-lock.json node_modules/installed.json; then
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
    cp package-lock.json node_modules/installed.json
fi

node_modules/.bin/eslint --max-warnings 0 ./*.js ./*.mjs dashboard/*.js
readonly check_types=(node_modules/.bin/tsc --noEmit --allowJs --checkJs --strict --target es2022 --skipLibCheck)
"${check_types[@]}" --moduleDetection legacy dashboard/*.js
"${check_types[@]}" --module nodenext --types node ./*.js

export ROOT PROGRAMS CHROMIUM SCRATCH PROMTOOL NGINX
node --test ./*.test.js
