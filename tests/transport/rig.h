/* A listener and its clients on a virtual clock, over any kind of transport, with a record of what each heard. */
#ifndef ZENO_TESTS_TRANSPORT_RIG_H
#define ZENO_TESTS_TRANSPORT_RIG_H

#include "transport/simulated/simulated.h"
#include "transport/udp/udp.h"

enum {
    RIG_MOST_CLIENTS = 64,
    RIG_MOST_NUMBER = 1 << 17,
    RIG_STEP_MS = 10
};

typedef enum rig_kind {
    RIG_SIMULATED,
    RIG_UDP,
    RIG_WEBRTC
} rig_kind;

/* Messages carry a number, from 0, and filler that follows from it. */
typedef struct party {
    zeno_transport *transport;
    uint32_t connects;
    uint32_t ends;
    zeno_link_end end;
    zeno_peer peer; /* the last to connect */
    uint32_t sent[ZENO_CHANNEL_COUNT];
    uint32_t received[ZENO_CHANNEL_COUNT];
    uint32_t out_of_order[ZENO_CHANNEL_COUNT];
    uint32_t repeats;
    uint8_t seen_unreliable[RIG_MOST_NUMBER / 8];
} party;

typedef struct rig {
    rig_kind kind; /* of the listeners and clients that are made from now on */
    zeno_simulated_network *network;
    zeno_nanoseconds now;
    party server;
    party clients[RIG_MOST_CLIENTS];
    uint32_t client_count;
    void (*between)(void); /* runs after the clients' turn and after the server's */
} rig;

/* Each test is a process of its own. */
extern rig the;

/* The key of a WebRTC listener that is given none. */
extern const uint8_t RIG_SECRET_KEY[ZENO_SERVER_KEY_BYTES];

void rig_listen(rig_kind kind, uint32_t peer_capacity);
void rig_listen_with(zeno_udp_listen_options options);
party *rig_start_client(zeno_link_conditions conditions);
party *rig_start_client_port(uint16_t port, zeno_connect_options options);

/* Starts a client, and runs until both ends are connected. */
party *rig_join(zeno_link_conditions conditions);
void rig_set_conditions(party *client, zeno_link_conditions conditions);
void rig_run(uint32_t duration_ms);
bool rig_send(party *sender, zeno_peer peer, zeno_channel channel, size_t size);
void rig_clear(void);

#endif
