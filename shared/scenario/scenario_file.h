/* What a scenario file says, checked and ready to run. */
#ifndef ZENO_SCENARIO_SCENARIO_FILE_H
#define ZENO_SCENARIO_SCENARIO_FILE_H

#include "map/map.h"
#include "scenario/checks.h"
#include "scenario/script.h"
#include "sim/world/body.h"

typedef enum zeno_scenario_mode {
    ZENO_SCENARIO_ANY_MODE, /* the file names none */
    ZENO_SCENARIO_FREE_FOR_ALL,
    ZENO_SCENARIO_NO_MODE,
} zeno_scenario_mode;

typedef struct zeno_scenario_player {
    bool has_position, has_yaw, has_team;
    zeno_position position;
    zeno_vector velocity;
    float yaw_degrees;
    uint32_t team;
    bool has_state; /* then it replaces the position, the velocity and the team */
    zeno_body state;
    bool has_expected; /* after the last tick */
    zeno_body expected;
} zeno_scenario_player;

typedef struct zeno_scenario_file {
    uint32_t ticks;
    zeno_scenario_mode mode;
    zeno_rules rules;
    zeno_map *map;
    zeno_script *script;
    zeno_scenario_player *players;
    uint32_t player_count;
    zeno_checks checks;
} zeno_scenario_file;

/* Binds the rules to the step, which may be NULL. Free the file whether or not it loads. */
bool zeno_scenario_file_load(zeno_scenario_file *file, const char *path, const zeno_step *step, zeno_error *error);
void zeno_scenario_file_free(zeno_scenario_file *file);

#endif
