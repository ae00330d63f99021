#include "transport/udp/reading.h"

#include "transport/udp/inbox.h"

enum {
    /* Below this, asking for turns to empty the inbox would cost more than its batches save. */
    READS_BEFORE_BATCHING = 32
};

void zeno_reading_count(zeno_endpoint *endpoint, size_t size)
{
    endpoint->datagrams_read++;
    endpoint->transport.counters.datagrams_received++;
    endpoint->transport.counters.bytes_received += size;
}

bool zeno_reading_may_go_on(const zeno_endpoint *endpoint)
{
    return endpoint->datagrams_read < endpoint->role->most_reads_per_poll + 2 * endpoint->extent;
}

static zeno_udp_address sender_of(const ENetHost *host)
{
    return (zeno_udp_address){.host = host->receivedAddress.host, .port = host->receivedAddress.port};
}

static bool screen(zeno_endpoint *endpoint)
{
    const ENetHost *host = endpoint->host;
    if (endpoint->wakes_unread > 0 && host->receivedDataLength == ZENO_SOCKET_WAKE_BYTES) {
        endpoint->wakes_unread--;
        return false;
    }
    zeno_reading_count(endpoint, host->receivedDataLength);
    if (host->receivedDataLength > ZENO_MOST_DATAGRAM_BYTES || host->receivedAddress.port == 0)
        return zeno_endpoint_drop(endpoint, ZENO_DROP_MALFORMED);
    return endpoint->role->screen(endpoint, sender_of(host));
}

/* Puts the next datagram in the place of the one that ENet read. */
static bool take_next(zeno_endpoint *endpoint)
{
    ENetHost *host = endpoint->host;
    if (endpoint->inbox->count == 0 && endpoint->datagrams_read >= READS_BEFORE_BATCHING &&
        zeno_reading_may_go_on(endpoint))
        zeno_inbox_fill(endpoint->inbox, host->socket);
    zeno_datagram *next = zeno_inbox_take(endpoint->inbox);
    if (!next)
        return false;
    host->receivedAddress = (ENetAddress){.host = next->sender.host, .port = next->sender.port};
    host->receivedData = next->bytes;
    host->receivedDataLength = next->size;
    return true;
}

bool zeno_reading_take_turn(zeno_endpoint *endpoint)
{
    const ENetHost *host = endpoint->host;
    endpoint->turns++;
    if (!endpoint->inbox)
        return screen(endpoint);
    zeno_inbox_add(endpoint->inbox, sender_of(host), host->receivedData, host->receivedDataLength);
    while (take_next(endpoint))
        if (screen(endpoint))
            return true;
    return false;
}

/* It gives up if the last wake brought no turn, as a firewall may drop them. */
bool zeno_reading_ask_for_turn(zeno_endpoint *endpoint)
{
    if (!endpoint->inbox || endpoint->inbox->count == 0 || endpoint->turns == endpoint->turns_at_wake)
        return false;
    endpoint->turns_at_wake = endpoint->turns;
    endpoint->wakes_unread++;
    zeno_socket_wake(endpoint->host->socket);
    return true;
}
