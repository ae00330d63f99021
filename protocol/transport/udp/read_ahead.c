#include "transport/udp/read_ahead.h"

#include "transport/udp/inbox.h"
#include "transport/udp/reading.h"

#include <string.h>

enum {
    /* Below this, asking for turns to empty the inbox would cost more than its batches save. */
    READS_BEFORE_BATCHING = 32
};

static bool is_wake(zeno_endpoint *endpoint)
{
    if (endpoint->wakes_unread == 0 || endpoint->host->receivedDataLength != ZENO_SOCKET_WAKE_BYTES)
        return false;
    endpoint->wakes_unread--;
    return true;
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

bool zeno_read_ahead_take_turn(zeno_endpoint *endpoint)
{
    ENetHost *host = endpoint->host;
    zeno_inbox_add(endpoint->inbox, zeno_reading_sender(host), host->receivedData, host->receivedDataLength);
    while (take_next(endpoint)) {
        if (!is_wake(endpoint) && zeno_reading_screen(endpoint)) {
            host->receivedData = memcpy(host->packetData[0], host->receivedData, host->receivedDataLength);
            return true;
        }
    }
    return false;
}

/* It gives up if the last wake brought no turn, as a firewall may drop them. */
bool zeno_read_ahead_ask_for_turn(zeno_endpoint *endpoint)
{
    if (endpoint->inbox->count == 0 || endpoint->turns == endpoint->turns_at_wake)
        return false;
    endpoint->turns_at_wake = endpoint->turns;
    endpoint->wakes_unread++;
    zeno_socket_wake(endpoint->host->socket);
    return true;
}
