#include "fuzz/insider.h"

#include "fuzz/target.h"
#include "transport/udp/endpoint.h"
#include "transport/udp/socket.h"

#include <string.h>

enum {
    COMMANDS_AT = ZENO_SEALED_BODY_AT + sizeof(enet_uint16) /* after the time */
};

void insider_send_raw(zeno_transport *connection, zeno_udp_address server, const uint8_t *bytes, size_t size)
{
    zeno_socket_send(((zeno_endpoint *)connection)->host->socket, server, bytes, size);
}

void insider_send_commands(zeno_transport *connection, zeno_udp_address server, const uint8_t *bytes, size_t size)
{
    zeno_endpoint *endpoint = (zeno_endpoint *)connection;
    const ENetPeer *link = endpoint->host->peers;
    unsigned head = ENET_PROTOCOL_HEADER_FLAG_SENT_TIME | link->outgoingPeerID |
                    (unsigned)(link->outgoingSessionID & 3) << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    uint8_t datagram[2 * ZENO_MOST_DATAGRAM_BYTES] = {(uint8_t)(head >> 8), (uint8_t)head};
    FUZZ_REQUIRE(COMMANDS_AT + size + ZENO_SEALED_TAG_BYTES <= sizeof datagram);
    memcpy(datagram + COMMANDS_AT, bytes, size);
    insider_send_raw(connection, server, datagram,
                     zeno_sealing_seal(&endpoint->slots->sealing, datagram, COMMANDS_AT + size));
}
