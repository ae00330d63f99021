#include "transport/udp/packet_filter.h"

#include "transport/udp/enet_clock.h"
#include "transport/udp/unreliable.h"

#include <string.h>

enum {
    ACKNOWLEDGE = ENET_PROTOCOL_COMMAND_ACKNOWLEDGE,
    CONNECT = ENET_PROTOCOL_COMMAND_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
    VERIFY = ENET_PROTOCOL_COMMAND_VERIFY_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
    DISCONNECT = ENET_PROTOCOL_COMMAND_DISCONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
    DISCONNECT_NOW = ENET_PROTOCOL_COMMAND_DISCONNECT | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
    RELIABLE = ENET_PROTOCOL_COMMAND_SEND_RELIABLE | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
};

static const uint8_t command_bytes[256] = {
    [ACKNOWLEDGE] = sizeof(ENetProtocolAcknowledge), [VERIFY] = sizeof(ENetProtocolVerifyConnect),
    [DISCONNECT] = sizeof(ENetProtocolDisconnect),   [DISCONNECT_NOW] = sizeof(ENetProtocolDisconnect),
    [RELIABLE] = sizeof(ENetProtocolSendReliable),
};

static size_t time_bytes(const uint8_t *datagram)
{
    return datagram[0] & (ENET_PROTOCOL_HEADER_FLAG_SENT_TIME >> 8) ? sizeof(enet_uint16) : 0;
}

static uint8_t *first_command(const ENetHost *host)
{
    return host->receivedData + ZENO_SEALED_HEADER_BYTES + time_bytes(host->receivedData) + ZENO_ENET_CHECKSUM_BYTES;
}

uint16_t zeno_filter_addressee(const ENetHost *host)
{
    if (host->receivedDataLength < 2 || host->receivedData[0] & (ENET_PROTOCOL_HEADER_FLAG_COMPRESSED >> 8))
        return UINT16_MAX;
    return (uint16_t)((host->receivedData[0] << 8 | host->receivedData[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID);
}

bool zeno_filter_open(zeno_endpoint *endpoint, zeno_sealing *sealing)
{
    ENetHost *host = endpoint->host;
    uint8_t *datagram = host->receivedData;
    zeno_drop_reason reason;
    if (!zeno_sealing_open(sealing, datagram, host->receivedDataLength, &reason))
        return zeno_endpoint_drop(endpoint, reason);
    const uint8_t *body = datagram + ZENO_SEALED_BODY_AT;
    size_t body_size = host->receivedDataLength - ZENO_SEALED_BODY_AT - ZENO_SEALED_TAG_BYTES;
    size_t time_size = time_bytes(datagram);
    if (body_size < time_size)
        return zeno_endpoint_drop(endpoint, ZENO_DROP_MALFORMED);

    uint8_t *commands = first_command(host);
    memcpy(datagram + ZENO_SEALED_HEADER_BYTES, body, sizeof(enet_uint16));
    memmove(commands, body + time_size, body_size - time_size);
    memset(commands - ZENO_ENET_CHECKSUM_BYTES, 0, ZENO_ENET_CHECKSUM_BYTES);
    host->receivedDataLength = (size_t)(commands - datagram) + body_size - time_size;
    return true;
}

ENetProtocolConnect *zeno_filter_connect(ENetHost *host)
{
    ENetProtocolConnect *connect = (ENetProtocolConnect *)first_command(host);
    if ((uint8_t *)(connect + 1) != host->receivedData + host->receivedDataLength || connect->header.command != CONNECT)
        return NULL;
    connect->outgoingPeerID = 0;
    connect->mtu = ENET_HOST_TO_NET_32(ZENO_ENET_MTU);
    connect->channelCount = ENET_HOST_TO_NET_32(ZENO_CHANNEL_COUNT);
    connect->incomingBandwidth = 0;
    connect->outgoingBandwidth = 0;
    return connect;
}

/* Returns 0 for a command that is not allowed or does not fit. */
static size_t measure(const ENetProtocol *command, size_t room)
{
    size_t size = command_bytes[command->header.command];
    if (size == 0 || size > room)
        return 0;
    if (command->header.command != RELIABLE)
        return size;
    size_t message_size = ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
    return message_size <= ZENO_MOST_MESSAGE_BYTES && size + message_size <= room ? size + message_size : 0;
}

/* One that is too far ahead goes unacknowledged, and so comes again. One that is behind needs its acknowledgement. */
static bool may_wait(const zeno_endpoint *endpoint, const ENetPeer *link, const ENetProtocolCommandHeader *header)
{
    if (header->channelID == ZENO_CHANNEL_UNRELIABLE || header->channelID >= link->channelCount)
        return false;
    uint16_t ahead = (uint16_t)(ENET_NET_TO_HOST_16(header->reliableSequenceNumber) -
                                link->channels[header->channelID].incomingReliableSequenceNumber);
    return ahead <= endpoint->role->most_messages_ahead || ahead >= 0x8000;
}

/* When two disconnects cross, ENet neither acknowledges the other's nor sends its own if that is still queued, and the
 * other end waits out its time. One step earlier in closing, it does acknowledge. */
static void prepare_for_disconnect(ENetHost *host, ENetPeer *link)
{
    if (link->state == ENET_PEER_STATE_DISCONNECTING) {
        link->state = ENET_PEER_STATE_DISCONNECT_LATER;
        host->connectedPeers++;
    }
}

/* Returns whether ENet is to see the command. */
static bool filter_command(zeno_endpoint *endpoint, zeno_peer peer, ENetProtocol *command)
{
    ENetPeer *link = &endpoint->host->peers[peer];
    switch (command->header.command) {
    case ACKNOWLEDGE:
        zeno_enet_clock_convert(endpoint, &command->acknowledge);
        return true;
    case RELIABLE:
        return may_wait(endpoint, link, &command->header);
    case DISCONNECT:
        prepare_for_disconnect(endpoint->host, link);
        return true;
    case VERIFY:
        command->verifyConnect.connectID = link->connectID;
        command->verifyConnect.channelCount = ENET_HOST_TO_NET_32(ZENO_CHANNEL_COUNT);
        return !endpoint->transport.listens;
    default:
        return true;
    }
}

bool zeno_filter_commands(zeno_endpoint *endpoint, zeno_peer peer)
{
    ENetHost *host = endpoint->host;
    const uint8_t *end = host->receivedData + host->receivedDataLength;
    uint8_t *const first = first_command(host);
    uint8_t *next = first;
    uint8_t *kept = first;
    for (size_t count = 0; next < end && !zeno_unreliable_starts(*next); count++) {
        size_t size = measure((ENetProtocol *)next, (size_t)(end - next));
        if (size == 0 || count == ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS)
            return zeno_endpoint_drop(endpoint, ZENO_DROP_MALFORMED);
        if (filter_command(endpoint, peer, (ENetProtocol *)next)) {
            memmove(kept, next, size);
            kept += size;
        }
        next += size;
    }

    size_t rest = (size_t)(end - next);
    if (!zeno_unreliable_is_well_formed(next, rest))
        return zeno_endpoint_drop(endpoint, ZENO_DROP_MALFORMED);
    if (kept == first) {
        zeno_unreliable_deliver(endpoint, peer, next, rest);
        return false;
    }
    endpoint->held.peer = peer;
    endpoint->held.size = rest;
    memcpy(endpoint->held.bytes, next, rest);
    host->receivedDataLength = (size_t)(kept - host->receivedData);
    return true;
}
