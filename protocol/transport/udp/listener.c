#include "transport/udp/listener.h"

#include "base/prefetch.h"
#include "transport/udp/buffer_warnings.h"
#include "transport/udp/endpoint.h"
#include "transport/udp/handshake/poll_budget.h"
#include "transport/udp/handshake/server.h"
#include "transport/udp/inbox.h"
#include "transport/udp/packet_filter.h"
#include "transport/udp/peer_slot.h"
#include "transport/udp/pool.h"
#include "transport/udp/read_ahead.h"
#include "transport/udp/slot_allocation.h"

enum {
    /* Assigning a slot walks the peers, in ENet as well. */
    ADMISSIONS_PER_POLL = 32,
    QUERIES_PER_POLL = 128
};

typedef struct listener {
    zeno_endpoint endpoint;
    zeno_handshake_server *handshake;
    bool owns_handshake;
    zeno_send_drop_watch send_drop_watch;
    zeno_udp_query_handler query_handler;
    zeno_poll_budget admissions;
    zeno_poll_budget queries;
    uint32_t peer_bytes_per_second;
    zeno_inbox inbox;
} listener;

/* A connect under the new keys is the proof that lets an address replace its own connection. */
static bool admit_pending_peer(listener *self, zeno_udp_address sender)
{
    zeno_endpoint *endpoint = &self->endpoint;
    zeno_pending_peer *pending = zeno_handshake_server_find(self->handshake, sender);
    if (!pending)
        return zeno_endpoint_drop(endpoint, ZENO_DROP_UNKNOWN_PEER);
    if (!zeno_filter_open(endpoint, &pending->sealing))
        return false;
    ENetProtocolConnect *connect = zeno_filter_connect(endpoint->host);
    if (!connect)
        return zeno_endpoint_drop(endpoint, ZENO_DROP_MALFORMED);
    if (!zeno_poll_budget_take(&self->admissions))
        return zeno_endpoint_drop(endpoint, ZENO_DROP_BUSY);

    zeno_handshake_reply refusal;
    size_t refusal_size;
    bool is_admitted = zeno_handshake_server_may_admit(self->handshake, pending, &refusal, &refusal_size);
    if (is_admitted)
        connect->connectID = zeno_peer_slots_assign(endpoint, sender, &pending->sealing);
    else
        zeno_endpoint_send_raw(endpoint, sender, &refusal, refusal_size);
    /* Even if refused: otherwise one exchange would buy any number of tries. */
    zeno_pending_peer_forget(pending);
    return is_admitted;
}

/* A peer may be a second ahead of its rate. Only what opens is charged, so that nobody else can spend its share. */
static bool charge_peer(listener *self, zeno_peer_slot *slot)
{
    zeno_endpoint *endpoint = &self->endpoint;
    size_t size = endpoint->host->receivedDataLength;
    if (slot->paid_until - endpoint->now >= ZENO_SECOND)
        return zeno_endpoint_drop(endpoint, ZENO_DROP_OVER_RATE);
    if (!zeno_filter_open(endpoint, &slot->sealing))
        return false;

    zeno_nanoseconds start = slot->paid_until > endpoint->now ? slot->paid_until : endpoint->now;
    int64_t charged_bytes = size > ZENO_LEAST_CHARGED_BYTES ? (int64_t)size : ZENO_LEAST_CHARGED_BYTES;
    slot->paid_until = start + charged_bytes * ZENO_SECOND / self->peer_bytes_per_second;
    return true;
}

static bool admit_from_peer(listener *self, zeno_peer peer, zeno_udp_address sender)
{
    zeno_endpoint *endpoint = &self->endpoint;
    zeno_peer_slot *slot = &endpoint->slots[peer];
    zeno_prefetch(slot, sizeof *slot);
    if (slot->state == ZENO_PEER_SLOT_FREE || !zeno_address_equals(slot->address, sender))
        return zeno_endpoint_drop(endpoint, ZENO_DROP_UNKNOWN_PEER);
    ENetPeer *link = &endpoint->host->peers[peer];
    if (slot->queues[ZENO_CHANNEL_RELIABLE].messages > 0)
        zeno_prefetch(link, sizeof *link); /* for the acknowledgement that is likely to be here */
    if (!charge_peer(self, slot))
        return false;

    /* A client that knows its number is connected. Left alone, ENet would drop its first messages whenever they
     * overtake, or share a datagram with, the acknowledgement that says so. */
    if (slot->state == ZENO_PEER_SLOT_OPENING && link->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
        link->state = ENET_PEER_STATE_CONNECTED;
        endpoint->host->connectedPeers++;
        zeno_peer_slot_announce(endpoint, peer);
    }
    return zeno_filter_commands(endpoint, peer);
}

static void answer_query(listener *self, zeno_udp_address sender, const uint8_t *datagram, size_t size)
{
    if (!zeno_poll_budget_take(&self->queries)) {
        zeno_endpoint_drop(&self->endpoint, ZENO_DROP_BUSY);
        return;
    }
    uint8_t reply[ZENO_MOST_DATAGRAM_BYTES];
    size_t reply_size = self->query_handler.answer(self->query_handler.context, sender, datagram, size, reply);
    zeno_endpoint_send_raw(&self->endpoint, sender, reply, reply_size);
}

static void answer_connectionless(listener *self, zeno_udp_address sender, const uint8_t *datagram, size_t size)
{
    if (zeno_is_handshake(datagram, size)) {
        zeno_handshake_reply reply;
        size_t reply_size = zeno_handshake_server_answer(self->handshake, sender, datagram, size, &reply);
        zeno_endpoint_send_raw(&self->endpoint, sender, &reply, reply_size);
    } else if (self->query_handler.answer && size > 4 && memcmp(datagram, "\xFF\xFF\xFF\xFF", 4) == 0) {
        answer_query(self, sender, datagram, size);
    } else {
        zeno_endpoint_drop(&self->endpoint, ZENO_DROP_MALFORMED);
    }
}

static bool screen(zeno_endpoint *endpoint, zeno_udp_address sender)
{
    listener *self = (listener *)endpoint;
    uint16_t addressee = zeno_filter_addressee(endpoint->host);
    if (addressee < endpoint->transport.peer_capacity)
        return admit_from_peer(self, addressee, sender);
    if (addressee == ENET_PROTOCOL_MAXIMUM_PEER_ID)
        return admit_pending_peer(self, sender);
    answer_connectionless(self, sender, endpoint->host->receivedData, endpoint->host->receivedDataLength);
    return false;
}

static void poll_listener(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler)
{
    listener *self = (listener *)transport;
    zeno_warn_of_send_drops(&self->send_drop_watch, transport->counters.send_drops, now);
    if (self->owns_handshake)
        zeno_handshake_server_begin_poll(self->handshake, now);
    zeno_handshake_server_set_context(self->handshake, &self->endpoint);
    zeno_poll_budget_renew(&self->admissions);
    zeno_poll_budget_renew(&self->queries);
    self->endpoint.handler = handler;
    zeno_endpoint_service(&self->endpoint, now);
    self->endpoint.handler = NULL;
    if (self->endpoint.datagrams_read == 0)
        return;

    zeno_transport_counters *counters = &transport->counters;
    zeno_handshake_server_report_drops(self->handshake, counters);
    counters->kernel_drops += zeno_socket_drops(self->endpoint.host->socket) - (uint32_t)counters->kernel_drops;
}

static zeno_udp_address address_of(const zeno_transport *transport, zeno_peer peer)
{
    return ((const zeno_endpoint *)transport)->slots[peer].address;
}

static bool server_key(const zeno_transport *transport, uint8_t key[ZENO_SERVER_KEY_BYTES])
{
    memcpy(key, zeno_handshake_server_public_key(((const listener *)transport)->handshake), ZENO_SERVER_KEY_BYTES);
    return true;
}

static void destroy(zeno_transport *transport)
{
    listener *self = (listener *)transport;
    if (self->owns_handshake)
        zeno_handshake_server_destroy(self->handshake);
    zeno_endpoint_destroy(&self->endpoint);
    zeno_pool_leave();
}

static const zeno_transport_operations operations = {
    .poll = poll_listener,
    .send = zeno_peer_slot_send,
    .flush = zeno_endpoint_flush,
    .backlog = zeno_peer_slot_backlog,
    .close = zeno_peer_slot_close,
    .address = address_of,
    .port = zeno_endpoint_port,
    .server_key = server_key,
    .count_peers = zeno_peer_slots_count,
    .evict_silent = zeno_peer_slots_evict_silent,
    .destroy = destroy,
};

static const zeno_endpoint_role role = {
    .screen = screen,
    .take_turn = zeno_read_ahead_take_turn,
    .ask_for_turn = zeno_read_ahead_ask_for_turn,
    .send_batch = zeno_socket_send_batch,
    .allocate_message = zeno_pool_take,
    .free_message = zeno_pool_give,
    .buffer_bytes = 4 * 1024 * 1024,
    .most_reads_per_poll = 8192,
    .most_messages_ahead = 32,
};

static bool create_handshake(listener *self, const zeno_udp_listen_options *options, zeno_error *error)
{
    zeno_handshake_limits limits = {.connections = options->connections_per_address,
                                    .attempts_per_minute = options->attempts_per_address_minute,
                                    .count_same_host = zeno_peer_slots_count_same_host};
    if (!zeno_address_ranges_parse(options->exempt_addresses, &limits.exempt, error))
        return zeno_fail_at(error, "exempt_addresses");
    self->handshake = zeno_handshake_server_create(options->secret_key, zeno_peer_slots_have_room, &self->endpoint);
    if (!self->handshake)
        return zeno_fail(error, "cannot listen: out of memory");
    zeno_handshake_server_limit(self->handshake, &limits);
    self->owns_handshake = true;
    return true;
}

zeno_transport *zeno_udp_listener_create(const zeno_udp_listen_options *options, zeno_transport *first,
                                         zeno_error *error)
{
    if (options->peer_capacity < 1 || options->peer_capacity > ZENO_MOST_PEERS) {
        zeno_fail(error, "cannot listen for %u peers; it must be from 1 to %d", options->peer_capacity,
                  ZENO_MOST_PEERS);
        return NULL;
    }
    zeno_pool_serve_enet();
    zeno_transport base = {.operations = &operations, .peer_capacity = options->peer_capacity, .listens = true};
    listener *self = zeno_endpoint_create(sizeof *self, base, &role, error);
    if (!self)
        return NULL;
    zeno_pool_join();
    zeno_socket_cut_large_datagrams(self->endpoint.host->socket);
    zeno_transport *transport = &self->endpoint.transport;
    if (first) {
        self->handshake = ((listener *)first)->handshake;
    } else if (!create_handshake(self, options, error)) {
        destroy(transport);
        return NULL;
    }
    transport->attempts = zeno_handshake_server_attempts(self->handshake);
    self->endpoint.inbox = &self->inbox;
    self->send_drop_watch.logger = options->logger;
    self->query_handler = options->queries;
    self->admissions = zeno_poll_budget_of(ADMISSIONS_PER_POLL);
    self->queries = zeno_poll_budget_of(QUERIES_PER_POLL);
    self->peer_bytes_per_second =
        options->peer_bytes_per_second > 0 ? options->peer_bytes_per_second : ZENO_PEER_BYTES_PER_SECOND;
    return transport;
}
