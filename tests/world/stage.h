/* A world with a runner, on a square floor at y = 0, for tests to play on. Rules are the defaults at 60 Hz. */
#ifndef ZENO_TESTS_WORLD_STAGE_H
#define ZENO_TESTS_WORLD_STAGE_H

#include "mode/runner.h"
#include "rules/rule_table.h"

#include <criterion/criterion.h>

enum {
    FREEZE,
    STOP,
    SLOW
};
enum {
    LOB,
    HOMING,
    DIRECT
};

#define CHEST 1.35
#define SKIN 0.003 /* the controller's 2 mm, and rounding */

/* What is left zero takes a default. */
typedef struct stage_options {
    const zeno_rules *rules;
    const zeno_mode *mode;
    uint32_t player_capacity;
    uint32_t arrow_capacity;
    float floor_reach;
    float wall_x;                   /* a wall of no thickness, across x */
    const zeno_triangle_mesh *mesh; /* in place of the floor and the wall */
    const zeno_step *step;
    const zeno_spawn *spawns;
    uint32_t spawn_count;
} stage_options;

typedef struct test_stage {
    zeno_map *map;
    zeno_world *world;
    zeno_mode_runner *runner;
    zeno_player *players;
    zeno_input *inputs; /* presses are cleared after each tick */
    uint32_t totals[ZENO_EVENT_TYPE_COUNT];
} test_stage;

/* The stage lasts until stages_close, which each suite names as its `.fini`. */
test_stage *stage_open(stage_options options);
void stages_close(void);

/* Joins a player under the lowest free id: one who stands on the floor, or one whom the mode is to place. */
zeno_player_id stage_add(test_stage *stage, double x, double z);
zeno_player_id stage_join(test_stage *stage);
void stage_remove(test_stage *stage, zeno_player_id id);

/* Queues a command, which the next tick's runner applies. */
void stage_queue(test_stage *stage, zeno_command command);
void stage_set_base_scale(test_stage *stage, double fraction);

void stage_cast(test_stage *stage, zeno_player_id id, uint8_t skill);
void stage_fire(test_stage *stage, zeno_player_id id, uint8_t kind, zeno_position target);
void stage_fire_homing(test_stage *stage, zeno_player_id id, zeno_player_id target);

void stage_run(test_stage *stage, zeno_tick ticks);
void stage_run_to(test_stage *stage, zeno_tick tick);

/* Runs until a tick has such an event, and fails the test if none has in 20 s. */
zeno_event stage_await(test_stage *stage, zeno_event_type type);

/* The same for an arrow's hit or expiry. */
zeno_event stage_await_arrow_end(test_stage *stage);

/* The last tick's first event of a type, or NULL. */
const zeno_event *stage_event(const test_stage *stage, zeno_event_type type);

/* Steps one tick and says why its shot or cast was refused, if it was. */
zeno_refusal stage_try(test_stage *stage);

zeno_position stage_position(const test_stage *stage, zeno_player_id id);
const zeno_arrow *stage_arrow(const test_stage *stage, uint32_t index);
double distance_between(zeno_position a, zeno_position b);

#define assert_near(position, within, ...) \
    cr_assert_leq(distance_between(position, (zeno_position){__VA_ARGS__}), within)

#endif
