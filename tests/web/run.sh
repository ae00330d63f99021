#!/usr/bin/env bash
# Plays the built page in Chromium: its tests, or with `bench` its size and the time that joining takes.
# It needs what `./dev web` builds, and the native build of the capture the flag example.
set -euo pipefail

if (($# < 1 || $# > 2)) || [[ ${2:-bench} != bench ]]; then
    echo "Usage: $0 BUILD_FOLDER [bench]" >&2
    exit 2
fi
BUILD=$(realpath "$1")
CHROMIUM=${CHROMIUM:-$(command -v chromium)}
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
export BUILD CHROMIUM SCRATCH
cd "$(dirname "${BASH_SOURCE[0]}")"

if (($# == 2)); then
    node bench.js
else
    node --test --test-concurrency=1 --test-reporter=spec ./*.test.js
fi
