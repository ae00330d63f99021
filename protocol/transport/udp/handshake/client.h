/* The connecting half of the handshake, without a socket. Its clock starts at the first zeno_handshake_client_run. */
#ifndef ZENO_TRANSPORT_UDP_HANDSHAKE_CLIENT_H
#define ZENO_TRANSPORT_UDP_HANDSHAKE_CLIENT_H

#include "transport/udp/handshake/messages.h"
#include "transport/udp/handshake/sealing.h"

typedef enum zeno_handshake_state {
    ZENO_CONNECT_IDLE,
    ZENO_CONNECT_STARTING,
    ZENO_CONNECT_HELLO,
    ZENO_CONNECT_EXCHANGE,
    ZENO_CONNECT_KEYED,  /* ENet is connecting */
    ZENO_CONNECT_FAILED, /* `end` says why */
} zeno_handshake_state;

typedef struct zeno_handshake_client {
    zeno_handshake_state stage;
    zeno_link_end end;
    bool answered;
    bool pinned;
    bool has_unsigned_refusal; /* `end` is a refusal that anyone could have sent, kept in case the step gets no better
                                  answer */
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
} zeno_handshake_client;

void zeno_handshake_client_start(zeno_handshake_client *handshake);
void zeno_handshake_client_stop(zeno_handshake_client *handshake);

/* Runs the timers. Returns how many bytes of `request` to send now, if any. */
size_t zeno_handshake_client_run(zeno_handshake_client *handshake, zeno_nanoseconds now);

/* Takes a datagram for which zeno_is_handshake holds. Returns true if it completed the exchange and set `sealing`. */
bool zeno_handshake_client_receive(zeno_handshake_client *handshake, zeno_nanoseconds now, const uint8_t *datagram,
                                   size_t size, zeno_sealing *sealing);

#endif
