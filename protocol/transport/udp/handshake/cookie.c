#include "transport/udp/handshake/cookie.h"

#include <sodium.h>

enum {
    LIFE_MS = 10000
};

static uint32_t clock_ms(const zeno_cookie_secret *secret, zeno_nanoseconds now)
{
    return (uint32_t)(now / ZENO_MILLISECOND) + secret->clock_offset_ms;
}

static uint32_t issued_ms_of(const zeno_cookie *cookie)
{
    uint32_t issued_ms;
    memcpy(&issued_ms, cookie->issued_ms, sizeof issued_ms);
    return issued_ms;
}

static zeno_cookie make(const zeno_cookie_secret *secret, zeno_udp_address sender, const uint8_t client_key[32],
                        uint32_t issued_ms)
{
    uint32_t facts[11] = {sender.host, sender.port, issued_ms};
    memcpy(&facts[3], client_key, 32);
    zeno_cookie cookie;
    memcpy(cookie.issued_ms, &issued_ms, sizeof cookie.issued_ms);
    crypto_generichash(cookie.hash, sizeof cookie.hash, (const uint8_t *)facts, sizeof facts, secret->key,
                       sizeof secret->key);
    return cookie;
}

zeno_cookie zeno_cookie_issue(const zeno_cookie_secret *secret, zeno_udp_address sender,
                              const zeno_handshake_request *hello, zeno_nanoseconds now)
{
    return make(secret, sender, hello->client_key, clock_ms(secret, now));
}

bool zeno_cookie_is_good(const zeno_cookie_secret *secret, zeno_udp_address sender,
                         const zeno_handshake_request *exchange, zeno_nanoseconds now)
{
    uint32_t issued_ms = issued_ms_of(&exchange->cookie);
    if (clock_ms(secret, now) - issued_ms > LIFE_MS)
        return false;
    zeno_cookie expected = make(secret, sender, exchange->client_key, issued_ms);
    return crypto_verify_16(expected.hash, exchange->cookie.hash) == 0;
}

bool zeno_cookie_is_newer(const zeno_cookie *cookie, const zeno_cookie *other)
{
    return (int32_t)(issued_ms_of(cookie) - issued_ms_of(other)) > 0;
}
