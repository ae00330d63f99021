/* Takes what the transport delivers to where it belongs, and ends connections that stay silent or break the protocol.
 */
#include "match/state.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

/* How long a client may take to load the map, or go without taking any more of it. */
#define LOADING_PATIENCE (60 * ZENO_SECOND)

enum {
    SLOW_BACKLOG_BYTES = 4096
};

bool zeno_connection_is_slow(const zeno_match *match, zeno_peer peer)
{
    return zeno_transport_backlog(match->options.transport, peer, ZENO_CHANNEL_RELIABLE) > SLOW_BACKLOG_BYTES;
}

/* Only a hello ends the wait for one. */
void zeno_connection_note_heard(const zeno_match *match, zeno_connection *connection)
{
    if (connection->state != ZENO_CONNECTION_GREETING)
        connection->heard_at = match->now;
}

void zeno_connection_send(zeno_match *match, zeno_peer peer, const zeno_session_message *message)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    size_t size = zeno_session_message_write(message, bytes, sizeof bytes);
    /* If it fails the peer is gone or choked, and its silence ends the connection. */
    (void)zeno_transport_send(match->options.transport, peer, ZENO_CHANNEL_RELIABLE, bytes, size);
}

/* The seat stays, for its client to resume. */
void zeno_connection_forget(zeno_match *match, zeno_peer peer)
{
    zeno_connection *connection = &match->connections[peer];
    if (connection->state >= ZENO_CONNECTION_LOADING)
        zeno_seat_abandon(match, connection->player);
    *connection = (zeno_connection){0};
}

static void close_with_seat(zeno_match *match, zeno_peer peer)
{
    zeno_connection *connection = &match->connections[peer];
    if (connection->state >= ZENO_CONNECTION_LOADING)
        zeno_seat_free(match, connection->player);
    *connection = (zeno_connection){0};
    zeno_transport_close(match->options.transport, peer);
}

void zeno_connection_end(zeno_match *match, zeno_peer peer, zeno_farewell_reason reason, const char *format, ...)
{
    zeno_session_message message = {.type = ZENO_MESSAGE_FAREWELL, .farewell.reason = reason};
    char text[2 * sizeof message.farewell.text];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    zeno_text_copy_plain(message.farewell.text, sizeof message.farewell.text, text);

    if (reason != ZENO_FAREWELL_STOPPING) {
        char address[ZENO_ADDRESS_TEXT_CAPACITY];
        zeno_transport_address(match->options.transport, peer, address);
        ZENO_LOG_ABOUT_PEER(match, "%s %s: %s", reason == ZENO_FAREWELL_REFUSED ? "refused" : "dropped", address,
                            message.farewell.text);
    }
    zeno_connection_send(match, peer, &message);
    close_with_seat(match, peer);
}

static void lose(zeno_match *match, zeno_peer peer)
{
    const zeno_connection *connection = &match->connections[peer];
    if (connection->state == ZENO_CONNECTION_PLAYING)
        ZENO_LOG_ABOUT_PEER(match, "lost the connection to \"%s\" (player %u)", match->seats[connection->player].name,
                            connection->player);
    zeno_connection_forget(match, peer);
}

static void start_playing(zeno_match *match, zeno_peer peer)
{
    zeno_connection *connection = &match->connections[peer];
    zeno_player_id id = connection->player;
    const zeno_seat *seat = &match->seats[id];
    const char *return_text = match->world->players[id].present ? "is back" : "entered the new map";
    const char *arrival = seat->is_spectator ? "watches" : seat->has_played ? return_text : "joined";
    connection->state = ZENO_CONNECTION_PLAYING;
    connection->wants_map = false;
    zeno_seat_start_serving(match, id, connection->rules_revision);
    if (!seat->is_spectator && !match->world->players[id].present)
        zeno_seat_enter_world(match, id);

    char address[ZENO_ADDRESS_TEXT_CAPACITY];
    zeno_transport_address(match->options.transport, peer, address);
    ZENO_LOG_ABOUT_PEER(match, "\"%s\" (player %u) %s from %s", seat->name, id, arrival, address);
}

static bool take_session_message(zeno_match *match, zeno_peer peer, const uint8_t *bytes, size_t size)
{
    zeno_connection *connection = &match->connections[peer];
    if (size > 0 && bytes[0] >= ZENO_MESSAGE_GAME)
        return connection->state != ZENO_CONNECTION_GREETING && zeno_requests_take(match, peer, bytes, size);
    zeno_session_message message;
    if (!zeno_session_message_read(&message, bytes, size))
        return false;

    bool loading = connection->state == ZENO_CONNECTION_LOADING;
    bool is_about_map = message.type == ZENO_MESSAGE_MAP_REQUEST || message.type == ZENO_MESSAGE_READY;
    if (is_about_map && loading && message.map_edition != match->map_edition)
        return true;
    if (message.type == ZENO_MESSAGE_HELLO && connection->state == ZENO_CONNECTION_GREETING) {
        zeno_admit(match, peer, &message.hello);
    } else if (message.type == ZENO_MESSAGE_MAP_REQUEST && loading && !connection->wants_map) {
        connection->wants_map = true;
    } else if (message.type == ZENO_MESSAGE_READY && loading) {
        start_playing(match, peer);
    } else if (message.type == ZENO_MESSAGE_FAREWELL) {
        if (connection->state == ZENO_CONNECTION_PLAYING)
            ZENO_LOG_ABOUT_PEER(match, "\"%s\" (player %u) left", match->seats[connection->player].name,
                                connection->player);
        close_with_seat(match, peer);
    } else {
        return false;
    }
    return true;
}

static void on_connected(void *context, zeno_peer peer)
{
    zeno_match *match = context;
    zeno_input_tray_empty(match);
    match->connections[peer] =
        (zeno_connection){.state = ZENO_CONNECTION_GREETING, .heard_at = match->now, .advanced_at = match->now};
    if (match->stopping)
        zeno_connection_end(match, peer, ZENO_FAREWELL_STOPPING, "the server is shutting down");
}

static void on_received(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    zeno_match *match = context;
    if (channel == ZENO_CHANNEL_UNRELIABLE) {
        zeno_input_tray_add(match, peer, bytes, size);
        return;
    }
    zeno_input_tray_empty(match);
    zeno_connection_note_heard(match, &match->connections[peer]);
    if (channel != ZENO_CHANNEL_RELIABLE || !take_session_message(match, peer, bytes, size)) {
        match->counters.messages_refused++;
        zeno_connection_end(match, peer, ZENO_FAREWELL_DROPPED, "the client sent a malformed or unexpected message");
    }
}

static void on_ended(void *context, zeno_peer peer, zeno_link_end end)
{
    (void)end;
    zeno_input_tray_empty(context);
    lose(context, peer);
}

static void end_silent_connections(zeno_match *match)
{
    zeno_nanoseconds timeout = (zeno_nanoseconds)((double)match->settings.timeout_seconds * ZENO_SECOND);
    for (zeno_peer peer = 0; peer < match->connection_capacity; peer++) {
        const zeno_connection *connection = &match->connections[peer];
        if (connection->state == ZENO_CONNECTION_NONE)
            continue;
        if (match->now - connection->heard_at > timeout) {
            lose(match, peer);
            zeno_transport_close(match->options.transport, peer);
        } else if (connection->state == ZENO_CONNECTION_LOADING &&
                   match->now - connection->advanced_at > LOADING_PATIENCE) {
            zeno_connection_end(match, peer, ZENO_FAREWELL_DROPPED, "the client took too long to load the map");
        }
    }
}

void zeno_connections_receive(zeno_match *match)
{
    zeno_transport_handler handler = {match, on_connected, on_received, on_ended};
    zeno_transport_poll(match->options.transport, match->now, &handler);
    zeno_input_tray_empty(match);
    end_silent_connections(match);
}
