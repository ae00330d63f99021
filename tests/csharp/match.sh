#!/usr/bin/env bash
# match.sh: the Windows client under Wine, the Linux client and a C# client fight in one match, at 150 ms and 5 % loss.
# Each must land hits, take hits and have no unexplained correction. run.sh builds what it needs.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=client/viewer/local_server.sh
source client/viewer/local_server.sh

readonly seconds=120 least_hits=5
export WINEPREFIX=$PWD/build/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
unset DISPLAY WAYLAND_DISPLAY

# A script cannot know who has which id, so it aims at each in turn. The server refuses a shot at oneself.
write_script() {
    jq --null-input --argjson ticks $(((seconds + 10) * 60)) '[range(1; $ticks / 10) as $n | {
        tick: (10 * $n), move: [($n / 5 | cos), ($n / 5 | sin)], run: true, jump: ($n % 11 == 0)
    } + if $n % 4 != 0 then {} else {
        fire: {arrow: ["homing", "direct", "lob"][($n / 12 | floor) % 3], target_player: ($n % 3)}
    } end + if $n % 200 == 0 then {skill: "slow"} else {} end]' >"$scratch/script.json"
}

# fight NAME COMMAND...: prints the same counts as Fighter.cs.
fight() {
    local -r files=$scratch/$1
    timeout $((seconds + 90)) "${@:2}" --headless --connect "$address" --name "$1" --latency 150 --loss 5 \
        --duration $((seconds + 10)) --script "$scratch/script.json" --trace "$files.trace" --report "$files.report"
    jq --null-input --slurpfile report "$files.report" '
        [inputs | .self as $self | .events[]? | select(.type == "arrow_hit" and .player != null and (.vetoed | not))
            | {landed: (.owner == $self), taken: (.player == $self)}] as $hits
        | $report[0] | {landed: ($hits | map(select(.landed)) | length), taken: ($hits | map(select(.taken)) | length),
            predicted_ticks, client_seconds, snapshots_lost, round_trip_ms: .rtt_ms.p50,
            unexplained: .corrections.unexplained}' "$files.trace"
}

# The three were together from the last join to the first leave.
seconds_together() {
    local -r joined=$(grep ' joined' "$scratch/server.log" | sed -n '3s/ .*//p')
    local -r left=$(grep -m 1 ' left' "$scratch/server.log" | cut -d ' ' -f 1)
    echo $(($(date --date "${left:?nobody left}" +%s) - $(date --date "${joined:?not all joined}" +%s)))
}

[[ -d $WINEPREFIX ]] || timeout 300 wineboot --init >&2
write_script
start_server build/bin --map tests/csharp/yard.json --set rules.movement.player_collision=push

# Wine is the slowest to start, so the others wait for it.
fight Windows wine build/windows/bin/zeno-client.exe >"$scratch/Windows" &
clients=($!)
await_line "$scratch/server.log" '"Windows" .* joined'
XDG_CACHE_HOME=$scratch fight Linux build/bin/zeno-client >"$scratch/Linux" &
clients+=($!)
timeout $((seconds + 90)) dotnet build/csharp/artifacts/bin/Zeno.Tests/release/Zeno.Tests.dll \
    fight "$address" $((seconds + 10)) >"$scratch/C#" &
clients+=($!)
for client in "${clients[@]}"; do
    wait "$client"
done
timeout 60 wineserver --wait

together=$(seconds_together)
status=$((together < seconds))
echo "the three played together for $together s"
for name in Windows Linux 'C#'; do
    echo "$name: $(jq --compact-output . "$scratch/$name")"
    jq --exit-status ".unexplained == 0 and .landed >= $least_hits and .taken >= $least_hits
        and .predicted_ticks >= $seconds * 55 and .snapshots_lost > 0 and .round_trip_ms >= 150" \
        "$scratch/$name" >/dev/null || status=1
done
exit "$status"
