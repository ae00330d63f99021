/* A rig whose clients have the address and the identity that a test gives them. A twin world follows the match from
 * what a recording would hold, and fails the test if it ever differs. */
#ifndef ZENO_TESTS_FAIR_PLAY_SCENE_H
#define ZENO_TESTS_FAIR_PLAY_SCENE_H

#include "rig/rig.h"

#include <criterion/criterion.h>

typedef struct visitor {
    uint8_t address;      /* the last byte of 192.0.2.x */
    const char *identity; /* that of a token, which works once */
    bool spectates;
    bool is_refused; /* by admission */
    double latency_ms;
} visitor;

extern rig *scene;

void scene_open(rig_options options);
void scene_close(void);

/* Runs the rig until the client plays or has been turned away. */
rig_player *scene_join(visitor who);
#define JOIN(...) scene_join((visitor){__VA_ARGS__})

/* Says goodbye, and runs the rig until the server has heard it. */
void scene_leave(rig_player *player);

/* Puts the two 5 m apart, and runs the rig until a `direct` arrow has touched the victim. */
void scene_shoot(rig_player *shooter, rig_player *victim);

void scene_command(rig_player *player, zeno_command_type type, int32_t number);
uint64_t scene_events(zeno_event_type type);
bool scene_ended_with(const rig_player *player, const char *words);

#endif
