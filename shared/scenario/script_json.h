/* A script from JSON: a whole file, or the `script` of a scenario. */
#ifndef ZENO_SCENARIO_SCRIPT_JSON_H
#define ZENO_SCENARIO_SCRIPT_JSON_H

#include "scenario/script.h"
#include "json/json.h"

/* How far from the origin a player may be put or a shot aimed, along each axis. */
#define ZENO_SCRIPT_MOST_METRES 100000.0

/* With rules, as a scenario has, the names and players in the script are checked too; a client passes NULL. A NULL
 * node is an empty script. Returns NULL on failure. */
zeno_script *zeno_script_read(const zeno_json *json, const cJSON *node, const zeno_rules *rules, uint32_t player_count);

/* Reads an entry's `buttons`, `pressed`, `touching`, `message` and `chat`. What it allocates is the script's. */
bool zeno_script_read_game_keys(const zeno_json *json, const cJSON *node, zeno_script_entry *entry);

bool zeno_script_read_int32(const zeno_json *json, const cJSON *node, int32_t *value);

#endif
