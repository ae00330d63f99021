#include "transport/udp/endpoint.h"

#include "transport/udp/enet_clock.h"
#include "transport/udp/packet_filter.h"
#include "transport/udp/peer_slot.h"
#include "transport/udp/reading.h"
#include "transport/udp/socket.h"
#include "transport/udp/unreliable.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define UPKEEP_INTERVAL (50 * ZENO_MILLISECOND)

enum {
    MOST_FLUSH_ATTEMPTS = 64,
    ENET_READS_PER_SERVICE = 256
};

/* A host has no field for its owner. It never uses the context of a compressor that has no functions. */
static zeno_endpoint *endpoint_of(const ENetHost *host)
{
    return host->compressor.context;
}

static zeno_endpoint *endpoint_around(const void *field, size_t offset_in_host)
{
    return endpoint_of((const void *)((const char *)field - offset_in_host));
}

/* ENet walks its peers before and after every 256 reads, which would make a poll quadratic. So it is shown them for the
 * first walk, which resends, and otherwise only while it takes a datagram or Zeno's own code runs. */
static void show_peers(const zeno_endpoint *endpoint)
{
    endpoint->host->peerCount = endpoint->extent;
}

static void hide_peers(const zeno_endpoint *endpoint)
{
    endpoint->host->peerCount = 0;
}

static int intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    zeno_endpoint *endpoint = endpoint_of(host);
    host->serviceTime = zeno_enet_clock_now(endpoint);
    show_peers(endpoint);
    /* ENet drops messages for a peer whose connect event has not been taken, and those that precede a disconnect. */
    zeno_peer_slot_deliver_events(endpoint);
    endpoint->turns++;
    bool admitted = endpoint->role->take_turn(endpoint);
    if (admitted)
        show_peers(endpoint);
    else
        hide_peers(endpoint);
    zeno_internet_clear_error();
    return admitted ? 0 : 1;
}

/* Runs between any two sends. ENet takes a datagram that found the send buffer full for one of no bytes. */
static void count_last_send(zeno_endpoint *endpoint)
{
    ENetHost *host = endpoint->host;
    if (host->totalSentPackets == 0)
        return;
    zeno_transport_counters *counters = &endpoint->transport.counters;
    counters->datagrams_sent += host->totalSentData > 0;
    counters->send_drops += host->totalSentData == 0;
    counters->bytes_sent += host->totalSentData;
    host->totalSentPackets = host->totalSentData = 0;
    endpoint->is_sending = false;
}

static size_t gather(uint8_t *outgoing, size_t size, const void *bytes, size_t count)
{
    if (size + count + ZENO_SEALED_TAG_BYTES > ZENO_MOST_DATAGRAM_BYTES)
        abort();
    if (count > 0) /* an empty message has no buffer */
        memcpy(outgoing + size, bytes, count);
    return size + count;
}

/* ENet's first buffer is its header, perhaps a time, and the place of the checksum. There it has put the peer's
 * connectID, which a listener makes the peer's number. ENet sends the sealed copy in place of its buffers. */
static void seal_outgoing(zeno_endpoint *endpoint, const ENetBuffer *buffers, size_t count)
{
    const uint8_t *head = buffers[0].data;
    size_t checksum_at = buffers[0].dataLength - ZENO_ENET_CHECKSUM_BYTES;
    enet_uint32 connect_id;
    memcpy(&connect_id, head + checksum_at, sizeof connect_id);
    zeno_peer_slot *slot = &endpoint->slots[endpoint->transport.listens ? connect_id : 0];

    uint8_t *outgoing = endpoint->host->packetData[1]; /* ENet's own use for it is to compress */
    memcpy(outgoing, head, ZENO_SEALED_HEADER_BYTES);
    enet_uint16 time = ENET_HOST_TO_NET_16((enet_uint16)zeno_endpoint_now_ms(endpoint));
    size_t size = gather(outgoing, ZENO_SEALED_BODY_AT, &time, checksum_at - ZENO_SEALED_HEADER_BYTES);
    for (size_t index = 1; index < count; index++)
        size = gather(outgoing, size, buffers[index].data, buffers[index].dataLength);
    size = zeno_sealing_seal(&slot->sealing, outgoing, zeno_outbox_fill(endpoint, slot, outgoing, size));

    endpoint->host->buffers[0] = (ENetBuffer){.data = outgoing, .dataLength = size};
    endpoint->host->bufferCount = 1;
    count_last_send(endpoint);
    endpoint->is_sending = true;
}

/* A datagram coming in is one buffer. It was opened before ENet saw it, and given a checksum of 0. By now ENet has
 * found its peer, unless it is a connect. This hook has no context, but what it is given lies within the host. */
static enet_uint32 checksum(const ENetBuffer *buffers, size_t count)
{
    if (count > 1) {
        seal_outgoing(endpoint_around(buffers, offsetof(ENetHost, buffers)), buffers, count);
        return 0;
    }
    const zeno_endpoint *endpoint = endpoint_around(buffers->data, offsetof(ENetHost, packetData));
    if (zeno_filter_addressee(endpoint->host) != ENET_PROTOCOL_MAXIMUM_PEER_ID)
        hide_peers(endpoint);
    return 0;
}

static bool start_libraries(void)
{
    if (sodium_init() < 0 || !zeno_internet_start())
        return false;
    if (enet_initialize() == 0)
        return true;
    zeno_internet_stop();
    return false;
}

/* The system counts the starts, so this stops nothing that others still use. */
static void stop_libraries(void)
{
    enet_deinitialize();
    zeno_internet_stop();
}

void *zeno_endpoint_create(size_t size, zeno_transport transport, const zeno_endpoint_role *role, zeno_error *error)
{
    if (!start_libraries()) {
        zeno_fail(error, "cannot start libsodium and ENet");
        return NULL;
    }
    zeno_endpoint *endpoint = calloc(1, size);
    zeno_peer_slot *slots = calloc(transport.peer_capacity, sizeof *slots);
    ENetHost *host =
        endpoint && slots ? enet_host_create(NULL, transport.peer_capacity, ZENO_CHANNEL_COUNT, 0, 0) : NULL;
    if (!host) {
        zeno_internet_fail(error, "cannot open a UDP socket");
        stop_libraries();
        free(slots);
        free(endpoint);
        return NULL;
    }

    *endpoint = (zeno_endpoint){
        .transport = transport, .role = role, .host = host, .slots = slots, .next_upkeep = INT64_MIN, .extent = 1};
    host->compressor.context = endpoint;
    host->intercept = intercept;
    host->checksum = checksum;
    host->mtu = ZENO_ENET_MTU;
    host->maximumPacketSize = ZENO_MOST_MESSAGE_BYTES;
    /* At this limit ENet refuses even the message that would fill a gap, so it lies above what the packet filter lets
     * wait. */
    host->maximumWaitingData = 2 *
                               (size_t)(endpoint->role->most_messages_ahead + ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS) *
                               ZENO_MOST_MESSAGE_BYTES;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
    zeno_socket_prepare(host->socket, endpoint->role->buffer_bytes);
    show_peers(endpoint);
    return endpoint;
}

void zeno_endpoint_destroy(zeno_endpoint *endpoint)
{
    enet_host_destroy(endpoint->host);
    for (uint32_t peer = 0; peer < endpoint->extent; peer++)
        zeno_outbox_clear(endpoint, &endpoint->slots[peer]);
    sodium_memzero(endpoint->slots, endpoint->transport.peer_capacity * sizeof *endpoint->slots);
    free(endpoint->slots);
    free(endpoint);
    stop_libraries();
}

/* ENet returns 0 alike for a dry socket, for 256 datagrams and for an empty one. Only the error that its last read
 * left tells them apart. */
static bool service_once(zeno_endpoint *endpoint)
{
    ENetHost *host = endpoint->host;
    /* ENet's bandwidth throttle, which sends commands of its own, runs a second after this epoch: so never. */
    host->bandwidthThrottleEpoch = enet_time_get();
    host->recalculateBandwidthLimits = 0;
    uint32_t turns_before = endpoint->turns;
    zeno_internet_clear_error();
    enet_host_service(host, NULL, 0);
    zeno_internet_status status = zeno_internet_last_status();

    /* No hook is called for a datagram that is empty. */
    if (status == ZENO_INTERNET_NO_ERROR && endpoint->turns - turns_before < ENET_READS_PER_SERVICE) {
        zeno_reading_count(endpoint, 0);
        zeno_endpoint_drop(endpoint, ZENO_DROP_MALFORMED);
    } else if (status == ZENO_INTERNET_FAILED) {
        endpoint->datagrams_read++;
    }
    show_peers(endpoint);
    zeno_peer_slot_deliver_events(endpoint);
    return status == ZENO_INTERNET_WOULD_BLOCK;
}

static void run_timers(zeno_endpoint *endpoint)
{
    endpoint->next_upkeep = endpoint->now + UPKEEP_INTERVAL;
    for (uint32_t peer = 0; peer < endpoint->extent; peer++)
        zeno_peer_slot_run_timers(endpoint, (zeno_peer)peer);
    while (endpoint->extent > 1 && endpoint->slots[endpoint->extent - 1].state == ZENO_PEER_SLOT_FREE)
        endpoint->extent--;
    show_peers(endpoint);
}

static bool ask_for_turn(zeno_endpoint *endpoint)
{
    return endpoint->role->ask_for_turn && endpoint->role->ask_for_turn(endpoint);
}

void zeno_endpoint_service(zeno_endpoint *endpoint, zeno_nanoseconds now)
{
    endpoint->now = now;
    if (now >= endpoint->next_upkeep)
        run_timers(endpoint);
    endpoint->datagrams_read = endpoint->turns = endpoint->turns_at_wake = 0;
    zeno_enet_clock_follow(endpoint);
    while ((!service_once(endpoint) || ask_for_turn(endpoint)) && zeno_reading_may_go_on(endpoint))
        hide_peers(endpoint);
    count_last_send(endpoint);
}

/* A send that fails makes ENet skip all later peers. It shows as a datagram that was sealed and not counted. */
void zeno_endpoint_flush(zeno_transport *transport, zeno_nanoseconds now)
{
    zeno_endpoint *endpoint = (zeno_endpoint *)transport;
    endpoint->now = now;
    zeno_enet_clock_follow(endpoint);
    for (uint32_t attempt = 0; attempt < MOST_FLUSH_ATTEMPTS; attempt++) {
        endpoint->is_sending = false;
        enet_host_flush(endpoint->host);
        count_last_send(endpoint);
        if (!endpoint->is_sending)
            break;
    }
    zeno_outboxes_send(endpoint);
    count_last_send(endpoint);
}

void zeno_endpoint_send_raw(zeno_endpoint *endpoint, zeno_udp_address target, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    if (!zeno_socket_send(endpoint->host->socket, target, bytes, size)) {
        endpoint->transport.counters.send_drops += zeno_internet_last_status() == ZENO_INTERNET_WOULD_BLOCK;
        return;
    }
    endpoint->transport.counters.datagrams_sent++;
    endpoint->transport.counters.bytes_sent += size;
}

uint16_t zeno_endpoint_port(const zeno_transport *transport)
{
    return zeno_socket_port(((const zeno_endpoint *)transport)->host->socket);
}

uint16_t zeno_udp_port(const zeno_transport *transport)
{
    return transport->operations->port(transport);
}
