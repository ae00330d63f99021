#!/usr/bin/env bash
# run.sh BUILD_FOLDER: checks the hashes in WebAssembly, lints the scripts, packs the npm package, and uses the tarball
# from Chromium as a studio would. `./dev web-check` builds what it needs.
set -euo pipefail
BUILD=$(realpath "${1:?}")
ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
CHROMIUM=${CHROMIUM:-$(command -v chromium)}
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
export BUILD CHROMIUM SCRATCH
PATH=$ROOT/client/web/node_modules/.bin:$PATH
cd "$ROOT"

node "$BUILD/wasm/tests/determinism/zeno-hashes.js" portable | diff - tests/determinism/golden.txt
echo "the golden hashes match in WebAssembly"

rm -f "$BUILD"/wasm/*.tgz
(cd client/web && npm pack --pack-destination "$BUILD/wasm" --loglevel=error)
cp -r tests/npm/game "$SCRATCH"
(cd "$SCRATCH/game" && npm install --offline --no-audit --no-fund --loglevel=error "$BUILD"/wasm/*.tgz)
cp "$BUILD/wasm/examples/capture_the_flag/capture_the_flag.wasm" "$SCRATCH/game"

ln -sfn ../../client/web/node_modules tests/npm/node_modules
eslint --config client/web/eslint.config.js --max-warnings 0 client/web tests/npm tests/web
tsc --project client/web/page --noEmit
tsc --project tests/npm
tsc --project "$SCRATCH/game"

node --test --test-concurrency=1 --test-reporter=spec tests/npm/*.test.js
