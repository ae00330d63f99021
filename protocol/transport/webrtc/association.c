#include "transport/webrtc/association.h"

#include <string.h>

enum {
    /* usrsctp takes a chunk that fills a gap even when its buffer is full, so the gap must have a limit. */
    MOST_CHUNKS_AHEAD = 512,
    INIT_BYTES = 20,

    HEARTBEAT_BYTES = ZENO_HEARTBEAT_PACKET_BYTES - ZENO_SCTP_HEADER_BYTES,
    HEARTBEAT_INFORMATION = 1,
};

static void watch_output(void *owner, uint8_t *packet, size_t size)
{
    zeno_association *self = owner;
    self->peer_tag = (uint32_t)zeno_big_endian_read(packet + 4, 4);
    zeno_sctp_chunk chunk;
    for (size_t at = ZENO_SCTP_HEADER_BYTES; zeno_sctp_next_chunk(packet, size, &at, &chunk);) {
        if (chunk.type == ZENO_SCTP_DATA)
            zeno_backlog_note_sent(&self->backlog, &chunk);
        else if (chunk.type == ZENO_SCTP_SACK)
            self->received_tsn = zeno_sctp_tsn(&chunk);
        else if (chunk.type == ZENO_SCTP_FORWARD_TSN && self->is_listener)
            zeno_backlog_skip_further(&self->backlog, packet + (chunk.bytes - packet));
    }
    self->output(self->owner, packet, size);
}

bool zeno_association_open(zeno_association *self, bool is_listener)
{
    self->is_listener = is_listener;
    self->backlog.has_progressed = true;
    self->socket = (zeno_sctp_socket){.output = watch_output, .owner = self};
    return zeno_sctp_open(&self->socket, is_listener);
}

static zeno_association_result screen_data(const zeno_association *self, const zeno_sctp_chunk *data)
{
    if (data->size <= ZENO_SCTP_DATA_HEADER_BYTES ||
        data->size > ZENO_SCTP_DATA_HEADER_BYTES + ZENO_MOST_MESSAGE_BYTES ||
        zeno_sctp_stream(data) >= ZENO_CHANNEL_COUNT)
        return ZENO_ASSOCIATION_MALFORMED;
    /* Such a message is never held. */
    if (zeno_sctp_stream(data) == ZENO_CHANNEL_UNRELIABLE && (data->bytes[1] & ZENO_SCTP_WHOLE) == ZENO_SCTP_WHOLE)
        return ZENO_ASSOCIATION_TAKEN;
    /* Either way, so that a peer gains nothing by naming one first TSN and using another. */
    uint32_t distance = zeno_sctp_tsn(data) - self->received_tsn + MOST_CHUNKS_AHEAD;
    return self->is_listener && distance > 2 * MOST_CHUNKS_AHEAD ? ZENO_ASSOCIATION_TOO_FAR_AHEAD
                                                                 : ZENO_ASSOCIATION_TAKEN;
}

/* A late INIT is dropped, as it could restart the association. */
static zeno_association_result screen_init(zeno_association *self, const zeno_sctp_chunk *init)
{
    if (self->is_established || init->size < INIT_BYTES)
        return ZENO_ASSOCIATION_MALFORMED;
    self->received_tsn = (uint32_t)zeno_big_endian_read(init->bytes + 16, 4) - 1;
    return ZENO_ASSOCIATION_TAKEN;
}

static zeno_association_result screen(zeno_association *self, const zeno_sctp_chunk *chunk)
{
    switch (chunk->type) {
    case ZENO_SCTP_DATA:
        return screen_data(self, chunk);
    case ZENO_SCTP_INIT:
    case ZENO_SCTP_INIT_ACK:
        return screen_init(self, chunk);
    case ZENO_SCTP_SACK:
        return chunk->size >= ZENO_SCTP_SACK_HEADER_BYTES ? ZENO_ASSOCIATION_TAKEN : ZENO_ASSOCIATION_MALFORMED;
    case ZENO_SCTP_HEARTBEAT_ACK:
        if (chunk->size == HEARTBEAT_BYTES)
            self->heartbeat_echo = zeno_big_endian_read(chunk->bytes + 8, 8);
        return ZENO_ASSOCIATION_TAKEN;
    case ZENO_SCTP_ABORT:
    case ZENO_SCTP_SHUTDOWN:
        return ZENO_ASSOCIATION_CLOSED;
    case ZENO_SCTP_HEARTBEAT:
    case ZENO_SCTP_ERROR:
    case ZENO_SCTP_COOKIE_ECHO:
    case ZENO_SCTP_COOKIE_ACK:
    case ZENO_SCTP_RECONFIG:
    case ZENO_SCTP_FORWARD_TSN:
        return ZENO_ASSOCIATION_TAKEN;
    default:
        return ZENO_ASSOCIATION_MALFORMED;
    }
}

zeno_association_result zeno_association_take(zeno_association *self, uint8_t *packet, size_t size)
{
    zeno_sctp_chunk chunk, sack = {0};
    size_t at = ZENO_SCTP_HEADER_BYTES;
    do {
        if (!zeno_sctp_next_chunk(packet, size, &at, &chunk))
            return ZENO_ASSOCIATION_MALFORMED;
        zeno_association_result result = screen(self, &chunk);
        if (result != ZENO_ASSOCIATION_TAKEN)
            return result;
        if (chunk.type == ZENO_SCTP_SACK)
            sack = chunk;
    } while (at < size);

    if (sack.bytes) {
        zeno_backlog_acknowledge(&self->backlog, &sack);
        if (!zeno_backlog_is_delivered(&self->backlog))
            zeno_sctp_restore_window(&self->socket);
    }
    if (self->is_listener && self->is_established)
        zeno_lost_inputs_fill(&self->lost_inputs, &self->socket, packet, size);
    zeno_sctp_input(&self->socket, packet, size);
    self->is_established = self->is_established || zeno_sctp_is_established(&self->socket);
    return ZENO_ASSOCIATION_TAKEN;
}

bool zeno_association_send(zeno_association *self, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    if (!zeno_backlog_has_room(&self->backlog, channel, size))
        return false;
    zeno_backlog_add(&self->backlog, channel, size);
    zeno_sctp_restore_window(&self->socket);
    bool is_queued = zeno_sctp_send(&self->socket, channel, bytes, size);
    if (!is_queued)
        zeno_backlog_remove(&self->backlog, channel, size);
    return is_queued;
}

void zeno_association_write_heartbeat(const zeno_association *self, uint64_t number,
                                      uint8_t packet[ZENO_HEARTBEAT_PACKET_BYTES])
{
    memset(packet, 0, ZENO_HEARTBEAT_PACKET_BYTES);
    zeno_big_endian_write(packet + 4, 4, self->peer_tag);
    uint8_t *chunk = packet + ZENO_SCTP_HEADER_BYTES;
    chunk[0] = ZENO_SCTP_HEARTBEAT;
    zeno_big_endian_write(chunk + 2, 2, HEARTBEAT_BYTES);
    zeno_big_endian_write(chunk + 4, 2, HEARTBEAT_INFORMATION);
    zeno_big_endian_write(chunk + 6, 2, HEARTBEAT_BYTES - ZENO_SCTP_CHUNK_HEADER_BYTES);
    zeno_big_endian_write(chunk + 8, 8, number);
}
