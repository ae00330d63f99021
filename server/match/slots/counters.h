/* What a match has done so far. Each part of the match adds to the counters that concern it. */
#ifndef ZENO_MATCH_COUNTERS_H
#define ZENO_MATCH_COUNTERS_H

#include "match/slots/authorizer.h"
#include "sim/world/event.h"

typedef struct zeno_match_counters {
    uint64_t ticks;
    uint64_t player_ticks;
    uint32_t players; /* with bots, and with those who may still resume */
    uint32_t players_peak;
    uint32_t slots_taken;     /* since the start */
    uint64_t inputs_received; /* datagrams that held inputs */
    uint64_t inputs_missed;   /* ticks that a connected player was stepped without their input */
    uint64_t snapshots_sent;
    uint64_t resumes;
    uint64_t messages_refused; /* malformed, out of place or too many */
    uint64_t turned_away[ZENO_REJECTION_COUNT];
    uint64_t events[ZENO_EVENT_TYPE_COUNT];
    uint64_t refusals[ZENO_REFUSAL_COUNT]; /* of shots and casts */
} zeno_match_counters;

#endif
