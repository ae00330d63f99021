/* The world, the game mode that runs on it, and changes of rules and map. Only this folder adds players to the world or
 * removes them. It reads the slots, tells the observer, and hands joins, leaves and game messages to replication. */
#ifndef ZENO_MATCH_SIMULATION_H
#define ZENO_MATCH_SIMULATION_H

#include "base/log_limit.h"
#include "match/replication/replication.h"
#include "match/simulation/observer.h"
#include "mode/runner.h"
#include "settings/settings.h"

typedef struct zeno_simulation {
    zeno_settings *settings; /* of which it writes only the rules: the latest that were asked for */
    zeno_slots *slots;       /* of which it writes only the counters */
    zeno_replication *replication;
    const zeno_mode *mode;
    const zeno_step *step;
    zeno_mode_config *mode_config;
    zeno_observer observer;
    zeno_logger logger;
    zeno_announced_rules announced; /* at first, the rules and the tick to start with */

    zeno_nanoseconds now;
    const zeno_map *map;
    uint32_t map_number; /* clients know its low byte as the map's edition */
    zeno_world *world;
    zeno_mode_runner *runner;
    char *first_status;     /* while a new mode is being created: where its text for everybody waits */
    bool rules_are_waiting; /* those of the settings, to be announced */
    bool wants_map;         /* the game mode does */
    char wanted_map[ZENO_PATH_CAPACITY];
    zeno_log_limit mode_log;
} zeno_simulation;

/* Set the first group of fields, and zero the rest. Each call replaces the world by a new one, which only the server's
 * own bots are in. On failure nothing has changed. */
bool zeno_simulation_begin(zeno_simulation *simulation, const zeno_map *map, zeno_error *error);
void zeno_simulation_end(zeno_simulation *simulation);

/* Joining does nothing for a player who is in the world, and leaving nothing for one who is not. `carryover` is NULL
 * but for one who has come back. */
void zeno_simulation_join(zeno_simulation *simulation, zeno_player_id id, const zeno_carryover *carryover);
void zeno_simulation_leave(zeno_simulation *simulation, zeno_player_id id);

/* Steps the world and runs the game mode. */
void zeno_simulation_step(zeno_simulation *simulation, zeno_input *inputs);

/* rule_changes.c. Call the last before each tick's inputs are taken. It returns true, and says how the kinds were
 * renumbered, if new rules hold from that tick. */
bool zeno_simulation_change_rules(zeno_simulation *simulation, const zeno_rules *rules, zeno_error *error);
bool zeno_simulation_set_time_scale(zeno_simulation *simulation, float scale, zeno_error *error);
bool zeno_simulation_advance_rules(zeno_simulation *simulation, zeno_kind_map *kinds);

#endif
