#!/usr/bin/env bash
# Usage: picture.sh BUILD_FOLDER PICTURE.png
# Takes the picture of capture the flag on a virtual display.
set -euo pipefail
root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../..
# shellcheck source-path=SCRIPTDIR source=../../client/viewer/local_server.sh
source "$root/client/viewer/local_server.sh"

readonly programs=$1/bin game=$1/examples/capture_the_flag picture=$2
export XDG_CACHE_HOME=$scratch

# The script's player throws no grenade, so it stays protected and gets where it is going.
start_server "$programs" --config "$root/examples/capture_the_flag/server.json" --mode "$game/mode.so" \
    --step "$game/step.so" --bots 10 --set rules.match.spawn_protection=600 --set timeout=60

# From the spawn to the pad, and from there onto the keep.
cat >"$scratch/script.json" <<'END'
[{"tick": 1, "move": [0.98, -0.2]}, {"tick": 113, "move": [0.707, 0.707]}, {"tick": 172, "move": [0.98, 0.19]},
 {"tick": 255, "move": [0, 0]}, {"tick": 340, "move": [0.64, 0.77]},
 {"tick": 425, "move": [0, 0], "yaw": -68, "pitch": -13}, {"tick": 440, "buttons": 4}]
END
xvfb-run --auto-servernum --server-args '-screen 0 1280x720x24' "$programs/zeno-client" --connect "$address" \
    --step "$game/step.so" --name Zeno --script "$scratch/script.json" --frame-rate 5 --screenshot "$scratch/picture.png"
pngquant --force --strip --speed 1 --output "$picture" "$scratch/picture.png"
