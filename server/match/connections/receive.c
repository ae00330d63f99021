/* Takes what the transport delivers to where it belongs, and ends connections that are silent or break the protocol. */
#include "match/connections/connections.h"

/* How long a client may take to load the map, or go without taking any more of it. */
#define LOADING_PATIENCE (60 * ZENO_SECOND)

static void lose(zeno_connections *connections, zeno_peer peer)
{
    const zeno_connection *connection = &connections->by_peer[peer];
    if (connection->state == ZENO_CONNECTION_PLAYING)
        ZENO_LOG_ABOUT_PEER(connections, "lost the connection to \"%s\" (player %u)",
                            connections->slots->by_id[connection->player].name, connection->player);
    zeno_connections_forget(connections, peer);
}

static void start_playing(zeno_connections *connections, zeno_peer peer)
{
    zeno_connection *connection = &connections->by_peer[peer];
    zeno_player_id id = connection->player;
    zeno_slot *slot = &connections->slots->by_id[id];
    const char *return_text = connections->simulation->world->players[id].present ? "is back" : "entered the new map";
    const char *arrival = slot->is_spectator ? "watches" : slot->has_played ? return_text : "joined";
    connection->state = ZENO_CONNECTION_PLAYING;
    connection->wants_map = false;
    zeno_replication_start(connections->replication, id, connection->rules_revision);
    zeno_inputs_start(connections->inputs, id, connections->simulation->world->tick);
    slot->is_served = true;
    if (!slot->is_spectator)
        zeno_connections_add_player(connections, id);
    slot->has_played = true;

    char address[ZENO_ADDRESS_TEXT_CAPACITY];
    zeno_transport_address(connections->transport, peer, address);
    ZENO_LOG_ABOUT_PEER(connections, "\"%s\" (player %u) %s from %s", slot->name, id, arrival, address);
}

static bool take_session_message(zeno_connections *connections, zeno_peer peer, const uint8_t *bytes, size_t size)
{
    zeno_connection *connection = &connections->by_peer[peer];
    if (size > 0 && bytes[0] >= ZENO_MESSAGE_GAME)
        return connection->state != ZENO_CONNECTION_GREETING && zeno_requests_take(connections, peer, bytes, size);
    zeno_session_message message;
    if (!zeno_session_message_read(&message, bytes, size))
        return false;

    bool loading = connection->state == ZENO_CONNECTION_LOADING;
    bool is_about_map = message.type == ZENO_MESSAGE_MAP_REQUEST || message.type == ZENO_MESSAGE_READY;
    if (is_about_map && loading && message.map_edition != (uint8_t)connections->simulation->map_number)
        return true;
    if (message.type == ZENO_MESSAGE_HELLO && connection->state == ZENO_CONNECTION_GREETING) {
        zeno_connections_admit(connections, peer, &message.hello);
    } else if (message.type == ZENO_MESSAGE_MAP_REQUEST && loading && !connection->wants_map) {
        connection->wants_map = true;
    } else if (message.type == ZENO_MESSAGE_READY && loading) {
        start_playing(connections, peer);
    } else if (message.type == ZENO_MESSAGE_FAREWELL) {
        if (connection->state == ZENO_CONNECTION_PLAYING)
            ZENO_LOG_ABOUT_PEER(connections, "\"%s\" (player %u) left",
                                connections->slots->by_id[connection->player].name, connection->player);
        zeno_connections_close(connections, peer);
    } else {
        return false;
    }
    return true;
}

static void on_connected(void *context, zeno_peer peer)
{
    zeno_connections *connections = context;
    zeno_input_batch_flush(connections);
    connections->by_peer[peer] = (zeno_connection){.state = ZENO_CONNECTION_GREETING, .advanced_at = connections->now};
    if (connections->stopping)
        zeno_connections_end(connections, peer, ZENO_FAREWELL_STOPPING, "the server is shutting down");
}

static void on_received(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    zeno_connections *connections = context;
    if (channel == ZENO_CHANNEL_UNRELIABLE) {
        zeno_input_batch_add(connections, peer, bytes, size);
        return;
    }
    zeno_input_batch_flush(connections);
    connections->by_peer[peer].heard_at = connections->now;
    if (channel != ZENO_CHANNEL_RELIABLE || !take_session_message(connections, peer, bytes, size)) {
        connections->slots->counters.messages_refused++;
        zeno_connections_end(connections, peer, ZENO_FAREWELL_DROPPED,
                             "the client sent a malformed or unexpected message");
    }
}

static void on_ended(void *context, zeno_peer peer, zeno_link_end end)
{
    (void)end;
    zeno_input_batch_flush(context);
    lose(context, peer);
}

static void end_silent_connections(zeno_connections *connections)
{
    zeno_nanoseconds timeout = (zeno_nanoseconds)((double)connections->settings->timeout_seconds * ZENO_SECOND);
    for (zeno_peer peer = 0; peer < connections->capacity; peer++) {
        const zeno_connection *connection = &connections->by_peer[peer];
        if (connection->state == ZENO_CONNECTION_NONE)
            continue;
        bool is_greeting = connection->state == ZENO_CONNECTION_GREETING; /* Only a hello ends the wait for one. */
        if (connections->now - (is_greeting ? connection->advanced_at : connection->heard_at) > timeout) {
            lose(connections, peer);
            zeno_transport_close(connections->transport, peer);
        } else if (connection->state == ZENO_CONNECTION_LOADING &&
                   connections->now - connection->advanced_at > LOADING_PATIENCE) {
            zeno_connections_end(connections, peer, ZENO_FAREWELL_DROPPED, "the client took too long to load the map");
        }
    }
}

static void expire_slots(zeno_connections *connections)
{
    zeno_nanoseconds grace = (zeno_nanoseconds)((double)connections->settings->resume_grace_seconds * ZENO_SECOND);
    for (zeno_player_id id = 0; id < connections->slots->limit; id++) {
        const zeno_slot *slot = &connections->slots->by_id[id];
        if (!slot->taken || slot->is_bot || slot->peer != ZENO_NO_PEER)
            continue;
        if (slot->is_leaving) {
            zeno_connections_free_slot(connections, id);
        } else if (!slot->has_played || connections->now - slot->abandoned_at >= grace) {
            ZENO_LOG_ABOUT_PEER(connections, "\"%s\" (player %u) is gone", slot->name, id);
            zeno_connections_free_slot(connections, id);
        }
    }
}

void zeno_connections_receive(zeno_connections *connections)
{
    zeno_transport_handler handler = {connections, on_connected, on_received, on_ended};
    zeno_transport_poll(connections->transport, connections->now, &handler);
    zeno_input_batch_flush(connections);
    end_silent_connections(connections);
    expire_slots(connections);
}
