/* How often each address has tried to connect, in a table of fixed size. An address may use a minute's attempts at
 * once, and regains them evenly. When the table is crowded, the address that has used the fewest is forgotten. */
#ifndef ZENO_TRANSPORT_UDP_HANDSHAKE_ATTEMPTS_H
#define ZENO_TRANSPORT_UDP_HANDSHAKE_ATTEMPTS_H

#include "base/duration.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    ZENO_ATTEMPT_BUCKETS = 1024,
    ZENO_ATTEMPT_BUCKET_SIZE = 4
};

typedef struct zeno_attempt_count {
    uint32_t host;             /* 0 in an empty entry */
    zeno_nanoseconds regained; /* when it has all its attempts again */
} zeno_attempt_count;

typedef struct zeno_attempts {
    zeno_nanoseconds cost; /* 0 for no limit */
    uint8_t table_key[16];
    zeno_attempt_count attempt_counts[ZENO_ATTEMPT_BUCKETS][ZENO_ATTEMPT_BUCKET_SIZE];
} zeno_attempts;

/* For a zeroed table, which until then has no limit. */
void zeno_attempts_limit(zeno_attempts *attempts, uint32_t per_minute);

bool zeno_attempts_remain(const zeno_attempts *attempts, uint32_t host, zeno_nanoseconds now);
void zeno_attempts_charge(zeno_attempts *attempts, uint32_t host, zeno_nanoseconds now);

#endif
