#include "transport/udp/endpoint.h"

#include "transport/udp/packet_filter.h"
#include "transport/udp/peer_slot.h"
#include "transport/udp/pool.h"
#include "transport/udp/reading.h"
#include "transport/udp/socket.h"
#include "transport/udp/unreliable.h"

#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define UPKEEP_INTERVAL (50 * ZENO_MILLISECOND)

enum {
    MOST_FLUSH_ATTEMPTS = 64,
    ENET_READS_PER_SERVICE = 256
};

/* ENet's hooks take no context. */
static _Thread_local zeno_endpoint *active;
static _Thread_local uint8_t outgoing[ZENO_MOST_DATAGRAM_BYTES];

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
    (void)host, (void)event;
    zeno_endpoint *endpoint = active;
    show_peers(endpoint);
    /* ENet drops messages for a peer whose connect event has not been taken, and those that precede a disconnect. */
    zeno_peer_slot_deliver_events(endpoint);
    bool admitted = zeno_reading_take_turn(endpoint);
    if (admitted)
        show_peers(endpoint);
    else
        hide_peers(endpoint);
    errno = 0;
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

static size_t gather(size_t size, const void *bytes, size_t count)
{
    if (size + count + ZENO_SEALED_TAG_BYTES > sizeof outgoing)
        abort();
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

    memcpy(outgoing, head, ZENO_SEALED_HEADER_BYTES);
    size_t size = gather(ZENO_SEALED_BODY_AT, head + ZENO_SEALED_HEADER_BYTES, checksum_at - ZENO_SEALED_HEADER_BYTES);
    for (size_t index = 1; index < count; index++)
        size = gather(size, buffers[index].data, buffers[index].dataLength);
    size = zeno_sealing_seal(&slot->sealing, outgoing, zeno_outbox_fill(slot, outgoing, size));

    endpoint->host->buffers[0] = (ENetBuffer){.data = outgoing, .dataLength = size};
    endpoint->host->bufferCount = 1;
    count_last_send(endpoint);
    endpoint->is_sending = true;
}

/* A datagram coming in is one buffer. It was opened before ENet saw it, and given a checksum of 0. By now ENet has
 * found its peer, unless it is a connect. */
static enet_uint32 checksum(const ENetBuffer *buffers, size_t count)
{
    if (count > 1)
        seal_outgoing(active, buffers, count);
    else if (zeno_filter_addressee(active->host) != ENET_PROTOCOL_MAXIMUM_PEER_ID)
        hide_peers(active);
    return 0;
}

static void report_no_memory(void)
{
    errno = ENOMEM;
}

void *zeno_endpoint_create(size_t size, zeno_transport transport, const zeno_endpoint_role *role, zeno_error *error)
{
    ENetCallbacks callbacks = {.malloc = zeno_pool_take, .free = zeno_pool_give, .no_memory = report_no_memory};
    if (sodium_init() < 0 || enet_initialize_with_callbacks(ENET_VERSION, &callbacks) != 0) {
        zeno_fail(error, "cannot start libsodium and ENet");
        return NULL;
    }
    zeno_endpoint *endpoint = calloc(1, size);
    zeno_peer_slot *slots = calloc(transport.peer_capacity, sizeof *slots);
    ENetHost *host =
        endpoint && slots ? enet_host_create(NULL, transport.peer_capacity, ZENO_CHANNEL_COUNT, 0, 0) : NULL;
    if (!host) {
        int cause = errno;
        zeno_fail(error, "cannot open a UDP socket: %s%s", strerror(cause),
                  cause == EMFILE ? "; raise the limit with ulimit -n" : "");
        free(slots);
        free(endpoint);
        return NULL;
    }

    *endpoint = (zeno_endpoint){
        .transport = transport, .role = role, .host = host, .slots = slots, .next_upkeep = INT64_MIN, .extent = 1};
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
    if (transport.listens)
        zeno_socket_cut_large_datagrams(host->socket);
    show_peers(endpoint);
    zeno_pool_join();
    return endpoint;
}

void zeno_endpoint_destroy(zeno_endpoint *endpoint)
{
    enet_host_destroy(endpoint->host);
    for (uint32_t peer = 0; peer < endpoint->extent; peer++)
        zeno_outbox_clear(&endpoint->slots[peer]);
    sodium_memzero(endpoint->slots, endpoint->transport.peer_capacity * sizeof *endpoint->slots);
    free(endpoint->slots);
    free(endpoint);
    zeno_pool_leave();
}

/* Returns the endpoint that was active, since a handler may work another transport. */
static zeno_endpoint *enter(zeno_endpoint *endpoint, zeno_nanoseconds now)
{
    zeno_endpoint *outer = active;
    active = endpoint;
    endpoint->now = now;
    enet_time_set((enet_uint32)(now / ZENO_MILLISECOND));
    return outer;
}

static void leave(zeno_endpoint *endpoint, zeno_endpoint *outer)
{
    count_last_send(endpoint);
    active = outer;
    if (outer)
        enter(outer, outer->now);
}

/* ENet returns 0 alike for a dry socket, for 256 datagrams and for an empty one. Only errno tells them apart. */
static bool service_once(zeno_endpoint *endpoint)
{
    ENetHost *host = endpoint->host;
    /* ENet's bandwidth throttle, which sends commands of its own, runs a second after this epoch: so never. */
    host->bandwidthThrottleEpoch = (enet_uint32)(endpoint->now / ZENO_MILLISECOND);
    host->recalculateBandwidthLimits = 0;
    uint32_t turns_before = endpoint->turns;
    errno = 0;
    enet_host_service(host, NULL, 0);
    int cause = errno;

    /* No hook is called for a datagram that is empty. */
    if (cause == 0 && endpoint->turns - turns_before < ENET_READS_PER_SERVICE) {
        zeno_reading_count(endpoint, 0);
        zeno_endpoint_drop(endpoint, ZENO_DROP_MALFORMED);
    } else if (cause != 0 && cause != EAGAIN) {
        endpoint->datagrams_read++;
    }
    show_peers(endpoint);
    zeno_peer_slot_deliver_events(endpoint);
    return cause == EAGAIN;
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

void zeno_endpoint_service(zeno_endpoint *endpoint, zeno_nanoseconds now)
{
    zeno_endpoint *outer = enter(endpoint, now);
    if (now >= endpoint->next_upkeep)
        run_timers(endpoint);
    endpoint->datagrams_read = endpoint->turns = endpoint->turns_at_wake = 0;
    while ((!service_once(endpoint) || zeno_reading_ask_for_turn(endpoint)) && zeno_reading_may_go_on(endpoint)) {
        enter(endpoint, now);
        hide_peers(endpoint);
    }
    leave(endpoint, outer);
}

/* A send that fails makes ENet skip all later peers. It shows as a datagram that was sealed and not counted. */
void zeno_endpoint_flush(zeno_transport *transport, zeno_nanoseconds now)
{
    zeno_endpoint *endpoint = (zeno_endpoint *)transport;
    zeno_endpoint *outer = enter(endpoint, now);
    for (uint32_t attempt = 0; attempt < MOST_FLUSH_ATTEMPTS; attempt++) {
        endpoint->is_sending = false;
        enet_host_flush(endpoint->host);
        count_last_send(endpoint);
        if (!endpoint->is_sending)
            break;
    }
    zeno_outboxes_send(endpoint);
    leave(endpoint, outer);
}

void zeno_endpoint_send_raw(zeno_endpoint *endpoint, zeno_udp_address target, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    if (!zeno_socket_send(endpoint->host->socket, target, bytes, size)) {
        endpoint->transport.counters.send_drops += errno == EAGAIN;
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

bool zeno_udp_server_key(const zeno_transport *transport, uint8_t key[ZENO_SERVER_KEY_BYTES])
{
    return transport->operations->server_key(transport, key);
}
