/* A rig with a small step, and a mode that the test plays by hand. */
#ifndef ZENO_TESTS_ENTITIES_STAGE_H
#define ZENO_TESTS_ENTITIES_STAGE_H

#include "rig/rig.h"

#include <criterion/criterion.h>

/* The step's buttons, vars and actions. A touched entity of the kind PAD launches the player by its vector. */
enum {
    CROUCH = 1 << 0,
    WAVE = 1 << 1,
    SHOUT = 1 << 2, /* raises every action while it is held */
    WAVES_VAR = 3,  /* shown */
    SECRET_VAR = 4,
    CLOCK_VAR = 9, /* shown; counts the steps while it is not 0 */
    WAVE_ACTION = 11,
    PAD = 7,
};

#define CROUCHED_HEIGHT 1.0f

static const zeno_link_conditions CLEAR_LINK = {.latency_ms = 20};
static const zeno_link_conditions POOR_LINK = {.latency_ms = 150, .loss_percent = 5};

/* A test may call `game` between two ticks, and set the hooks at any time. Players spawn 3 m apart along x. */
extern struct stage {
    zeno_game *game;
    zeno_mode mode;
    void (*on_create)(void);
    void (*on_tick)(void);
    bool refuses_map;
} stage;

rig_options stage_options(void);
rig *stage_open(void);
rig_player *stage_spectate(rig *rig, zeno_link_conditions conditions);

zeno_entity stage_entity_at(double x, double y, double z);

/* Adds the entity, and sets its id. */
void stage_add(zeno_entity *entity);
void stage_change(const zeno_entity *entity, double seconds);

/* Returns false if the client does not draw it. `drawn` may be NULL. */
bool stage_draws(const rig_player *player, uint32_t id, zeno_entity *drawn);

double stage_distance(zeno_vec3 a, zeno_xyz b);

#endif
