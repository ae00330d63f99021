/* How many of a match's slots are in each status. */
#ifndef ZENO_ADMIN_STATS_SLOT_COUNTS_H
#define ZENO_ADMIN_STATS_SLOT_COUNTS_H

#include "match/match.h"

typedef enum zeno_slot_status {
    ZENO_SLOT_STATUS_PLAYING,
    ZENO_SLOT_STATUS_LOADING, /* the map */
    ZENO_SLOT_STATUS_WATCHING,
    ZENO_SLOT_STATUS_AWAY, /* their connection was lost, and they may still resume */
    ZENO_SLOT_STATUS_BOT,  /* one of the server's own */
    ZENO_SLOT_STATUS_COUNT,
} zeno_slot_status;

typedef struct zeno_slot_counts {
    uint32_t counts[ZENO_SLOT_STATUS_COUNT];
} zeno_slot_counts;

extern const char *const ZENO_SLOT_STATUS_NAMES[ZENO_SLOT_STATUS_COUNT];

zeno_slot_status zeno_slot_status_of(const zeno_slot_info *slot);
zeno_slot_counts zeno_count_slots(const zeno_match *match);

/* All but the server's own bots. This visits no slot. */
uint32_t zeno_count_clients(const zeno_match *match);

#endif
