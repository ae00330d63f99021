#include "replay/step_track.h"

#include "base/min_max.h"
#include "recording/state.h"

#include <string.h>

enum {
    SECONDS_BETWEEN_KEYFRAMES = 2,
    ENTRY_BYTES = 32, /* for its type and a few numbers */
};

static zeno_stream *start_entry(zeno_step_track *track, zeno_step_track_entry entry, size_t most_bytes)
{
    zeno_stream *stream = zeno_chunk_buffer_reserve(&track->buffer, ENTRY_BYTES + most_bytes);
    zeno_code_step_entry(stream, entry);
    return stream;
}

static void list_entities(zeno_step_track *track, const zeno_world *world, const zeno_entity_changes *changes)
{
    zeno_stream *stream = zeno_chunk_buffer_reserve(&track->buffer, ENTRY_BYTES + (size_t)changes->count *
                                                                                      ZENO_RECORDED_ENTITY_MOST_BYTES);
    track->entity_limit = ZENO_MAX(track->entity_limit, world->entities->limit);
    for (uint32_t i = 0; zeno_code_flag(stream, i < changes->count); i++) {
        zeno_entity_slot slot = world->entities->slots[changes->indices[i]];
        zeno_code_recorded_entity(stream, track->latest_entities, &slot);
    }
}

static void add_world(zeno_step_track *track, zeno_step_track_entry entry, const zeno_world *world,
                      const zeno_entity_changes *changes)
{
    zeno_world_outline outline = {world->tick, world->player_capacity, world->arrow_capacity,
                                  zeno_step_identity_of(world->step), world->rules};
    zeno_code_world_outline(start_entry(track, entry, ZENO_RECORDED_OUTLINE_MOST_BYTES), &outline);
    list_entities(track, world, changes);
    track->keyframe_revision = 0;
}

void zeno_step_track_add_world(zeno_step_track *track, const zeno_world *world, const zeno_entity_changes *changes)
{
    add_world(track, ZENO_STEP_WORLD, world, changes);
}

void zeno_step_track_restart(zeno_step_track *track, const zeno_world *world, const zeno_entity_changes *changes)
{
    track->buffer.failed = false;
    track->latest_command = (zeno_command){0};
    memset(track->latest_inputs, 0, sizeof track->latest_inputs);
    memset(track->latest_entities, 0, track->entity_limit * sizeof *track->latest_entities);
    add_world(track, ZENO_STEP_WORLD_UNDER_WAY, world, changes);
    zeno_world_state_write(zeno_chunk_buffer_reserve(&track->buffer, zeno_world_state_most_bytes(world)), world);
}

void zeno_step_track_add_entities(zeno_step_track *track, const zeno_world *world, const zeno_entity_changes *changes)
{
    start_entry(track, ZENO_STEP_ENTITIES, 0);
    list_entities(track, world, changes);
}

void zeno_step_track_add_player(zeno_step_track *track, zeno_step_track_entry entry, zeno_player_id id)
{
    zeno_code_player(start_entry(track, entry, 0), id);
}

void zeno_step_track_add_rules(zeno_step_track *track, const zeno_rules *rules)
{
    zeno_rules copy = *rules;
    zeno_code_rules(start_entry(track, ZENO_STEP_RULES, ZENO_RULES_MOST_BYTES), &copy);
}

static void add_keyframe(zeno_step_track *track, const zeno_world *world)
{
    const zeno_entities *entities = world->entities;
    size_t fields = world->present_count * zeno_body_field_count() + entities->limit;
    zeno_stream *stream = start_entry(track, ZENO_STEP_KEYFRAME, fields * ZENO_RECORDED_FIELD_MOST_BYTES);
    for (uint32_t i = 0; i < world->present_count; i++) {
        zeno_body body = world->players[world->present[i]].body;
        zeno_code_body(stream, &body);
    }
    for (uint32_t index = 0; index < entities->limit; index++) {
        if (entities->slots[index].revision <= track->keyframe_revision)
            continue;
        zeno_code_flag(stream, true);
        zeno_code_count(stream, index, ZENO_MOST_ENTITIES - 1);
        zeno_code_bits(stream, zeno_recorded_entity_checksum(&entities->slots[index]), 32);
    }
    zeno_code_flag(stream, false);
    track->keyframe_revision = entities->revision;
}

void zeno_step_track_add_tick(zeno_step_track *track, const zeno_world *world, const zeno_input *inputs,
                              const zeno_entity_changes *changes)
{
    size_t items = (size_t)world->present_count + world->applied_count;
    zeno_stream *stream = start_entry(track, ZENO_STEP_TICK, items * ZENO_RECORDED_ITEM_MOST_BYTES);
    for (uint32_t i = 0; i < world->present_count; i++)
        zeno_code_recorded_input(stream, &track->latest_inputs[world->present[i]], &inputs[world->present[i]]);
    zeno_code_count(stream, world->applied_count, UINT32_MAX);
    for (uint32_t i = 0; i < world->applied_count; i++)
        zeno_code_recorded_command(stream, &track->latest_command, &world->applied[i]);
    list_entities(track, world, changes);
    zeno_code_word(stream, zeno_world_quick_hash(world));

    if (world->tick % (SECONDS_BETWEEN_KEYFRAMES * world->rules.tick_rate) == 0)
        add_keyframe(track, world);
}

zeno_stream zeno_step_track_cut(zeno_step_track *track)
{
    zeno_stream chunk = *start_entry(track, ZENO_STEP_END, 0);
    track->buffer.position_bits = 0;
    return chunk;
}
