#include "sim/world/internal.h"

#include <string.h>

static void mix(uint64_t *hash, uint64_t bits)
{
    uint64_t mixed = (*hash ^ bits) * 0x9E3779B97F4A7C15U;
    *hash = (mixed ^ (mixed >> 29)) + 1;
}

/* Every float is exactly a double, and so is every counter that a match can reach. */
static void mix_numbers(uint64_t *hash, const double *numbers, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        uint64_t bits;
        memcpy(&bits, &numbers[index], sizeof bits);
        mix(hash, bits);
    }
}

#define MIX(hash, ...) \
    mix_numbers(hash, (const double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

/* The lists below widen floats and integers to doubles on purpose. */
#pragma GCC diagnostic ignored "-Wdouble-promotion"

static void mix_position(uint64_t *hash, zeno_position position)
{
    MIX(hash, position.x, position.y, position.z);
}

static void mix_fields(uint64_t *hash, const int32_t *fields, size_t count)
{
    for (size_t index = 0; index < count; index++)
        mix(hash, (uint32_t)fields[index]);
}

static void mix_rules(uint64_t *hash, const zeno_rules *rules)
{
    const zeno_movement_rules *move = &rules->movement;
    MIX(hash, move->speed, move->run_multiplier, move->ground_acceleration, move->air_acceleration, move->jump_speed,
        move->jump_cooldown_seconds, move->max_jumps, move->max_slope_degrees, move->slope_acceleration, move->gravity,
        move->radius, move->height, move->step_height, move->forward_check_distance, move->ground_check_distance,
        move->ground_threshold, move->knockback_friction, move->player_collision);
    MIX(hash, rules->tick_rate, rules->time.global_cooldown_seconds, rules->match.health, rules->match.respawn_seconds,
        rules->match.kill_credit_seconds, rules->match.max_rewind_seconds, rules->skill_count, rules->arrow_kind_count);
    for (const zeno_skill_rules *skill = rules->skills; skill < rules->skills + rules->skill_count; skill++)
        MIX(hash, skill->time_scale, skill->duration_seconds, skill->windup_seconds, skill->cooldown_seconds,
            skill->caster_exempt, skill->radius);
    for (const zeno_arrow_rules *kind = rules->arrows; kind < rules->arrows + rules->arrow_kind_count; kind++)
        MIX(hash, kind->flight_seconds, kind->speed, kind->arc, kind->range, kind->radius, kind->damage,
            kind->knockback, kind->stun_seconds, kind->cooldown_seconds, kind->homing, kind->lag_compensated,
            kind->passes_teammates);
    for (uint32_t index = 0; index < rules->parameter_count; index++)
        MIX(hash, rules->parameters[index]);
}

static void mix_timeline(uint64_t *hash, const zeno_timeline *timeline)
{
    MIX(hash, timeline->earlier_base, timeline->base, (double)timeline->base_start,
        (double)timeline->casts_allowed_from, timeline->effect_count);
    for (uint32_t index = 0; index < timeline->effect_count; index++) {
        const zeno_time_effect *effect = &timeline->effects[index];
        MIX(hash, (double)effect->start, (double)effect->end, effect->scale, effect->caster, effect->skill,
            effect->caster_exempt);
    }
}

static void mix_player(uint64_t *hash, zeno_player_id id, const zeno_player *player)
{
    MIX(hash, id, player->health, player->score, player->deaths, (double)player->arrival_tick);
    for (uint32_t index = 0; index < ZENO_PLAYER_FIELD_COUNT; index++)
        mix(hash, player->audiences[index]);
    mix_fields(hash, player->fields, ZENO_PLAYER_FIELD_COUNT);
    for (size_t index = 0; index < zeno_body_field_count(); index++)
        mix(hash, zeno_field_get(zeno_body_field(index), &player->body));
    for (uint32_t kind = 0; kind < ZENO_MOST_ARROW_KINDS; kind++)
        mix(hash, (uint64_t)player->arrow_cooldowns[kind]);
    for (uint32_t skill = 0; skill < ZENO_MOST_SKILLS; skill++)
        mix(hash, (uint64_t)player->skills_ready[skill]);
}

static void mix_history(uint64_t *hash, const zeno_world *world)
{
    const zeno_history *history = &world->internals->history;
    for (uint32_t age = 0; age < history->depth; age++) {
        mix(hash, (uint64_t)history->ticks[zeno_history_row(history, age)]);
        for (uint32_t index = 0; index < world->present_count; index++)
            if (world->players[world->present[index]].body.alive)
                mix_position(hash, zeno_history_at(history, world->present[index], age)->capsule.feet);
    }
}

static void mix_arrow(uint64_t *hash, uint16_t slot, const zeno_arrow *arrow)
{
    MIX(hash, slot, arrow->id, arrow->kind, arrow->tag, arrow->owner, arrow->target, arrow->target_deaths, arrow->arc,
        (double)arrow->flown, (double)arrow->flight_time, arrow->rewind);
    if (arrow->was_slowed)
        MIX(hash, arrow->was_slowed);
    mix_position(hash, arrow->position);
    for (uint32_t point = 0; point < 3; point++)
        mix_position(hash, arrow->curve.points[point]);
}

static void mix_command(uint64_t *hash, const zeno_command *command)
{
    MIX(hash, command->type, command->player, command->source, command->index, command->number, command->amount,
        command->vector.x, command->vector.y, command->vector.z);
    mix_position(hash, command->position);
}

static uint64_t hash_world(const zeno_world *world, bool with_history)
{
    const zeno_world_internals *internals = world->internals;
    uint64_t hash = ZENO_SIMULATION_VERSION;
    mix(&hash, (uint64_t)world->game_time);
    MIX(&hash, (double)world->tick, world->present_count, world->flying_count, world->arrows_fired,
        internals->first_caster, internals->next_arrow_slot, internals->queued_count);
    mix_rules(&hash, &world->rules);
    mix_fields(&hash, world->fields, ZENO_MATCH_FIELD_COUNT);
    mix(&hash, world->entities->hash);
    mix_timeline(&hash, &world->timeline);
    for (uint32_t index = 0; index < world->present_count; index++)
        mix_player(&hash, world->present[index], &world->players[world->present[index]]);
    if (with_history)
        mix_history(&hash, world);
    for (uint32_t index = 0; index < world->flying_count; index++)
        mix_arrow(&hash, world->flying[index], &world->arrows[world->flying[index]]);
    for (uint32_t index = 0; index < internals->queued_count; index++)
        mix_command(&hash, &internals->queued[index]);
    return hash;
}

uint64_t zeno_world_hash(const zeno_world *world)
{
    return hash_world(world, true);
}

uint64_t zeno_world_quick_hash(const zeno_world *world)
{
    return hash_world(world, false);
}
