# shellcheck shell=bash disable=SC2034 # the lists are for the caller
# Sourced by ./dev: the tools and libraries that its commands need, and `need`, which installs those that are missing.

# Debian's default, clang-tidy 14, spends much of its time on system headers, which this version skips.
readonly tidy=clang-tidy-22

# What each command needs, as DEBIAN_PACKAGE:KIND:NAME, where KIND says how to look for NAME.
readonly font=fonts-dejavu-core:file:/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
readonly for_building=(
    gcc:program:cc libc6-dev:header:stdio.h cmake:program:cmake make:program:make pkg-config:program:pkg-config
    libuv1-dev:library:libuv libenet-dev:library:libenet libcjson-dev:library:libcjson libsodium-dev:library:libsodium
    libmicrohttpd-dev:library:libmicrohttpd libssl-dev:library:openssl libusrsctp-dev:library:usrsctp mawk:program:awk
)
readonly for_importing=(
    libassimp-dev:library:assimp libdraco-dev:library:draco libmeshoptimizer-dev:header:meshoptimizer.h g++:program:c++
)
readonly for_window=(
    libsdl2-dev:library:sdl2 libgl-dev:header:GL/glcorearb.h libcglm-dev:library:cglm libstb-dev:library:stb
    libfontconfig-dev:library:fontconfig "$font"
)
readonly for_virtual_display=(
    xvfb:program:Xvfb xauth:program:xauth xdotool:program:xdotool libgl1-mesa-dri:package:libgl1-mesa-dri
)
readonly for_testing=(
    "${for_importing[@]}" "${for_window[@]}" "${for_virtual_display[@]}" libcriterion-dev:library:criterion
    openssl:program:openssl locales:file:/usr/share/i18n/locales/de_DE
)
readonly for_benchmarks=(g++:program:c++ libbullet-dev:library:bullet)
readonly for_determinism=(
    clang:program:clang gcc-aarch64-linux-gnu:program:aarch64-linux-gnu-gcc qemu-user:program:qemu-aarch64
    libc6-dev-arm64-cross:file:/usr/aarch64-linux-gnu/lib/libc.so
)
readonly for_packaging=(
    "${for_importing[@]}" "${for_window[@]}" g++:program:c++ git:program:git dpkg-dev:program:dpkg-shlibdeps
    file:program:file groff-base:program:groff
)
readonly for_interop=(chromium:program:chromium nodejs:program:node npm:program:npm)
readonly for_fuzzing=(clang:program:clang libclang-rt-dev:runtime:fuzzer)
readonly for_linting=(jq:program:jq clang-format:program:clang-format "$tidy:program:$tidy" shellcheck:program:shellcheck)
readonly for_abi=(abigail-tools:program:abidiff)
readonly for_pinning=(dpkg-dev:program:dpkg-source xz-utils:program:xz debian-archive-keyring:package:debian-archive-keyring)
readonly for_cross_building=(
    "${for_pinning[@]}" gcc-mingw-w64-x86-64-win32:program:x86_64-w64-mingw32-gcc
    g++-mingw-w64-x86-64-win32:program:x86_64-w64-mingw32-g++ "$font"
)
readonly for_csharp=(
    mono-runtime:program:mono libmono-system-core4.0-cil:package:libmono-system-core4.0-cil
    libmono-system-numerics4.0-cil:package:libmono-system-numerics4.0-cil
)
readonly for_wine=(
    "${for_virtual_display[@]}" wine:program:wine wine64:package:wine64 libgl1:package:libgl1 jq:program:jq
    unzip:program:unzip clang:program:clang "$tidy:program:$tidy"
)
readonly for_web=("${for_pinning[@]}" emscripten:program:emcc nodejs:program:node npm:program:npm libssl-dev:library:libssl
    libusrsctp-dev:header:usrsctp.h)
readonly for_speed=(ninja-build:program:ninja ccache:program:ccache)

is_present() {
    local -r kind=$1 name=$2
    case $kind in
    program) command -v "$name" ;;
    library) pkg-config --exists "$name" ;;
    package) ! command -v dpkg-query || [[ $(dpkg-query --show --showformat '${Status}' "$name") == *' installed' ]] ;;
    runtime) compgen -G "$(clang -print-resource-dir)/lib/*/libclang_rt.$name*.a" ;;
    file) [[ -e $name ]] ;;
    header) cc -E -include "$name" -x c /dev/null ;;
    esac >/dev/null 2>&1
}

need() {
    local requirement package kind name
    local -a missing=() as_root=()
    for requirement in "$@"; do
        IFS=: read -r package kind name <<<"$requirement"
        is_present "$kind" "$name" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    is_present program apt-get || fail 1 "install what your system has for these Debian packages: ${missing[*]}"
    if ((EUID != 0)); then
        is_present program sudo || fail 1 "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    mapfile -t missing < <(printf '%s\n' "${missing[@]}" | sort -u)
    say "installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    # One stale source makes the update fail, though the packages may come from another.
    quietly "${as_root[@]}" apt-get update || say "apt-get update failed; trying the install anyway"
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -o DPkg::Lock::Timeout=120 install --yes --no-install-recommends "${missing[@]}"
}
