/* Which entities one receiver has, and which it is owed. An entity that is owed goes into snapshots, always in its
 * latest state, until the client acknowledges one that had that state. So nothing queues up but one bit for each. */
#ifndef ZENO_MATCH_ENTITY_VIEW_H
#define ZENO_MATCH_ENTITY_VIEW_H

#include "match/replication/entity_grid.h"
#include "match/replication/interest.h"

enum {
    ZENO_MOST_ENTITY_RECORDS = 35,             /* in one snapshot */
    ZENO_ENTITY_QUEUES = 2 * ZENO_LAYER_COUNT, /* in order of priority: for each layer the near, and then the far */
};

/* From where a receiver last looked at one layer. It looks afresh each time that it has moved some way. */
typedef struct zeno_entity_scan {
    zeno_vector centre;
    float reach;    /* 0 until the first look */
    zeno_tick tick; /* it has read the changes up to this one */
    uint32_t wait;  /* snapshots to go without a look, which spreads the cost of a long one */
} zeno_entity_scan;

typedef struct zeno_sent_entities {
    zeno_tick tick;
    uint16_t count;
    uint16_t indices[ZENO_MOST_ENTITY_RECORDS];
} zeno_sent_entities;

/* Zeroed, it has nothing. */
typedef struct zeno_entity_view {
    zeno_entity_scan scans[ZENO_LAYER_COUNT];
    uint16_t owed_counts[ZENO_ENTITY_QUEUES];
    uint16_t next_turns[ZENO_ENTITY_QUEUES]; /* each an index */
    uint32_t writes;
    int64_t acknowledged_number;
    zeno_entity_set known[ZENO_LAYER_COUNT]; /* their latest record was not one of being gone */
    zeno_entity_set needs_whole;
    zeno_entity_set owed[ZENO_ENTITY_QUEUES]; /* each is in at most one */
    zeno_sent_entities sent[];                /* a ring, by the snapshot's number */
} zeno_entity_view;

/* What one snapshot's entities are chosen from. */
typedef struct zeno_entity_sender {
    zeno_entity_grid *grid;
    const zeno_world *world;
    zeno_entity_view *view;
    uint32_t sent_capacity;
    float view_distance;
    const zeno_view *players; /* NULL unless players may be hidden */
} zeno_entity_sender;

/* entity_interest.c. Finds what the receiver is newly owed, now that it is at `centre`. */
void zeno_entity_view_update(const zeno_entity_sender *sender, zeno_vector centre, float speed);
bool zeno_entity_view_wants(const zeno_entity_sender *sender, uint32_t index);

/* Returns whether the entity was owed. */
bool zeno_entity_view_dequeue(zeno_entity_view *view, uint32_t index);

/* entity_sending.c. Numbers are from zeno_snapshot_number. Writing takes about `allowance` bytes, but at least one
 * record if it fits in `capacity`, and returns how many bytes it took. */
void zeno_entity_view_acknowledge(const zeno_entity_sender *sender, zeno_tick tick, int64_t number);
size_t zeno_entity_view_write(const zeno_entity_sender *sender, int64_t number, size_t allowance, uint8_t *bytes,
                              size_t capacity);

static inline bool zeno_entity_view_knows(const zeno_entity_view *view, uint32_t index)
{
    return zeno_bit_set_has(view->known[ZENO_LAYER_PREDICTED].words, index) ||
           zeno_bit_set_has(view->known[ZENO_LAYER_PLAIN].words, index);
}

static inline bool zeno_entity_view_is_owed_any(const zeno_entity_view *view)
{
    uint32_t count = 0;
    for (uint32_t queue = 0; queue < ZENO_ENTITY_QUEUES; queue++)
        count += view->owed_counts[queue];
    return count > 0;
}

#endif
