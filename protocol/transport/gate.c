#include "transport/gate.h"

#include "transport/attempts.h"
#include "transport/cookie.h"
#include "transport/operations.h"
#include "transport/ration.h"

#include <sodium.h>
#include <stdlib.h>

/* Each ration takes up to 2 ms. */
enum {
    EXCHANGES_PER_POLL = 16,
    CHEAP_REPLIES_PER_POLL = 384
};

struct zeno_gate {
    zeno_room_check *has_room;
    void *context;
    zeno_nanoseconds now;
    zeno_ration exchanges;
    zeno_ration cheap_replies;
    uint64_t dropped[ZENO_DROP_REASON_COUNT];
    uint8_t public_key[crypto_sign_PUBLICKEYBYTES];
    uint8_t signing_key[crypto_sign_SECRETKEYBYTES];
    zeno_cookie_secret cookie_secret;
    zeno_gate_limits limits;
    zeno_attempts attempts;
    zeno_applicants applicants;
};

zeno_gate *zeno_gate_create(const uint8_t *secret_key, zeno_room_check *has_room, void *context)
{
    zeno_gate *gate = calloc(1, sizeof *gate);
    if (!gate)
        return NULL;
    gate->has_room = has_room;
    gate->context = context;
    gate->exchanges = zeno_ration_of(EXCHANGES_PER_POLL);
    gate->cheap_replies = zeno_ration_of(CHEAP_REPLIES_PER_POLL);
    randombytes_buf(&gate->cookie_secret, sizeof gate->cookie_secret);
    crypto_shorthash_keygen(gate->applicants.table_key);
    if (secret_key)
        crypto_sign_seed_keypair(gate->public_key, gate->signing_key, secret_key);
    else
        crypto_sign_keypair(gate->public_key, gate->signing_key);
    return gate;
}

void zeno_gate_destroy(zeno_gate *gate)
{
    if (gate)
        sodium_memzero(gate, sizeof *gate);
    free(gate);
}

const uint8_t *zeno_gate_public_key(const zeno_gate *gate)
{
    return gate->public_key;
}

void zeno_gate_limit(zeno_gate *gate, const zeno_gate_limits *limits)
{
    gate->limits = *limits;
    zeno_attempts_limit(&gate->attempts, limits->attempts_per_minute);
}

void zeno_gate_begin_poll(zeno_gate *gate, zeno_nanoseconds now)
{
    gate->now = now;
    zeno_ration_renew(&gate->exchanges);
    zeno_ration_renew(&gate->cheap_replies);
}

void zeno_gate_report_drops(zeno_gate *gate, zeno_transport_counters *counters)
{
    for (size_t reason = 0; reason < ZENO_DROP_REASON_COUNT; reason++)
        counters->dropped[reason] += gate->dropped[reason];
    memset(gate->dropped, 0, sizeof gate->dropped);
}

zeno_applicant *zeno_gate_find(zeno_gate *gate, zeno_udp_address address)
{
    return zeno_applicants_find(&gate->applicants, address, gate->now);
}

void zeno_gate_forget(zeno_applicant *applicant)
{
    sodium_memzero(applicant, sizeof *applicant);
}

static size_t drop(zeno_gate *gate, zeno_drop_reason reason)
{
    gate->dropped[reason]++;
    return 0;
}

static size_t begin_reply(zeno_handshake_reply *reply, zeno_handshake_kind kind, const zeno_handshake_request *request)
{
    reply->header = zeno_handshake_header_of(kind);
    memcpy(reply->echo, request->client_key, sizeof reply->echo);
    return ZENO_REFUSAL_BYTES;
}

static size_t refuse(zeno_gate *gate, zeno_handshake_kind kind, const zeno_handshake_request *request,
                     zeno_handshake_reply *reply)
{
    drop(gate, kind == ZENO_HANDSHAKE_NO_ROOM ? ZENO_DROP_NO_ROOM : ZENO_DROP_ADDRESS_LIMIT);
    return zeno_ration_take(&gate->cheap_replies) ? begin_reply(reply, kind, request) : 0;
}

static bool is_limited(const zeno_gate *gate, zeno_udp_address address)
{
    return !zeno_address_ranges_hold(&gate->limits.exempt, address.host);
}

static zeno_handshake_kind judge(const zeno_gate *gate, zeno_udp_address address)
{
    const zeno_gate_limits *limits = &gate->limits;
    if (limits->connections > 0 && is_limited(gate, address) &&
        limits->count_neighbours(gate->context, address) >= limits->connections)
        return ZENO_HANDSHAKE_TOO_MANY_CONNECTIONS;
    return gate->has_room(gate->context, address) ? ZENO_HANDSHAKE_ACCEPT : ZENO_HANDSHAKE_NO_ROOM;
}

bool zeno_gate_may_seat(zeno_gate *gate, const zeno_applicant *applicant, zeno_handshake_reply *refusal,
                        size_t *refusal_size)
{
    zeno_handshake_kind verdict = judge(gate, applicant->address);
    *refusal_size = verdict == ZENO_HANDSHAKE_ACCEPT ? 0 : refuse(gate, verdict, &applicant->request, refusal);
    return verdict == ZENO_HANDSHAKE_ACCEPT;
}

static size_t accept_applicant(const zeno_applicant *applicant, zeno_handshake_reply *reply)
{
    begin_reply(reply, ZENO_HANDSHAKE_ACCEPT, &applicant->request);
    reply->acceptance = applicant->acceptance;
    return sizeof *reply;
}

static bool agree_keys(const zeno_gate *gate, zeno_applicant *applicant)
{
    zeno_acceptance *acceptance = &applicant->acceptance;
    struct {
        uint8_t own[crypto_kx_SECRETKEYBYTES];
        uint8_t inward[crypto_kx_SESSIONKEYBYTES];
        uint8_t outward[crypto_kx_SESSIONKEYBYTES];
    } secrets;
    crypto_kx_keypair(acceptance->exchange_key, secrets.own);
    bool agreed = crypto_kx_server_session_keys(secrets.inward, secrets.outward, acceptance->exchange_key, secrets.own,
                                                applicant->request.client_key) == 0;
    if (agreed) {
        zeno_sealing_start(&applicant->sealing, secrets.inward, secrets.outward);
        if (applicant->request.offered_cipher == ZENO_CIPHER_AES_256_GCM)
            applicant->sealing.cipher = zeno_sealing_best_cipher();
        acceptance->cipher = (uint8_t)applicant->sealing.cipher;
        memcpy(acceptance->server_key, gate->public_key, sizeof acceptance->server_key);
        zeno_transcript transcript = zeno_transcript_of(&applicant->request, acceptance);
        crypto_sign_detached(acceptance->signature, NULL, (const uint8_t *)&transcript, sizeof transcript,
                             gate->signing_key);
    }
    sodium_memzero(&secrets, sizeof secrets);
    return agreed;
}

/* An address that has used up its attempts is refused before the ration, so that it cannot take others' share. */
static size_t answer_attempt(zeno_gate *gate, zeno_udp_address sender, const zeno_handshake_request *request,
                             zeno_handshake_reply *reply)
{
    if (!zeno_attempts_remain(&gate->attempts, sender.host, gate->now))
        return refuse(gate, ZENO_HANDSHAKE_TOO_MANY_ATTEMPTS, request, reply);
    if (!zeno_ration_take(&gate->exchanges))
        return drop(gate, ZENO_DROP_BUSY);
    if (is_limited(gate, sender))
        zeno_attempts_charge(&gate->attempts, sender.host, gate->now);
    zeno_handshake_kind verdict = judge(gate, sender);
    if (verdict != ZENO_HANDSHAKE_ACCEPT)
        return refuse(gate, verdict, request, reply);

    zeno_applicant fresh = {.address = sender, .keyed_at = gate->now, .request = *request};
    if (!agree_keys(gate, &fresh))
        return drop(gate, ZENO_DROP_MALFORMED);
    zeno_applicant *known = zeno_gate_find(gate, sender);
    zeno_applicant *place = known ? known : zeno_applicants_make_place(&gate->applicants, sender, gate->now);
    *place = fresh;
    zeno_gate_forget(&fresh);
    return accept_applicant(place, reply);
}

static size_t answer_exchange(zeno_gate *gate, zeno_udp_address sender, const zeno_handshake_request *request,
                              zeno_handshake_reply *reply)
{
    if (!zeno_cookie_is_good(&gate->cookie_secret, sender, request, gate->now))
        return drop(gate, ZENO_DROP_BAD_COOKIE);
    const zeno_applicant *known = zeno_gate_find(gate, sender);
    if (!known)
        return answer_attempt(gate, sender, request, reply);

    if (memcmp(known->request.client_key, request->client_key, sizeof request->client_key) == 0)
        return zeno_ration_take(&gate->cheap_replies) ? accept_applicant(known, reply) : drop(gate, ZENO_DROP_BUSY);
    /* A replay of an earlier exchange must not push out the one in progress. */
    if (!zeno_cookie_is_newer(&request->cookie, &known->request.cookie))
        return drop(gate, ZENO_DROP_REPLAYED);
    if (gate->now - known->keyed_at < ZENO_HANDSHAKE_RETRY)
        return drop(gate, ZENO_DROP_BUSY);
    return answer_attempt(gate, sender, request, reply);
}

size_t zeno_gate_answer(zeno_gate *gate, zeno_udp_address sender, const uint8_t *datagram, size_t size,
                        zeno_handshake_reply *reply)
{
    zeno_handshake_request request = {0};
    memcpy(&request, datagram, size < sizeof request ? size : sizeof request);

    bool is_ours = request.header.version == ZENO_HANDSHAKE_VERSION;
    if (is_ours && request.header.kind == ZENO_HANDSHAKE_EXCHANGE && size == sizeof request)
        return answer_exchange(gate, sender, &request, reply);
    if (request.header.kind != ZENO_HANDSHAKE_HELLO || (is_ours && size != ZENO_HELLO_BYTES))
        return drop(gate, ZENO_DROP_MALFORMED);
    if (!zeno_ration_take(&gate->cheap_replies))
        return drop(gate, ZENO_DROP_BUSY);
    if (!is_ours)
        return begin_reply(reply, ZENO_HANDSHAKE_OTHER_VERSION, &request);

    begin_reply(reply, ZENO_HANDSHAKE_CHALLENGE, &request);
    reply->cookie = zeno_cookie_issue(&gate->cookie_secret, sender, &request, gate->now);
    return ZENO_CHALLENGE_BYTES;
}
