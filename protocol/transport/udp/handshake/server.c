#include "transport/udp/handshake/server.h"

#include "transport/operations.h"
#include "transport/udp/handshake/attempts.h"
#include "transport/udp/handshake/cookie.h"
#include "transport/udp/handshake/poll_budget.h"

#include <sodium.h>
#include <stdlib.h>

/* Each budget takes up to 2 ms. */
enum {
    EXCHANGES_PER_POLL = 16,
    CHEAP_REPLIES_PER_POLL = 384
};

struct zeno_handshake_server {
    zeno_room_check *has_room;
    void *context;
    zeno_nanoseconds now;
    zeno_poll_budget exchanges;
    zeno_poll_budget cheap_replies;
    uint64_t dropped[ZENO_DROP_REASON_COUNT];
    uint8_t public_key[crypto_sign_PUBLICKEYBYTES];
    uint8_t signing_key[crypto_sign_SECRETKEYBYTES];
    zeno_cookie_secret cookie_secret;
    zeno_handshake_limits limits;
    zeno_attempts attempts;
    zeno_pending_peers pending_peers;
};

zeno_handshake_server *zeno_handshake_server_create(const uint8_t *secret_key, zeno_room_check *has_room, void *context)
{
    zeno_handshake_server *handshake = calloc(1, sizeof *handshake);
    if (!handshake)
        return NULL;
    handshake->has_room = has_room;
    handshake->context = context;
    handshake->exchanges = zeno_poll_budget_of(EXCHANGES_PER_POLL);
    handshake->cheap_replies = zeno_poll_budget_of(CHEAP_REPLIES_PER_POLL);
    randombytes_buf(&handshake->cookie_secret, sizeof handshake->cookie_secret);
    crypto_shorthash_keygen(handshake->pending_peers.table_key);
    if (secret_key)
        crypto_sign_seed_keypair(handshake->public_key, handshake->signing_key, secret_key);
    else
        crypto_sign_keypair(handshake->public_key, handshake->signing_key);
    return handshake;
}

void zeno_handshake_server_destroy(zeno_handshake_server *handshake)
{
    if (handshake)
        sodium_memzero(handshake, sizeof *handshake);
    free(handshake);
}

const uint8_t *zeno_handshake_server_public_key(const zeno_handshake_server *handshake)
{
    return handshake->public_key;
}

void zeno_handshake_server_limit(zeno_handshake_server *handshake, const zeno_handshake_limits *limits)
{
    handshake->limits = *limits;
    zeno_attempts_limit(&handshake->attempts, limits->attempts_per_minute);
}

zeno_attempts *zeno_handshake_server_attempts(zeno_handshake_server *handshake)
{
    return &handshake->attempts;
}

void zeno_handshake_server_set_context(zeno_handshake_server *handshake, void *context)
{
    handshake->context = context;
}

void zeno_handshake_server_begin_poll(zeno_handshake_server *handshake, zeno_nanoseconds now)
{
    handshake->now = now;
    zeno_poll_budget_renew(&handshake->exchanges);
    zeno_poll_budget_renew(&handshake->cheap_replies);
}

void zeno_handshake_server_report_drops(zeno_handshake_server *handshake, zeno_transport_counters *counters)
{
    for (size_t reason = 0; reason < ZENO_DROP_REASON_COUNT; reason++)
        counters->dropped[reason] += handshake->dropped[reason];
    memset(handshake->dropped, 0, sizeof handshake->dropped);
}

zeno_pending_peer *zeno_handshake_server_find(zeno_handshake_server *handshake, zeno_udp_address address)
{
    return zeno_pending_peers_find(&handshake->pending_peers, address, handshake->now);
}

void zeno_pending_peer_forget(zeno_pending_peer *pending)
{
    sodium_memzero(pending, sizeof *pending);
}

static size_t drop(zeno_handshake_server *handshake, zeno_drop_reason reason)
{
    handshake->dropped[reason]++;
    return 0;
}

static size_t begin_reply(zeno_handshake_reply *reply, zeno_handshake_kind kind, const zeno_handshake_request *request)
{
    reply->header = zeno_handshake_header_of(kind);
    memcpy(reply->echo, request->client_key, sizeof reply->echo);
    return ZENO_REFUSAL_BYTES;
}

static size_t refuse(zeno_handshake_server *handshake, zeno_handshake_kind kind, const zeno_handshake_request *request,
                     zeno_handshake_reply *reply)
{
    drop(handshake, kind == ZENO_HANDSHAKE_NO_ROOM ? ZENO_DROP_NO_ROOM : ZENO_DROP_ADDRESS_LIMIT);
    return zeno_poll_budget_take(&handshake->cheap_replies) ? begin_reply(reply, kind, request) : 0;
}

static bool is_limited(const zeno_handshake_server *handshake, zeno_udp_address address)
{
    return !zeno_address_ranges_hold(&handshake->limits.exempt, address.host);
}

static zeno_handshake_kind check_limits(const zeno_handshake_server *handshake, zeno_udp_address address)
{
    const zeno_handshake_limits *limits = &handshake->limits;
    if (limits->connections > 0 && is_limited(handshake, address) &&
        limits->count_same_host(handshake->context, address) >= limits->connections)
        return ZENO_HANDSHAKE_TOO_MANY_CONNECTIONS;
    return handshake->has_room(handshake->context, address) ? ZENO_HANDSHAKE_ACCEPT : ZENO_HANDSHAKE_NO_ROOM;
}

bool zeno_handshake_server_may_admit(zeno_handshake_server *handshake, const zeno_pending_peer *pending,
                                     zeno_handshake_reply *refusal, size_t *refusal_size)
{
    zeno_handshake_kind verdict = check_limits(handshake, pending->address);
    *refusal_size = verdict == ZENO_HANDSHAKE_ACCEPT ? 0 : refuse(handshake, verdict, &pending->request, refusal);
    return verdict == ZENO_HANDSHAKE_ACCEPT;
}

static size_t write_acceptance(const zeno_pending_peer *pending, zeno_handshake_reply *reply)
{
    begin_reply(reply, ZENO_HANDSHAKE_ACCEPT, &pending->request);
    reply->acceptance = pending->acceptance;
    return sizeof *reply;
}

static bool agree_keys(const zeno_handshake_server *handshake, zeno_pending_peer *pending)
{
    zeno_acceptance *acceptance = &pending->acceptance;
    struct {
        uint8_t own[crypto_kx_SECRETKEYBYTES];
        uint8_t inward[crypto_kx_SESSIONKEYBYTES];
        uint8_t outward[crypto_kx_SESSIONKEYBYTES];
    } secrets;
    crypto_kx_keypair(acceptance->exchange_key, secrets.own);
    bool agreed = crypto_kx_server_session_keys(secrets.inward, secrets.outward, acceptance->exchange_key, secrets.own,
                                                pending->request.client_key) == 0;
    if (agreed) {
        zeno_sealing_start(&pending->sealing, secrets.inward, secrets.outward);
        if (pending->request.offered_cipher == ZENO_CIPHER_AES_256_GCM)
            pending->sealing.cipher = zeno_sealing_best_cipher();
        acceptance->cipher = (uint8_t)pending->sealing.cipher;
        memcpy(acceptance->server_key, handshake->public_key, sizeof acceptance->server_key);
        zeno_transcript transcript = zeno_transcript_of(&pending->request, acceptance);
        crypto_sign_detached(acceptance->signature, NULL, (const uint8_t *)&transcript, sizeof transcript,
                             handshake->signing_key);
    }
    sodium_memzero(&secrets, sizeof secrets);
    return agreed;
}

/* An address that has used up its attempts is refused before the budget, so that it cannot take others' share. */
static size_t answer_attempt(zeno_handshake_server *handshake, zeno_udp_address sender,
                             const zeno_handshake_request *request, zeno_handshake_reply *reply)
{
    if (!zeno_attempts_remain(&handshake->attempts, sender.host, handshake->now))
        return refuse(handshake, ZENO_HANDSHAKE_TOO_MANY_ATTEMPTS, request, reply);
    if (!zeno_poll_budget_take(&handshake->exchanges))
        return drop(handshake, ZENO_DROP_BUSY);
    if (is_limited(handshake, sender))
        zeno_attempts_charge(&handshake->attempts, sender.host, handshake->now);
    zeno_handshake_kind verdict = check_limits(handshake, sender);
    if (verdict != ZENO_HANDSHAKE_ACCEPT)
        return refuse(handshake, verdict, request, reply);

    zeno_pending_peer fresh = {.address = sender, .keyed_at = handshake->now, .request = *request};
    if (!agree_keys(handshake, &fresh))
        return drop(handshake, ZENO_DROP_MALFORMED);
    zeno_pending_peer *known = zeno_handshake_server_find(handshake, sender);
    zeno_pending_peer *entry =
        known ? known : zeno_pending_peers_allocate(&handshake->pending_peers, sender, handshake->now);
    *entry = fresh;
    zeno_pending_peer_forget(&fresh);
    return write_acceptance(entry, reply);
}

static size_t answer_exchange(zeno_handshake_server *handshake, zeno_udp_address sender,
                              const zeno_handshake_request *request, zeno_handshake_reply *reply)
{
    if (!zeno_cookie_is_good(&handshake->cookie_secret, sender, request, handshake->now))
        return drop(handshake, ZENO_DROP_BAD_COOKIE);
    const zeno_pending_peer *known = zeno_handshake_server_find(handshake, sender);
    if (!known)
        return answer_attempt(handshake, sender, request, reply);

    if (memcmp(known->request.client_key, request->client_key, sizeof request->client_key) == 0)
        return zeno_poll_budget_take(&handshake->cheap_replies) ? write_acceptance(known, reply)
                                                                : drop(handshake, ZENO_DROP_BUSY);
    /* A replay of an earlier exchange must not push out the one in progress. */
    if (!zeno_cookie_is_newer(&request->cookie, &known->request.cookie))
        return drop(handshake, ZENO_DROP_REPLAYED);
    if (handshake->now - known->keyed_at < ZENO_HANDSHAKE_RETRY)
        return drop(handshake, ZENO_DROP_BUSY);
    return answer_attempt(handshake, sender, request, reply);
}

size_t zeno_handshake_server_answer(zeno_handshake_server *handshake, zeno_udp_address sender, const uint8_t *datagram,
                                    size_t size, zeno_handshake_reply *reply)
{
    zeno_handshake_request request = {0};
    memcpy(&request, datagram, size < sizeof request ? size : sizeof request);

    bool is_ours = request.header.version == ZENO_HANDSHAKE_VERSION;
    if (is_ours && request.header.kind == ZENO_HANDSHAKE_EXCHANGE && size == sizeof request)
        return answer_exchange(handshake, sender, &request, reply);
    if (request.header.kind != ZENO_HANDSHAKE_HELLO || (is_ours && size != ZENO_HELLO_BYTES))
        return drop(handshake, ZENO_DROP_MALFORMED);
    if (!zeno_poll_budget_take(&handshake->cheap_replies))
        return drop(handshake, ZENO_DROP_BUSY);
    if (!is_ours)
        return begin_reply(reply, ZENO_HANDSHAKE_OTHER_VERSION, &request);

    begin_reply(reply, ZENO_HANDSHAKE_CHALLENGE, &request);
    reply->cookie = zeno_cookie_issue(&handshake->cookie_secret, sender, &request, handshake->now);
    return ZENO_CHALLENGE_BYTES;
}
