#include "transport/webrtc/bundle.h"

#include <string.h>

/* Returns where the DATA starts, or 0 if the packet must travel alone. */
static size_t find_data(const uint8_t *packet, size_t size)
{
    zeno_sctp_chunk chunk;
    for (size_t at = ZENO_SCTP_HEADER_BYTES; zeno_sctp_next_chunk(packet, size, &at, &chunk);) {
        if (chunk.type == ZENO_SCTP_DATA)
            return (size_t)(chunk.bytes - packet);
        if (chunk.type != ZENO_SCTP_SACK && chunk.type != ZENO_SCTP_FORWARD_TSN)
            return 0;
    }
    return size;
}

bool zeno_bundle_add(zeno_bundle *bundle, const uint8_t *packet, size_t size)
{
    size_t data_at = find_data(packet, size);
    size_t joined_size = bundle->size > 0 ? bundle->size + size - ZENO_SCTP_HEADER_BYTES : size;
    if (data_at == 0 || joined_size > sizeof bundle->packet)
        return false;
    if (bundle->size == 0) {
        memcpy(bundle->packet, packet, size);
        bundle->data_at = data_at;
    } else {
        size_t control_size = data_at - ZENO_SCTP_HEADER_BYTES;
        uint8_t *data = bundle->packet + bundle->data_at;
        memmove(data + control_size, data, bundle->size - bundle->data_at);
        memcpy(data, packet + ZENO_SCTP_HEADER_BYTES, control_size);
        memcpy(bundle->packet + bundle->size + control_size, packet + data_at, size - data_at);
        bundle->data_at += control_size;
    }
    bundle->size = joined_size;
    return true;
}
