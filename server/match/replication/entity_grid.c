#include "match/replication/entity_grid.h"

#include <string.h>

enum {
    CARRIER_UPDATES_PER_SECOND = 5
};

void zeno_entity_grid_clear(zeno_entity_grid *grid)
{
    if (grid->revision != 0)
        memset(&grid->revision, 0, offsetof(zeno_entity_grid, encoded) - offsetof(zeno_entity_grid, revision));
}

static void unlink_entity(zeno_entity_grid *grid, const zeno_listed_entity *listed)
{
    *(listed->previous != 0 ? &grid->listed[listed->previous - 1].following
                            : &grid->cells[listed->layer][listed->cell].first) = listed->following;
    if (listed->following != 0)
        grid->listed[listed->following - 1].previous = listed->previous;
}

/* Replaces what is listed for the index, and puts it first in its cell. */
static void relist(zeno_entity_grid *grid, uint32_t index, zeno_listed_entity entity)
{
    zeno_listed_entity *old = &grid->listed[index];
    if (old->present) {
        unlink_entity(grid, old);
        if (!entity.present || entity.layer != old->layer || entity.cell != old->cell)
            grid->changed_ticks[old->layer] = grid->cells[old->layer][old->cell].left_tick = entity.listed_tick;
    }
    if (entity.present) {
        zeno_entity_cell *cell = &grid->cells[entity.layer][entity.cell];
        entity.previous = 0;
        entity.following = cell->first;
        if (cell->first != 0)
            grid->listed[cell->first - 1].previous = (uint16_t)(index + 1);
        cell->first = (uint16_t)(index + 1);
        grid->changed_ticks[entity.layer] = cell->changed_tick = entity.listed_tick;
    }
    *old = entity;
}

static zeno_entity_place place_of(const zeno_world *world, const zeno_entity_state *state)
{
    const zeno_player *carrier = zeno_world_player(world, state->carrier);
    if (carrier == NULL)
        return (zeno_entity_place){state->position, state->yaw_degrees};
    return (zeno_entity_place){zeno_position_offset((zeno_position){0}, carrier->body.character.position),
                               fmodf(carrier->input.yaw_degrees, 360.0f)};
}

static zeno_bounding_sphere bounds_of(const zeno_entity_state *state, zeno_parts parts, zeno_vector centre)
{
    if (state->solid) {
        zeno_bounds range = zeno_entity_range(state, parts);
        zeno_vector half = zeno_vector_scale(zeno_vector_subtract(range.most, range.least), 0.5f);
        return (zeno_bounding_sphere){zeno_vector_add(range.least, half), zeno_vector_length(half)};
    }
    return (zeno_bounding_sphere){
        centre, 0.5f * (state->shape == ZENO_SHAPE_BOX ? zeno_vector_length(state->extent) : state->extent.x)};
}

static void locate(const zeno_entity_grid *grid, const zeno_entity_slot *slot, zeno_parts parts, zeno_vector centre,
                   zeno_listed_entity *entity)
{
    bool will_be_predicted = slot->next_tick != ZENO_NEVER && slot->next.predicted;
    entity->layer = slot->state.predicted || will_be_predicted ? ZENO_LAYER_PREDICTED : ZENO_LAYER_PLAIN;
    entity->seen_by_all = slot->state.seen_by_all || (will_be_predicted && slot->next.seen_by_all);
    entity->bounds[0] = bounds_of(&slot->state, parts, centre);
    centre = entity->bounds[0].centre;
    entity->bounds[1] = will_be_predicted ? bounds_of(&slot->next, parts, slot->next.position) : entity->bounds[0];
    float reach =
        fmaxf(entity->bounds[0].radius,
              zeno_vector_length(zeno_vector_subtract(entity->bounds[1].centre, centre)) + entity->bounds[1].radius);
    entity->cell = (uint16_t)(entity->seen_by_all || reach > ZENO_ENTITY_CELL_MARGIN
                                  ? ZENO_WIDE_ENTITY_CELL
                                  : zeno_entity_grid_cell(zeno_entity_grid_line(grid, centre.x),
                                                          zeno_entity_grid_line(grid, centre.z)));
}

/* Returns whether more than the place has changed. */
static bool take_description(zeno_encoded_entity *encoded, const zeno_entity_slot *slot)
{
    zeno_entity_state description = slot->state;
    if (description.carrier == ZENO_NO_PLAYER) {
        description.position = (zeno_vector){0};
        description.yaw_degrees = 0.0f;
    }
    bool is_scheduled = slot->next_tick != ZENO_NEVER;
    bool differs =
        is_scheduled || encoded->was_scheduled || !zeno_entity_state_equal(&description, &encoded->description);
    encoded->was_scheduled = is_scheduled;
    encoded->description = description;
    return differs;
}

static void take_change(zeno_entity_grid *grid, const zeno_world *world, uint32_t index)
{
    const zeno_entity_slot *slot = &world->entities->slots[index];
    zeno_encoded_entity *encoded = &grid->encoded[index];
    zeno_listed_entity entity = grid->listed[index];
    if (take_description(encoded, slot) || !entity.present)
        entity.described_tick = world->tick;
    entity.listed_tick = entity.changed_tick = world->tick;
    entity.present = slot->present;
    encoded->whole_size = encoded->moved_size = 0;
    if (slot->present) {
        encoded->place = place_of(world, &slot->state);
        locate(grid, slot, world->entities->parts, encoded->place.position, &entity);
    }
    zeno_bit_set_put(grid->carried.words, index, slot->present && slot->state.carrier != ZENO_NO_PLAYER);
    relist(grid, index, entity);
}

/* A client draws a carried entity on its carrier. Only one that is seen by all needs a place beside that. */
static void follow_carrier(zeno_entity_grid *grid, const zeno_world *world, uint32_t index)
{
    const zeno_entity_slot *slot = &world->entities->slots[index];
    zeno_encoded_entity *encoded = &grid->encoded[index];
    zeno_entity_place place = place_of(world, &slot->state);
    if (zeno_vector_length(zeno_vector_subtract(place.position, encoded->place.position)) == 0.0f)
        return;
    zeno_listed_entity entity = grid->listed[index];
    entity.listed_tick = world->tick;
    encoded->place = place;
    if (slot->state.seen_by_all) {
        entity.changed_tick = world->tick;
        encoded->whole_size = encoded->moved_size = 0;
    }
    locate(grid, slot, world->entities->parts, place.position, &entity);
    relist(grid, index, entity);
}

void zeno_entity_grid_update(zeno_entity_grid *grid, const zeno_world *world)
{
    const zeno_entities *pool = world->entities;
    /* The pool's list lacks what changed between two ticks, and on ticks with no receiver. */
    if (pool->listed_from == grid->revision) {
        for (uint32_t i = 0; i < pool->changed_count; i++)
            take_change(grid, world, pool->changed[i]);
    } else if (pool->revision != grid->revision) {
        for (uint32_t index = 0; index < pool->limit; index++)
            if (pool->slots[index].revision > grid->revision)
                take_change(grid, world, index);
    }
    grid->revision = pool->revision;

    if (world->tick % (world->rules.tick_rate / CARRIER_UPDATES_PER_SECOND) != 0)
        return;
    for (uint32_t index = 0; zeno_bit_set_find(grid->carried.words, zeno_bit_set_words(pool->limit), &index); index++)
        follow_carrier(grid, world, index);
}

static uint16_t encode(const zeno_entity_grid *grid, const zeno_world *world, uint32_t index, zeno_entity_form form,
                       zeno_stream stream)
{
    zeno_entity_record record = {form, grid->encoded[index].place, world->entities->slots[index]};
    if (form == ZENO_ENTITY_GONE) {
        record.slot.since = record.slot.present ? world->tick + 1 : record.slot.since;
    } else if (record.slot.state.carrier != ZENO_NO_PLAYER) {
        record.slot.since = grid->listed[index].changed_tick + 1;
        record.place = record.slot.state.seen_by_all ? record.place : (zeno_entity_place){0};
    }
    zeno_code_entity_record(&stream, &record);
    return (uint16_t)zeno_stream_size(&stream);
}

size_t zeno_entity_grid_write(zeno_entity_grid *grid, const zeno_world *world, uint32_t index, zeno_entity_form form,
                              uint8_t *bytes)
{
    if (form == ZENO_ENTITY_GONE)
        return encode(grid, world, index, form, zeno_stream_writer(bytes, ZENO_MOST_ENTITY_RECORD_BYTES));
    zeno_encoded_entity *encoded = &grid->encoded[index];
    bool is_whole = form == ZENO_ENTITY_WHOLE;
    uint16_t *size = is_whole ? &encoded->whole_size : &encoded->moved_size;
    uint8_t *kept = is_whole ? encoded->whole : encoded->moved;
    if (*size == 0)
        *size = encode(grid, world, index, form,
                       zeno_stream_writer(kept, is_whole ? sizeof encoded->whole : sizeof encoded->moved));
    memcpy(bytes, kept, *size);
    return *size;
}
