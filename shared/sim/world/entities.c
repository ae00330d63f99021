#include "sim/world/entities.h"

#include "base/bit_set.h"

#include <string.h>

static const double CELL_METRES = 8.0;

/* An entity is listed in the cell of its centre, so a search looks this much farther than it reaches. */
static const float MOST_CELL_REACH = 3.0f;

enum {
    LARGE_CELL = ZENO_ENTITY_GRID_SIDE * ZENO_ENTITY_GRID_SIDE
};

/* The grid wraps. The offset, a whole number of wraps, makes truncation round down on both sides of the origin. */
static uint32_t line_of(double coordinate)
{
    return (uint32_t)(int64_t)(coordinate / CELL_METRES + 0x1p40);
}

static uint32_t cell_at(uint32_t column, uint32_t row)
{
    return row % ZENO_ENTITY_GRID_SIDE * ZENO_ENTITY_GRID_SIDE + column % ZENO_ENTITY_GRID_SIDE;
}

static void unlink_node(zeno_entities *entities, uint32_t index)
{
    zeno_entity_node *node = &entities->nodes[index];
    if (node->cell == 0)
        return;
    uint16_t *link = &entities->cells[node->cell - 1];
    while (*link != index + 1)
        link = &entities->nodes[*link - 1].following;
    *link = node->following;
    node->cell = 0;
}

static void link_node(zeno_entities *entities, uint32_t index, const zeno_entity_state *state)
{
    float width =
        state->shape == ZENO_SHAPE_BOX ? zeno_vector_length(zeno_vector_horizontal(state->extent)) : state->extent.x;
    float reach = 0.5f * width + 0.01f;
    uint32_t cell = reach > MOST_CELL_REACH
                        ? LARGE_CELL
                        : cell_at(line_of((double)state->position.x), line_of((double)state->position.z));
    entities->nodes[index] =
        (zeno_entity_node){state->position.x, state->position.z, reach, entities->cells[cell], (uint16_t)(cell + 1)};
    entities->cells[cell] = (uint16_t)(index + 1);
}

static uint64_t hash_floats(uint64_t hash, float first, float second)
{
    uint64_t bits;
    memcpy(&bits, (const float[]){first, second}, sizeof bits);
    return zeno_hash_mix(hash, bits);
}

static uint64_t hash_pose(uint64_t hash, zeno_vector position, float last)
{
    return hash_floats(hash_floats(hash, position.x, position.y), position.z, last);
}

uint64_t zeno_solid_hash(const zeno_entity_state *state)
{
    const zeno_own_path *path = &state->path;
    uint64_t hash = zeno_hash_mix((uint64_t)path->start, (uint64_t)state->id << 32 | (uint64_t)state->part << 16 |
                                                             (uint64_t)state->shape << 1 | path->repeat);
    hash = hash_pose(hash_pose(hash, state->position, state->yaw_degrees), state->extent, 0.0f);
    for (const zeno_keyframe *key = path->keyframes; key < path->keyframes + path->count; key++) {
        uint64_t bits;
        memcpy(&bits, &key->seconds, sizeof bits);
        hash = hash_pose(zeno_hash_mix(hash + key->ease, bits), key->position, key->yaw_degrees);
    }
    return hash;
}

/* Covers what a step or a query can read. */
static uint64_t hash_state(uint64_t hash, const zeno_entity_state *state)
{
    hash = hash_pose(zeno_hash_mix(hash, zeno_solid_hash(state)), state->vector, 0.0f);
    for (size_t i = 0; i < ZENO_ENTITY_FIELDS; i++)
        hash = zeno_hash_mix(hash, (uint32_t)state->fields[i]);
    hash = zeno_hash_mix(hash, (uint64_t)state->open_to_teams << 32 | (uint64_t)state->kind << 16 | state->carrier);
    if (state->bubble) {
        const zeno_time_effect *effect = &state->effect;
        hash = zeno_hash_mix(zeno_hash_mix(hash, (uint64_t)effect->start), (uint64_t)effect->end);
        hash =
            zeno_hash_mix(hash, (uint64_t)effect->scale << 32 | (uint64_t)effect->caster << 1 | effect->caster_exempt);
    }
    return zeno_hash_mix(hash, state->bubble * 8U + state->solid * 4U + state->predicted * 2U + state->disabled);
}

static uint64_t hash_slot(const zeno_entity_slot *slot)
{
    if (!slot->present)
        return 0;
    uint64_t hash = hash_state((uint64_t)slot->next_tick, &slot->state);
    return slot->next_tick == ZENO_NEVER ? hash : hash_state(hash, &slot->next);
}

static bool is_read_by_steps(const zeno_entity_slot *slot)
{
    return slot->present && slot->state.predicted && zeno_entity_is_tangible(&slot->state);
}

static void list_for_searches(zeno_entities *entities, uint32_t index)
{
    const zeno_entity_slot *slot = &entities->slots[index];
    unlink_node(entities, index);
    if (slot->present && zeno_entity_is_tangible(&slot->state))
        link_node(entities, index, &slot->state);

    zeno_solid_index_remove(&entities->solids, index);
    if (slot->present && slot->state.solid && !slot->state.disabled)
        zeno_solid_index_add(&entities->solids, index, zeno_entity_range(&slot->state, entities->parts));

    bool is_bubble = slot->present && slot->state.bubble;
    entities->bubble_count -= zeno_bit_set_has(entities->bubbles, index);
    entities->bubble_count += is_bubble;
    zeno_bit_set_put(entities->bubbles, index, is_bubble);
}

void zeno_entities_put(zeno_entities *entities, const zeno_entity_slot *slot)
{
    uint32_t index = zeno_entity_index(slot->state.id);
    zeno_entity_slot *old = &entities->slots[index];
    if (old->revision <= entities->listed_from)
        entities->changed[entities->changed_count++] = (uint16_t)index;
    entities->count += (uint32_t)(slot->present - old->present);
    entities->predicted_count += (uint32_t)(is_read_by_steps(slot) - is_read_by_steps(old));
    entities->hash += hash_slot(slot) - hash_slot(old);
    *old = *slot;
    old->revision = ++entities->revision;

    for (; entities->limit <= index; entities->limit++)
        entities->due[entities->limit] = ZENO_NEVER;
    entities->due[index] = slot->present ? slot->next_tick : ZENO_NEVER;
    if (entities->due[index] < entities->next_due)
        entities->next_due = entities->due[index];
    if (!slot->present && index < entities->first_free)
        entities->first_free = index;
    list_for_searches(entities, index);
}

uint32_t zeno_entities_add(zeno_entities *entities, const zeno_entity_state *state, zeno_tick tick)
{
    if (entities->count == ZENO_MOST_ENTITIES)
        return ZENO_NO_ENTITY;
    while (entities->slots[entities->first_free].present)
        entities->first_free++;
    uint32_t generation = (entities->slots[entities->first_free].state.id >> 16) % UINT16_MAX + 1;
    zeno_entity_slot slot = {.present = true, .since = tick, .next_tick = ZENO_NEVER, .state = *state};
    slot.state.id = generation << 16 | entities->first_free;
    zeno_entities_put(entities, &slot);
    return slot.state.id;
}

/* The hash stands for the members that it covers, so that they are listed once. */
bool zeno_entity_state_equal(const zeno_entity_state *a, const zeno_entity_state *b)
{
    return hash_state(0, a) == hash_state(0, b) && a->seen_by_all == b->seen_by_all && a->color == b->color &&
           a->marker == b->marker && strcmp(a->name, b->name) == 0 && strcmp(a->label, b->label) == 0;
}

/* A mode may set an entity on every tick; only a change need reach clients and recordings. */
void zeno_entities_change(zeno_entities *entities, const zeno_entity_state *state, zeno_tick tick)
{
    zeno_entity_slot slot = entities->slots[zeno_entity_index(state->id)];
    if (zeno_entity_state_equal(&slot.state, state))
        return;
    slot.state = *state;
    slot.since = tick;
    zeno_entities_put(entities, &slot);
}

void zeno_entities_schedule(zeno_entities *entities, const zeno_entity_state *state, zeno_tick tick)
{
    zeno_entity_slot slot = entities->slots[zeno_entity_index(state->id)];
    slot.next = *state;
    slot.next_tick = tick;
    zeno_entities_put(entities, &slot);
}

void zeno_entities_remove(zeno_entities *entities, uint32_t id, zeno_tick tick)
{
    zeno_entities_put(entities, &(zeno_entity_slot){.since = tick, .next_tick = ZENO_NEVER, .state.id = id});
}

void zeno_entities_advance(zeno_entities *entities, zeno_tick tick)
{
    if (tick < entities->next_due)
        return;
    entities->next_due = ZENO_NEVER;
    for (uint32_t index = 0; index < entities->limit; index++) {
        if (entities->due[index] <= tick)
            zeno_entities_put(entities, &(zeno_entity_slot){.present = true,
                                                            .since = tick,
                                                            .next_tick = ZENO_NEVER,
                                                            .state = entities->slots[index].next});
        else if (entities->due[index] < entities->next_due)
            entities->next_due = entities->due[index];
    }
}

void zeno_entities_clear_changes(zeno_entities *entities)
{
    entities->changed_count = 0;
    entities->listed_from = entities->revision;
}

static void search_cell(const zeno_entities *entities, uint32_t cell, zeno_position place, double reach,
                        zeno_entity_visitor *visit, void *context)
{
    for (uint32_t link = entities->cells[cell]; link != 0; link = entities->nodes[link - 1].following) {
        const zeno_entity_node *node = &entities->nodes[link - 1];
        double most = reach + (double)node->reach;
        if (fabs(place.x - (double)node->x) <= most && fabs(place.z - (double)node->z) <= most)
            visit(context, &entities->slots[link - 1].state);
    }
}

static uint32_t lines_across(double middle, double reach)
{
    bool wraps = 2.0 * reach >= (ZENO_ENTITY_GRID_SIDE - 1) * CELL_METRES;
    return wraps ? ZENO_ENTITY_GRID_SIDE : line_of(middle + reach) - line_of(middle - reach) + 1;
}

void zeno_entities_search(const zeno_entities *entities, zeno_position place, double reach, zeno_entity_visitor *visit,
                          void *context)
{
    double widened = reach + (double)MOST_CELL_REACH;
    uint32_t left = line_of(place.x - widened);
    uint32_t top = line_of(place.z - widened);
    uint32_t columns = lines_across(place.x, widened);
    uint32_t rows = lines_across(place.z, widened);
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++)
            search_cell(entities, cell_at(left + column, top + row), place, reach, visit, context);
    search_cell(entities, LARGE_CELL, place, reach, visit, context);
}
