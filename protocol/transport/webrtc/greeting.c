#include "transport/webrtc/greeting.h"

#include <sodium.h>
#include <string.h>

/* The label keeps this signature apart from all else that the server's key signs. */
typedef struct statement {
    char label[16];
    uint8_t fingerprint[ZENO_FINGERPRINT_BYTES];
} statement;

static statement statement_of(const uint8_t fingerprint[ZENO_FINGERPRINT_BYTES])
{
    statement made = {.label = "zeno webrtc 1"};
    memcpy(made.fingerprint, fingerprint, sizeof made.fingerprint);
    return made;
}

zeno_greeting zeno_greeting_sign(const uint8_t secret_key[ZENO_SERVER_KEY_BYTES],
                                 const uint8_t fingerprint[ZENO_FINGERPRINT_BYTES])
{
    zeno_greeting greeting = {.version = ZENO_GREETING_VERSION, .verdict = ZENO_GREETING_ACCEPTED};
    uint8_t signing_key[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(greeting.server_key, signing_key, secret_key);
    statement signed_part = statement_of(fingerprint);
    crypto_sign_detached(greeting.signature, NULL, (const uint8_t *)&signed_part, sizeof signed_part, signing_key);
    sodium_memzero(signing_key, sizeof signing_key);
    return greeting;
}

static bool refuse(zeno_link_end *end, zeno_link_end cause)
{
    *end = cause;
    return false;
}

bool zeno_greeting_check(const uint8_t *message, size_t size, const uint8_t fingerprint[ZENO_FINGERPRINT_BYTES],
                         const uint8_t *pinned_key, uint8_t server_key[ZENO_SERVER_KEY_BYTES], zeno_link_end *end)
{
    zeno_greeting greeting;
    if (size != sizeof greeting || message[0] != ZENO_GREETING_VERSION)
        return refuse(end, ZENO_LINK_OTHER_VERSION);
    memcpy(&greeting, message, sizeof greeting);
    statement signed_part = statement_of(fingerprint);
    if (crypto_sign_verify_detached(greeting.signature, (const uint8_t *)&signed_part, sizeof signed_part,
                                    greeting.server_key) != 0)
        return refuse(end, ZENO_LINK_OTHER_KEY);
    memcpy(server_key, greeting.server_key, sizeof greeting.server_key);
    if (pinned_key && memcmp(pinned_key, greeting.server_key, sizeof greeting.server_key) != 0)
        return refuse(end, ZENO_LINK_OTHER_KEY);

    switch (greeting.verdict) {
    case ZENO_GREETING_ACCEPTED:
        return true;
    case ZENO_GREETING_NO_ROOM:
        return refuse(end, ZENO_LINK_NO_ROOM);
    case ZENO_GREETING_TOO_MANY_CONNECTIONS:
        return refuse(end, ZENO_LINK_TOO_MANY_CONNECTIONS);
    case ZENO_GREETING_TOO_MANY_ATTEMPTS:
        return refuse(end, ZENO_LINK_TOO_MANY_ATTEMPTS);
    default:
        return refuse(end, ZENO_LINK_OTHER_VERSION);
    }
}
