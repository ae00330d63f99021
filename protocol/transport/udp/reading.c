#include "transport/udp/reading.h"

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

bool zeno_reading_screen(zeno_endpoint *endpoint)
{
    const ENetHost *host = endpoint->host;
    zeno_reading_count(endpoint, host->receivedDataLength);
    if (host->receivedDataLength > ZENO_MOST_DATAGRAM_BYTES || host->receivedAddress.port == 0)
        return zeno_endpoint_drop(endpoint, ZENO_DROP_MALFORMED);
    return endpoint->role->screen(endpoint, zeno_reading_sender(host));
}
