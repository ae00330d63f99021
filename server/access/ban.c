#include "access/ban.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

#define MOST_SECONDS (INT64_C(100) * 366 * 24 * 3600)

static bool is_given(const char *text)
{
    return text != NULL && text[0] != '\0';
}

static bool take_text(const char *what, const char *text, char *target, size_t capacity, zeno_error *error)
{
    if (!is_given(text))
        return true;
    size_t length = strlen(text);
    if (length >= capacity || !zeno_text_is_plain(text, length))
        return zeno_fail(error, "a ban's %s must be at most %zu bytes of UTF-8, with no control characters", what,
                         capacity - 1);
    memcpy(target, text, length + 1);
    return true;
}

bool zeno_ban_make(const zeno_ban_request *request, zeno_unix_seconds now, zeno_ban *ban, zeno_error *error)
{
    *ban = (zeno_ban){.created_at = now};
    if (is_given(request->address) == is_given(request->identity))
        return zeno_fail(error, "a ban must have either an address or an identity");
    if (request->seconds < 0 || request->seconds > MOST_SECONDS)
        return zeno_fail(error, "a ban's seconds must be from 1 to %" PRId64 ", or 0 for ever", MOST_SECONDS);
    if (request->seconds > 0)
        ban->expires_at = now + request->seconds;
    return (!is_given(request->address) || zeno_address_range_parse(request->address, &ban->range, error)) &&
           take_text("identity", request->identity, ban->identity, sizeof ban->identity, error) &&
           take_text("name", request->name, ban->name, sizeof ban->name, error) &&
           take_text("reason", request->reason, ban->reason, sizeof ban->reason, error);
}

bool zeno_ban_covers(const zeno_ban *ban, uint32_t host, const char *identity)
{
    if (ban->identity[0] != '\0')
        return strcmp(ban->identity, identity) == 0;
    return zeno_address_range_holds(ban->range, host);
}
