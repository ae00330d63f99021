#include "library/entities/store.h"

#include "base/bit_set.h"
#include "sim/collision/bounds.h"

#include <stdlib.h>
#include <string.h>

void zeno_entity_store_clear(zeno_entity_store *store)
{
    for (uint32_t i = 0; i < store->count; i++)
        store->places[zeno_entity_index(store->items[i].slot.state.id)] = 0;
    free(store->items);
    store->items = NULL;
    memset(store->bubbles, 0, store->bubble_words * sizeof *store->bubbles);
    store->count = store->capacity = store->bubble_words = 0;
    store->has_had_solids = false;
}

static void mark_bubble(zeno_entity_store *store, uint32_t index, bool is_bubble)
{
    zeno_bit_set_put(store->bubbles, index, is_bubble);
    if (is_bubble && index / 64 >= store->bubble_words)
        store->bubble_words = index / 64 + 1;
}

static zeno_known_entity *obtain(zeno_entity_store *store, uint32_t index)
{
    if (store->places[index] != 0)
        return &store->items[store->places[index] - 1];
    if (store->count == store->capacity) {
        uint32_t capacity = store->capacity > 0 ? 2 * store->capacity : 16;
        zeno_known_entity *grown = realloc(store->items, capacity * sizeof *grown);
        if (grown == NULL)
            return NULL;
        store->items = grown;
        store->capacity = capacity;
    }
    store->items[store->count] = (zeno_known_entity){.slot.next_tick = ZENO_NEVER};
    store->places[index] = (uint16_t)++store->count;
    return &store->items[store->count - 1];
}

static bool is_predicted(const zeno_entity_slot *slot)
{
    return slot->present && (slot->state.predicted || (slot->next_tick != ZENO_NEVER && slot->next.predicted));
}

/* A slot that is not present has been removed, or has left the view. Returns false when out of memory. */
static bool put(zeno_entity_store *store, const zeno_entity_slot *slot)
{
    zeno_known_entity *known = obtain(store, zeno_entity_index(slot->state.id));
    if (known == NULL)
        return false;
    store->predicted_revision += is_predicted(slot) || is_predicted(&known->slot);
    const zeno_entity_state *earlier = zeno_known_entity_at(known, slot->since - 1);
    known->has_earlier = earlier != NULL;
    if (earlier != NULL)
        known->earlier = *earlier;
    known->slot = *slot;

    const zeno_entity_state *versions[] = {earlier != NULL ? &known->earlier : NULL,
                                           slot->present ? &slot->state : NULL,
                                           slot->present && slot->next_tick != ZENO_NEVER ? &slot->next : NULL};
    known->range = ZENO_EMPTY_BOUNDS;
    bool is_bubble = false;
    for (size_t i = 0; i < sizeof versions / sizeof *versions; i++) {
        if (versions[i] != NULL && versions[i]->solid)
            known->range = zeno_bounds_join(known->range, zeno_entity_range(versions[i], store->parts));
        store->has_had_solids |= versions[i] != NULL && versions[i]->solid;
        is_bubble |= versions[i] != NULL && versions[i]->bubble;
    }
    mark_bubble(store, zeno_entity_index(slot->state.id), is_bubble);
    return true;
}

static bool is_same_slot(const zeno_entity_slot *a, const zeno_entity_slot *b)
{
    return a->since == b->since && a->next_tick == b->next_tick && zeno_entity_state_equal(&a->state, &b->state) &&
           zeno_entity_state_equal(&a->next, &b->next);
}

bool zeno_entity_store_receive(zeno_entity_store *store, const zeno_clock *clock, const zeno_entity_record *record)
{
    uint32_t index = zeno_entity_index(record->slot.state.id);
    const zeno_entity_slot *old = store->places[index] != 0 ? &store->items[store->places[index] - 1].slot : NULL;
    bool is_present = old != NULL && old->present;
    if (!is_present && record->form != ZENO_ENTITY_WHOLE)
        return true;
    zeno_entity_slot slot = record->form == ZENO_ENTITY_MOVED ? *old : record->slot;
    slot.since = record->slot.since;
    if (slot.state.carrier == ZENO_NO_PLAYER) {
        slot.state.position = record->place.position;
        slot.state.yaw_degrees = record->place.yaw_degrees;
    }
    if (zeno_entity_fault(&slot.state) != NULL)
        return true;
    bool goes_on = is_present && old->state.id == slot.state.id && old->state.carrier == slot.state.carrier &&
                   old->state.disabled == slot.state.disabled && old->state.seen_by_all == slot.state.seen_by_all;
    if (!(is_present && is_same_slot(old, &slot)) && !put(store, &slot))
        return false;
    zeno_trail *trail = &store->items[store->places[index] - 1].trail;
    trail->count = goes_on ? trail->count : 0;
    zeno_trail_add(trail, clock, (zeno_trail_sample){slot.since - 1, record->place});
    return true;
}

void zeno_entity_store_forget_through(zeno_entity_store *store, zeno_tick tick)
{
    for (uint32_t i = store->count; i-- > 0;) {
        zeno_known_entity *known = &store->items[i];
        if (known->slot.present || known->slot.since > tick)
            continue;
        uint32_t index = zeno_entity_index(known->slot.state.id);
        *known = store->items[--store->count];
        store->places[zeno_entity_index(known->slot.state.id)] = (uint16_t)(i + 1);
        store->places[index] = 0;
        mark_bubble(store, index, false);
    }
}

const zeno_entity_state *zeno_known_entity_at(const zeno_known_entity *known, zeno_tick tick)
{
    if (tick < known->slot.since)
        return known->has_earlier ? &known->earlier : NULL;
    if (!known->slot.present)
        return NULL;
    return tick >= known->slot.next_tick ? &known->slot.next : &known->slot.state;
}

void zeno_entity_store_find_touches(const zeno_entity_store *store, zeno_tick tick, zeno_capsule_shape capsule,
                                    zeno_touches *touches)
{
    touches->count = 0;
    for (uint32_t i = 0; i < store->count; i++) {
        const zeno_entity_state *state = zeno_known_entity_at(&store->items[i], tick);
        if (state != NULL)
            zeno_touches_test(touches, state, capsule);
    }
}

const zeno_known_entity *zeno_entity_store_next_bubble(const zeno_entity_store *store, uint32_t *index)
{
    if (!zeno_bit_set_find(store->bubbles, store->bubble_words, index))
        return NULL;
    return &store->items[store->places[(*index)++] - 1];
}

void zeno_entity_store_find_bubbles(const zeno_entity_store *store, const zeno_timeline *timeline, zeno_tick tick,
                                    zeno_bubbles *bubbles)
{
    bubbles->count = 0;
    uint32_t index = 0;
    for (const zeno_known_entity *known; (known = zeno_entity_store_next_bubble(store, &index)) != NULL;) {
        const zeno_entity_state *state = zeno_known_entity_at(known, tick);
        if (state != NULL)
            zeno_bubbles_add(bubbles, state, timeline, tick);
    }
}

static void search_solids(const zeno_solid_source *source, const zeno_bounds *bounds, zeno_entity_visitor *visit,
                          void *context)
{
    const zeno_entity_store *store = source->entities;
    for (const zeno_known_entity *known = store->items; known < store->items + store->count; known++) {
        const zeno_entity_state *state =
            zeno_bounds_meet(&known->range, bounds) ? zeno_known_entity_at(known, source->tick) : NULL;
        if (state != NULL && state->solid && !state->disabled)
            visit(context, state);
    }
}

const zeno_solid_source *zeno_entity_store_solids(const zeno_entity_store *store, zeno_solid_source *source)
{
    source->search = search_solids;
    source->entities = store;
    source->parts = store->parts;
    return store->has_had_solids ? source : NULL;
}

const zeno_entity_state *zeno_entity_store_find(const zeno_entity_store *store, uint32_t id, zeno_tick tick)
{
    uint32_t place = store->places[zeno_entity_index(id) % ZENO_MOST_ENTITIES];
    const zeno_entity_state *state = place != 0 ? zeno_known_entity_at(&store->items[place - 1], tick) : NULL;
    return state != NULL && state->id == id ? state : NULL;
}
