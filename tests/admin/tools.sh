#!/usr/bin/env bash
# Checks the server against real outside programs: Chromium, promtool, gamedig and a JSON Schema validator. Also lints
# all the JavaScript and checks its types. Needs node, npm and chromium; keeps its downloads in BUILD_FOLDER/admin-tools.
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

# Installing Debian's package would start a Prometheus service, so it is only unpacked.
PROMTOOL=$(command -v promtool || echo "$PWD/prometheus/usr/bin/promtool")
if [[ ! -x $PROMTOOL ]]; then
    (cd "$SCRATCH" && apt-get --quiet=2 download prometheus)
    dpkg --extract "$SCRATCH"/prometheus_*.deb prometheus
fi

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

export ROOT PROGRAMS CHROMIUM SCRATCH PROMTOOL
node --test ./*.test.js
