/* Sends the map to the clients that lack it. Together they get a fixed share of each tick and of memory, so that any
 * number of downloads leaves those who are playing undisturbed. */
#include "match/connections/connections.h"

#include "base/min_max.h"

#include <string.h>

enum {
    BYTES_PER_SECOND = 4 << 20,
    TOTAL_BACKLOG_BYTES = 2 << 20,
};

static bool is_downloading(const zeno_connections *connections, const zeno_connection *connection)
{
    return connection->wants_map && connection->map_bytes_sent < connections->simulation->map->size;
}

/* Returns the bytes sent. */
static size_t send_pieces(zeno_connections *connections, zeno_peer peer, size_t allowance, size_t most_backlog)
{
    zeno_transport *transport = connections->transport;
    const zeno_map *map = connections->simulation->map;
    zeno_connection *connection = &connections->by_peer[peer];
    size_t sent = 0;
    while (sent < allowance && is_downloading(connections, connection) &&
           zeno_transport_backlog(transport, peer, ZENO_CHANNEL_BULK) < most_backlog) {
        uint8_t piece[ZENO_MOST_MESSAGE_BYTES];
        size_t size = ZENO_MIN(map->size - connection->map_bytes_sent, sizeof piece - 1);
        piece[0] = (uint8_t)connections->simulation->map_number;
        memcpy(piece + 1, map->bytes + connection->map_bytes_sent, size);
        if (!zeno_transport_send(transport, peer, ZENO_CHANNEL_BULK, piece, size + 1))
            break;
        connection->map_bytes_sent += (uint32_t)size;
        connection->advanced_at = connections->now;
        sent += size;
    }
    return sent;
}

void zeno_downloads_send(zeno_connections *connections)
{
    size_t downloads = 0;
    for (zeno_peer peer = 0; peer < connections->capacity; peer++)
        downloads += is_downloading(connections, &connections->by_peer[peer]);
    if (downloads == 0)
        return;

    size_t most_backlog = ZENO_MIN(TOTAL_BACKLOG_BYTES / downloads, ZENO_BULK_BACKLOG_BYTES);
    size_t allowance = BYTES_PER_SECOND / connections->simulation->world->rules.tick_rate;
    size_t sent = 0;
    for (uint32_t i = 0; i < connections->capacity && sent < allowance; i++) {
        connections->next_download = (connections->next_download + 1) % connections->capacity;
        sent +=
            send_pieces(connections, (zeno_peer)connections->next_download, allowance / downloads + 1, most_backlog);
    }
}
