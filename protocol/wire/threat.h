/* A threat is an arrow that may soon hit a snapshot's receiver, exactly as it is at the end of the snapshot's tick. */
#ifndef ZENO_WIRE_THREAT_H
#define ZENO_WIRE_THREAT_H

#include "sim/world/world.h"
#include "wire/stream.h"

enum {
    ZENO_MOST_THREATS = 3
};

/* In the order in which the server flies them. */
typedef struct zeno_threats {
    uint32_t count;
    zeno_arrow arrows[ZENO_MOST_THREATS];
} zeno_threats;

/* Whether its numbers are within what the wire can carry. */
bool zeno_threat_can_be_sent(const zeno_arrow *arrow);

/* Codes what zeno_arrow_fly reads, and the id. */
void zeno_code_threat(zeno_stream *stream, zeno_arrow *arrow);

#endif
