/* A relay on loopback between one client and the server, which keeps what the client sends. To the server, whatever is
 * sent from the tap's socket comes from that client's own address and port. */
#ifndef ZENO_FLOOD_WIRETAP_H
#define ZENO_FLOOD_WIRETAP_H

#include "base/random.h"
#include "transport/udp/socket.h"

enum {
    WIRETAP_KEPT = 256,
    WIRETAP_KEPT_FOREVER = 16 /* the handshake and the joining; the rest are the latest */
};

typedef struct wiretap {
    int socket;
    zeno_udp_address server;
    zeno_udp_address client;
    size_t count;
    zeno_datagram kept[WIRETAP_KEPT];
} wiretap;

/* Leaves the cause of a failure in errno. */
bool wiretap_open(wiretap *tap, uint16_t server_port);
void wiretap_relay(wiretap *tap);

/* Any of the kept datagrams. There must be one. */
const zeno_datagram *wiretap_pick(const wiretap *tap, zeno_random *random);

#endif
