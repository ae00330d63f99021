/* A scenario is a map, rules, players and a script. Running one needs no network and no clock, and gives the same
 * bits on every machine. Link zeno_scenario. */
#ifndef ZENO_SCENARIO_SCENARIO_H
#define ZENO_SCENARIO_SCENARIO_H

#include "base/error.h"
#include "settings/mode_config.h"
#include "sim/world/world.h"

#include <stdio.h>
#include <zeno/mode.h>

typedef struct zeno_scenario zeno_scenario;

/* A studio's own game. Each member is optional, and outlives the scenario. */
typedef struct zeno_scenario_game {
    const zeno_mode *mode;
    bool overrides_file; /* the mode runs even if the file names a built-in one */
    zeno_mode_config *config;
    const zeno_step *step;
    void (*log)(const char *line); /* the mode's log, and warnings of its faults and the step's */
} zeno_scenario_game;

/* Reads the file and places its players, ready for tick 1. Returns NULL on failure. */
zeno_scenario *zeno_scenario_load(const char *path, zeno_simd simd, zeno_error *error);
zeno_scenario *zeno_scenario_load_game(const char *path, zeno_simd simd, const zeno_scenario_game *game,
                                       zeno_error *error);
void zeno_scenario_destroy(zeno_scenario *scenario);

/* Runs one tick. Returns false, and runs nothing, once all the scenario's ticks are done. */
bool zeno_scenario_step(zeno_scenario *scenario);

/* The state after the last tick, with that tick's events. */
const zeno_world *zeno_scenario_world(const zeno_scenario *scenario);

/* Runs all the ticks, writing a line for the start and one for each. */
bool zeno_scenario_trace(zeno_scenario *scenario, FILE *trace, zeno_error *error);

/* After the last tick: fails, naming the fields, if a player is not in the state that the file expects or one of
 * its checks did not hold. */
bool zeno_scenario_check(const zeno_scenario *scenario, zeno_error *error);

/* Loads, traces and checks. A bad file writes nothing. */
bool zeno_scenario_simulate(const char *path, FILE *trace, zeno_error *error);

#endif
