#include "transport/udp/handshake/client.h"

#include "transport/operations.h"

#include <sodium.h>

enum {
    MOST_SIGNATURES_PER_RETRY = 32
};

void zeno_handshake_client_start(zeno_handshake_client *handshake)
{
    handshake->stage = ZENO_CONNECT_STARTING;
    handshake->answered = false;
    handshake->has_unsigned_refusal = false;
}

void zeno_handshake_client_stop(zeno_handshake_client *handshake)
{
    handshake->stage = ZENO_CONNECT_IDLE;
    sodium_memzero(handshake->secret, sizeof handshake->secret);
}

static void fail(zeno_handshake_client *handshake, zeno_link_end end)
{
    handshake->stage = ZENO_CONNECT_FAILED;
    handshake->end = end;
}

/* Without a pinned key there is nothing to gain by doubt: whoever could forge this could pose as the server. */
static void receive_failure(zeno_handshake_client *handshake, zeno_link_end end)
{
    handshake->end = end;
    handshake->has_unsigned_refusal = true;
    if (!handshake->pinned)
        handshake->stage = ZENO_CONNECT_FAILED;
}

static void enter(zeno_handshake_client *handshake, zeno_handshake_state stage, zeno_nanoseconds now)
{
    handshake->stage = stage;
    handshake->stage_started = now;
    handshake->next_send = now;
}

static void begin_attempt(zeno_handshake_client *handshake, zeno_nanoseconds now)
{
    crypto_kx_keypair(handshake->request.client_key, handshake->secret);
    handshake->request.header = zeno_handshake_header_of(ZENO_HANDSHAKE_HELLO);
    handshake->request.offered_cipher =
        (uint8_t)(handshake->declines_aes ? ZENO_CIPHER_CHACHA20_POLY1305 : zeno_sealing_best_cipher());
    enter(handshake, ZENO_CONNECT_HELLO, now);
}

static bool is_in_progress(const zeno_handshake_client *handshake)
{
    return handshake->stage == ZENO_CONNECT_HELLO || handshake->stage == ZENO_CONNECT_EXCHANGE ||
           handshake->stage == ZENO_CONNECT_KEYED;
}

size_t zeno_handshake_client_run(zeno_handshake_client *handshake, zeno_nanoseconds now)
{
    if (handshake->stage == ZENO_CONNECT_STARTING) {
        handshake->started = now;
        begin_attempt(handshake, now);
    }
    if (!is_in_progress(handshake))
        return 0;
    bool is_step_over = now - handshake->stage_started >= ZENO_HANDSHAKE_STEP_LIMIT;
    if (is_step_over && handshake->has_unsigned_refusal) {
        fail(handshake, handshake->end);
        return 0;
    }
    if (now - handshake->started >= (handshake->answered ? ZENO_HANDSHAKE_LIMIT : ZENO_UNREACHABLE_AFTER)) {
        fail(handshake, handshake->answered ? ZENO_LINK_LOST : ZENO_LINK_UNREACHABLE);
        return 0;
    }

    if (is_step_over)
        begin_attempt(handshake, now);
    if (handshake->stage == ZENO_CONNECT_KEYED || now < handshake->next_send)
        return 0;
    handshake->signatures_checked = 0;
    /* A crowd that retried in step would meet the listener's budget in one poll and leave the others unused. */
    handshake->next_send = now + ZENO_HANDSHAKE_RETRY - randombytes_uniform(ZENO_HANDSHAKE_RETRY / 2);
    return handshake->stage == ZENO_CONNECT_HELLO ? ZENO_HELLO_BYTES : sizeof handshake->request;
}

static bool is_trusted(zeno_handshake_client *handshake, const zeno_acceptance *acceptance)
{
    bool has_cipher =
        acceptance->cipher == ZENO_CIPHER_CHACHA20_POLY1305 || acceptance->cipher == handshake->request.offered_cipher;
    if (!has_cipher || handshake->signatures_checked == MOST_SIGNATURES_PER_RETRY)
        return false;
    handshake->signatures_checked++;
    zeno_transcript transcript = zeno_transcript_of(&handshake->request, acceptance);
    if (crypto_sign_verify_detached(acceptance->signature, (const uint8_t *)&transcript, sizeof transcript,
                                    acceptance->server_key) != 0)
        return false;

    memcpy(handshake->server_key, acceptance->server_key, sizeof handshake->server_key);
    handshake->knows_server_key = true;
    if (handshake->pinned && memcmp(handshake->pinned_key, handshake->server_key, sizeof handshake->server_key) != 0) {
        receive_failure(handshake, ZENO_LINK_OTHER_KEY);
        return false;
    }
    return true;
}

static bool agree_keys(zeno_handshake_client *handshake, const zeno_acceptance *acceptance, zeno_sealing *sealing)
{
    uint8_t inward[crypto_kx_SESSIONKEYBYTES];
    uint8_t outward[crypto_kx_SESSIONKEYBYTES];
    if (crypto_kx_client_session_keys(inward, outward, handshake->request.client_key, handshake->secret,
                                      acceptance->exchange_key) != 0)
        return false;
    zeno_sealing_start(sealing, inward, outward);
    sealing->cipher = (zeno_cipher)acceptance->cipher;
    sodium_memzero(handshake->secret, sizeof handshake->secret);
    sodium_memzero(inward, sizeof inward);
    sodium_memzero(outward, sizeof outward);
    return true;
}

/* Each new cookie is tried at once, so that a forged one that comes first does not shut out the true one. */
static void receive_challenge(zeno_handshake_client *handshake, zeno_nanoseconds now, const zeno_cookie *cookie)
{
    if (handshake->stage == ZENO_CONNECT_HELLO) {
        handshake->answered = true;
        handshake->has_unsigned_refusal = false;
        handshake->request.header = zeno_handshake_header_of(ZENO_HANDSHAKE_EXCHANGE);
        enter(handshake, ZENO_CONNECT_EXCHANGE, now);
    }
    if (memcmp(&handshake->request.cookie, cookie, sizeof *cookie) != 0)
        handshake->next_send = now;
    handshake->request.cookie = *cookie;
}

static void receive_refusal(zeno_handshake_client *handshake, uint8_t kind)
{
    if (kind == ZENO_HANDSHAKE_NO_ROOM)
        receive_failure(handshake, ZENO_LINK_NO_ROOM);
    else if (kind == ZENO_HANDSHAKE_TOO_MANY_CONNECTIONS)
        receive_failure(handshake, ZENO_LINK_TOO_MANY_CONNECTIONS);
    else if (kind == ZENO_HANDSHAKE_TOO_MANY_ATTEMPTS)
        receive_failure(handshake, ZENO_LINK_TOO_MANY_ATTEMPTS);
}

bool zeno_handshake_client_receive(zeno_handshake_client *handshake, zeno_nanoseconds now, const uint8_t *datagram,
                                   size_t size, zeno_sealing *sealing)
{
    zeno_handshake_reply reply = {0};
    memcpy(&reply, datagram, size < sizeof reply ? size : sizeof reply);
    if (!is_in_progress(handshake) || memcmp(reply.echo, handshake->request.client_key, sizeof reply.echo) != 0)
        return false;

    uint8_t kind = reply.header.kind;
    if (kind == ZENO_HANDSHAKE_OTHER_VERSION && handshake->stage == ZENO_CONNECT_HELLO)
        receive_failure(handshake, ZENO_LINK_OTHER_VERSION);
    if (reply.header.version != ZENO_HANDSHAKE_VERSION)
        return false;

    if (size == ZENO_REFUSAL_BYTES && handshake->stage != ZENO_CONNECT_HELLO) {
        receive_refusal(handshake, kind);
    } else if (kind == ZENO_HANDSHAKE_CHALLENGE && size == ZENO_CHALLENGE_BYTES &&
               handshake->stage != ZENO_CONNECT_KEYED) {
        receive_challenge(handshake, now, &reply.cookie);
    } else if (kind == ZENO_HANDSHAKE_ACCEPT && size == sizeof reply && handshake->stage == ZENO_CONNECT_EXCHANGE &&
               is_trusted(handshake, &reply.acceptance) && agree_keys(handshake, &reply.acceptance, sealing)) {
        handshake->has_unsigned_refusal = false;
        enter(handshake, ZENO_CONNECT_KEYED, now);
        return true;
    }
    return false;
}
