#!/usr/bin/env bash
# How the fixtures of release 0.1 (commit 30b55d3) were made. They are frozen: never make them again to pass a test.
#
#   include/, examples/   copies from the release
#   files/                inputs that the release accepted, and the files that it wrote from them
#   printed/              what the release printed
#   abi/                  what its libraries export
#
# The keys and tokens here are public, and guard nothing.
#
# Usage: make.sh BUILD_FOLDER, a build of that commit with -g. Needs curl, jq and abigail-tools.
set -euo pipefail

build=$(realpath "$1")
release=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
scratch=$(mktemp -d)
readonly build release scratch printed=$release/printed
export PATH=$build/bin:$PATH XDG_CACHE_HOME=$scratch
trap 'jobs -pr | xargs --no-run-if-empty kill || true; rm -rf "$scratch"' EXIT

# Starts a server, and sets `server`, `address` and `admin_port`.
serve() {
    zeno-server --bind 127.0.0.1 --port 0 --admin-port 0 "$@" 2>"$scratch/log" &
    server=$!
    sleep 1
    address=$(grep -oP 'listening on \K[0-9.:]+' "$scratch/log")
    admin_port=$(grep -oP 'http://127.0.0.1:\K[0-9]+' "$scratch/log")
}

ctl() {
    zeno-server ctl --admin-port "$admin_port" "$@" >/dev/null
}

stop() {
    kill "$server"
    wait
}

describe_files() {
    zeno-map import deck.obj -o deck.zmap --spawns 4
    zeno-server check yard.json >"$printed/yard.txt"
    zeno-server check deck.zmap >"$printed/deck.txt"
    zeno-server check server.json | jq 'del(.map)' >"$printed/settings.json"
    # A hash covers the simulation version, so it is left to the golden hashes.
    zeno-server simulate scenario.json | jq -c 'select(.events != [] or .tick == 90) | del(.hash)' >"$printed/trace.jsonl"
}

record() {
    rm -f match.zrec
    serve --config server.json --record match.zrec
    zeno-client --headless --connect "$address" --name Ada --script script.json --duration 5 &
    sleep 4
    ctl map deck.zmap
    sleep 2.5
    stop
    zeno-server replay match.zrec
    cc -I ../include ../../describe_recording.c -L "$build/lib" -lzeno-client -o "$scratch/describe"
    LD_LIBRARY_PATH=$build/lib "$scratch/describe" match.zrec >"$printed/match.txt"
}

# Ada's token is spent, Bob's is not, and Eve is banned.
make_state() {
    local player
    rm -rf state backend.key
    date +%s >"$printed/minted_at.txt"
    zeno-server token key backend.key >token_keys
    zeno-server token server-key state >"$printed/server_key.txt"
    for player in ada bob eve; do
        zeno-server token mint --key backend.key --server-key "$(<"$printed/server_key.txt")" --player "$player" \
            --name "${player^}" --seconds 3600 >"$player.token"
    done
    ZENO_ADMIN_TOKEN='' serve --set state_dir=state --set token_keys_file=token_keys
    zeno-client --headless --connect "$address" --token-file ada.token --duration 0.1
    ZENO_ADMIN_TOKEN='' ctl --state-dir state ban-identity eve --reason "aim bot"
    ZENO_ADMIN_TOKEN='' ctl --state-dir state ban-address 192.0.2.0/24 --reason flooding --seconds 7200
    curl -sSf -H "Authorization: Bearer $(<state/admin-token)" "127.0.0.1:$admin_port/v1/bans" >"$printed/bans.json"
    stop
}

# A line for the command, and for each command that its help lists: the command, a colon, and its flags.
list_flags() {
    local help word
    help=$("$@" --help)
    echo "$*:$(grep -oP '^ \K -[a-z-]+' <<<"$help" | tr -d '\n')"
    [[ ${2:-} != serve ]] || return 0 # Its help is that of the whole program.
    while read -r word; do
        list_flags "$@" "$word"
    done < <(sed -nE '/^(Commands|Actions)/,/^$/ s/^  ([a-z-]+).*/\1/p' <<<"$help")
}

# METHOD PATH [BODY]: a line of JSON with the request, the status, and the reply if that is JSON.
request() {
    local status
    status=$(curl -sS -X "$1" -H "Authorization: Bearer $ZENO_ADMIN_TOKEN" ${3:+-d "$3"} -o "$scratch/reply" \
        -w '%{http_code}' "127.0.0.1:$admin_port$2")
    [[ $2 == /v1/* ]] || : >"$scratch/reply"
    jq -nc --arg request "$1 $2" --arg body "${3:-}" --argjson status "$status" --slurpfile reply "$scratch/reply" \
        '{$request, $body, $status, reply: $reply[0]} |
         walk(if type == "array" then .[:1] elif type == "string" then .[:80] else . end)'
}

list_routes() {
    local path
    for path in / /healthz /metrics /v1/{status,ticks,players,positions,rules,map}; do
        request GET "$path"
    done
    request POST /v1/players/0/knock-back '{"impulse": [1, 2, 0], "seconds": 0.1}'
    request POST /v1/players/0/kick '{"reason": "idle"}'
    request POST /v1/players/1/ban '{"reason": "idle", "seconds": 600}'
    request POST /v1/bans '{"identity": "eve", "reason": "aim bot", "seconds": 600}'
    request GET /v1/bans
    request DELETE /v1/bans/1
    request PATCH /v1/rules '{"movement": {"max_jumps": 2}}'
    request PUT /v1/time-scale '{"scale": 0.5}'
    request PUT /v1/map '{"path": ""}'
    request PUT /v1/drain '{"draining": true, "stop": false}'
    request POST /v1/reload
    request POST /v1/players/9/kick
}

list_interfaces() {
    local name
    for name in zeno-{server,client,bots,map}; do
        list_flags "$name"
    done >"$printed/flags.txt"

    serve --report "$printed/server_report.json"
    zeno-bots --connect "$address" --count 1 --duration 1 --report "$printed/bots_report.json"
    zeno-client --headless --connect "$address" --duration 1 --report "$printed/client_report.json"
    stop

    serve
    zeno-bots --connect "$address" --count 2 --behavior idle &
    sleep 1
    # Each type, and each series up to its value, its bucket's bound or the version.
    curl -sSf "127.0.0.1:$admin_port/metrics" | grep -v '^# HELP' |
        sed -E '/^#/! s/ [^ ]+$/ /; s/([{,](le|version)=).*/\1/' | uniq >"$printed/metrics.txt"
    list_routes >"$printed/routes.jsonl"
    stop

    for name in libzeno-{client,server}; do
        ../../abi.sh --dump "$build/lib/$name.so" >"../abi/$name.xml"
    done
}

export ZENO_ADMIN_TOKEN=0123456789-abcdefghij
mkdir -p "$printed" "$release/abi"
cd "$release/files"
describe_files
record
make_state
# The table of spent tokens ends at its last used bucket, so some tokens make a much smaller file than others.
while (($(wc -c <state/spent_tokens) > 200000)); do
    make_state
done
list_interfaces
