/* The actions that players' steps raised on the last few ticks. They are kept apart from the event log, by player, so
 * that a receiver reads only those of the players in its view, and no number of them pushes out another event. */
#ifndef ZENO_MATCH_ACTION_LOG_H
#define ZENO_MATCH_ACTION_LOG_H

#include "match/replication/player_set.h"
#include "sim/world/world.h"

enum {
    ZENO_ACTION_LOG_TICKS = 32
};

/* All that one player raised on one tick. */
typedef struct zeno_logged_actions {
    uint32_t bits;
    zeno_vector position;
    zeno_vector direction;
} zeno_logged_actions;

typedef struct zeno_action_log {
    zeno_tick latest_tick; /* that had any */
    uint32_t player_capacity;
    zeno_logged_actions *items; /* ZENO_ACTION_LOG_TICKS for each player */
    zeno_player_set actors[ZENO_ACTION_LOG_TICKS];
} zeno_action_log;

/* Call it on every tick. */
void zeno_action_log_add_tick(zeno_action_log *log, const zeno_world *world);

static inline const zeno_player_set *zeno_action_log_actors(const zeno_action_log *log, zeno_tick tick)
{
    return &log->actors[(uint64_t)tick % ZENO_ACTION_LOG_TICKS];
}

/* Only for one of that tick's actors. */
static inline zeno_logged_actions *zeno_action_log_at(const zeno_action_log *log, zeno_tick tick, uint32_t id)
{
    return &log->items[(uint64_t)tick % ZENO_ACTION_LOG_TICKS * log->player_capacity + id];
}

#endif
