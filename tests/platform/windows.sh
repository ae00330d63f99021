#!/usr/bin/env bash
# windows.sh BUILD: checks the platform files under Wine, what a step's DLL may hold, and the public headers as MSVC
# would read them. BUILD is a finished build for Windows. It needs MinGW, Wine with a prefix, and clang.
set -euo pipefail
build=$(realpath "$1")
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "platform: $*" >&2
    exit 1
}

# German writes 1,5.
check_platform_files() {
    local -r text='Zoë 弓 🏹'
    LC_ALL=C.UTF-8 ZENO_CHECK_TEXT=$text timeout 60 wine "$build/tests/platform/zeno-platform-check.exe" "$text" German ||
        fail "the platform files break a promise"
    [[ -d $text ]] || fail "a folder's name was not written as Unicode"
}

check_steps() {
    local name
    local -rA sources=(
        [pure]='static const char *const NAMES[] = {"a", "b"}; const char *f(int i) { volatile char big[9000]; big[i] = 1; return NAMES[big[0]]; }'
        [zeroed]='static int n; int f(void) { return n++; }'
        [preset]='static int n = 1; int f(void) { return n++; }'
        [math]='double sin(double); double f(double x) { return sin(x); }'
        [system]='unsigned long GetTickCount(void); unsigned long f(void) { return GetTickCount(); }')
    local -rA complaints=([zeroed]='writable global' [preset]='writable global' [math]='undefined reference to .sin'
        [system]='function of Windows')
    printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(steps C)' 'add_library(zeno::mode INTERFACE IMPORTED)' \
        "include(\"$root/cmake/step.cmake\")" >CMakeLists.txt
    for name in "${!sources[@]}"; do
        echo "${sources[$name]}" >"$name.c"
        echo "zeno_add_step($name SOURCES $name.c)" >>CMakeLists.txt
    done
    cmake -B steps --toolchain "$root/cmake/toolchains/windows.cmake" >/dev/null
    cmake --build steps --target pure >/dev/null || fail "a pure step does not build"
    for name in "${!complaints[@]}"; do
        ! LC_ALL=C cmake --build steps --target "$name" >link.log 2>&1 || fail "the step '$name' was built"
        grep -q "${complaints[$name]}" link.log || fail "the step '$name' failed for another reason: $(cat link.log)"
    done
}

# Microsoft's C library is not here, so string.h is a stand-in. Clang takes GNU's keywords for any target, so they are
# looked for in what the preprocessor leaves.
check_headers() {
    local header language
    local -ra msvc=(clang --target=x86_64-pc-windows-msvc -ffreestanding -Wall -Wextra -Wpedantic -Wgnu -Werror
        -Wno-language-extension-token -isystem . -I "$root/shared/include" -I "$root/client/include")
    printf '%s\n' '#include <stddef.h>' 'void *memset(void *, int, size_t);' >string.h
    for language in c:c11 c++:c++14; do
        local -a compile=("${msvc[@]}" -x "${language%:*}" "-std=${language#*:}")
        for header in client replay mode step entity; do
            echo "#include <zeno/$header.h>" >one.c
            "${compile[@]}" -fsyntax-only one.c
            "${compile[@]}" -E one.c | awk '/^# [0-9]/ { ours = /include\/zeno\//; next } ours' >ours.txt
            grep -q zeno_ ours.txt || fail "nothing of $header.h was looked at"
            ! grep -E '__(attribute|builtin|typeof|asm|extension|int128)' <(sed -E 's/__attribute__\(\(dll(im|ex)port\)\)//' ours.txt) ||
                fail "$header.h uses a GNU extension"
        done
        printf '%s\n' '#include <zeno/replay.h>' \
            'const zeno_step *zeno_step_entry(void) { zeno_replay_close(0); return 0; }' >use.c
        "${compile[@]}" -S -o use.s use.c
        grep -q __imp_zeno_replay_close use.s || fail "the library's functions are not imported by their C names"
        grep -q '/EXPORT:zeno_step_entry' use.s || fail "a step's entry is not exported by its C name"
    done
}

check_platform_files
check_steps
check_headers
echo "platform: the platform files, steps and headers are in order"
