/* What the server has announced about each tick: the rules and the time scales. Snapshots feed it,
 * the other modules read it, and it touches none of them. */
#ifndef ZENO_LIBRARY_TICK_RULES_H
#define ZENO_LIBRARY_TICK_RULES_H

#include "wire/snapshot.h"

typedef struct zeno_rule_set {
    zeno_rules rules;
    zeno_move_context context;
    uint32_t revision;
    zeno_tick start;
} zeno_rule_set;

typedef struct zeno_tick_rules {
    zeno_rule_set earlier;
    zeno_rule_set latest;
    zeno_tick rules_known_from; /* the rules of earlier ticks were missed or are forgotten */
    zeno_timeline timeline;
    zeno_tick settled_tick;      /* the newest snapshot's */
    double settled_game_ticks;   /* the world's game time then, from an arbitrary zero */
    zeno_game_time settled_time; /* the same, exactly, and from the start of the map */
} zeno_tick_rules;

void zeno_tick_rules_start(zeno_tick_rules *tick_rules, const zeno_welcome *welcome, const zeno_collision *collision);

/* Returns false if the snapshot's rules cannot belong to this match. */
bool zeno_tick_rules_receive(zeno_tick_rules *tick_rules, const zeno_snapshot_head *head);

static inline const zeno_rule_set *zeno_tick_rules_at(const zeno_tick_rules *tick_rules, zeno_tick tick)
{
    return tick >= tick_rules->latest.start ? &tick_rules->latest : &tick_rules->earlier;
}

/* A player's game time between two fractional ticks, in ticks. Tick N runs from N - 1 to N. */
double zeno_tick_rules_elapsed(const zeno_tick_rules *tick_rules, double from, double to, zeno_player_id player);

/* The world's game time at a fractional tick, in ticks. */
double zeno_tick_rules_game_ticks(const zeno_tick_rules *tick_rules, double tick);

/* The server's own game time as a tick ends; and, for drawing movers, at a fractional tick. */
zeno_game_time zeno_tick_rules_time(const zeno_tick_rules *tick_rules, zeno_tick tick);
zeno_moment zeno_tick_rules_moment(const zeno_tick_rules *tick_rules, zeno_parts parts, double tick);

#endif
