#include "transport/udp/packet_filter.h"

#include <string.h>

enum {
    ACKNOWLEDGE = ENET_PROTOCOL_COMMAND_ACKNOWLEDGE,
    CONNECT = ENET_PROTOCOL_COMMAND_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
    VERIFY = ENET_PROTOCOL_COMMAND_VERIFY_CONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
    DISCONNECT = ENET_PROTOCOL_COMMAND_DISCONNECT | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
    DISCONNECT_NOW = ENET_PROTOCOL_COMMAND_DISCONNECT | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
    RELIABLE = ENET_PROTOCOL_COMMAND_SEND_RELIABLE | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
    UNRELIABLE = ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
};

static const uint8_t command_bytes[256] = {
    [ACKNOWLEDGE] = sizeof(ENetProtocolAcknowledge), [VERIFY] = sizeof(ENetProtocolVerifyConnect),
    [DISCONNECT] = sizeof(ENetProtocolDisconnect),   [DISCONNECT_NOW] = sizeof(ENetProtocolDisconnect),
    [RELIABLE] = sizeof(ENetProtocolSendReliable),   [UNRELIABLE] = sizeof(ENetProtocolSendUnsequenced),
};

static size_t hash_offset(const uint8_t *datagram)
{
    return datagram[0] & (ENET_PROTOCOL_HEADER_FLAG_SENT_TIME >> 8) ? 4 : 2;
}

static uint8_t *first_command(const ENetHost *host)
{
    return host->receivedData + hash_offset(host->receivedData) + ZENO_STAMP_HASH_BYTES;
}

uint16_t zeno_filter_addressee(const ENetHost *host)
{
    if (host->receivedDataLength < 2 || host->receivedData[0] & (ENET_PROTOCOL_HEADER_FLAG_COMPRESSED >> 8))
        return UINT16_MAX;
    return (uint16_t)((host->receivedData[0] << 8 | host->receivedData[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID);
}

bool zeno_filter_stamp(zeno_endpoint *endpoint, zeno_sealing *sealing)
{
    ENetHost *host = endpoint->host;
    size_t hash_at = hash_offset(host->receivedData);
    if (!zeno_sealing_check(sealing, host->receivedData, host->receivedDataLength, hash_at)) {
        bool is_replay = zeno_sealing_is_replay(sealing, host->receivedData, host->receivedDataLength);
        return zeno_endpoint_drop(endpoint, is_replay ? ZENO_DROP_REPLAYED : ZENO_DROP_FORGED);
    }
    memset(host->receivedData + hash_at, 0, ZENO_STAMP_HASH_BYTES);
    host->receivedDataLength -= ZENO_STAMP_COUNTER_BYTES;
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
    if (command->header.command != RELIABLE && command->header.command != UNRELIABLE)
        return size;

    size_t sealed = command->header.command == RELIABLE ? ENET_NET_TO_HOST_16(command->sendReliable.dataLength)
                                                        : ENET_NET_TO_HOST_16(command->sendUnsequenced.dataLength);
    bool fits = sealed >= ZENO_SEAL_BYTES && sealed <= ZENO_MOST_MESSAGE_BYTES + ZENO_SEAL_BYTES;
    return fits && size + sealed <= room ? size + sealed : 0;
}

/* The counter is in ENet's group number, which an event does not carry, so the message is opened here. */
static bool open_unreliable(zeno_peer_slot *slot, ENetProtocolSendUnsequenced *command, size_t sealed_size)
{
    uint64_t *newest = &slot->newest_opened[ZENO_CHANNEL_UNRELIABLE];
    uint64_t counter = zeno_sealing_widen(*newest, ENET_NET_TO_HOST_16(command->unsequencedGroup));
    if (command->header.channelID != ZENO_CHANNEL_UNRELIABLE ||
        !zeno_sealing_open(&slot->sealing, ZENO_CHANNEL_UNRELIABLE, counter, (uint8_t *)(command + 1), sealed_size))
        return false;
    *newest = counter > *newest ? counter : *newest;
    return true;
}

/* ENet would only copy the message into a queue, so it sees one only if that must wait for a command before it. */
static size_t take_unreliable(zeno_endpoint *endpoint, zeno_peer peer, ENetProtocolSendUnsequenced *command,
                              size_t size, bool must_wait)
{
    zeno_peer_slot *slot = &endpoint->slots[peer];
    if (!open_unreliable(slot, command, size - sizeof *command))
        return 0;
    size_t message_size = size - sizeof *command - ZENO_SEAL_BYTES;
    if (!must_wait) {
        if (slot->state == ZENO_PEER_SLOT_OPEN)
            endpoint->handler->received(endpoint->handler->context, peer, ZENO_CHANNEL_UNRELIABLE,
                                        (const uint8_t *)(command + 1), message_size);
        return 0;
    }

    /* Duplicates are gone already, and ENet's own filter would drop what is reordered across a multiple of 1,024. */
    slot->unreliable_admitted++;
    command->unsequencedGroup = ENET_HOST_TO_NET_16(slot->unreliable_admitted);
    command->dataLength = ENET_HOST_TO_NET_16((uint16_t)message_size);
    return sizeof *command + message_size;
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

/* Returns how many of the command's bytes ENet is to see. */
static size_t filter_command(zeno_endpoint *endpoint, zeno_peer peer, ENetProtocol *command, size_t size,
                             bool must_wait)
{
    ENetPeer *link = &endpoint->host->peers[peer];
    switch (command->header.command) {
    case UNRELIABLE:
        return take_unreliable(endpoint, peer, &command->sendUnsequenced, size, must_wait);
    case RELIABLE:
        return may_wait(endpoint, link, &command->header) ? size : 0;
    case DISCONNECT:
        prepare_for_disconnect(endpoint->host, link);
        return size;
    case VERIFY:
        command->verifyConnect.connectID = link->connectID;
        command->verifyConnect.channelCount = ENET_HOST_TO_NET_32(ZENO_CHANNEL_COUNT);
        return endpoint->transport.listens ? 0 : size;
    default:
        return size;
    }
}

bool zeno_filter_commands(zeno_endpoint *endpoint, zeno_peer peer)
{
    ENetHost *host = endpoint->host;
    const uint8_t *end = host->receivedData + host->receivedDataLength;
    uint8_t *const first = first_command(host);
    uint8_t *next = first;
    uint8_t *kept = first;
    bool must_wait = false;
    for (size_t count = 0; next < end; count++) {
        /* A handler may have reconnected, which wipes the keys. */
        if (endpoint->slots[peer].state == ZENO_PEER_SLOT_FREE)
            return false;
        size_t size = measure((ENetProtocol *)next, (size_t)(end - next));
        if (size == 0 || count == ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS)
            return zeno_endpoint_drop(endpoint, ZENO_DROP_MALFORMED);
        size_t kept_size = filter_command(endpoint, peer, (ENetProtocol *)next, size, must_wait);
        must_wait = must_wait || (kept_size > 0 && next[0] != ACKNOWLEDGE);
        if (kept != next)
            memmove(kept, next, kept_size);
        kept += kept_size;
        next += size;
    }
    host->receivedDataLength = (size_t)(kept - host->receivedData);
    return kept != first;
}
