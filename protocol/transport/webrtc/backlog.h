/* What each channel has given to SCTP and the peer has not yet acknowledged. usrsctp tells only the sum, so this
 * follows the DATA chunks that leave and the SACKs that arrive. */
#ifndef ZENO_TRANSPORT_WEBRTC_BACKLOG_H
#define ZENO_TRANSPORT_WEBRTC_BACKLOG_H

#include "transport/operations.h"
#include "transport/webrtc/sctp_chunk.h"

enum {
    ZENO_BACKLOG_MOST_CHUNKS = 8192
};

typedef struct zeno_sent_chunk {
    uint16_t size;
    uint8_t channel;
    bool ends_message;
} zeno_sent_chunk;

/* A zeroed one is empty. */
typedef struct zeno_backlog {
    zeno_send_queue queues[ZENO_CHANNEL_COUNT];
    bool has_sent;
    bool has_progressed;   /* since the last check */
    bool holds_unreliable; /* one has not left, because the peer's receive window is shut */
    uint32_t oldest_tsn;
    uint32_t next_tsn;
    uint32_t skippable_tsn; /* by the last SACK, all up to here has arrived or is unreliable and missing */
    zeno_nanoseconds progressed_at;
    zeno_sent_chunk sent[ZENO_BACKLOG_MOST_CHUNKS];
} zeno_backlog;

bool zeno_backlog_has_room(const zeno_backlog *backlog, zeno_channel channel, size_t size);

/* Call it before SCTP gets the message, and remove the message if SCTP refuses it. */
void zeno_backlog_add(zeno_backlog *backlog, zeno_channel channel, size_t size);
void zeno_backlog_remove(zeno_backlog *backlog, zeno_channel channel, size_t size);

void zeno_backlog_note_sent(zeno_backlog *backlog, const zeno_sctp_chunk *data);
void zeno_backlog_acknowledge(zeno_backlog *backlog, const zeno_sctp_chunk *sack);

/* Moves the TSN of an outgoing FORWARD-TSN chunk on to `skippable_tsn`. usrsctp skips only one lost message in each
 * round trip, so with more losses than that its queue would grow until it held up everything. */
void zeno_backlog_skip_further(const zeno_backlog *backlog, uint8_t *forward_tsn);

/* Whether the reliable channels are empty. */
bool zeno_backlog_is_delivered(const zeno_backlog *backlog);

/* Whether something has waited for ZENO_UNACKNOWLEDGED_LIMIT with nothing acknowledged. Ask it regularly. */
bool zeno_backlog_is_stuck(zeno_backlog *backlog, zeno_nanoseconds now);

#endif
