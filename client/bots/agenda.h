/* Which bot is due next: a binary heap, so that finding it never scans the others. */
#ifndef ZENO_BOTS_AGENDA_H
#define ZENO_BOTS_AGENDA_H

#include "base/duration.h"

#include <stdbool.h>

#define ZENO_NEVER INT64_MAX

typedef struct zeno_appointment {
    zeno_nanoseconds due;
    uint32_t bot;
} zeno_appointment;

/* The caller provides `entries` and their `capacity`. */
typedef struct zeno_agenda {
    zeno_appointment *entries;
    uint32_t capacity;
    uint32_t count;
} zeno_agenda;

void zeno_agenda_add(zeno_agenda *agenda, zeno_appointment appointment);

/* ZENO_NEVER when the agenda is empty. */
zeno_nanoseconds zeno_agenda_next_due(const zeno_agenda *agenda);

/* Removes the earliest appointment, if it is due by `now`. */
bool zeno_agenda_take(zeno_agenda *agenda, zeno_nanoseconds now, zeno_appointment *appointment);

#endif
