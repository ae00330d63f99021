#include "transport/gate.h"

#include "transport/address.h"

#include <sodium.h>
#include <stdlib.h>

enum {
    BUCKETS = 512,
    BUCKET_SIZE = 4,
    EXCHANGES_PER_POLL = 16,
    COOKIE_LIFE_MS = 10000
};

struct zeno_gate {
    zeno_room_check *has_room;
    void *context;
    zeno_nanoseconds now;
    uint32_t exchanges_left;
    uint32_t clock_offset_ms; /* so that a cookie does not tell the machine's uptime */
    uint8_t public_key[crypto_sign_PUBLICKEYBYTES];
    uint8_t signing_key[crypto_sign_SECRETKEYBYTES];
    uint8_t cookie_key[crypto_generichash_KEYBYTES];
    uint8_t table_key[crypto_shorthash_KEYBYTES];
    zeno_applicant applicants[BUCKETS][BUCKET_SIZE];
};

zeno_gate *zeno_gate_create(const uint8_t *secret_key, zeno_room_check *has_room, void *context)
{
    zeno_gate *gate = calloc(1, sizeof *gate);
    if (!gate)
        return NULL;
    gate->has_room = has_room;
    gate->context = context;
    gate->clock_offset_ms = randombytes_random();
    crypto_generichash_keygen(gate->cookie_key);
    crypto_shorthash_keygen(gate->table_key);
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

void zeno_gate_begin_poll(zeno_gate *gate, zeno_nanoseconds now)
{
    gate->now = now;
    gate->exchanges_left = EXCHANGES_PER_POLL;
}

static uint64_t number_of(zeno_udp_address address)
{
    return (uint64_t)address.host << 16 | address.port;
}

static zeno_applicant *bucket_of(zeno_gate *gate, zeno_udp_address address)
{
    uint64_t number = number_of(address);
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)&number, sizeof number, gate->table_key);
    return gate->applicants[(hash[0] | hash[1] << 8) % BUCKETS];
}

static bool is_waiting(const zeno_gate *gate, const zeno_applicant *applicant)
{
    return applicant->address.port != 0 && applicant->expires > gate->now;
}

zeno_applicant *zeno_gate_find(zeno_gate *gate, zeno_udp_address address)
{
    zeno_applicant *bucket = bucket_of(gate, address);
    for (size_t index = 0; index < BUCKET_SIZE; index++)
        if (is_waiting(gate, &bucket[index]) && zeno_address_equals(bucket[index].address, address))
            return &bucket[index];
    return NULL;
}

static zeno_applicant *make_place(zeno_gate *gate, zeno_udp_address address)
{
    zeno_applicant *bucket = bucket_of(gate, address);
    zeno_applicant *oldest = bucket;
    for (size_t index = 0; index < BUCKET_SIZE; index++) {
        if (!is_waiting(gate, &bucket[index]))
            return &bucket[index];
        if (bucket[index].expires < oldest->expires)
            oldest = &bucket[index];
    }
    return oldest;
}

void zeno_gate_forget(zeno_applicant *applicant)
{
    sodium_memzero(applicant, sizeof *applicant);
}

static uint32_t clock_ms(const zeno_gate *gate)
{
    return (uint32_t)(gate->now / ZENO_MILLISECOND) + gate->clock_offset_ms;
}

static zeno_cookie make_cookie(const zeno_gate *gate, zeno_udp_address sender, const uint8_t client_key[32],
                               uint32_t issued_ms)
{
    uint64_t facts[6] = {number_of(sender), issued_ms};
    memcpy(&facts[2], client_key, 32);
    zeno_cookie cookie;
    memcpy(cookie.issued_ms, &issued_ms, sizeof cookie.issued_ms);
    crypto_generichash(cookie.hash, sizeof cookie.hash, (const uint8_t *)facts, sizeof facts, gate->cookie_key,
                       sizeof gate->cookie_key);
    return cookie;
}

static size_t begin_reply(zeno_handshake_reply *reply, zeno_handshake_kind kind, const uint8_t *client_key)
{
    reply->header = zeno_handshake_header_of(kind);
    memcpy(reply->echo, client_key, sizeof reply->echo);
    return ZENO_REFUSAL_BYTES;
}

size_t zeno_gate_refuse(const zeno_applicant *applicant, zeno_handshake_reply *reply)
{
    return begin_reply(reply, ZENO_HANDSHAKE_NO_ROOM, applicant->client_key);
}

static size_t accept_applicant(const zeno_applicant *applicant, zeno_handshake_reply *reply)
{
    begin_reply(reply, ZENO_HANDSHAKE_ACCEPT, applicant->client_key);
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
                                                applicant->client_key) == 0;
    if (agreed) {
        zeno_sealing_start(&applicant->sealing, secrets.inward, secrets.outward);
        memcpy(acceptance->server_key, gate->public_key, sizeof acceptance->server_key);
        zeno_transcript transcript = zeno_transcript_of(applicant->client_key, acceptance);
        crypto_sign_detached(acceptance->signature, NULL, (const uint8_t *)&transcript, sizeof transcript,
                             gate->signing_key);
    }
    sodium_memzero(&secrets, sizeof secrets);
    return agreed;
}

static size_t answer_exchange(zeno_gate *gate, zeno_udp_address sender, const zeno_handshake_request *request,
                              zeno_handshake_reply *reply)
{
    uint32_t issued_ms;
    memcpy(&issued_ms, request->cookie.issued_ms, sizeof issued_ms);
    uint32_t age_ms = clock_ms(gate) - issued_ms;
    if (age_ms > COOKIE_LIFE_MS)
        return 0;
    zeno_cookie expected = make_cookie(gate, sender, request->client_key, issued_ms);
    if (sodium_memcmp(expected.hash, request->cookie.hash, sizeof expected.hash) != 0)
        return 0;

    zeno_applicant *known = zeno_gate_find(gate, sender);
    if (known && memcmp(known->client_key, request->client_key, sizeof known->client_key) == 0)
        return accept_applicant(known, reply);
    /* A replay of an earlier exchange must not push out the one in progress. */
    if ((known && age_ms >= clock_ms(gate) - known->cookie_ms) || gate->exchanges_left == 0)
        return 0;

    gate->exchanges_left--;
    if (!gate->has_room(gate->context, sender))
        return begin_reply(reply, ZENO_HANDSHAKE_NO_ROOM, request->client_key);

    zeno_applicant fresh = {
        .address = sender, .expires = gate->now + ZENO_HANDSHAKE_STEP_LIMIT, .cookie_ms = issued_ms};
    memcpy(fresh.client_key, request->client_key, sizeof fresh.client_key);
    if (!agree_keys(gate, &fresh))
        return 0;
    zeno_applicant *place = known ? known : make_place(gate, sender);
    *place = fresh;
    zeno_gate_forget(&fresh);
    return accept_applicant(place, reply);
}

size_t zeno_gate_answer(zeno_gate *gate, zeno_udp_address sender, const uint8_t *datagram, size_t size,
                        zeno_handshake_reply *reply)
{
    zeno_handshake_request request = {0};
    memcpy(&request, datagram, size < sizeof request ? size : sizeof request);

    bool is_hello = request.header.kind == ZENO_HANDSHAKE_HELLO;
    if (request.header.version != ZENO_HANDSHAKE_VERSION)
        return is_hello ? begin_reply(reply, ZENO_HANDSHAKE_OTHER_VERSION, request.client_key) : 0;
    if (request.header.kind == ZENO_HANDSHAKE_EXCHANGE && size == sizeof request)
        return answer_exchange(gate, sender, &request, reply);
    if (!is_hello || size != ZENO_HELLO_BYTES)
        return 0;

    begin_reply(reply, ZENO_HANDSHAKE_CHALLENGE, request.client_key);
    reply->cookie = make_cookie(gate, sender, request.client_key, clock_ms(gate));
    return ZENO_CHALLENGE_BYTES;
}
