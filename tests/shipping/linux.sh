#!/usr/bin/env bash
# linux.sh BUILD_FOLDER: checks that BUILD_FOLDER/ship/libzeno-client.so keeps its dependencies to itself.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR source=checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"
readonly build=${1:?Usage: linux.sh BUILD_FOLDER}
readonly library=$build/ship/libzeno-client.so

run_neighbour() {
    must cc -I "$root/client/include" -I "$root/shared/include" "$here/neighbour.c" -o "$scratch/neighbour" \
        -L "$1" "-Wl,-rpath,$1" -lzeno-client -lenet
    timeout 60 "$scratch/neighbour" "$address"
}

nm --dynamic --defined-only --format=just-symbols "$library" | expect_public_functions
objdump --private-headers "$library" | awk '$1 == "NEEDED" { print $2 }' |
    expect_libraries "$library" 'lib[cm]\.so\.6|ld-linux.*'

start_server "$build/bin"
run_neighbour "$build/ship" || fail "the library disturbs a game's own ENet"
# The ordinary library uses the system's ENet, which shows that the program can tell.
[[ $(run_neighbour "$build/lib" 2>&1) == *'ENet is shared'* ]] || fail "neighbour.c does not notice a shared ENet"
passed "joins a server beside a game's own ENet"

must cc -D_GNU_SOURCE -I "$root/client/include" -I "$root/shared/include" "$root"/tests/engine/{reload,system_posix}.c \
    -o "$scratch/reload" -ldl -lm
must env GLIBC_TUNABLES=glibc.malloc.tcache_count=0 timeout 120 "$scratch/reload" "$library" "$address"
passed "unloads: $(<"$scratch/output")"
