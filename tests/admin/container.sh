#!/usr/bin/env bash
# Checks a built image: its size, health check, settings, stop and volume, and that bots can join it.
# ENGINE is docker unless it is set, as in ENGINE=podman.
set -euo pipefail

readonly engine=${ENGINE:-docker} image=${1:-zeno} name=zeno-check-$$
readonly locked_down=(--read-only --cap-drop=all --security-opt=no-new-privileges)
config=$(mktemp -d)
readonly config

clean_up() {
    "$engine" rm --force "$name" || true
    "$engine" volume rm "$name" || true
    rm -rf "$config"
} >/dev/null 2>&1
trap clean_up EXIT

expect() {
    "${@:2}" || {
        echo "failed: $1" >&2
        "$engine" logs "$name" >&2
        exit 1
    }
    echo "ok: $1"
}

ctl() {
    "$engine" exec "$name" zeno-server ctl "$@"
}

shows() {
    local output
    output=$("${@:2}") && [[ $output == *"$1"* ]]
}

becomes_healthy() {
    local -a probe
    read -ra probe < <("$engine" image inspect --format '{{range .Config.Healthcheck.Test}}{{.}} {{end}}' "$image")
    for _ in {1..60}; do
        "$engine" exec "$name" "${probe[@]:1}" >/dev/null 2>&1 && return
        sleep 0.5
    done
    return 1
}

start() {
    "$engine" run --detach --name "$name" "${locked_down[@]}" --network=none --volume "$name:/var/lib/zeno" \
        --volume "$config:/etc/zeno:ro" --env ZENO_MAX_PLAYERS=12 --env ZENO_RECORD=recordings/ \
        "$image" --config /etc/zeno/server.json >/dev/null
    expect "the health check passes" becomes_healthy
}

# Past the timeout the engine kills, which is another exit code.
stop() {
    "$engine" stop -t 3 "$name" >/dev/null
    expect "SIGTERM stops it within 3 s" test "$("$engine" inspect --format '{{.State.ExitCode}}' "$name")" = 0
    "$engine" rm "$name" >/dev/null
}

chmod 755 "$config"
umask 022
echo '{"name": "Mounted", "map": "yard.json"}' >"$config/server.json"
echo '{"shapes": [{"box": {"center": [0, -1, 0], "size": [90, 2, 90]}}], "spawns": [[0, 0, 0]]}' >"$config/yard.json"

size=$("$engine" image inspect --format '{{.Size}}' "$image")
expect "the image, of $size bytes, is under 22 MB" test "$size" -lt 22000000

start
expect "it reads a mounted config" shows '"name": "Mounted"' ctl status
expect "it plays a mounted map" shows '"name": "yard"' ctl status
expect "it reads ZENO_* variables" shows '"max_players": 12' ctl status
expect "bots join it" shows '"connected": 8' "$engine" run --rm "${locked_down[@]}" --network="container:$name" \
    --no-healthcheck --entrypoint zeno-bots "$image" --count 8 --duration 2 --report -
ctl ban-address 192.0.2.7 >/dev/null
key=$(ctl status | grep server_key)
recording=$("$engine" logs "$name" 2>&1 | sed -n 's/.*recording to //p')
stop

start
expect "a new container has the same key" shows "$key" ctl status
expect "and the ban" shows 192.0.2.7 ctl bans
expect "and the recording" "$engine" exec "$name" zeno-server replay "$recording"
stop
