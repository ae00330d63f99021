# shellcheck shell=bash
# Sourced by the scripts beside it: a scratch folder, and a server on a free port. Both end with the script, as does
# every other job that it has started.

scratch=$(mktemp -d)
readonly scratch

clean_up() {
    local job
    for job in $(jobs -p); do
        kill "$job" 2>/dev/null || true
    done
    wait
    rm -r "$scratch"
}
trap clean_up EXIT

# await_line FILE TEXT: waits for the latest job to write the text, and shows the file if the job ends instead.
await_line() {
    until grep -qs "$2" "$1"; do
        if ! kill -0 "$!" 2>/dev/null; then
            cat "$1" >&2
            exit 1
        fi
        sleep 0.05
    done
}

# start_server PROGRAM_FOLDER [SERVER FLAGS]: sets `address`.
start_server() {
    "$1/zeno-server" --bind 127.0.0.1 --port 0 "${@:2}" 2>"$scratch/server.log" &
    await_line "$scratch/server.log" 'listening on'
    # shellcheck disable=SC2034 # for the caller
    address=$(grep -o -m 1 'listening on 127[0-9.:]*' "$scratch/server.log" | cut -d ' ' -f 3)
}
