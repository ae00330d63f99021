/* The listener's half of the handshake, without a socket. It keeps nothing for an address that has not returned a
 * cookie, its memory is fixed, and its work in one poll has a budget. */
#ifndef ZENO_TRANSPORT_UDP_HANDSHAKE_SERVER_H
#define ZENO_TRANSPORT_UDP_HANDSHAKE_SERVER_H

#include "transport/address.h"
#include "transport/udp/handshake/pending_peers.h"

typedef struct zeno_handshake_server zeno_handshake_server;

typedef bool zeno_room_check(void *context, zeno_udp_address address);

typedef struct zeno_handshake_limits {
    uint32_t connections; /* 0 for no limit, as is the next */
    uint32_t attempts_per_minute;
    zeno_address_ranges exempt;
    /* Connections from the same host, but for one that this address would replace. */
    uint32_t (*count_same_host)(void *context, zeno_udp_address address);
} zeno_handshake_limits;

/* A NULL key makes a new one. Returns NULL if memory ran out. */
zeno_handshake_server *zeno_handshake_server_create(const uint8_t *secret_key, zeno_room_check *has_room,
                                                    void *context);
void zeno_handshake_server_destroy(zeno_handshake_server *handshake);
const uint8_t *zeno_handshake_server_public_key(const zeno_handshake_server *handshake);

/* Until this is called, no address is limited. */
void zeno_handshake_server_limit(zeno_handshake_server *handshake, const zeno_handshake_limits *limits);
struct zeno_attempts *zeno_handshake_server_attempts(zeno_handshake_server *handshake);

/* For listeners that share the handshake: the context for the callbacks from now on. */
void zeno_handshake_server_set_context(zeno_handshake_server *handshake, void *context);

/* Sets the time, and renews the budgets. */
void zeno_handshake_server_begin_poll(zeno_handshake_server *handshake, zeno_nanoseconds now);

/* Adds what the handshake has dropped or refused since the last call. */
void zeno_handshake_server_report_drops(zeno_handshake_server *handshake, zeno_transport_counters *counters);

/* Takes a datagram for which zeno_is_handshake holds. Returns the size of the reply, 0 for none. */
size_t zeno_handshake_server_answer(zeno_handshake_server *handshake, zeno_udp_address sender, const uint8_t *datagram,
                                    size_t size, zeno_handshake_reply *reply);

zeno_pending_peer *zeno_handshake_server_find(zeno_handshake_server *handshake, zeno_udp_address address);

/* Others may have been admitted since this peer was accepted. If it must now be refused, `refusal_size` is that of
 * the reply, 0 for none. */
bool zeno_handshake_server_may_admit(zeno_handshake_server *handshake, const zeno_pending_peer *pending,
                                     zeno_handshake_reply *refusal, size_t *refusal_size);
void zeno_pending_peer_forget(zeno_pending_peer *pending);

#endif
