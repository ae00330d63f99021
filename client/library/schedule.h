/* What the server has announced about each tick: the rules and the time scales. */
#ifndef ZENO_LIBRARY_SCHEDULE_H
#define ZENO_LIBRARY_SCHEDULE_H

#include "wire/snapshot.h"

typedef struct zeno_edition {
    zeno_rules rules;
    zeno_move_context context;
    uint32_t revision;
    zeno_tick start;
} zeno_edition;

typedef struct zeno_schedule {
    zeno_edition earlier;
    zeno_edition latest;
    zeno_tick rules_known_from; /* the rules of earlier ticks were missed or are forgotten */
    zeno_timeline timeline;
    zeno_tick settled_tick;    /* the newest snapshot's */
    double settled_game_ticks; /* the world's game time then, from an arbitrary zero */
} zeno_schedule;

void zeno_schedule_start(zeno_schedule *schedule, const zeno_welcome *welcome, const zeno_collision *collision);

/* Returns false if the snapshot's rules cannot belong to this match. */
bool zeno_schedule_hear(zeno_schedule *schedule, const zeno_snapshot_head *head);

static inline const zeno_edition *zeno_schedule_edition(const zeno_schedule *schedule, zeno_tick tick)
{
    return tick >= schedule->latest.start ? &schedule->latest : &schedule->earlier;
}

/* A player's game time between two moments, in ticks. Tick N runs from moment N - 1 to moment N. */
double zeno_schedule_elapsed(const zeno_schedule *schedule, double from, double to, zeno_player_id player);

/* The world's game time at a moment, in ticks. */
double zeno_schedule_game_ticks(const zeno_schedule *schedule, double moment);

#endif
