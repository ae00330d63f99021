#include "transport/webrtc/lost_inputs.h"

#include <string.h>

enum {
    /* In one packet, which bounds the work that a peer can ask for. */
    MOST_FILLERS = 8,
    FILLER_BYTES = ZENO_SCTP_DATA_HEADER_BYTES + 4,
};

static void input_fillers(zeno_sctp_socket *socket, const uint8_t *header, uint32_t first_tsn, uint32_t count)
{
    uint8_t packet[ZENO_SCTP_HEADER_BYTES + MOST_FILLERS * FILLER_BYTES] = {0};
    memcpy(packet, header, ZENO_SCTP_HEADER_BYTES);
    uint8_t *chunk = packet + ZENO_SCTP_HEADER_BYTES;
    for (uint32_t index = 0; index < count && index < MOST_FILLERS; index++, chunk += FILLER_BYTES) {
        chunk[1] = ZENO_SCTP_WHOLE | ZENO_SCTP_UNORDERED;
        zeno_big_endian_write(chunk + 2, 2, FILLER_BYTES);
        zeno_big_endian_write(chunk + 4, 4, first_tsn + index);
        zeno_big_endian_write(chunk + 12, 4, ZENO_SCTP_FILLER_PROTOCOL);
    }
    zeno_sctp_input(socket, packet, (size_t)(chunk - packet));
}

void zeno_lost_inputs_fill(zeno_lost_inputs *newest, zeno_sctp_socket *socket, uint8_t *packet, size_t size)
{
    uint32_t fillers_left = MOST_FILLERS;
    zeno_sctp_chunk chunk;
    for (size_t at = ZENO_SCTP_HEADER_BYTES; zeno_sctp_next_chunk(packet, size, &at, &chunk);) {
        if (chunk.type != ZENO_SCTP_DATA || zeno_sctp_stream(&chunk) != ZENO_CHANNEL_UNRELIABLE)
            continue;
        uint8_t flags = chunk.bytes[1] & (ZENO_SCTP_WHOLE | ZENO_SCTP_UNORDERED);
        packet[chunk.bytes + 1 - packet] |= ZENO_SCTP_UNORDERED;
        zeno_lost_inputs next = {true, zeno_sctp_tsn(&chunk), (uint16_t)zeno_big_endian_read(chunk.bytes + 10, 2)};
        if (flags != ZENO_SCTP_WHOLE || (newest->has_message && (int32_t)(next.tsn - newest->tsn) <= 0))
            continue;
        uint32_t missing = next.tsn - newest->tsn - 1;
        if (newest->has_message && missing > 0 && missing <= fillers_left &&
            missing == (uint16_t)(next.number - newest->number - 1)) {
            input_fillers(socket, packet, newest->tsn + 1, missing);
            fillers_left -= missing;
        }
        *newest = next;
    }
}
