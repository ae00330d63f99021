/* Players as a shooter saw them. A client draws other players in the past and movers in the present, so a rider is
 * rewound in the frame of its mover. The server looks into its history, and a client into its own prediction. */
#ifndef ZENO_SIM_WORLD_REWIND_H
#define ZENO_SIM_WORLD_REWIND_H

#include "sim/world/history.h"
#include "sim/world/path.h"

/* A mover is drawn ahead of where a player boarded or left it. So that they do not jump by that much, its frame takes
 * them over, and lets them go, in this time. */
#define ZENO_BOARDING_SECONDS 0.2

/* The past, as seen from the end of one tick. */
typedef struct zeno_past zeno_past;
struct zeno_past {
    const zeno_history_sample *(*find_sample)(const zeno_past *past, zeno_player_id id, uint32_t age_ticks);
    const zeno_entity_state *(*find_entity)(const zeno_past *past, uint32_t id); /* NULL if there is none */
    const void *context;
    zeno_moment moment;
    zeno_time_scale scale; /* the world's, during the tick */
};

/* Notes in a player's new sample where its feet are on the character's mount. Returns false if it has none. */
bool zeno_past_note_mount(const zeno_past *past, zeno_player_id id, uint32_t mount, zeno_history_sample *sample);

/* A player as a shooter with that allowed rewind saw them, some share of the tick before its end. */
zeno_capsule_shape zeno_past_capsule(const zeno_past *past, zeno_player_id id, double ticks_before, uint32_t rewind);

#endif
