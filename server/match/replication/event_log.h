/* The latest events, in a ring that each receiver reads at its own pace. A receiver's work follows what concerns it,
 * and not how much has happened: of a burst it reads only the end, and is led by links to the rest of what it needs. */
#ifndef ZENO_MATCH_EVENT_LOG_H
#define ZENO_MATCH_EVENT_LOG_H

#include "match/slots/slots.h"
#include "wire/event_message.h"

/* Items are numbered from 1. */
typedef uint64_t zeno_event_number;

typedef struct zeno_logged_event {
    zeno_vector origin;
    uint16_t arrow_slot;
    zeno_wire_event event;
    zeno_event_number earlier[2]; /* about the event's `player`, and about its `other` */
} zeno_logged_event;

typedef struct zeno_event_log {
    uint32_t capacity; /* a power of two */
    uint32_t player_capacity;
    uint32_t arrow_capacity;
    zeno_event_number count;
    zeno_logged_event *items;
    zeno_event_number *latest_about; /* by player */
    zeno_event_number *latest_end;   /* by arrow slot */
    zeno_event_number *picks;
} zeno_event_log;

void zeno_event_log_open(zeno_event_log *log, uint32_t player_capacity, uint32_t arrow_capacity, zeno_tables *tables);

void zeno_event_log_add(zeno_event_log *log, zeno_logged_event item);

/* Adds the tick's events. Jumps, knockbacks and time effects are left out: a client learns of them from its own
 * prediction, its journal and the timeline. Actions have a log of their own. */
void zeno_event_log_add_tick(zeno_event_log *log, const zeno_world *world, const zeno_slots *slots);

zeno_wire_event zeno_wire_event_of_arrow(const zeno_arrow *arrow, zeno_tick tick);

/* Fills `picks`, in order, with the items after `last_read` that are worth a look, and returns how many there are:
 * those about the player, the ends of the arrows whose slots are set in `known_arrows`, and the latest of the rest. */
uint32_t zeno_event_log_pick(zeno_event_log *log, zeno_event_number last_read, zeno_player_id player,
                             const uint64_t *known_arrows);

static inline zeno_logged_event *zeno_event_log_at(const zeno_event_log *log, zeno_event_number number)
{
    return &log->items[number & (log->capacity - 1)];
}

#endif
