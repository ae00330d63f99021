#!/usr/bin/env bash
# Checks Zeno as a studio gets it: from the .deb's files and from a git URL, in an empty folder outside the checkout.
# Needs no root, and installs nothing. With a folder as its argument, it leaves the .deb and the tarball there.
set -euo pipefail

here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
readonly here root=$here/../..
keep=${1:+$(realpath --canonicalize-missing "$1")}
scratch=$(mktemp -d)
readonly keep scratch prefix=$scratch/installed/usr making=$scratch/source/build
readonly examples=$prefix/share/doc/zeno/examples
readonly short_round=(--mode-config short_round.json)
server_id=

clean_up() {
    [[ -z $server_id ]] || kill "$server_id" 2>/dev/null || true
    rm -rf "$scratch"
}
trap clean_up EXIT

say() {
    printf 'package: %s\n' "$*" >&2
}

fail() {
    say "FAILED: $*"
    exit 1
}

# Shows a command's output only if it fails.
must() {
    "$@" >"$scratch/output" 2>&1 && return
    cat "$scratch/output" >&2
    fail "$*"
}

build() {
    local -r source=$1 folder=$2
    must cmake -S "$source" -B "$folder" "${@:3}"
    must cmake --build "$folder" --parallel "$(nproc)"
}

# A repository of the checkout as it stands, whether or not that is committed.
copy_source() {
    mkdir source
    tar -C "$root" --exclude=./.git --exclude='./build*' --exclude=./.cache -c . | tar -C source --no-same-owner -x
    must git -C source init --initial-branch=main
    must git -C source add --all
    must git -C source -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit --message=Zeno
}

symbols() {
    nm --format=just-symbols "$@" | grep '^zeno_' | sort -u
}

declared_functions() {
    sed -n 's/^ZENO_API .*\b\(zeno_[a-z_]*\)(.*/\1/p' source/client/include/zeno/*.h | sort
}

check_programs_use_only_the_api() {
    local -a objects archives
    local used
    mapfile -t objects < <(find "$making"/client/{player,bots,viewer} -name '*.o')
    mapfile -t archives < <(find "$making/client/library" -name '*.a')
    used=$(comm -12 <(symbols --undefined-only "${objects[@]}") <(symbols --defined-only "${archives[@]}"))
    [[ $used == *zeno_client_connect* ]] || fail "the programs' objects were not found"
    # The exception is how zeno-bots --web chooses its transport, which a game has no use for.
    must diff <(echo zeno_client_connect_through) <(comm -23 <(echo "$used") <(declared_functions))
}

files_in() {
    (cd "$1" && find . ! -type d | sed 's/\.1\.gz$/.1/' | sort)
}

make_packages() {
    say "building the .deb and the tarball"
    # The flags and the relative paths are those of the checkout's own build/, so ccache has every object.
    build source "$making" --preset programs -DZENO_BUILD_VIEWER=ON "-DZENO_WEB_PAGE=$root/build/web" \
        "-DZENO_WARNINGS_AS_ERRORS=${WARNINGS_AS_ERRORS:-OFF}"
    must cmake --build "$making" --target package
    must cmake --install "$making" --prefix plain
    check_programs_use_only_the_api
    local library
    for library in libenet libssl libusrsctp; do
        [[ $(dpkg-deb --field "$making"/packages/*.deb Depends) == *$library* ]] || fail "the .deb lacks $library"
    done
    dpkg-deb --extract "$making"/packages/*.deb installed
    mkdir "un packed"
    tar -C "un packed" --strip-components=1 -xf "$making"/packages/*.tar.gz
    must diff <(files_in "$prefix") <(files_in plain)
    must diff <(files_in "$prefix") <(files_in "un packed")
    [[ -z $keep ]] || install -D --mode=644 --target-directory="$keep" "$making"/packages/*.{deb,tar.gz}
    rm -rf "$making" plain
}

check_manual() {
    local program flag
    for program in zeno-server zeno-client zeno-bots zeno-map; do
        gunzip <"$prefix/share/man/man1/$program.1.gz" | groff -ww -man -Tascii -P-cbou -rHY=0 >page 2>warnings
        must diff /dev/null warnings
        (cd / && "$prefix/bin/$program" --help) | grep -oE -e '--[a-z][a-z-]+' >flags
        while read -r flag; do
            must grep -qe "$flag" page
        done <flags
    done
    must grep -qe '--spawn-nodes PATTERN' page
}

check_libraries() {
    local header library
    must diff <(declared_functions) <(nm -D --defined-only --format=just-symbols "$prefix/lib/libzeno-client.so" | sort)
    must diff <(printf '%s\n' zeno_server_main{,_with_step}) <(nm -D --defined-only --format=just-symbols "$prefix/lib/libzeno-server.so")
    for library in libzeno-{client,server}.so.0.1; do
        must grep -qF "soname: [$library]" <(LC_ALL=C readelf --dynamic "$prefix/lib/$library")
    done

    local -ra strictly=(-Wall -Wextra -Wpedantic -Werror -I "$prefix/include")
    for header in client replay mode step entity; do
        must cc -std=c99 "${strictly[@]}" -fsyntax-only -x c "$prefix/include/zeno/$header.h"
        must c++ -std=c++11 "${strictly[@]}" -fsyntax-only -x c++ "$prefix/include/zeno/$header.h"
        echo "#include <zeno/$header.h>" >>all.cpp
    done
    echo 'int main(int n, char **words) {
              zeno_replay_close(nullptr);
              return zeno_client_default_options().predict ? zeno_server_main(n, words, nullptr) : 1;
          }' >>all.cpp
    build_with_pkg_config all zeno-{client,server} -- c++ all.cpp
    must ./all --version
}

# OUTPUT PACKAGE... -- COMMAND...
build_with_pkg_config() {
    local -r output=$1
    local -a packages=() flags
    while shift && [[ $1 != -- ]]; do
        packages+=("$1")
    done
    read -ra flags <<<"$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs "${packages[@]}")"
    must "${@:2}" -o "$output" "${flags[@]}" -lm "-Wl,-rpath,$prefix/lib"
}

# Starts the command as the server of the example mode, and sets `address`.
serve() {
    rm -f server.log match.zrec
    "$@" --config "$examples/king_of_the_hill/server.json" --bind 127.0.0.1 --port 0 --record match.zrec 2>server.log &
    server_id=$!
    for _ in {1..600}; do
        address=$(sed -n 's/.*listening on \([0-9.:]*\).*/\1/p' server.log 2>/dev/null) || true
        [[ -z $address ]] || return 0
        kill -0 "$server_id" 2>/dev/null || break
        sleep 0.1
    done
    fail "the server did not start: $(<server.log)"
}

stop_serving() {
    kill "$server_id"
    wait "$server_id" || fail "the server failed: $(<server.log)"
    server_id=
}

# CLIENT SERVER...: the client is alone, so it wins if it gets to the hill. The replay loads no mode.
play_round() {
    serve "${@:2}"
    must timeout 120 "$1" "$address"
    grep -qE '^round over: (red|blue) wins' output || fail "$1 did not win a round: $(<output)"
    stop_serving
    must "$prefix/bin/zeno-server" replay match.zrec
}

check_installed() {
    say "building the examples from the .deb's files, with CMake"
    build "$examples/client" client "-DCMAKE_PREFIX_PATH=$prefix"
    build "$examples/king_of_the_hill" mode "-DCMAKE_PREFIX_PATH=$prefix"
    play_round client/hill_client "$prefix/bin/zeno-server" --mode mode/king_of_the_hill.so

    say "building the examples of 0.1 from the tarball, with find_package(zeno 0.1)"
    build "$here/finding" found "-DCMAKE_PREFIX_PATH=$scratch/un packed"
    play_round found/client/hill_client found/king_of_the_hill/king_of_the_hill_server "${short_round[@]}"

    say "building them with pkg-config, the mode linked in"
    local -r mode=$examples/king_of_the_hill
    build_with_pkg_config hill_client zeno-client -- cc "$examples/client/hill_client.c"
    build_with_pkg_config hill.so zeno-mode -- cc -shared -fPIC "$mode/king_of_the_hill.c"
    build_with_pkg_config hill_server zeno-server -- cc "$mode/main.c" "$mode/king_of_the_hill.c"
    play_round ./hill_client ./hill_server "${short_round[@]}"

    say "loading the client library with dlopen"
    must cc -I "$prefix/include" "$here/loader.c" -o loader -ldl -lenet
    serve "$prefix/bin/zeno-server" --mode ./hill.so
    must timeout 120 ./loader "$prefix/lib/libzeno-client.so.0.1" "$address"
    stop_serving
}

# SERVER...: prints the hash of the step that it runs.
hash_of_step() {
    must "$@" --bind 127.0.0.1 --port 0 --bots 1 --duration 0.1
    sed -n 's/.*the step is "studio", with the hash //p' output | grep . || fail "$* ran no step: $(<output)"
}

check_add_step() {
    say "building a step with zeno_add_step"
    local -ra loading=("$prefix/bin/zeno-server" --step stepping/step.so)
    local first now function target
    cp -r "$here/step" step
    build step stepping "-DCMAKE_PREFIX_PATH=$prefix"
    must diff /dev/null <(readelf --dynamic stepping/step.so | grep NEEDED)
    first=$(hash_of_step "${loading[@]}")
    now=$(hash_of_step stepping/server)
    [[ $now == "$first" ]] || fail "a linked step has another hash than a loaded one"

    sed -i 's/$/\r/' step/{step.c,speed.h}
    must cmake --build stepping
    now=$(hash_of_step "${loading[@]}")
    [[ $now == "$first" ]] || fail "line ends change a step's hash"
    sed -i 's/5/6/' step/speed.h
    must cmake --build stepping
    now=$(hash_of_step "${loading[@]}")
    [[ $now != "$first" ]] || fail "a step's hash does not follow its header"

    for function in sin rand; do
        ! LC_ALL=C cmake --build stepping --target "calls_$function" >link.log 2>&1 || fail "a step may call $function"
        must grep -qE "undefined.*\b$function\b" link.log
    done
    for target in counts_from_0 counts_from_1; do
        ! cmake --build stepping --target "$target" >link.log 2>&1 || fail "a step may have a writable global"
        must grep -q "keep state in vars" link.log
    done
    build_with_pkg_config plain_step.so zeno-client -- cc -shared -fPIC '-DZENO_STEP_SOURCE_HASH="1"' step/step.c
}

# FOLDER: it holds mode.so and step.so.
play_capture_the_flag() {
    rm -f flag.zrec
    must "$prefix/bin/zeno-server" --config "$examples/capture_the_flag/server.json" --mode "$1/mode.so" \
        --step "$1/step.so" --bind 127.0.0.1 --port 0 --bots 6 --duration 3 --record flag.zrec
    must "$prefix/bin/zeno-server" replay flag.zrec --step "$1/step.so"
}

check_games() {
    say "building capture the flag and the tutorial from the .deb's files"
    build "$examples/capture_the_flag" flag "-DCMAKE_PREFIX_PATH=$prefix"
    play_capture_the_flag flag
    must "$root/tests/examples/extract.sh" tutorial
    build tutorial tutorial/build "-DCMAKE_PREFIX_PATH=$prefix"
    must "$prefix/bin/zeno-server" check tutorial/server.json
    must ctest --test-dir tutorial/build --no-tests=error --output-on-failure
}

check_fetched() {
    say "building the examples from a git URL"
    # Engines often turn on fast arithmetic. If it reached the simulation, the installed server would not verify the match.
    # Both builds have the same flags, so ccache has every object of the second.
    local -ra studio=("-DZENO_URL=file://$scratch/source" '-DCMAKE_C_FLAGS=-O2 -ffast-math')
    build "$here/fetching" fetched "${studio[@]}" '-DEXAMPLES=client;king_of_the_hill;capture_the_flag'
    must diff /dev/null <(grep -iE '^[A-Z0-9_]*(criterion|assimp|sdl|bullet)' fetched/CMakeCache.txt)
    must diff /dev/null <(find fetched -type f \( -name 'test-*' -o -name zeno-client -o -name zeno-bots \))
    play_round fetched/client/hill_client fetched/king_of_the_hill/king_of_the_hill_server "${short_round[@]}"
    play_capture_the_flag fetched/capture_the_flag

    say "building the client alone, where only its own three libraries are to be found"
    local package
    mkdir few
    for package in libenet libcjson libsodium; do
        cp "$(pkg-config --variable=pcfiledir "$package")/$package.pc" few
    done
    PKG_CONFIG_LIBDIR=$scratch/few PKG_CONFIG_PATH='' \
        build "$here/fetching" lean "${studio[@]}" -DEXAMPLES=client
    play_round lean/client/hill_client "$prefix/bin/zeno-server" --mode fetched/king_of_the_hill/king_of_the_hill.so \
        "${short_round[@]}"
}

cd "$scratch"
# ccache would otherwise follow XDG_CACHE_HOME into the scratch folder, and start empty.
if command -v ccache >/dev/null; then
    CCACHE_DIR=$(ccache --get-config cache_dir)
    export CCACHE_DIR
fi
export XDG_CACHE_HOME=$scratch/cache XDG_STATE_HOME=$scratch/state CCACHE_BASEDIR=$scratch
echo '{"hill": "hill", "seconds_to_win": 1}' >short_round.json
copy_source
make_packages
check_manual
check_libraries
check_installed
check_add_step
check_games
check_fetched
say "all is well"
