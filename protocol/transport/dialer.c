#include "transport/dialer.h"

#include "transport/operations.h"

#include <sodium.h>

enum {
    MOST_SIGNATURES_PER_RETRY = 32
};

void zeno_dialer_start(zeno_dialer *dialer)
{
    dialer->stage = ZENO_DIAL_STARTING;
    dialer->answered = false;
    dialer->doubts = false;
}

void zeno_dialer_stop(zeno_dialer *dialer)
{
    dialer->stage = ZENO_DIAL_IDLE;
    sodium_memzero(dialer->secret, sizeof dialer->secret);
}

static void fail(zeno_dialer *dialer, zeno_link_end end)
{
    dialer->stage = ZENO_DIAL_FAILED;
    dialer->end = end;
}

/* Without a pinned key there is nothing to gain by doubt: whoever could forge this could pose as the server. */
static void hear_bad_news(zeno_dialer *dialer, zeno_link_end end)
{
    dialer->end = end;
    dialer->doubts = true;
    if (!dialer->pinned)
        dialer->stage = ZENO_DIAL_FAILED;
}

static void enter(zeno_dialer *dialer, zeno_dial_stage stage, zeno_nanoseconds now)
{
    dialer->stage = stage;
    dialer->stage_started = now;
    dialer->next_send = now;
}

static void begin_attempt(zeno_dialer *dialer, zeno_nanoseconds now)
{
    crypto_kx_keypair(dialer->request.client_key, dialer->secret);
    dialer->request.header = zeno_handshake_header_of(ZENO_HANDSHAKE_HELLO);
    dialer->request.offered_cipher =
        (uint8_t)(dialer->declines_aes ? ZENO_CIPHER_CHACHA20_POLY1305 : zeno_sealing_best_cipher());
    enter(dialer, ZENO_DIAL_HELLO, now);
}

static bool is_dialing(const zeno_dialer *dialer)
{
    return dialer->stage == ZENO_DIAL_HELLO || dialer->stage == ZENO_DIAL_EXCHANGE || dialer->stage == ZENO_DIAL_KEYED;
}

size_t zeno_dialer_run(zeno_dialer *dialer, zeno_nanoseconds now)
{
    if (dialer->stage == ZENO_DIAL_STARTING) {
        dialer->started = now;
        begin_attempt(dialer, now);
    }
    if (!is_dialing(dialer))
        return 0;
    bool is_step_over = now - dialer->stage_started >= ZENO_HANDSHAKE_STEP_LIMIT;
    if (is_step_over && dialer->doubts) {
        fail(dialer, dialer->end);
        return 0;
    }
    if (now - dialer->started >= (dialer->answered ? ZENO_HANDSHAKE_LIMIT : ZENO_UNREACHABLE_AFTER)) {
        fail(dialer, dialer->answered ? ZENO_LINK_LOST : ZENO_LINK_UNREACHABLE);
        return 0;
    }

    if (is_step_over)
        begin_attempt(dialer, now);
    if (dialer->stage == ZENO_DIAL_KEYED || now < dialer->next_send)
        return 0;
    dialer->signatures_checked = 0;
    /* A crowd that retried in step would meet the listener's ration in one poll and leave the others unused. */
    dialer->next_send = now + ZENO_HANDSHAKE_RETRY - randombytes_uniform(ZENO_HANDSHAKE_RETRY / 2);
    return dialer->stage == ZENO_DIAL_HELLO ? ZENO_HELLO_BYTES : sizeof dialer->request;
}

static bool is_trusted(zeno_dialer *dialer, const zeno_acceptance *acceptance)
{
    bool has_cipher =
        acceptance->cipher == ZENO_CIPHER_CHACHA20_POLY1305 || acceptance->cipher == dialer->request.offered_cipher;
    if (!has_cipher || dialer->signatures_checked == MOST_SIGNATURES_PER_RETRY)
        return false;
    dialer->signatures_checked++;
    zeno_transcript transcript = zeno_transcript_of(&dialer->request, acceptance);
    if (crypto_sign_verify_detached(acceptance->signature, (const uint8_t *)&transcript, sizeof transcript,
                                    acceptance->server_key) != 0)
        return false;

    memcpy(dialer->server_key, acceptance->server_key, sizeof dialer->server_key);
    dialer->knows_server_key = true;
    if (dialer->pinned && memcmp(dialer->pinned_key, dialer->server_key, sizeof dialer->server_key) != 0) {
        hear_bad_news(dialer, ZENO_LINK_OTHER_KEY);
        return false;
    }
    return true;
}

static bool agree_keys(zeno_dialer *dialer, const zeno_acceptance *acceptance, zeno_sealing *sealing)
{
    uint8_t inward[crypto_kx_SESSIONKEYBYTES];
    uint8_t outward[crypto_kx_SESSIONKEYBYTES];
    if (crypto_kx_client_session_keys(inward, outward, dialer->request.client_key, dialer->secret,
                                      acceptance->exchange_key) != 0)
        return false;
    zeno_sealing_start(sealing, inward, outward);
    sealing->cipher = (zeno_cipher)acceptance->cipher;
    sodium_memzero(dialer->secret, sizeof dialer->secret);
    sodium_memzero(inward, sizeof inward);
    sodium_memzero(outward, sizeof outward);
    return true;
}

/* Each new cookie is tried at once, so that a forged one that comes first does not shut out the true one. */
static void hear_challenge(zeno_dialer *dialer, zeno_nanoseconds now, const zeno_cookie *cookie)
{
    if (dialer->stage == ZENO_DIAL_HELLO) {
        dialer->answered = true;
        dialer->doubts = false;
        dialer->request.header = zeno_handshake_header_of(ZENO_HANDSHAKE_EXCHANGE);
        enter(dialer, ZENO_DIAL_EXCHANGE, now);
    }
    if (memcmp(&dialer->request.cookie, cookie, sizeof *cookie) != 0)
        dialer->next_send = now;
    dialer->request.cookie = *cookie;
}

static void hear_refusal(zeno_dialer *dialer, uint8_t kind)
{
    if (kind == ZENO_HANDSHAKE_NO_ROOM)
        hear_bad_news(dialer, ZENO_LINK_NO_ROOM);
    else if (kind == ZENO_HANDSHAKE_TOO_MANY_CONNECTIONS)
        hear_bad_news(dialer, ZENO_LINK_TOO_MANY_CONNECTIONS);
    else if (kind == ZENO_HANDSHAKE_TOO_MANY_ATTEMPTS)
        hear_bad_news(dialer, ZENO_LINK_TOO_MANY_ATTEMPTS);
}

bool zeno_dialer_hear(zeno_dialer *dialer, zeno_nanoseconds now, const uint8_t *datagram, size_t size,
                      zeno_sealing *sealing)
{
    zeno_handshake_reply reply = {0};
    memcpy(&reply, datagram, size < sizeof reply ? size : sizeof reply);
    if (!is_dialing(dialer) || memcmp(reply.echo, dialer->request.client_key, sizeof reply.echo) != 0)
        return false;

    uint8_t kind = reply.header.kind;
    if (kind == ZENO_HANDSHAKE_OTHER_VERSION && dialer->stage == ZENO_DIAL_HELLO)
        hear_bad_news(dialer, ZENO_LINK_OTHER_VERSION);
    if (reply.header.version != ZENO_HANDSHAKE_VERSION)
        return false;

    if (size == ZENO_REFUSAL_BYTES && dialer->stage != ZENO_DIAL_HELLO) {
        hear_refusal(dialer, kind);
    } else if (kind == ZENO_HANDSHAKE_CHALLENGE && size == ZENO_CHALLENGE_BYTES && dialer->stage != ZENO_DIAL_KEYED) {
        hear_challenge(dialer, now, &reply.cookie);
    } else if (kind == ZENO_HANDSHAKE_ACCEPT && size == sizeof reply && dialer->stage == ZENO_DIAL_EXCHANGE &&
               is_trusted(dialer, &reply.acceptance) && agree_keys(dialer, &reply.acceptance, sealing)) {
        dialer->doubts = false;
        enter(dialer, ZENO_DIAL_KEYED, now);
        return true;
    }
    return false;
}
