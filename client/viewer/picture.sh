#!/usr/bin/env bash
# Usage: picture.sh PROGRAM_FOLDER PICTURE.png
# Takes the README's picture on a virtual display: six scripted archers fill the air, and a seventh player stops time.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR source=local_server.sh
source "$(dirname "${BASH_SOURCE[0]}")/local_server.sh"

readonly programs=$1 picture=$2
export XDG_CACHE_HOME=$scratch

# archer NAME ARROW X Z WALK: joins, plays the entries of WALK, and then shoots at the ground around X, Z.
archer() {
    local -r name=$1 arrow=$2 x=$3 z=$4 walk=$5
    local shot
    {
        printf '[%s' "$walk"
        for ((shot = 26; shot < 100; shot++)); do
            printf ', {"tick": %d, "fire": {"arrow": "%s", "target": [%d, 0, %d]}}' \
                $((shot * 37)) "$arrow" $((x + shot * 3 % 5 - 2)) $((z + shot * 5 % 7 - 3))
        done
        printf ']'
    } >"$scratch/$name.json"
    "$programs/zeno-client" --headless --connect "$address" --name "$name" --script "$scratch/$name.json" \
        2>"$scratch/$name.log" &
    await_line "$scratch/$name.log" joined
}

# Frequent, slow and harmless shots keep the air full and everybody in their place.
flags=(--set rules.skills.freeze.duration=6 --set timeout=60)
for arrow in lob homing direct; do
    for setting in cooldown=0.5 flight_time=3 arc=0.55 knockback=0 stun=0 damage=0 homing=false; do
        flags+=(--set "rules.arrows.$arrow.$setting")
    done
done
start_server "$programs" "${flags[@]}"

# Nobody walks for 10 s, since where a player spawns depends on where the others stand.
archer Achilles lob 19 -14 '{"tick": 600, "move": [1, 0]}, {"tick": 750, "move": [0, -1]},
    {"tick": 900, "move": [0, 0], "yaw": -20}'
archer Elea homing 20 1 '{"tick": 600, "move": [0.85, 0.52]}, {"tick": 1020, "move": [0, 0], "yaw": -150}'
archer Tortoise direct 13 8 '{"tick": 600, "move": [-0.9, 0.42]}, {"tick": 830, "move": [0, 0], "yaw": 150}'
archer Parmenides lob 13 -3 '{"tick": 600, "move": [1, -0.1]}, {"tick": 960, "move": [0, 0], "yaw": -60}'
archer Atalanta homing 10 -8 '{"tick": 600, "move": [-0.8, -0.6]}, {"tick": 830, "move": [0, -1]},
    {"tick": 945, "move": [0, 0], "yaw": -60}'
archer Artemis direct 12 0 '{"tick": 600, "move": [1, -0.2]}, {"tick": 960, "move": [0, 0], "yaw": -110}'

cat >"$scratch/Zeno.json" <<'END'
[{"tick": 600, "move": [0.8, 0.5], "yaw": 108, "pitch": 2},
 {"tick": 655, "move": [0, 0]},
 {"tick": 1080, "fire": {"arrow": "lob", "target": [10, 0, 6]}},
 {"tick": 1115, "fire": {"arrow": "lob", "target": [12, 0, -16]}},
 {"tick": 1140, "skill": "freeze"},
 {"tick": 1240, "move": [0, 0]}]
END
xvfb-run --auto-servernum --server-args '-screen 0 1280x720x24' "$programs/zeno-client" --connect "$address" \
    --name Zeno --script "$scratch/Zeno.json" --frame-rate 5 --screenshot "$scratch/picture.png"
mkdir -p "$(dirname "$picture")"
pngquant --force --strip --speed 1 --output "$picture" "$scratch/picture.png"
