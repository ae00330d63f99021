#include "transport/webrtc/dtls_record.h"

#include "transport/webrtc/big_endian.h"

#include <string.h>

enum {
    CHANGE_CIPHER_SPEC = 20,
    HANDSHAKE = 22,
    CLIENT_HELLO = 1,
    HELLO_VERIFY_REQUEST = 3,
    /* A HelloVerifyRequest has this version, whichever is then agreed. */
    DTLS_1_0 = 0xFEFF,

    RECORD_HEADER_BYTES = 13,
    MESSAGE_HEADER_BYTES = 12,
    VERSION_BYTES = 2,
    /* AES-GCM's nonce and tag. OpenSSL ends the connection at a shorter record, which anybody could forge. */
    SEAL_BYTES = 24,
};

static bool read_record(const uint8_t *bytes, size_t size, zeno_dtls_record *record)
{
    if (size < RECORD_HEADER_BYTES)
        return false;
    uint64_t epoch = zeno_big_endian_read(bytes + 3, 2);
    size_t body_size = zeno_big_endian_read(bytes + 11, 2);
    *record = (zeno_dtls_record){.bytes = bytes,
                                 .size = RECORD_HEADER_BYTES + body_size,
                                 .type = bytes[0],
                                 .is_sealed = epoch == 1,
                                 .sequence = zeno_big_endian_read(bytes + 5, 6)};
    if (record->size > size || record->type < CHANGE_CIPHER_SPEC || bytes[1] != DTLS_1_0 >> 8)
        return false;
    return record->is_sealed ? record->type <= ZENO_DTLS_APPLICATION_DATA && body_size > SEAL_BYTES
                             : record->type <= HANDSHAKE && epoch == 0 && body_size > 0;
}

size_t zeno_dtls_split(const uint8_t *datagram, size_t size, zeno_dtls_record records[ZENO_DTLS_MOST_RECORDS])
{
    size_t count = 0;
    for (size_t at = 0; at < size; at += records[count++].size)
        if (count == ZENO_DTLS_MOST_RECORDS || !read_record(datagram + at, size - at, &records[count]))
            return 0;
    return count;
}

bool zeno_dtls_read_hello(const zeno_dtls_record *record, zeno_dtls_hello *hello)
{
    const size_t random_at = RECORD_HEADER_BYTES + MESSAGE_HEADER_BYTES + VERSION_BYTES;
    const size_t session_at = random_at + ZENO_DTLS_RANDOM_BYTES;
    const uint8_t *message = record->bytes + RECORD_HEADER_BYTES;
    if (record->type != HANDSHAKE || record->is_sealed || record->size <= session_at || message[0] != CLIENT_HELLO ||
        zeno_big_endian_read(message + 6, 3) != 0) /* the fragment's offset */
        return false;
    size_t cookie_at = session_at + 1 + record->bytes[session_at];
    if (record->size <= cookie_at)
        return false;
    *hello = (zeno_dtls_hello){.random = record->bytes + random_at,
                               .cookie = record->bytes + cookie_at + 1,
                               .cookie_size = record->bytes[cookie_at]};
    return record->size > cookie_at + hello->cookie_size;
}

void zeno_dtls_write_verify_request(const zeno_dtls_record *hello, const zeno_cookie *cookie,
                                    uint8_t request[ZENO_DTLS_VERIFY_REQUEST_BYTES])
{
    const size_t body_size = VERSION_BYTES + 1 + sizeof *cookie;
    memset(request, 0, ZENO_DTLS_VERIFY_REQUEST_BYTES);
    request[0] = HANDSHAKE;
    zeno_big_endian_write(request + 1, VERSION_BYTES, DTLS_1_0);
    zeno_big_endian_write(request + 5, 6, hello->sequence);
    zeno_big_endian_write(request + 11, 2, MESSAGE_HEADER_BYTES + body_size);

    uint8_t *message = request + RECORD_HEADER_BYTES;
    message[0] = HELLO_VERIFY_REQUEST;
    zeno_big_endian_write(message + 1, 3, body_size);
    zeno_big_endian_write(message + 9, 3, body_size); /* it is its own only fragment */

    uint8_t *body = message + MESSAGE_HEADER_BYTES;
    zeno_big_endian_write(body, VERSION_BYTES, DTLS_1_0);
    body[VERSION_BYTES] = sizeof *cookie;
    memcpy(body + VERSION_BYTES + 1, cookie, sizeof *cookie);
}
