/* The page in dashboard/, which the build joins into one and compiles in. */
#include "admin/routes/api.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

static const unsigned char PAGE[] = {
#include "dashboard_page.inc"
};

enum {
    DIGEST_CAPACITY = sodium_base64_ENCODED_LEN(crypto_hash_sha256_BYTES, sodium_base64_VARIANT_ORIGINAL)
};

static void digest_between(const char *opening, const char *closing, char digest[DIGEST_CAPACITY])
{
    const char *start = strstr((const char *)PAGE, opening);
    const char *end = strstr((const char *)PAGE, closing);
    assert(start != NULL && end != NULL);
    start += strlen(opening);
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, (const uint8_t *)start, (size_t)(end - start));
    sodium_bin2base64(digest, DIGEST_CAPACITY, hash, sizeof hash, sodium_base64_VARIANT_ORIGINAL);
}

/* The browser runs the page's own script and no other, and lets no other page frame it. */
void zeno_dashboard_write_policy(char *policy, size_t capacity)
{
    char script[DIGEST_CAPACITY];
    char style[DIGEST_CAPACITY];
    digest_between("<script type=\"module\">", "</script>", script);
    digest_between("<style>", "</style>", style);
    snprintf(policy, capacity,
             "default-src 'none'; script-src 'sha256-%s'; style-src 'sha256-%s'; connect-src 'self'; img-src data:; "
             "form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
             script, style);
}

void zeno_get_dashboard(zeno_api *api, zeno_request *request)
{
    request->content_type = "text/html; charset=utf-8";
    request->header = (zeno_header){"Content-Security-Policy", api->page_policy};
    fputs((const char *)PAGE, request->reply.stream);
}
