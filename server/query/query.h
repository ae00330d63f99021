/* Valve's server queries, A2S_INFO and A2S_PLAYER, as server browsers and monitors send them to the game port. Until
 * an address has echoed a challenge, which costs no memory, it gets no reply larger than its request. */
#ifndef ZENO_QUERY_QUERY_H
#define ZENO_QUERY_QUERY_H

#include "match/match.h"
#include "transport/udp/udp.h"

typedef struct zeno_query_facts {
    const zeno_match *match;
    const char *map_name;
    const char *mode_name;
    uint16_t port;
    bool is_private; /* joining takes a password or a token */
} zeno_query_facts;

typedef struct zeno_query_reply {
    zeno_nanoseconds fresh_until;
    size_t size;
    uint8_t bytes[ZENO_MOST_DATAGRAM_BYTES];
} zeno_query_reply;

typedef struct zeno_queries {
    uint8_t secret[16];
    zeno_query_reply info;
    zeno_query_reply players;
} zeno_queries;

bool zeno_queries_start(zeno_queries *queries, zeno_error *error);

/* Returns the size of the reply, 0 for none. A reply may be a quarter of a second old. */
size_t zeno_queries_answer(zeno_queries *queries, const zeno_query_facts *facts, zeno_udp_address sender,
                           const uint8_t *request, size_t size, uint8_t reply[ZENO_MOST_DATAGRAM_BYTES],
                           zeno_nanoseconds now);

#endif
