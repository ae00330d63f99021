#include "transport/address.h"
#include "transport/endpoint.h"
#include "transport/gate.h"
#include "transport/socket.h"

#include <errno.h>
#include <stdlib.h>

/* Seating walks the peers, in ENet as well, so it is rationed like the key exchange. */
enum {
    SEATINGS_PER_POLL = 64,
    NO_SEAT = UINT16_MAX
};

typedef struct listener {
    zeno_endpoint endpoint;
    zeno_gate *gate;
    zeno_udp_query_handler queries;
    uint32_t seatings_left;
} listener;

static zeno_peer find_seated(const zeno_endpoint *endpoint, zeno_udp_address address)
{
    for (uint32_t peer = 0; peer < endpoint->transport.peer_capacity; peer++)
        if (endpoint->sessions[peer].state != ZENO_SESSION_FREE &&
            zeno_address_equals(endpoint->sessions[peer].address, address))
            return (zeno_peer)peer;
    return NO_SEAT;
}

/* The one that ENet gives to the next connect. */
static zeno_peer find_vacant(const zeno_endpoint *endpoint)
{
    for (uint32_t peer = 0; peer < endpoint->transport.peer_capacity; peer++)
        if (endpoint->host->peers[peer].state == ENET_PEER_STATE_DISCONNECTED)
            return (zeno_peer)peer;
    return NO_SEAT;
}

static bool has_room(void *context, zeno_udp_address address)
{
    return find_vacant(context) != NO_SEAT || find_seated(context, address) != NO_SEAT;
}

/* A connect under the new keys is the proof that lets an address replace its own connection. */
static bool seat_applicant(listener *self, zeno_udp_address sender)
{
    zeno_endpoint *endpoint = &self->endpoint;
    zeno_applicant *applicant = self->seatings_left > 0 ? zeno_gate_find(self->gate, sender) : NULL;
    if (!applicant || !zeno_inspect_stamp(endpoint->host, &applicant->sealing))
        return false;
    ENetProtocolConnect *connect = zeno_inspect_connect(endpoint->host);
    if (!connect)
        return false;

    self->seatings_left--;
    zeno_peer former = find_seated(endpoint, sender);
    if (former != NO_SEAT)
        zeno_session_end(endpoint, former, ZENO_LINK_LOST);
    zeno_peer peer = find_vacant(endpoint);
    if (peer == NO_SEAT) {
        zeno_handshake_reply reply;
        zeno_endpoint_send_beside(endpoint, sender, &reply, zeno_gate_refuse(applicant, &reply));
        return false;
    }

    connect->connectID = peer;
    endpoint->sessions[peer] = (zeno_session){.state = ZENO_SESSION_OPENING,
                                              .address = sender,
                                              .deadline = endpoint->now + ZENO_OPENING_LIMIT,
                                              .sealing = applicant->sealing};
    zeno_gate_forget(applicant);
    return true;
}

static bool admit_from_peer(zeno_endpoint *endpoint, zeno_peer peer, zeno_udp_address sender)
{
    zeno_session *session = &endpoint->sessions[peer];
    if (session->state == ZENO_SESSION_FREE || !zeno_address_equals(session->address, sender) ||
        !zeno_inspect_stamp(endpoint->host, &session->sealing))
        return false;

    /* A client that knows its number is connected. Left alone, ENet would drop its first messages whenever they
     * overtake, or share a datagram with, the acknowledgement that says so. */
    ENetPeer *link = &endpoint->host->peers[peer];
    if (link->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
        link->state = ENET_PEER_STATE_CONNECTED;
        endpoint->host->connectedPeers++;
        zeno_session_announce(endpoint, peer);
    }
    return zeno_inspect_commands(endpoint, peer);
}

static void answer_stranger(listener *self, zeno_udp_address sender, const uint8_t *datagram, size_t size)
{
    if (zeno_is_handshake(datagram, size)) {
        zeno_handshake_reply reply;
        size_t reply_size = zeno_gate_answer(self->gate, sender, datagram, size, &reply);
        zeno_endpoint_send_beside(&self->endpoint, sender, &reply, reply_size);
    } else if (self->queries.answer && size > 4 && memcmp(datagram, "\xFF\xFF\xFF\xFF", 4) == 0) {
        uint8_t reply[ZENO_MOST_DATAGRAM_BYTES];
        size_t reply_size = self->queries.answer(self->queries.context, sender, datagram, size, reply);
        zeno_endpoint_send_beside(&self->endpoint, sender, reply, reply_size);
    }
}

static bool screen(zeno_endpoint *endpoint, zeno_udp_address sender)
{
    uint16_t addressee = zeno_inspect_addressee(endpoint->host);
    if (addressee < endpoint->transport.peer_capacity)
        return admit_from_peer(endpoint, addressee, sender);
    if (addressee == ENET_PROTOCOL_MAXIMUM_PEER_ID)
        return seat_applicant((listener *)endpoint, sender);
    answer_stranger((listener *)endpoint, sender, endpoint->host->receivedData, endpoint->host->receivedDataLength);
    return false;
}

static void poll_listener(zeno_transport *transport, zeno_nanoseconds now, const zeno_transport_handler *handler)
{
    listener *self = (listener *)transport;
    zeno_gate_begin_poll(self->gate, now);
    self->seatings_left = SEATINGS_PER_POLL;
    self->endpoint.handler = handler;
    zeno_endpoint_service(&self->endpoint, now);
    self->endpoint.handler = NULL;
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
    .most_services_per_poll = 64,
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

    self->gate = zeno_gate_create(options->secret_key, has_room, &self->endpoint);
    if (!self->gate)
        return zeno_fail(error, "cannot listen: out of memory");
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
    self->queries = options->queries;
    if (!zeno_endpoint_open(&self->endpoint, error)) {
        free(self);
        return NULL;
    }
    if (!start_listening(self, options, error)) {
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
