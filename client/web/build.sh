#!/usr/bin/env bash
# build.sh BUILD_FOLDER: once the preset "wasm" is built, compiles the package into dist/ and the page into
# BUILD_FOLDER/web.
set -euo pipefail
build=$(realpath "${1:?}")
cd "$(dirname "${BASH_SOURCE[0]}")"

if ! cmp --silent package-lock.json node_modules/installed.json; then
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
    cp package-lock.json node_modules/installed.json
fi

rm -rf dist
node_modules/.bin/tsc
# libsodium is inside the module.
cat ../../LICENSE "$build/wasm/pinned/licences/libsodium.txt" >wasm/LICENSE.txt
node_modules/.bin/vite build page --outDir "$build/web" --emptyOutDir
cat wasm/LICENSE.txt node_modules/three/LICENSE >"$build/web/LICENSE.txt"
gzip --best --keep --no-name "$build"/web/*.{js,wasm}
