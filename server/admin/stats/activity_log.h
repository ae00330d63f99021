/* The latest joins, leaves and admin actions, in a ring of fixed size. */
#ifndef ZENO_ADMIN_STATS_ACTIVITY_LOG_H
#define ZENO_ADMIN_STATS_ACTIVITY_LOG_H

#include "match/match.h"

enum {
    ZENO_ACTIVITY_LOG_CAPACITY = 500,
    ZENO_ACTIVITY_TEXT_CAPACITY = 448,
};

typedef struct zeno_activity {
    uint64_t number; /* from 1 */
    int64_t time;    /* in Unix seconds */
    const char *kind;
    char text[ZENO_ACTIVITY_TEXT_CAPACITY]; /* plain */
} zeno_activity;

typedef struct zeno_slot_holder {
    uint32_t generation; /* 0 for nobody */
    char name[ZENO_NAME_CAPACITY];
} zeno_slot_holder;

/* Zeroed, it is empty. */
typedef struct zeno_activity_log {
    uint64_t last_number;
    zeno_activity entries[ZENO_ACTIVITY_LOG_CAPACITY]; /* by number, modulo the capacity */

    /* As they were when last noted. */
    uint32_t slots_taken;
    uint32_t players;
    zeno_slot_holder holders[ZENO_MOST_PLAYERS];
} zeno_activity_log;

/* `kind` outlives the log. */
ZENO_PRINTF(3, 4) void zeno_activity_log_add(zeno_activity_log *log, const char *kind, const char *format, ...);

/* Adds the clients who have joined or left since the last call. If none has, it visits no slot. */
void zeno_activity_log_note_slots(zeno_activity_log *log, const zeno_match *match);

#endif
