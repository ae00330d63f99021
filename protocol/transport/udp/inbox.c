#include "transport/udp/inbox.h"

#include <assert.h>
#include <string.h>

enum {
    CAPACITY = 2 * ZENO_SOCKET_BATCH
};

void zeno_inbox_fill(zeno_inbox *inbox, int socket)
{
    assert(inbox->count == 0);
    inbox->first = 0;
    inbox->count = zeno_socket_receive_batch(socket, inbox->ring);
}

void zeno_inbox_add(zeno_inbox *inbox, zeno_udp_address sender, const uint8_t *bytes, size_t size)
{
    assert(inbox->count < CAPACITY);
    zeno_datagram *last = &inbox->ring[(inbox->first + inbox->count++) % CAPACITY];
    last->sender = sender;
    last->size = size;
    memcpy(last->bytes, bytes, size < sizeof last->bytes ? size : sizeof last->bytes);
}

zeno_datagram *zeno_inbox_take(zeno_inbox *inbox)
{
    if (inbox->count == 0)
        return NULL;
    inbox->count--;
    return &inbox->ring[inbox->first++ % CAPACITY];
}
