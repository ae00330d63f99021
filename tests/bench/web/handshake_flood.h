/* A flood for a web port on loopback: a real client's STUN requests and DTLS hellos, repeated from many addresses, and
 * real handshakes that are abandoned at every stage. */
#ifndef ZENO_BENCH_WEB_HANDSHAKE_FLOOD_H
#define ZENO_BENCH_WEB_HANDSHAKE_FLOOD_H

#include "bench/flood/wiretap.h"

enum {
    FLOOD_STRANGERS = 512,
    FLOOD_HANDSHAKES_AT_ONCE = 32,
};

typedef struct handshake_flood {
    wiretap tap;
    zeno_datagram stun;
    zeno_datagram hello;
    int strangers[FLOOD_STRANGERS]; /* each has an address of its own within 127.0.0.0/8 */
    zeno_transport *handshakes[FLOOD_HANDSHAKES_AT_ONCE];
    zeno_random random;
    zeno_nanoseconds began;
    uint64_t turns;
    uint64_t sent;
    uint64_t handshakes_begun;
} handshake_flood;

bool handshake_flood_open(handshake_flood *flood, uint16_t port, zeno_error *error);

/* Sends what is due at these rates a second. */
void handshake_flood_advance(handshake_flood *flood, double datagram_rate, double handshake_rate);

void handshake_flood_close(handshake_flood *flood);

#endif
