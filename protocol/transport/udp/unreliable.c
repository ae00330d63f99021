#include "transport/udp/unreliable.h"

#include <string.h>

/* A message's prefix is big-endian: a mark in the top four bits, and the size in the rest. */
enum {
    PREFIX_BYTES = 2,
    MARK = 0x10,
    MARK_BITS = 0xF0,
    MOST_IN_DATAGRAM = 32,
};

_Static_assert(ZENO_SEALED_BODY_AT + PREFIX_BYTES + ZENO_SEALED_TAG_BYTES == ZENO_MESSAGE_OVERHEAD_BYTES,
               "the simulated network and the snapshot budget count this overhead");

struct zeno_queued_message {
    zeno_queued_message *next;
    size_t size;
    uint8_t bytes[];
};

bool zeno_outbox_add(const zeno_endpoint *endpoint, zeno_peer_slot *slot, const uint8_t *bytes, size_t size)
{
    zeno_queued_message *message = endpoint->role->allocate_message(sizeof *message + size);
    if (!message)
        return false;
    *message = (zeno_queued_message){.size = size};
    memcpy(message->bytes, bytes, size);
    *(slot->outbox ? &slot->outbox_last->next : &slot->outbox) = message;
    slot->outbox_last = message;
    zeno_send_queue_add(&slot->queues[ZENO_CHANNEL_UNRELIABLE], size);
    return true;
}

static void remove_first(const zeno_endpoint *endpoint, zeno_peer_slot *slot)
{
    zeno_queued_message *message = slot->outbox;
    slot->outbox = message->next;
    zeno_send_queue_remove(&slot->queues[ZENO_CHANNEL_UNRELIABLE], message->size);
    endpoint->role->free_message(message);
}

void zeno_outbox_clear(const zeno_endpoint *endpoint, zeno_peer_slot *slot)
{
    while (slot->outbox)
        remove_first(endpoint, slot);
}

size_t zeno_outbox_fill(const zeno_endpoint *endpoint, zeno_peer_slot *slot, uint8_t datagram[ZENO_MOST_DATAGRAM_BYTES],
                        size_t size)
{
    for (size_t count = 0; slot->outbox && count < MOST_IN_DATAGRAM; count++) {
        const zeno_queued_message *message = slot->outbox;
        if (size + PREFIX_BYTES + message->size + ZENO_SEALED_TAG_BYTES > ZENO_MOST_DATAGRAM_BYTES)
            break;
        datagram[size] = (uint8_t)(MARK | message->size >> 8);
        datagram[size + 1] = (uint8_t)message->size;
        memcpy(datagram + size + PREFIX_BYTES, message->bytes, message->size);
        size += PREFIX_BYTES + message->size;
        remove_first(endpoint, slot);
    }
    return size;
}

static void send_batch(zeno_endpoint *endpoint, zeno_outgoing_datagram *batch, size_t count)
{
    zeno_transport_counters *counters = &endpoint->transport.counters;
    for (size_t next = 0; next < count;) {
        size_t sent = endpoint->role->send_batch(endpoint->host->socket, batch + next, count - next);
        if (sent == 0) {
            counters->send_drops += zeno_internet_last_status() == ZENO_INTERNET_WOULD_BLOCK;
            next++;
        }
        counters->datagrams_sent += sent;
        for (; sent > 0; sent--)
            counters->bytes_sent += batch[next++].size;
    }
}

void zeno_outboxes_send(zeno_endpoint *endpoint)
{
    /* A client is its own peer 0. */
    uint16_t addressee = endpoint->transport.listens ? 0 : endpoint->host->peers->outgoingPeerID;
    zeno_outgoing_datagram batch[ZENO_SOCKET_BATCH];
    size_t count = 0;
    for (zeno_peer_slot *slot = endpoint->slots; slot < endpoint->slots + endpoint->extent; slot++) {
        while (slot->outbox) {
            zeno_outgoing_datagram *datagram = &batch[count++];
            datagram->target = slot->address;
            datagram->bytes[0] = (uint8_t)(addressee >> 8);
            datagram->bytes[1] = (uint8_t)addressee;
            size_t size = zeno_outbox_fill(endpoint, slot, datagram->bytes, ZENO_SEALED_BODY_AT);
            datagram->size = zeno_sealing_seal(&slot->sealing, datagram->bytes, size);
            if (count == ZENO_SOCKET_BATCH) {
                send_batch(endpoint, batch, count);
                count = 0;
            }
        }
    }
    send_batch(endpoint, batch, count);
}

bool zeno_unreliable_starts(uint8_t first_byte)
{
    return (first_byte & MARK_BITS) == MARK;
}

static size_t size_in(const uint8_t prefix[PREFIX_BYTES])
{
    return (size_t)(prefix[0] & ~MARK_BITS) << 8 | prefix[1];
}

bool zeno_unreliable_is_well_formed(const uint8_t *bytes, size_t size)
{
    size_t at = 0;
    for (size_t count = 0; count < MOST_IN_DATAGRAM && at + PREFIX_BYTES <= size; count++) {
        if (!zeno_unreliable_starts(bytes[at]) || size_in(bytes + at) > ZENO_MOST_MESSAGE_BYTES)
            return false;
        at += PREFIX_BYTES + size_in(bytes + at);
    }
    return at == size;
}

/* The handler may close the connection, or start it anew. */
void zeno_unreliable_deliver(zeno_endpoint *endpoint, zeno_peer peer, const uint8_t *bytes, size_t size)
{
    const zeno_transport_handler *handler = endpoint->handler;
    for (size_t at = 0; at < size && endpoint->slots[peer].state == ZENO_PEER_SLOT_OPEN;
         at += PREFIX_BYTES + size_in(bytes + at))
        handler->received(handler->context, peer, ZENO_CHANNEL_UNRELIABLE, bytes + at + PREFIX_BYTES,
                          size_in(bytes + at));
}
