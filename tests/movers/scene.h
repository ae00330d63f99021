/* A rig whose movers and bubbles are placed by hand, for the tests and for the benchmark. */
#ifndef ZENO_TESTS_MOVERS_SCENE_H
#define ZENO_TESTS_MOVERS_SCENE_H

#include "rig/rig.h"

#define DECK_HEIGHT 0.2 /* of a platform's top when it lies on the floor */

static const zeno_link_conditions LOSSY_LINK = {.latency_ms = 150, .loss_percent = 5};

/* The mode's functions, which may be called between two ticks. Players spawn 3 m apart along x, at z = 30. */
extern zeno_game *scene_game;

rig_options scene_options(void);
rig *scene_open(void);

uint32_t scene_add_box(zeno_vec3 centre, zeno_vec3 extent);

/* A platform 8 m wide, on the floor at the origin. */
uint32_t scene_add_platform(void);

/* From where it is, by `way` in `seconds` and back, for ever. It turns by `turn_degrees` on each leg. */
void scene_shuttle(uint32_t mover, zeno_vec3 way, double turn_degrees, double seconds);

uint32_t scene_add_bubble(zeno_vec3 centre, double radius, double time_scale, double seconds);

/* Puts the player on a platform, `x` from its middle, and runs until their client has settled. */
void scene_put_on(rig_player *player, uint32_t platform, double x);

/* Its id is ZENO_NO_ENTITY if the client does not draw it. */
zeno_entity scene_drawn(const rig_player *viewer, uint32_t id);

/* Where `viewer` draws a player, who may be themselves; and the same in the frame of a mover as drawn. */
zeno_client_player scene_seen(const rig_player *viewer, const rig_player *player);
zeno_xyz scene_seen_on(const rig_player *viewer, const rig_player *player, uint32_t mover);

/* The worst distance over some seconds between where `viewer` draws a rider who stands still, in the mover's frame,
 * and where the server has them. */
double scene_worst_slip(const rig_player *viewer, const rig_player *rider, uint32_t mover, double seconds);

/* All but those of inputs that were lost. */
uint64_t scene_corrections(const rig_player *player);

#endif
