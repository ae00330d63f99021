#!/usr/bin/env bash
# run.sh [SECONDS] [TARGET]: fuzzes each target, or one, for that long under ASan and UBSan. Needs clang and libFuzzer.
# It starts from the seeds and a fixed random seed. With FUZZ_CORPUS set to a directory, it also goes on from the inputs
# kept there by earlier runs, with a random seed.
set -euo pipefail

root=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../..")
readonly root
readonly build=$root/build-fuzz
readonly all_targets=(handshake input snapshot map config token server recording webrtc sctp)
readonly seconds=${1:-5}

fail() {
    printf 'fuzz: %s\n' "${*:2}" >&2
    exit "$1"
}

compile() {
    mkdir -p "$build"
    {
        cmake -S "$root" -B "$build" -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=RelWithDebInfo -DZENO_FUZZ=ON \
            -DZENO_BUILD_VIEWER=OFF -DZENO_SANITIZE=address,undefined -DCMAKE_C_FLAGS=-fsanitize=fuzzer-no-link \
            '-DCMAKE_C_FLAGS_RELWITHDEBINFO=-O1 -gline-tables-only' &&
            cmake --build "$build" --target fuzzers --parallel "$(nproc)"
    } >"$build/build.log" 2>&1 && return
    tail -n 40 "$build/build.log" >&2
    fail 1 "the build failed"
}

fuzz() {
    local -r target=$1
    local -r program=$build/fuzzers/fuzz-$target work=$build/runs/$target
    local corpus=$work/corpus seed=1
    [[ -z ${FUZZ_CORPUS:-} ]] || corpus=$FUZZ_CORPUS/$target seed=0
    rm -rf "$work"
    mkdir -p "$work/seeds" "$corpus" "$build/findings"
    "$program" --write-seeds "$work/seeds" || return
    if ! UBSAN_OPTIONS=print_stacktrace=1 "$program" "-seed=$seed" "-max_total_time=$seconds" -max_len=8192 -timeout=60 \
        "-artifact_prefix=$build/findings/$target-" "$corpus" "$work/seeds" 2>"$work/log"; then
        grep -v '^#[0-9]' "$work/log" | tail -n 80 >&2
        printf 'fuzz: to repeat it, give the file named above to %s\n' "$program" >&2
        return 1
    fi
    awk -v target="$target" '$2 == "DONE" { printf "%-10s %9d inputs, %5d edges\n", target, substr($1, 2), $4 }' \
        "$work/log"
}

(($# <= 2)) || fail 2 "it takes at most SECONDS and TARGET"
[[ $seconds =~ ^[1-9][0-9]{0,6}$ ]] || fail 2 "SECONDS is \"$seconds\"; it must be a whole number from 1"
targets=("${all_targets[@]}")
if (($# == 2)); then
    [[ $2 != *' '* && " ${all_targets[*]} " == *" $2 "* ]] || fail 2 "TARGET must be one of: ${all_targets[*]}"
    targets=("$2")
fi

compile
failed=()
for target in "${targets[@]}"; do
    fuzz "$target" || failed+=("$target")
done
((${#failed[@]} == 0)) || fail 1 "findings from: ${failed[*]}"
