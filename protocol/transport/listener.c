#include "base/prefetch.h"
#include "transport/address.h"
#include "transport/endpoint.h"
#include "transport/gate.h"
#include "transport/ration.h"
#include "transport/socket.h"

#include <errno.h>
#include <stdlib.h>

enum {
    /* Seating walks the peers, in ENet as well. */
    SEATINGS_PER_POLL = 32,
    QUERIES_PER_POLL = 128
};

typedef struct listener {
    zeno_endpoint endpoint;
    zeno_gate *gate;
    zeno_udp_query_handler query_handler;
    zeno_ration seatings;
    zeno_ration queries;
    uint32_t peer_bytes_per_second;
} listener;

/* A connect under the new keys is the proof that lets an address replace its own connection. */
static bool seat_applicant(listener *self, zeno_udp_address sender)
{
    zeno_endpoint *endpoint = &self->endpoint;
    zeno_applicant *applicant = zeno_gate_find(self->gate, sender);
    if (!applicant)
        return zeno_endpoint_drop(endpoint, ZENO_DROP_UNKNOWN_PEER);
    if (!zeno_inspect_stamp(endpoint, &applicant->sealing))
        return false;
    ENetProtocolConnect *connect = zeno_inspect_connect(endpoint->host);
    if (!connect)
        return zeno_endpoint_drop(endpoint, ZENO_DROP_MALFORMED);
    if (!zeno_ration_take(&self->seatings))
        return zeno_endpoint_drop(endpoint, ZENO_DROP_BUSY);

    zeno_handshake_reply refusal;
    size_t refusal_size;
    bool may_sit = zeno_gate_may_seat(self->gate, applicant, &refusal, &refusal_size);
    if (may_sit)
        connect->connectID = zeno_seating_seat(endpoint, sender, &applicant->sealing);
    else
        zeno_endpoint_send_beside(endpoint, sender, &refusal, refusal_size);
    /* Even if refused: otherwise one exchange would buy any number of tries. */
    zeno_gate_forget(applicant);
    return may_sit;
}

/* A peer may be a second ahead of its rate. Only a true stamp is charged, so that nobody else can spend its share. */
static bool charge_peer(listener *self, zeno_session *session)
{
    zeno_endpoint *endpoint = &self->endpoint;
    size_t size = endpoint->host->receivedDataLength;
    if (session->paid_until - endpoint->now >= ZENO_SECOND)
        return zeno_endpoint_drop(endpoint, ZENO_DROP_OVER_RATE);
    if (!zeno_inspect_stamp(endpoint, &session->sealing))
        return false;

    zeno_nanoseconds start = session->paid_until > endpoint->now ? session->paid_until : endpoint->now;
    int64_t charged_bytes = size > ZENO_LEAST_CHARGED_BYTES ? (int64_t)size : ZENO_LEAST_CHARGED_BYTES;
    session->paid_until = start + charged_bytes * ZENO_SECOND / self->peer_bytes_per_second;
    return true;
}

static bool admit_from_peer(listener *self, zeno_peer peer, zeno_udp_address sender)
{
    zeno_endpoint *endpoint = &self->endpoint;
    zeno_session *session = &endpoint->sessions[peer];
    zeno_prefetch(session, sizeof *session);
    if (session->state == ZENO_SESSION_FREE || !zeno_address_equals(session->address, sender))
        return zeno_endpoint_drop(endpoint, ZENO_DROP_UNKNOWN_PEER);
    ENetPeer *link = &endpoint->host->peers[peer];
    if (session->queues[ZENO_CHANNEL_RELIABLE].messages > 0)
        zeno_prefetch(link, sizeof *link); /* for the acknowledgement that is likely to be here */
    if (!charge_peer(self, session))
        return false;

    /* A client that knows its number is connected. Left alone, ENet would drop its first messages whenever they
     * overtake, or share a datagram with, the acknowledgement that says so. */
    if (session->state == ZENO_SESSION_OPENING && link->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
        link->state = ENET_PEER_STATE_CONNECTED;
        endpoint->host->connectedPeers++;
        zeno_session_announce(endpoint, peer);
    }
    return zeno_inspect_commands(endpoint, peer);
}

static void answer_query(listener *self, zeno_udp_address sender, const uint8_t *datagram, size_t size)
{
    if (!zeno_ration_take(&self->queries)) {
        zeno_endpoint_drop(&self->endpoint, ZENO_DROP_BUSY);
        return;
    }
    uint8_t reply[ZENO_MOST_DATAGRAM_BYTES];
    size_t reply_size = self->query_handler.answer(self->query_handler.context, sender, datagram, size, reply);
    zeno_endpoint_send_beside(&self->endpoint, sender, reply, reply_size);
}

static void answer_stranger(listener *self, zeno_udp_address sender, const uint8_t *datagram, size_t size)
{
    if (zeno_is_handshake(datagram, size)) {
        zeno_handshake_reply reply;
        size_t reply_size = zeno_gate_answer(self->gate, sender, datagram, size, &reply);
        zeno_endpoint_send_beside(&self->endpoint, sender, &reply, reply_size);
    } else if (self->query_handler.answer && size > 4 && memcmp(datagram, "\xFF\xFF\xFF\xFF", 4) == 0) {
        answer_query(self, sender, datagram, size);
    } else {
        zeno_endpoint_drop(&self->endpoint, ZENO_DROP_MALFORMED);
    }
}

static bool screen(zeno_endpoint *endpoint, zeno_udp_address sender)
{
    listener *self = (listener *)endpoint;
    uint16_t addressee = zeno_inspect_addressee(endpoint->host);
    if (addressee < endpoint->transport.peer_capacity)
        return admit_from_peer(self, addressee, sender);
    if (addressee == ENET_PROTOCOL_MAXIMUM_PEER_ID)
        return seat_applicant(self, sender);
    answer_stranger(self, sender, endpoint->host->receivedData, endpoint->host->receivedDataLength);
    return false;
}

static void poll_listener(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler)
{
    listener *self = (listener *)transport;
    zeno_gate_begin_poll(self->gate, now);
    zeno_ration_renew(&self->seatings);
    zeno_ration_renew(&self->queries);
    self->endpoint.handler = handler;
    zeno_endpoint_service(&self->endpoint, now);
    self->endpoint.handler = NULL;
    if (self->endpoint.datagrams_read == 0)
        return;

    zeno_transport_counters *counters = &transport->counters;
    zeno_gate_report_drops(self->gate, counters);
    counters->kernel_drops += zeno_socket_drops(self->endpoint.host->socket) - (uint32_t)counters->kernel_drops;
}

static zeno_udp_address address_of(const zeno_transport *transport, zeno_peer peer)
{
    return ((const zeno_endpoint *)transport)->sessions[peer].address;
}

static void destroy(zeno_transport *transport)
{
    listener *self = (listener *)transport;
    zeno_endpoint_close(&self->endpoint);
    zeno_gate_destroy(self->gate);
    free(self);
}

static const zeno_transport_operations operations = {
    .poll = poll_listener,
    .send = zeno_session_send,
    .flush = zeno_endpoint_flush,
    .backlog = zeno_session_backlog,
    .close = zeno_session_close,
    .address = address_of,
    .destroy = destroy,
};

static const zeno_endpoint_role role = {
    .screen = screen,
    .buffer_bytes = 4 * 1024 * 1024,
    .most_reads_per_poll = 8192,
    .most_messages_ahead = 32,
};

static const char *advice_for(int cause)
{
    switch (cause) {
    case EADDRINUSE:
        return "; stop the program that has the port, or choose another port";
    case EACCES:
        return "; choose a port from 1024 up";
    case EADDRNOTAVAIL:
        return "; give an address of this machine, or 0.0.0.0 for all of them";
    default:
        return "";
    }
}

static bool open_gate(listener *self, const zeno_udp_listen_options *options, zeno_error *error)
{
    zeno_gate_limits limits = {.connections = options->connections_per_address,
                               .attempts_per_minute = options->attempts_per_address_minute,
                               .count_neighbours = zeno_seating_count_neighbours};
    if (!zeno_address_ranges_parse(options->exempt_addresses, &limits.exempt, error))
        return zeno_fail_at(error, "exempt_addresses");
    self->gate = zeno_gate_create(options->secret_key, zeno_seating_has_room, &self->endpoint);
    if (!self->gate)
        return zeno_fail(error, "cannot listen: out of memory");
    zeno_gate_limit(self->gate, &limits);

    self->query_handler = options->queries;
    self->seatings = zeno_ration_of(SEATINGS_PER_POLL);
    self->queries = zeno_ration_of(QUERIES_PER_POLL);
    self->peer_bytes_per_second =
        options->peer_bytes_per_second > 0 ? options->peer_bytes_per_second : ZENO_PEER_BYTES_PER_SECOND;
    return true;
}

static bool start_listening(listener *self, const zeno_udp_listen_options *options, zeno_error *error)
{
    zeno_udp_address address = {.port = options->port};
    if (options->address && options->address[0] && !zeno_address_of_host(options->address, &address.host, error))
        return zeno_fail_at(error, "cannot listen on UDP port %u", (unsigned)options->port);
    if (!zeno_socket_bind(self->endpoint.host->socket, address)) {
        int cause = errno;
        char text[ZENO_ADDRESS_TEXT_CAPACITY];
        zeno_address_write(address, text);
        return zeno_fail(error, "cannot listen on UDP %s: %s%s", text, strerror(cause), advice_for(cause));
    }

    if (self->endpoint.granted_buffer_bytes < role.buffer_bytes)
        zeno_log(&options->logger, ZENO_LOG_WARNING,
                 "the socket's receive buffer is %d KiB, not %d, so hundreds of players may lose inputs; "
                 "raise it with sysctl -w net.core.rmem_max=%d",
                 self->endpoint.granted_buffer_bytes / 1024, role.buffer_bytes / 1024, role.buffer_bytes);
    return true;
}

zeno_transport *zeno_udp_listen(const zeno_udp_listen_options *options, zeno_error *error)
{
    if (options->peer_capacity < 1 || options->peer_capacity > ZENO_MOST_PEERS) {
        zeno_fail(error, "cannot listen for %u peers; it must be from 1 to %d", options->peer_capacity,
                  ZENO_MOST_PEERS);
        return NULL;
    }
    listener *self = calloc(1, sizeof *self);
    if (!self) {
        zeno_fail(error, "cannot listen: out of memory");
        return NULL;
    }

    zeno_transport *transport = &self->endpoint.transport;
    *transport = (zeno_transport){.operations = &operations, .peer_capacity = options->peer_capacity, .listens = true};
    self->endpoint.role = &role;
    if (!zeno_endpoint_open(&self->endpoint, error)) {
        free(self);
        return NULL;
    }
    if (!open_gate(self, options, error) || !start_listening(self, options, error)) {
        destroy(transport);
        return NULL;
    }
    return transport;
}

bool zeno_listener_key(const zeno_transport *transport, uint8_t key[ZENO_SERVER_KEY_BYTES])
{
    memcpy(key, zeno_gate_public_key(((const listener *)transport)->gate), ZENO_SERVER_KEY_BYTES);
    return true;
}
