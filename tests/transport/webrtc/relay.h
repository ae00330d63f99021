/* A stand-in for the network between the rig's WebRTC listener and one client. It keeps what the client sent, and can
 * change the address that the listener sees. */
#ifndef ZENO_TESTS_TRANSPORT_WEBRTC_RELAY_H
#define ZENO_TESTS_TRANSPORT_WEBRTC_RELAY_H

#include "transport/rig.h"
#include "transport/udp/socket.h"

enum {
    RELAY_MOST_KEPT = 64
};

typedef struct relay {
    zeno_socket inner, outer;
    zeno_udp_address client;
    bool loses_replies;
    bool splits_hellos; /* into two datagrams, as browsers do */
    size_t bytes_up, bytes_down;
    size_t kept_count;
    zeno_datagram kept[RELAY_MOST_KEPT];
} relay;

extern relay the_relay;

/* A socket on 127.0.0.`host`. */
zeno_socket relay_open_socket(uint8_t host);
void relay_send_to_listener(zeno_socket socket, const void *bytes, size_t size);

party *relay_start_client(void);

/* The first that the client sent of its hellos without a cookie, or with one. */
const zeno_datagram *relay_kept_hello(bool has_cookie);

#endif
