#!/usr/bin/env bash
# Usage: play.sh PROGRAM_FOLDER [CLIENT FLAGS]
# Starts a server with bots on loopback, and joins it in a window with the right to tune its rules.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR source=local_server.sh
source "$(dirname "${BASH_SOURCE[0]}")/local_server.sh"

readonly programs=$1
password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
ZENO_TUNING_PASSWORD=$password start_server "$programs" --bots "${ZENO_BOTS:-8}"
ZENO_PASSWORD=$password "$programs/zeno-client" --connect "$address" --name "${USER:-you}" "${@:2}"
