/* The schedule of time: the base scale and the skills' effects, recent, running and announced. Every client holds a
 * copy, and so knows each player's time scale on ticks that the server has yet to step. */
#ifndef ZENO_SIM_WORLD_TIMELINE_H
#define ZENO_SIM_WORLD_TIMELINE_H

#include "sim/ticks.h"
#include "sim/world/input.h"
#include "sim/world/kind_map.h"

enum {
    ZENO_MOST_TIME_EFFECTS = 8
};

typedef struct zeno_time_effect {
    zeno_tick start; /* the first tick that it scales */
    zeno_tick end;   /* the first tick that it does not */
    zeno_time_scale scale;
    zeno_player_id caster; /* ZENO_NO_PLAYER once they have left */
    uint8_t skill;
    bool caster_exempt;
} zeno_time_effect;

typedef struct zeno_timeline {
    uint32_t revision; /* rises with every change */
    zeno_time_scale earlier_base;
    zeno_time_scale base; /* holds from `base_start` */
    zeno_tick base_start;
    zeno_tick casts_allowed_from; /* the first tick on which the global cooldown accepts a cast */
    uint32_t effect_count;
    zeno_time_effect effects[ZENO_MOST_TIME_EFFECTS]; /* one that has ended stays until its place is needed */
} zeno_timeline;

/* A player's time scale during a tick. The world's, which arrows follow, is that of ZENO_NO_PLAYER. */
zeno_time_scale zeno_timeline_scale(const zeno_timeline *timeline, zeno_tick tick, zeno_player_id player);

/* What an effect's scale comes to, with the base scale of that tick. */
zeno_time_scale zeno_timeline_apply_base(const zeno_timeline *timeline, zeno_tick tick, zeno_time_scale scale);

/* The effect of a skill that is cast on `tick`. */
zeno_time_effect zeno_time_effect_of(const zeno_rules *rules, zeno_tick tick, uint8_t skill, zeno_player_id caster);

/* Sets the base scale from tick `start`, in place of any change that has not begun by tick `now`. */
void zeno_timeline_set_base(zeno_timeline *timeline, zeno_tick now, zeno_tick start, zeno_time_scale base);

/* Schedules a skill as cast on `tick`, and reserves the global cooldown. Returns false, and changes nothing, when
 * every place holds an effect that has not ended. */
bool zeno_timeline_schedule(zeno_timeline *timeline, const zeno_rules *rules, zeno_tick tick, uint8_t skill,
                            zeno_player_id caster);

/* The effects stay, but whoever is given the id next is not exempt from them. */
void zeno_timeline_forget_caster(zeno_timeline *timeline, zeno_player_id caster);

/* An effect whose skill is gone takes the last number, which names no skill unless the list is full. */
void zeno_timeline_renumber(zeno_timeline *timeline, const zeno_kind_map *map);

#endif
