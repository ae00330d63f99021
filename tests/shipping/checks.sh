# shellcheck shell=bash
# Sourced by the scripts beside it.

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=$(readlink -f "$here/../..")
# shellcheck source-path=SCRIPTDIR source=../../client/viewer/local_server.sh
source "$root/client/viewer/local_server.sh"

fail() {
    printf 'shipping: %s\n' "$*" >&2
    exit 1
}

passed() {
    printf 'shipping: %s\n' "$*"
}

# Shows a command's output only if it fails.
must() {
    "$@" >"$scratch/output" 2>&1 || fail "$(cat "$scratch/output")"$'\n'"this failed: $*"
}

# Compares the names on stdin with the functions that the compiler finds in the public headers.
expect_public_functions() {
    cc -I "$root/client/include" -I "$root/shared/include" -include zeno/client.h -include zeno/replay.h \
        -fsyntax-only -aux-info "$scratch/declared" -x c /dev/null
    sed -nE '/client\/include/ s/^[^(]*[ *](zeno_\w+) \(.*/\1/p' "$scratch/declared" | sort >"$scratch/public"
    sort | diff "$scratch/public" - >&2 || fail "the exports (>) are not the headers' functions (<)"
    passed "exports the $(wc -l <"$scratch/public") public functions and nothing else"
}

# expect_libraries FILE PATTERN: each name on stdin must match, and there must be one.
expect_libraries() {
    local -r needed=$(cat)
    ! grep -ivxE "$2" <<<"$needed" >&2 || fail "$1 needs the libraries above, which a player may lack"
    passed "${1##*/} needs only ${needed//$'\n'/ }"
}
