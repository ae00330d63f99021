#include "sim/world/timeline.h"

static zeno_time_scale base_on(const zeno_timeline *timeline, zeno_tick tick)
{
    return tick >= timeline->base_start ? timeline->base : timeline->earlier_base;
}

/* Rounding up keeps two slow scales from making a freeze. */
zeno_time_scale zeno_timeline_apply_base(const zeno_timeline *timeline, zeno_tick tick, zeno_time_scale scale)
{
    return (zeno_time_scale)(((uint64_t)base_on(timeline, tick) * scale + ZENO_FULL_SPEED - 1) / ZENO_FULL_SPEED);
}

zeno_time_scale zeno_timeline_scale(const zeno_timeline *timeline, zeno_tick tick, zeno_player_id player)
{
    zeno_time_scale lowest = ZENO_FULL_SPEED;
    for (uint32_t index = 0; index < timeline->effect_count; index++) {
        const zeno_time_effect *effect = &timeline->effects[index];
        bool exempt = effect->caster_exempt && effect->caster == player && player != ZENO_NO_PLAYER;
        if (tick >= effect->start && tick < effect->end && !exempt && effect->scale < lowest)
            lowest = effect->scale;
    }
    return zeno_timeline_apply_base(timeline, tick, lowest);
}

void zeno_timeline_set_base(zeno_timeline *timeline, zeno_tick now, zeno_tick start, zeno_time_scale base)
{
    timeline->earlier_base = base_on(timeline, now);
    timeline->base = base;
    timeline->base_start = start;
    timeline->revision++;
}

/* Clients step recent ticks again, so the effect to give up is the one that ended longest ago. */
static zeno_time_effect *take_place(zeno_timeline *timeline, zeno_tick tick)
{
    if (timeline->effect_count < ZENO_MOST_TIME_EFFECTS)
        return &timeline->effects[timeline->effect_count++];
    zeno_time_effect *oldest = &timeline->effects[0];
    for (uint32_t index = 1; index < timeline->effect_count; index++)
        if (timeline->effects[index].end < oldest->end)
            oldest = &timeline->effects[index];
    return oldest->end < tick ? oldest : NULL;
}

/* Of the skills that act everywhere; there is one. */
static zeno_tick shortest_windup(const zeno_rules *rules)
{
    float seconds = INFINITY;
    for (uint32_t skill = 0; skill < rules->skill_count; skill++)
        if (rules->skills[skill].radius == 0.0f && rules->skills[skill].windup_seconds < seconds)
            seconds = rules->skills[skill].windup_seconds;
    return zeno_ticks_of(seconds, rules->tick_rate);
}

/* The next wind-up passes in normal time, so it counts toward the gap. With no gap, effects may overlap. */
static void reserve_global_cooldown(zeno_timeline *timeline, const zeno_rules *rules, zeno_tick effect_end)
{
    zeno_tick gap = zeno_ticks_of(rules->time.global_cooldown_seconds, rules->tick_rate);
    zeno_tick allowed_from = effect_end + gap - shortest_windup(rules);
    if (gap > 0 && allowed_from > timeline->casts_allowed_from)
        timeline->casts_allowed_from = allowed_from;
}

zeno_time_effect zeno_time_effect_of(const zeno_rules *rules, zeno_tick tick, uint8_t skill, zeno_player_id caster)
{
    const zeno_skill_rules *kind = &rules->skills[skill];
    zeno_tick start = tick + zeno_ticks_of(kind->windup_seconds, rules->tick_rate);
    return (zeno_time_effect){
        .start = start,
        .end = start + zeno_ticks_of(kind->duration_seconds, rules->tick_rate),
        .scale = zeno_time_scale_of((double)kind->time_scale),
        .caster = caster,
        .skill = skill,
        .caster_exempt = kind->caster_exempt,
    };
}

bool zeno_timeline_schedule(zeno_timeline *timeline, const zeno_rules *rules, zeno_tick tick, uint8_t skill,
                            zeno_player_id caster)
{
    zeno_time_effect *effect = take_place(timeline, tick);
    if (!effect)
        return false;
    *effect = zeno_time_effect_of(rules, tick, skill, caster);
    reserve_global_cooldown(timeline, rules, effect->end);
    timeline->revision++;
    return true;
}

void zeno_timeline_forget_caster(zeno_timeline *timeline, zeno_player_id caster)
{
    for (uint32_t index = 0; index < timeline->effect_count; index++) {
        if (timeline->effects[index].caster == caster) {
            timeline->effects[index].caster = ZENO_NO_PLAYER;
            timeline->revision++;
        }
    }
}

void zeno_timeline_renumber(zeno_timeline *timeline, const zeno_kind_map *map)
{
    for (uint32_t index = 0; index < timeline->effect_count; index++) {
        zeno_time_effect *effect = &timeline->effects[index];
        uint8_t skill = map->skills[effect->skill] != ZENO_NO_KIND ? map->skills[effect->skill] : ZENO_MOST_SKILLS - 1;
        timeline->revision += skill != effect->skill;
        effect->skill = skill;
    }
}
