#include "query/query.h"

#include "base/text.h"

#include <sodium.h>
#include <string.h>

#define CHALLENGE_PERIOD (15 * ZENO_SECOND)
#define REPLY_LIFE (250 * ZENO_MILLISECOND)

enum {
    PROTOCOL_VERSION = 17,
    HAS_PORT = 0x80,
    HAS_KEYWORDS = 0x20,
    CHALLENGE_BYTES = 4,
    PLAYER_BYTES_BESIDE_NAME = 10,
};

static const char INFO_REQUEST[] = "\xFF\xFF\xFF\xFFTSource Engine Query"; /* with its NUL */
static const char PLAYER_REQUEST[] = {'\xFF', '\xFF', '\xFF', '\xFF', 'U'};

/* Little-endian. */
static void put_number(zeno_query_reply *reply, uint32_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        reply->bytes[reply->size++] = (uint8_t)(value >> (8 * i));
}

static void put_text(zeno_query_reply *reply, const char *text)
{
    char *target = (char *)reply->bytes + reply->size;
    zeno_text_copy_plain(target, ZENO_SERVER_NAME_CAPACITY, text);
    reply->size += strlen(target) + 1;
}

static void put_count(zeno_query_reply *reply, uint32_t count)
{
    put_number(reply, count < UINT8_MAX ? count : UINT8_MAX, 1);
}

static void begin(zeno_query_reply *reply, char kind)
{
    reply->size = 0;
    put_number(reply, UINT32_MAX, 4);
    put_number(reply, (uint8_t)kind, 1);
}

static void write_info(zeno_query_reply *reply, const zeno_query_facts *facts)
{
    const zeno_settings *settings = zeno_match_settings(facts->match);
    uint32_t players = zeno_match_count(facts->match)->players;
    begin(reply, 'I');
    put_number(reply, PROTOCOL_VERSION, 1);
    put_text(reply, settings->name);
    put_text(reply, facts->map_name);
    put_text(reply, "zeno");
    put_text(reply, facts->mode_name);
    put_number(reply, 0, 2); /* no Steam application */
    put_count(reply, players);
    put_count(reply, settings->max_players);
    put_count(reply, settings->bots);
    put_number(reply, 'd', 1); /* dedicated */
    put_number(reply, 'l', 1); /* Linux */
    put_number(reply, facts->is_private, 1);
    put_number(reply, 0, 1); /* no VAC */
    put_text(reply, ZENO_VERSION);

    /* The counts above stop at 255. */
    char keywords[ZENO_SERVER_NAME_CAPACITY];
    snprintf(keywords, sizeof keywords, "players:%u,max_players:%u,tick_rate:%u", players, settings->max_players,
             settings->rules.tick_rate);
    put_number(reply, HAS_PORT | HAS_KEYWORDS, 1);
    put_number(reply, facts->port, 2);
    put_text(reply, keywords);
}

/* As many as fit one datagram, counted in the byte at `count_at`. */
static void put_players(zeno_query_reply *reply, const zeno_match *match, bool bots, size_t count_at)
{
    uint32_t slot_count = zeno_match_settings(match)->max_players;
    for (uint32_t id = 0; id < slot_count; id++) {
        zeno_slot_info slot;
        if (!zeno_match_slot_info(match, id, &slot) || slot.is_bot != bots)
            continue;
        if (reply->size + strlen(slot.name) + PLAYER_BYTES_BESIDE_NAME > sizeof reply->bytes)
            return;
        /* Browsers know a bot by this time. */
        float seconds = bots ? -1.0f : (float)((double)slot.held_for / ZENO_SECOND);
        uint32_t seconds_bits;
        memcpy(&seconds_bits, &seconds, sizeof seconds_bits);
        put_number(reply, reply->bytes[count_at]++, 1);
        put_text(reply, slot.name);
        put_number(reply, slot.player != NULL ? (uint32_t)slot.player->score : 0, 4);
        put_number(reply, seconds_bits, 4);
    }
}

static void write_players(zeno_query_reply *reply, const zeno_query_facts *facts)
{
    begin(reply, 'D');
    size_t count_at = reply->size;
    put_number(reply, 0, 1);
    put_players(reply, facts->match, false, count_at);
    put_players(reply, facts->match, true, count_at);
}

static void make_challenge(const zeno_queries *queries, zeno_udp_address sender, int64_t period,
                           uint8_t challenge[CHALLENGE_BYTES])
{
    uint64_t subject[] = {(uint64_t)sender.host << 16 | sender.port, (uint64_t)period};
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)subject, sizeof subject, queries->secret);
    /* Clients ask for a challenge with all zeros or all ones, so it is neither. */
    hash[0] = (uint8_t)((hash[0] & ~3U) | 1U);
    memcpy(challenge, hash, CHALLENGE_BYTES);
}

static bool is_challenge(const zeno_queries *queries, zeno_udp_address sender, int64_t period, const uint8_t *echo)
{
    uint8_t challenge[CHALLENGE_BYTES];
    make_challenge(queries, sender, period, challenge);
    return memcmp(challenge, echo, CHALLENGE_BYTES) == 0;
}

bool zeno_queries_start(zeno_queries *queries, zeno_error *error)
{
    _Static_assert(sizeof queries->secret == crypto_shorthash_KEYBYTES, "the secret is the hash's key");
    if (sodium_init() < 0)
        return zeno_fail(error, "libsodium could not start");
    memset(queries, 0, sizeof *queries);
    randombytes_buf(queries->secret, sizeof queries->secret);
    return true;
}

size_t zeno_queries_answer(zeno_queries *queries, const zeno_query_facts *facts, zeno_udp_address sender,
                           const uint8_t *request, size_t size, uint8_t reply[ZENO_MOST_DATAGRAM_BYTES],
                           zeno_nanoseconds now)
{
    bool wants_info = size >= sizeof INFO_REQUEST && memcmp(request, INFO_REQUEST, sizeof INFO_REQUEST) == 0;
    bool wants_players =
        size >= sizeof PLAYER_REQUEST + CHALLENGE_BYTES && memcmp(request, PLAYER_REQUEST, sizeof PLAYER_REQUEST) == 0;
    if (!wants_info && !wants_players)
        return 0;

    size_t echo_at = wants_info ? sizeof INFO_REQUEST : sizeof PLAYER_REQUEST;
    int64_t period = now / CHALLENGE_PERIOD;
    bool is_proven =
        size >= echo_at + CHALLENGE_BYTES && (is_challenge(queries, sender, period, request + echo_at) ||
                                              is_challenge(queries, sender, period - 1, request + echo_at));
    if (!is_proven) {
        static const uint8_t header[] = {0xFF, 0xFF, 0xFF, 0xFF, 'A'};
        memcpy(reply, header, sizeof header);
        make_challenge(queries, sender, period, reply + sizeof header);
        return sizeof header + CHALLENGE_BYTES;
    }

    zeno_query_reply *kept = wants_info ? &queries->info : &queries->players;
    if (now >= kept->fresh_until) {
        (wants_info ? write_info : write_players)(kept, facts);
        kept->fresh_until = now + REPLY_LIFE;
    }
    memcpy(reply, kept->bytes, kept->size);
    return kept->size;
}
