#include "transport/webrtc/stun.h"

#include "transport/internet.h"
#include "transport/webrtc/big_endian.h"
#include "transport/webrtc/crc32.h"
#include "transport/webrtc/greeting.h"

#include <openssl/hmac.h>
#include <string.h>

#define USERNAME_START ZENO_ICE_UFRAG ":"

enum {
    BINDING_REQUEST = 0x0001,
    BINDING_SUCCESS = 0x0101,
    MAGIC_COOKIE = 0x2112A442,
    FINGERPRINT_MASK = 0x5354554E,
    HOST_CANDIDATE_PRIORITY = 0x7E0000FF,

    USERNAME = 0x0006,
    MESSAGE_INTEGRITY = 0x0008,
    XOR_MAPPED_ADDRESS = 0x0020,
    PRIORITY = 0x0024,
    USE_CANDIDATE = 0x0025,
    FINGERPRINT = 0x8028,
    ICE_CONTROLLING = 0x802A,

    TRANSACTION_AT = 8,
    HEADER_BYTES = 20,
    ATTRIBUTE_HEADER_BYTES = 4,
    DIGEST_BYTES = 20,
    INTEGRITY_BYTES = ATTRIBUTE_HEADER_BYTES + DIGEST_BYTES,
    FINGERPRINT_BYTES = ATTRIBUTE_HEADER_BYTES + 4,
    USERNAME_START_BYTES = sizeof USERNAME_START - 1,
};

static uint32_t fingerprint_of(const uint8_t *bytes, size_t size)
{
    return zeno_crc32(bytes, size) ^ FINGERPRINT_MASK;
}

/* It covers a header whose length ends the message with the integrity attribute, whatever follows that. */
static void integrity_of(const uint8_t *message, size_t size, uint8_t digest[DIGEST_BYTES])
{
    uint8_t covered[ZENO_MOST_DATAGRAM_BYTES];
    memcpy(covered, message, size);
    zeno_big_endian_write(covered + 2, 2, size + INTEGRITY_BYTES - HEADER_BYTES);
    memset(digest, 0, DIGEST_BYTES);
    HMAC(EVP_sha1(), ZENO_ICE_PASSWORD, sizeof ZENO_ICE_PASSWORD - 1, covered, size, digest, NULL);
}

static size_t attribute_size(size_t value_size)
{
    return ATTRIBUTE_HEADER_BYTES + (value_size + 3) / 4 * 4;
}

/* Returns where the first attribute of this type starts, or 0 if none lies wholly before `end`. */
static size_t find_attribute(const uint8_t *message, size_t end, uint16_t type, size_t *value_size)
{
    for (size_t at = HEADER_BYTES; at + ATTRIBUTE_HEADER_BYTES <= end; at += attribute_size(*value_size)) {
        *value_size = zeno_big_endian_read(message + at + 2, 2);
        if (zeno_big_endian_read(message + at, 2) == type)
            return at + attribute_size(*value_size) <= end ? at : 0;
    }
    return 0;
}

/* Returns how many bytes a good integrity attribute covers, or 0. */
static size_t verify(const uint8_t *message, size_t size, uint16_t type)
{
    if (size < ZENO_STUN_RESPONSE_BYTES || size > ZENO_MOST_DATAGRAM_BYTES ||
        zeno_big_endian_read(message, 2) != type || zeno_big_endian_read(message + 2, 2) != size - HEADER_BYTES ||
        zeno_big_endian_read(message + 4, 4) != MAGIC_COOKIE)
        return 0;
    size_t value_size;
    size_t end = size - FINGERPRINT_BYTES;
    if (find_attribute(message, size, FINGERPRINT, &value_size) != end || value_size != 4 ||
        zeno_big_endian_read(message + end + ATTRIBUTE_HEADER_BYTES, 4) != fingerprint_of(message, end))
        return 0;
    size_t covered = find_attribute(message, end, MESSAGE_INTEGRITY, &value_size);
    if (covered == 0 || value_size != DIGEST_BYTES)
        return 0;
    uint8_t digest[DIGEST_BYTES];
    integrity_of(message, covered, digest);
    return memcmp(digest, message + covered + ATTRIBUTE_HEADER_BYTES, DIGEST_BYTES) == 0 ? covered : 0;
}

bool zeno_stun_read_request(const uint8_t *datagram, size_t size, zeno_stun_request *request)
{
    size_t name_size;
    size_t at = find_attribute(datagram, verify(datagram, size, BINDING_REQUEST), USERNAME, &name_size);
    if (at == 0 || name_size <= USERNAME_START_BYTES)
        return false;
    const uint8_t *name = datagram + at + ATTRIBUTE_HEADER_BYTES;
    *request = (zeno_stun_request){.transaction = datagram + TRANSACTION_AT,
                                   .ufrag = name + USERNAME_START_BYTES,
                                   .ufrag_size = name_size - USERNAME_START_BYTES};
    return memcmp(name, USERNAME_START, USERNAME_START_BYTES) == 0;
}

bool zeno_stun_is_response(const uint8_t *datagram, size_t size, const uint8_t transaction[ZENO_STUN_TRANSACTION_BYTES])
{
    return verify(datagram, size, BINDING_SUCCESS) > 0 &&
           memcmp(datagram + TRANSACTION_AT, transaction, ZENO_STUN_TRANSACTION_BYTES) == 0;
}

static size_t begin(uint8_t *message, size_t whole_size, uint16_t type, const uint8_t *transaction)
{
    memset(message, 0, whole_size);
    zeno_big_endian_write(message, 2, type);
    zeno_big_endian_write(message + 2, 2, whole_size - HEADER_BYTES);
    zeno_big_endian_write(message + 4, 4, MAGIC_COOKIE);
    memcpy(message + TRANSACTION_AT, transaction, ZENO_STUN_TRANSACTION_BYTES);
    return HEADER_BYTES;
}

/* Returns where its value goes. */
static uint8_t *add_attribute(uint8_t *message, size_t *size, uint16_t type, size_t value_size)
{
    uint8_t *attribute = message + *size;
    zeno_big_endian_write(attribute, 2, type);
    zeno_big_endian_write(attribute + 2, 2, value_size);
    *size += attribute_size(value_size);
    return attribute + ATTRIBUTE_HEADER_BYTES;
}

static void finish(uint8_t *message, size_t size)
{
    size_t covered = size;
    integrity_of(message, covered, add_attribute(message, &size, MESSAGE_INTEGRITY, DIGEST_BYTES));
    uint32_t fingerprint = fingerprint_of(message, size);
    zeno_big_endian_write(add_attribute(message, &size, FINGERPRINT, 4), 4, fingerprint);
}

void zeno_stun_write_response(const zeno_stun_request *request, zeno_udp_address sender,
                              uint8_t response[ZENO_STUN_RESPONSE_BYTES])
{
    size_t size = begin(response, ZENO_STUN_RESPONSE_BYTES, BINDING_SUCCESS, request->transaction);
    uint8_t *address = add_attribute(response, &size, XOR_MAPPED_ADDRESS, 8);
    address[1] = 1; /* IPv4 */
    zeno_big_endian_write(address + 2, 2, sender.port ^ (MAGIC_COOKIE >> 16));
    zeno_big_endian_write(address + 4, 4, ntohl(sender.host) ^ MAGIC_COOKIE);
    finish(response, size);
}

void zeno_stun_write_request(const uint8_t transaction[ZENO_STUN_TRANSACTION_BYTES],
                             const char ufrag[ZENO_STUN_UFRAG_BYTES], uint8_t request[ZENO_STUN_REQUEST_BYTES])
{
    size_t size = begin(request, ZENO_STUN_REQUEST_BYTES, BINDING_REQUEST, transaction);
    uint8_t *name = add_attribute(request, &size, USERNAME, USERNAME_START_BYTES + ZENO_STUN_UFRAG_BYTES);
    memcpy(name, USERNAME_START, USERNAME_START_BYTES);
    memcpy(name + USERNAME_START_BYTES, ufrag, ZENO_STUN_UFRAG_BYTES);
    zeno_big_endian_write(add_attribute(request, &size, PRIORITY, 4), 4, HOST_CANDIDATE_PRIORITY);
    add_attribute(request, &size, ICE_CONTROLLING, 8);
    add_attribute(request, &size, USE_CANDIDATE, 0);
    finish(request, size);
}
