#include "match/connections/connections.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void zeno_connections_send(zeno_connections *connections, zeno_peer peer, const zeno_session_message *message)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    size_t size = zeno_session_message_write(message, bytes, sizeof bytes);
    /* If it fails the peer is gone or choked, and its silence ends the connection. */
    (void)zeno_transport_send(connections->transport, peer, ZENO_CHANNEL_RELIABLE, bytes, size);
}

void zeno_connections_forget(zeno_connections *connections, zeno_peer peer)
{
    zeno_connection *connection = &connections->by_peer[peer];
    if (connection->state >= ZENO_CONNECTION_LOADING) {
        zeno_slot *slot = &connections->slots->by_id[connection->player];
        slot->is_served = false;
        slot->peer = ZENO_NO_PEER;
        slot->abandoned_at = connections->now;
        slot->heard_at = connection->heard_at;
    }
    *connection = (zeno_connection){0};
}

void zeno_connections_drop(zeno_connections *connections, zeno_peer peer)
{
    zeno_connections_forget(connections, peer);
    zeno_transport_close(connections->transport, peer);
}

void zeno_connections_close(zeno_connections *connections, zeno_peer peer)
{
    if (connections->by_peer[peer].state >= ZENO_CONNECTION_LOADING)
        zeno_connections_free_slot(connections, connections->by_peer[peer].player);
    zeno_connections_drop(connections, peer);
}

void zeno_connections_end(zeno_connections *connections, zeno_peer peer, zeno_farewell_reason reason,
                          const char *format, ...)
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
        zeno_transport_address(connections->transport, peer, address);
        ZENO_LOG_ABOUT_PEER(connections, "%s %s: %s", reason == ZENO_FAREWELL_REFUSED ? "refused" : "dropped", address,
                            message.farewell.text);
    }
    zeno_connections_send(connections, peer, &message);
    zeno_connections_close(connections, peer);
}
