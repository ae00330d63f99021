/* Each function codes a copy, so that writing leaves the world alone. `target` is the world when reading, else NULL. */
#include "recording/state.h"

#include "recording/steps.h"
#include "sim/world/internal.h"

#include <string.h>

enum {
    MATCH_MOST_BYTES = 1024,
    PLAYER_MOST_BYTES = 512 + 12 * (ZENO_MOST_ARROW_KINDS + ZENO_MOST_SKILLS), /* without the body */
    SAMPLE_MOST_BYTES = 72,
    ARROW_MOST_BYTES = 192,
};

/* Far beyond any place or distance in a match. */
static const double MOST_METRES = 1e15;

static double code_metres(zeno_stream *stream, double metres)
{
    uint64_t bits;
    memcpy(&bits, &metres, sizeof bits);
    bits = zeno_code_word(stream, bits);
    memcpy(&metres, &bits, sizeof metres);
    zeno_stream_require(stream, fabs(metres) <= MOST_METRES);
    return metres;
}

static void code_place(zeno_stream *stream, zeno_position *place)
{
    place->x = code_metres(stream, place->x);
    place->y = code_metres(stream, place->y);
    place->z = code_metres(stream, place->z);
}

static void code_fields(zeno_stream *stream, int32_t *fields, size_t count)
{
    for (size_t i = 0; i < count; i++)
        fields[i] = zeno_code_signed(stream, fields[i]);
}

static zeno_player_id code_present_player(zeno_stream *stream, const zeno_world *world, zeno_player_id id)
{
    id = zeno_code_player(stream, id);
    zeno_stream_require(stream, id == ZENO_NO_PLAYER || zeno_world_player(world, id) != NULL);
    return id;
}

static void code_player(zeno_stream *stream, zeno_player *player)
{
    zeno_input input = {0};
    zeno_code_recorded_input(stream, &input, zeno_stream_is_reading(stream) ? NULL : &player->input);
    player->input = input;
    zeno_code_body(stream, &player->body);
    player->generation = (uint16_t)zeno_code_count(stream, player->generation, UINT16_MAX);
    player->scale = zeno_code_count(stream, player->scale, ZENO_FULL_SPEED);
    player->arrival_tick = zeno_code_tick(stream, player->arrival_tick);
    player->arrivals = (uint8_t)zeno_code_bits(stream, player->arrivals, 8);
    player->health = zeno_code_signed(stream, player->health);
    player->score = zeno_code_signed(stream, player->score);
    player->deaths = zeno_code_count(stream, player->deaths, UINT32_MAX);
    code_fields(stream, player->fields, ZENO_PLAYER_FIELD_COUNT);
    for (size_t i = 0; i < ZENO_PLAYER_FIELD_COUNT; i++)
        player->audiences[i] = (uint8_t)zeno_code_count(stream, player->audiences[i], ZENO_AUDIENCE_SELF);
    for (size_t i = 0; i < ZENO_MOST_ARROW_KINDS; i++)
        player->arrow_cooldowns[i] = zeno_code_game_time(stream, player->arrow_cooldowns[i]);
    for (size_t i = 0; i < ZENO_MOST_SKILLS; i++)
        player->skills_ready[i] = zeno_code_tick(stream, player->skills_ready[i]);
}

static void code_players(zeno_stream *stream, const zeno_world *world, zeno_world *target)
{
    for (uint32_t id = 0; id < world->player_capacity; id++) {
        if (!zeno_code_flag(stream, world->players[id].present))
            continue;
        if (target != NULL)
            zeno_world_add_player(target, (zeno_player_id)id);
        zeno_player player = world->players[id];
        code_player(stream, &player);
        if (target != NULL)
            target->players[id] = player;
    }
}

static void code_timeline(zeno_stream *stream, const zeno_world *world, zeno_timeline *timeline)
{
    timeline->earlier_base = zeno_code_count(stream, timeline->earlier_base, ZENO_FULL_SPEED);
    timeline->base = zeno_code_count(stream, timeline->base, ZENO_FULL_SPEED);
    timeline->base_start = zeno_code_tick(stream, timeline->base_start);
    timeline->casts_allowed_from = zeno_code_tick(stream, timeline->casts_allowed_from);
    timeline->effect_count = zeno_code_count(stream, timeline->effect_count, ZENO_MOST_TIME_EFFECTS);
    for (uint32_t i = 0; i < timeline->effect_count; i++) {
        zeno_time_effect *effect = &timeline->effects[i];
        effect->start = zeno_code_tick(stream, effect->start);
        effect->end = zeno_code_tick(stream, effect->end);
        effect->scale = zeno_code_count(stream, effect->scale, ZENO_FULL_SPEED);
        effect->caster = code_present_player(stream, world, effect->caster);
        effect->skill = (uint8_t)zeno_code_count(stream, effect->skill, ZENO_MOST_SKILLS - 1);
        effect->caster_exempt = zeno_code_flag(stream, effect->caster_exempt);
    }
}

static void code_match(zeno_stream *stream, const zeno_world *world, zeno_world *target)
{
    zeno_world copy = *world;
    copy.scale = zeno_code_count(stream, copy.scale, ZENO_FULL_SPEED);
    copy.game_time = zeno_code_game_time(stream, copy.game_time);
    copy.arrows_fired = zeno_code_count(stream, copy.arrows_fired, UINT32_MAX);
    code_fields(stream, copy.fields, ZENO_MATCH_FIELD_COUNT);
    code_timeline(stream, world, &copy.timeline);
    uint32_t first_caster = zeno_code_count(stream, world->internals->first_caster, ZENO_MOST_PLAYER_IDS);
    uint32_t next_slot = zeno_code_count(stream, world->internals->next_arrow_slot, UINT16_MAX);
    zeno_stream_require(stream, next_slot == 0 || next_slot < world->arrow_capacity);
    bool has_had_riders = zeno_code_flag(stream, world->internals->has_had_riders);
    if (target == NULL)
        return;
    *target = copy;
    target->internals->first_caster = (zeno_player_id)first_caster;
    target->internals->next_arrow_slot = next_slot;
    target->internals->has_had_riders = has_had_riders;
}

static void code_arrow(zeno_stream *stream, const zeno_world *world, zeno_arrow *arrow)
{
    arrow->flying = true;
    arrow->was_slowed = zeno_code_flag(stream, arrow->was_slowed);
    arrow->id = zeno_code_count(stream, arrow->id, UINT32_MAX);
    arrow->kind = (uint8_t)zeno_code_bits(stream, arrow->kind, 8);
    arrow->tag = (uint16_t)zeno_code_bits(stream, arrow->tag, 16);
    arrow->owner = code_present_player(stream, world, arrow->owner);
    arrow->target = code_present_player(stream, world, arrow->target);
    arrow->target_deaths = zeno_code_count(stream, arrow->target_deaths, UINT32_MAX);
    arrow->fired_tick = zeno_code_tick(stream, arrow->fired_tick);
    arrow->arc = zeno_code_float(stream, arrow->arc);
    for (size_t i = 0; i < 3; i++)
        code_place(stream, &arrow->curve.points[i]);
    code_place(stream, &arrow->position);
    arrow->flown = zeno_code_game_time(stream, arrow->flown);
    arrow->flight_time = zeno_code_game_time(stream, arrow->flight_time);
    arrow->rewind = zeno_code_count(stream, arrow->rewind, world->internals->history.depth * ZENO_REWIND_STEPS);
    zeno_stream_require(stream, arrow->kind < world->rules.arrow_kind_count && arrow->flight_time > 0 &&
                                    arrow->flown <= arrow->flight_time);
}

static void code_arrows(zeno_stream *stream, const zeno_world *world, zeno_world *target)
{
    uint32_t count = zeno_code_count(stream, world->flying_count, world->arrow_capacity);
    for (uint32_t i = 0; i < count && !stream->failed; i++) {
        uint16_t slot = (uint16_t)zeno_code_count(stream, world->flying[i], world->arrow_capacity - 1);
        zeno_arrow arrow = world->arrows[slot];
        zeno_stream_require(stream, target == NULL || !arrow.flying);
        code_arrow(stream, world, &arrow);
        if (target != NULL) {
            target->arrows[slot] = arrow;
            target->flying[target->flying_count++] = slot;
        }
    }
}

static void code_sample(zeno_stream *stream, zeno_history_sample *sample)
{
    code_place(stream, &sample->capsule.feet);
    sample->capsule.radius = zeno_code_float(stream, sample->capsule.radius);
    sample->capsule.height = zeno_code_float(stream, sample->capsule.height);
    sample->travelled = code_metres(stream, sample->travelled);
    if (!zeno_code_flag(stream, sample->mount != ZENO_NO_ENTITY))
        return;
    sample->mount = zeno_code_bits(stream, sample->mount, 32);
    sample->mount_share = zeno_code_float(stream, sample->mount_share);
    sample->feet_on_mount = zeno_code_vector(stream, sample->feet_on_mount);
}

/* The dead have no past: a respawn replaces it. */
static void code_history(zeno_stream *stream, const zeno_world *world, zeno_world *target)
{
    const zeno_history *history = &world->internals->history;
    for (uint32_t age = 0; age < history->depth && !stream->failed; age++) {
        uint32_t row = zeno_history_row(history, age);
        zeno_tick tick = world->tick - zeno_code_tick(stream, world->tick - history->ticks[row]);
        if (target != NULL)
            target->internals->history.ticks[row] = tick;
        for (uint32_t i = 0; i < world->present_count; i++) {
            if (!world->players[world->present[i]].body.alive)
                continue;
            size_t index = (size_t)row * history->player_capacity + world->present[i];
            zeno_history_sample sample = history->samples[index];
            code_sample(stream, &sample);
            if (target != NULL)
                target->internals->history.samples[index] = sample;
        }
    }
}

static void code_state(zeno_stream *stream, const zeno_world *world, zeno_world *target)
{
    code_players(stream, world, target);
    code_match(stream, world, target);
    code_arrows(stream, world, target);
    code_history(stream, world, target);
}

size_t zeno_world_state_most_bytes(const zeno_world *world)
{
    size_t player_bytes = PLAYER_MOST_BYTES + zeno_body_field_count() * ZENO_RECORDED_FIELD_MOST_BYTES;
    return MATCH_MOST_BYTES + world->player_capacity + world->present_count * player_bytes +
           (size_t)world->flying_count * ARROW_MOST_BYTES +
           (size_t)world->internals->history.depth * (world->present_count + 1) * SAMPLE_MOST_BYTES;
}

void zeno_world_state_write(zeno_stream *stream, const zeno_world *world)
{
    code_state(stream, world, NULL);
}

void zeno_world_state_read(zeno_stream *stream, zeno_world *world)
{
    code_state(stream, world, world);
}
