#!/usr/bin/env bash
# example.sh PROGRAM: the C# example must capture a flag on a server that runs the game's step.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=client/viewer/local_server.sh
source client/viewer/local_server.sh

readonly game=build/examples/capture_the_flag
start_server build/bin --config examples/capture_the_flag/server.json --mode $game/mode.so --step $game/step.so
timeout 100 dotnet "$1" "$address" $game/step.so | tee "$scratch/output"
grep -q '^Sharp captured the .* flag' "$scratch/output"
grep -q ' [1-9][0-9]* dashes, 0 unexplained corrections' "$scratch/output"
