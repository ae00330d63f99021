#include "transport/webrtc/backlog.h"

enum {
    /* SCTP keeps an unreliable message too, until it is acknowledged or given up. */
    MOST_UNRELIABLE_MESSAGES = 1024,
    MOST_UNRELIABLE_BYTES = 512 * 1024,
};

static size_t size_on_wire(size_t size)
{
    return size > 0 ? size : 1;
}

bool zeno_backlog_has_room(const zeno_backlog *backlog, zeno_channel channel, size_t size)
{
    const zeno_send_queue *queue = &backlog->queues[channel];
    if (channel != ZENO_CHANNEL_UNRELIABLE)
        return zeno_send_queue_has_room(queue, channel, size_on_wire(size));
    return !backlog->holds_unreliable && queue->messages < MOST_UNRELIABLE_MESSAGES &&
           queue->bytes + size <= MOST_UNRELIABLE_BYTES;
}

void zeno_backlog_add(zeno_backlog *backlog, zeno_channel channel, size_t size)
{
    zeno_send_queue_add(&backlog->queues[channel], size_on_wire(size));
    backlog->holds_unreliable |= channel == ZENO_CHANNEL_UNRELIABLE;
}

void zeno_backlog_remove(zeno_backlog *backlog, zeno_channel channel, size_t size)
{
    zeno_send_queue_remove(&backlog->queues[channel], size_on_wire(size));
    backlog->holds_unreliable &= channel != ZENO_CHANNEL_UNRELIABLE;
}

void zeno_backlog_note_sent(zeno_backlog *backlog, const zeno_sctp_chunk *data)
{
    uint32_t tsn = zeno_sctp_tsn(data);
    if (!backlog->has_sent) {
        backlog->oldest_tsn = backlog->next_tsn = tsn;
        backlog->skippable_tsn = tsn - 1;
    }
    backlog->has_sent = true;
    if (tsn != backlog->next_tsn || tsn - backlog->oldest_tsn == ZENO_BACKLOG_MOST_CHUNKS)
        return;
    backlog->sent[backlog->next_tsn++ % ZENO_BACKLOG_MOST_CHUNKS] =
        (zeno_sent_chunk){.size = (uint16_t)(data->size - ZENO_SCTP_DATA_HEADER_BYTES),
                          .channel = (uint8_t)zeno_sctp_stream(data),
                          .ends_message = data->bytes[1] & ZENO_SCTP_LAST_FRAGMENT};
    backlog->holds_unreliable &= zeno_sctp_stream(data) != ZENO_CHANNEL_UNRELIABLE;
}

static bool is_in_flight(const zeno_backlog *backlog, uint32_t tsn)
{
    return tsn - backlog->oldest_tsn < backlog->next_tsn - backlog->oldest_tsn;
}

/* A SACK's blocks give the runs that have arrived, as offsets from its TSN. */
static uint32_t find_skippable(const zeno_backlog *backlog, const zeno_sctp_chunk *sack)
{
    uint32_t base = zeno_sctp_tsn(sack);
    uint32_t reached = 0;
    size_t end = ZENO_SCTP_SACK_HEADER_BYTES + 4 * zeno_big_endian_read(sack->bytes + 12, 2);
    for (size_t at = ZENO_SCTP_SACK_HEADER_BYTES; at < end && at + 4 <= sack->size; at += 4) {
        uint32_t first = (uint32_t)zeno_big_endian_read(sack->bytes + at, 2);
        uint32_t last = (uint32_t)zeno_big_endian_read(sack->bytes + at + 2, 2);
        if (first <= reached || last < first || !is_in_flight(backlog, base + last))
            break;
        for (; reached + 1 < first; reached++)
            if (backlog->sent[(base + reached + 1) % ZENO_BACKLOG_MOST_CHUNKS].channel != ZENO_CHANNEL_UNRELIABLE)
                return base + reached;
        reached = last;
    }
    return base + reached;
}

void zeno_backlog_acknowledge(zeno_backlog *backlog, const zeno_sctp_chunk *sack)
{
    uint32_t tsn = zeno_sctp_tsn(sack);
    while (is_in_flight(backlog, tsn)) {
        zeno_sent_chunk chunk = backlog->sent[backlog->oldest_tsn++ % ZENO_BACKLOG_MOST_CHUNKS];
        backlog->queues[chunk.channel].bytes -= chunk.size;
        backlog->queues[chunk.channel].messages -= chunk.ends_message;
        backlog->has_progressed = true;
    }
    if (tsn + 1 == backlog->oldest_tsn)
        backlog->skippable_tsn = find_skippable(backlog, sack);
}

void zeno_backlog_skip_further(const zeno_backlog *backlog, uint8_t *forward_tsn)
{
    uint8_t *field = forward_tsn + ZENO_SCTP_CHUNK_HEADER_BYTES;
    uint32_t tsn = (uint32_t)zeno_big_endian_read(field, 4);
    if (is_in_flight(backlog, backlog->skippable_tsn) && (int32_t)(backlog->skippable_tsn - tsn) > 0)
        zeno_big_endian_write(field, 4, backlog->skippable_tsn);
}

bool zeno_backlog_is_delivered(const zeno_backlog *backlog)
{
    return backlog->queues[ZENO_CHANNEL_RELIABLE].messages == 0 && backlog->queues[ZENO_CHANNEL_BULK].messages == 0;
}

bool zeno_backlog_is_stuck(zeno_backlog *backlog, zeno_nanoseconds now)
{
    bool is_empty = zeno_backlog_is_delivered(backlog) && backlog->queues[ZENO_CHANNEL_UNRELIABLE].messages == 0;
    if (is_empty || backlog->has_progressed)
        backlog->progressed_at = now;
    backlog->has_progressed = false;
    return now - backlog->progressed_at > ZENO_UNACKNOWLEDGED_LIMIT;
}
