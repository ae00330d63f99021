#!/usr/bin/env bash
# Checks that every compiler, optimisation level, processor and SIMD path gives the hashes in golden.txt.
# With --update it writes that file instead. MATRIX_FOLDER is where it builds.
#
# It needs Debian 12 on x86-64 with AVX2, and these packages: cmake make pkg-config gcc libc6-dev clang libcjson-dev
# libsodium-dev gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
set -euo pipefail

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
folder=$(realpath --canonicalize-missing "${MATRIX_FOLDER:-$here/../../build-determinism}")
readonly here folder
readonly golden=$here/golden.txt
readonly arm64_root=$folder/arm64-root
readonly run_limit_seconds=600

# Each as PROCESSOR:COMPILER:FAST_PATH.
readonly toolchains=(x86_64:gcc:avx2 x86_64:clang:avx2 aarch64:aarch64-linux-gnu-gcc:neon aarch64:clang:neon)

fail() {
    printf 'determinism: %s\n' "$*" >&2
    exit 1
}

logged() {
    "$@" >"$folder/log" 2>&1 && return
    cat "$folder/log" >&2
    fail "this failed: $*"
}

# apt keeps its lists in the build folder, so this needs no root and adds no architecture to the system.
unpack_arm64_libraries() {
    [[ ! -d $arm64_root ]] || return 0
    local -r state=$folder/apt
    local -ra apt=(apt-get -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::status=/dev/null
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache")
    local package
    rm -rf "$state"
    mkdir -p "$state/lists/partial" "$state/cache"
    # A source with nothing for arm64 fails the update, though the packages may come from another.
    "${apt[@]}" update >"$folder/log" 2>&1 || cat "$folder/log" >&2
    (cd "$state" && logged "${apt[@]}" download libcjson1 libcjson-dev libsodium23 libsodium-dev)
    for package in "$state"/*.deb; do
        dpkg --extract "$package" "$state/root"
    done
    mv "$state/root" "$arm64_root"
    rm -rf "$state"
}

build() {
    local -r into=$1 processor=$2 compiler=$3 level=$4
    local -a cross=()
    [[ $processor == x86_64 ]] || cross=(--toolchain "$here/../../cmake/aarch64.cmake" "-DZENO_ARM64_ROOT=$arm64_root")
    logged cmake -S "$here" -B "$into" "${cross[@]}" "-DCMAKE_C_COMPILER=$(command -v "$compiler")" \
        -DCMAKE_BUILD_TYPE=Release "-DCMAKE_C_FLAGS_RELEASE=$level" \
        "-DZENO_WARNINGS_AS_ERRORS=${WARNINGS_AS_ERRORS:-OFF}"
    logged cmake --build "$into" --target zeno-hashes --parallel "$(nproc)"
}

# The runner fails rather than fall back to another path, so a path that did not run cannot pass.
check_path() {
    local -r built=$1 processor=$2 path=$3
    local -a emulator=()
    [[ $processor == x86_64 ]] || emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu
        -E "LD_LIBRARY_PATH=/usr/aarch64-linux-gnu/lib:$arm64_root/usr/lib/aarch64-linux-gnu")
    if timeout "$run_limit_seconds" "${emulator[@]}" "$built/zeno-hashes" "$path" >"$built/$path.txt" &&
        diff "$golden" "$built/$path.txt"; then
        printf '%-36s %-9s same\n' "${built##*/}" "$path"
    else
        printf '%-36s %-9s FAILED\n' "${built##*/}" "$path"
        return 1
    fi
}

check_all() {
    local toolchain processor compiler fast_path level built path check failures=0
    local -a checks=()
    unpack_arm64_libraries
    for toolchain in "${toolchains[@]}"; do
        IFS=: read -r processor compiler fast_path <<<"$toolchain"
        command -v "$compiler" >/dev/null || fail "$compiler is not installed"
        for level in -O0 -O3; do
            built=$folder/$processor-${compiler##*-}$level
            build "$built" "$processor" "$compiler" "$level"
            for path in portable "$fast_path"; do
                check_path "$built" "$processor" "$path" &
                checks+=($!)
            done
            for check in "${checks[@]: -2}"; do
                wait "$check" || failures=$((failures + 1))
            done
        done
    done
    ((failures == 0)) || fail "$failures of ${#checks[@]} runs did not give the golden hashes; see docs/determinism.md"
    echo "All ${#checks[@]} runs gave the golden hashes."
}

update() {
    local -r built=$folder/x86_64-gcc-O3
    build "$built" x86_64 gcc -O3
    "$built/zeno-hashes" portable >"$built/portable.txt"
    cp "$built/portable.txt" "$golden"
    cat "$golden"
}

[[ $(uname -m) == x86_64 ]] || fail "the matrix runs on x86-64; elsewhere, ./dev test determinism checks this machine"
mkdir -p "$folder"
case $* in
'') check_all ;;
--update) update ;;
*) fail "cannot use $*; the only argument is --update" ;;
esac
