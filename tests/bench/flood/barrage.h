/* The flood: junk, replays and handshakes that are never finished, a third each. It goes only to the tap's server. */
#ifndef ZENO_FLOOD_BARRAGE_H
#define ZENO_FLOOD_BARRAGE_H

#include "bench/flood/wiretap.h"
#include "transport/udp/handshake/messages.h"

enum {
    BARRAGE_STRANGERS = 512
};

/* Each has an address of its own within 127.0.0.0/8. */
typedef struct stranger {
    int socket;
    zeno_handshake_request request;
} stranger;

typedef struct barrage {
    const wiretap *tap;
    zeno_random random;
    uint64_t turns;
    uint64_t sent;
    uint64_t accepts; /* key exchanges that the server did for strangers */
    stranger strangers[BARRAGE_STRANGERS];
} barrage;

/* Leaves the cause of a failure in errno. The sockets last as long as the process. */
bool barrage_open(barrage *flood, const wiretap *tap);

/* The tap must have kept something. */
void barrage_send_one(barrage *flood);

#endif
