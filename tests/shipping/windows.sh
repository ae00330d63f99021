#!/usr/bin/env bash
# windows.sh BUILD_FOLDER [CHECK]...: unpacks the zip of BUILD_FOLDER/windows, and plays with it under Wine against the
# Linux server of BUILD_FOLDER. The window's picture is left in BUILD_FOLDER/windows/screenshot.png.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR source=checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"
build=$(readlink -f "${1:?Usage: windows.sh BUILD_FOLDER [CHECK]...}")
readonly build cross=x86_64-w64-mingw32

# The name is the player's, and part of each path that the programs see. No code page but UTF-8 holds all of it.
readonly name='Zoë Ωμέγα'
readonly unpacked=$scratch/$name poor_link=(--latency 150 --loss 5)
export WINEPREFIX=$build/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' \
    USER=$name LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY
readonly map_cache=$WINEPREFIX/drive_c/users/$name/AppData/Local/zeno/maps

run() {
    must timeout 120 wine "$unpacked/bin/$1.exe" "${@:2}"
}

# expect_report FILE CONDITION: in jq's language, besides what holds of every run.
expect_report() {
    jq --exit-status ".disconnected == 0 and .corrections.unexplained == 0 and .predicted_ticks > 100 and $2" "$1" \
        >/dev/null || fail "$(cat "$1")"$'\n'"this report has an unexplained correction or a lost client, or fails: $2"
}

summary() {
    jq --raw-output '"\(.predicted_ticks) predicted ticks, \(.corrections.total) corrections, none unexplained"' "$1"
}

replace_server() {
    [[ -z ${server:-} ]] || { kill "$server" && wait "$server"; }
    rm -f "$scratch/server.log"
    start_server "$build/bin" "$@"
    server=$!
}

check_files() {
    local file
    $cross-objdump --private-headers "$unpacked/bin/zeno-client.dll" |
        sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/ s/^\s\+\[.*\] //p' | expect_public_functions
    for file in "$unpacked"/bin/{zeno-client.dll,zeno-client.exe,zeno-bots.exe}; do
        $cross-objdump --private-headers "$file" | sed -n 's/.*DLL Name: //p' | expect_libraries "$file" \
            '(advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|user32|version|winmm|ws2_32)\.dll'
    done
}

check_hashes() {
    local -a paths=(portable)
    local path
    ! grep -qw avx2 /proc/cpuinfo || paths+=(avx2)
    for path in "${paths[@]}"; do
        timeout 120 wine "$build/windows/tests/determinism/zeno-hashes.exe" "$path" | tr -d '\r' |
            diff "$root/tests/determinism/golden.txt" - || fail "the golden hashes differ on the $path path"
    done
    passed "the golden hashes match: ${paths[*]}"
}

check_platform() {
    must "$root/tests/platform/windows.sh" "$build/windows"
    passed "files, threads and numbers behave as on Linux; a step's DLL calls no library; the headers suit MSVC"
}

check_library() {
    local -r pinned=$build/windows/pinned
    must $cross-dlltool --input-def "$unpacked/lib/zeno-client.def" --output-lib "$scratch/zeno-client.lib"
    local import_library
    replace_server
    for import_library in "$unpacked/lib/libzeno-client.dll.a" "$scratch/zeno-client.lib"; do
        must $cross-gcc -I "$unpacked/include" -I "$pinned/include" "$here/neighbour.c" -o "$unpacked/bin/neighbour.exe" \
            "$import_library" "$pinned/lib/libenet.a" -lws2_32 -lwinmm
        run neighbour "$address"
    done
    passed "the DLL joins a server beside a game's own ENet, by the import library and by the .def"
}

check_sockets() {
    must timeout 120 wine "$build/windows/bin/zeno-socket-errors.exe"
    passed "a connection outlives closed ports and odd datagrams"
}

check_reload() {
    replace_server --bots 2
    must timeout 120 wine "$build/windows/bin/zeno-reload.exe" 'bin\zeno-client.dll' "$address"
    passed "the DLL unloads: $(tr -d '\r' <"$scratch/output")"
}

# The client is frozen until the server gives up on its connection, as when a laptop sleeps.
check_brawl() {
    replace_server --bots 4 --set timeout=3 --report "$scratch/server.json"
    timeout 120 wine "$unpacked/bin/zeno-bots.exe" --connect "$address" "${poor_link[@]}" --count 6 --behavior brawl \
        --duration 20 --report bots.json 2>bots.log &
    local -r bots=$!
    echo '[{"tick": 1, "move": [0, 1], "yaw": 30}]' >"$name.json"
    # shellcheck disable=SC2016 # the inner shell's id, which the client takes over
    timeout 120 sh -c 'echo $$ >client.pid && exec "$@"' sh \
        wine "$unpacked/bin/zeno-client.exe" --connect "$address" "${poor_link[@]}" --headless --name "$name" \
        --script "$name.json" --duration 18 --report "$name report.json" 2>client.log &
    local -r client=$!
    await_line "$scratch/server.log" "\"$name\" .* joined"
    sleep 3
    kill -STOP "$(<client.pid)"
    sleep 5
    kill -CONT "$(<client.pid)"
    wait "$client" || fail "$(cat client.log)"
    wait "$bots" || fail "$(cat bots.log)"
    expect_report "$name report.json" '.resumes >= 1'
    expect_report bots.json '.connected == 6 and .snapshots_lost > 0 and .rtt_ms.p50 >= 150'
    replace_server
    must jq --exit-status '.deaths > 0' "$scratch/server.json"
    passed "the brawl: $(summary bots.json); the client resumed"
}

# A download replaces the cache's file, so one that stays was read.
check_map_cache() {
    local -r join=(zeno-client --headless "${poor_link[@]}" --duration 1)
    rm -rf "$map_cache"
    replace_server --map "$root/examples/king_of_the_hill/map.json"
    run "${join[@]}" --connect "$address"
    local -r map=$(echo "$map_cache"/*.zmap)
    must ln "$map" "$map_cache/../first"
    run "${join[@]}" --connect "$address"
    local -r links=$(stat --format %h "$map")
    truncate --size 10 "$map"
    run "${join[@]}" --connect "$address"
    rm "$map_cache/../first"
    ((links == 2)) || fail "the cached map was downloaded again"
    (($(stat --format %s "$map") > 10)) || fail "a damaged map stayed in the cache"
    passed "the map is cached under %LOCALAPPDATA%, read from there, and replaced when damaged"
}

# EXAMPLE BUILD_FOLDER TARGET: builds as a studio would, from the zip alone.
build_example() {
    must cmake -S "share/doc/zeno/examples/$1" -B "$2" --toolchain "$unpacked/lib/cmake/zeno/windows.cmake" \
        -DCMAKE_BUILD_TYPE=Release "-DCMAKE_PREFIX_PATH=$unpacked"
    must cmake --build "$2" --target "$3"
}

start_capture_the_flag() {
    local -r source=$root/examples/capture_the_flag game=$build/examples/capture_the_flag
    build_example capture_the_flag step capture_the_flag_step
    replace_server --config "$source/server.json" --mode "$game/mode.so" --step "$game/step.so" --bots 6 --set timeout=60
    joining=(--connect "$address" --step "$unpacked/step/step.dll")
}

check_step() {
    build_example client example hill_client
    start_capture_the_flag
    run zeno-bots "${joining[@]}" "${poor_link[@]}" --count 4 --behavior brawl --duration 10 --report step.json
    expect_report step.json '.connected == 4'
    passed "capture the flag with step.dll: $(summary step.json)"
}

# Wine picks its display as it starts, so it starts afresh.
check_window() {
    local -r picture=$build/windows/screenshot.png
    start_capture_the_flag
    rm -f "$picture"
    must timeout 60 wineserver --wait
    must xvfb-run --auto-servernum --server-args '-screen 0 1280x720x24' timeout 120 wine "$unpacked/bin/zeno-client.exe" \
        "${joining[@]}" --name "$name" --inspect --frame-rate 5 --duration 5 --screenshot "$name.png" --report window.json
    expect_report window.json true
    cp "$name.png" "$picture"
    (($(stat --format %s "$picture") > 100000)) || fail "$picture is nearly blank"
    passed "the window drew $picture"
}

must unzip "$build"/windows/packages/zeno-*.zip -d "$scratch"
mv "$scratch"/zeno-*-windows-* "$unpacked"
cd "$unpacked"
[[ -d $WINEPREFIX ]] || must timeout 300 wineboot --init
(($# > 1)) || set -- "$1" files hashes platform sockets library reload brawl map_cache step window
for check in "${@:2}"; do
    "check_$check"
done
must timeout 60 wineserver --wait
