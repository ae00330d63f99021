/* The connecting half of the handshake, without a socket. Its clock starts at the first zeno_dialer_run. */
#ifndef ZENO_TRANSPORT_DIALER_H
#define ZENO_TRANSPORT_DIALER_H

#include "transport/handshake.h"
#include "transport/sealing.h"

typedef enum zeno_dial_stage {
    ZENO_DIAL_IDLE,
    ZENO_DIAL_STARTING,
    ZENO_DIAL_HELLO,
    ZENO_DIAL_EXCHANGE,
    ZENO_DIAL_KEYED,  /* ENet is connecting */
    ZENO_DIAL_FAILED, /* `end` says why */
} zeno_dial_stage;

typedef struct zeno_dialer {
    zeno_dial_stage stage;
    zeno_link_end end;
    bool answered;
    bool pinned;
    bool doubts; /* `end` is bad news that anyone could have sent, kept in case the step gets no better answer */
    bool declines_aes;
    bool knows_server_key;
    uint32_t signatures_checked; /* since the last retry */
    zeno_nanoseconds started;
    zeno_nanoseconds stage_started;
    zeno_nanoseconds next_send;
    zeno_handshake_request request;
    uint8_t secret[32];
    uint8_t pinned_key[ZENO_SERVER_KEY_BYTES];
    uint8_t server_key[ZENO_SERVER_KEY_BYTES];
} zeno_dialer;

void zeno_dialer_start(zeno_dialer *dialer);
void zeno_dialer_stop(zeno_dialer *dialer);

/* Runs the timers. Returns how many bytes of `request` to send now, if any. */
size_t zeno_dialer_run(zeno_dialer *dialer, zeno_nanoseconds now);

/* Takes a datagram for which zeno_is_handshake holds. Returns true if it completed the exchange and set `sealing`. */
bool zeno_dialer_hear(zeno_dialer *dialer, zeno_nanoseconds now, const uint8_t *datagram, size_t size,
                      zeno_sealing *sealing);

#endif
