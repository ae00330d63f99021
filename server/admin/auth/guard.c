#include "admin/auth/guard.h"
#include "program/clocks.h"

#include <arpa/inet.h>
#include <string.h>
#include <strings.h>

static bool is_loopback(uint32_t host)
{
    return ntohl(host) >> 24 == 127;
}

/* A page whose name has been rebound to loopback still sends that name. Every browser sends one. */
static bool has_local_name(const zeno_request *request)
{
    const char *host = zeno_request_header(request, "Host");
    if (host == NULL)
        return true;
    char name[64];
    struct in_addr address;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(host, ":"), host);
    return strcasecmp(name, "localhost") == 0 || inet_pton(AF_INET, name, &address) == 1;
}

static bool is_local(const zeno_request *request)
{
    static const char *const proxy_headers[] = {"Forwarded", "X-Forwarded-For", "X-Real-IP", "Via"};
    for (size_t i = 0; i < sizeof proxy_headers / sizeof proxy_headers[0]; i++)
        if (zeno_request_header(request, proxy_headers[i]) != NULL)
            return false;
    return is_loopback(request->peer) && has_local_name(request);
}

static bool is_from_another_origin(const zeno_request *request)
{
    const char *origin = zeno_request_header(request, "Origin");
    const char *host = zeno_request_header(request, "Host");
    if (origin == NULL)
        return false;
    const char *authority = strstr(origin, "://");
    return authority == NULL || host == NULL || strcasecmp(authority + strlen("://"), host) != 0;
}

static bool is_allowed_without_token(const zeno_guard *guard, const zeno_request *request, zeno_auth_level level)
{
    if (level == ZENO_AUTH_SCRAPER)
        return !is_loopback(guard->host) || has_local_name(request);
    return level == ZENO_AUTH_LOCAL && is_local(request);
}

static bool deny(zeno_guard *guard, zeno_request *request, unsigned status, const char *why)
{
    char peer[INET_ADDRSTRLEN];
    inet_ntop(AF_INET, &request->peer, peer, sizeof peer);
    guard->requests_refused++;
    if (zeno_log_limit_allows(&guard->refusal_lines, &guard->logger, zeno_clock_now()))
        zeno_log(&guard->logger, ZENO_LOG_WARNING, "refused an admin request from %s: %s", peer, why);
    if (status == MHD_HTTP_UNAUTHORIZED)
        request->header = (zeno_header){"WWW-Authenticate", "Bearer realm=\"zeno\""};
    return zeno_request_refuse(request, status, "%s", why);
}

bool zeno_guard_admits(zeno_guard *guard, zeno_request *request, zeno_auth_level level)
{
    static const char scheme[] = "Bearer ";
    if (level == ZENO_AUTH_ANYONE)
        return true;
    if (is_from_another_origin(request))
        return deny(guard, request, MHD_HTTP_FORBIDDEN, "a page from another origin may not use this port");

    const char *credentials = zeno_request_header(request, "Authorization");
    bool offers_token = credentials != NULL && strncasecmp(credentials, scheme, strlen(scheme)) == 0;
    if (!offers_token && is_allowed_without_token(guard, request, level))
        return true;
    if (guard->token->text[0] == '\0')
        return deny(guard, request, MHD_HTTP_FORBIDDEN,
                    "this needs the admin token, and the server has none; start it with " ZENO_ADMIN_TOKEN_SOURCES);
    if (!offers_token)
        return deny(guard, request, MHD_HTTP_UNAUTHORIZED,
                    "this needs the admin token, as in \"Authorization: Bearer TOKEN\"");
    request->has_token = zeno_admin_token_matches(guard->token, credentials + strlen(scheme));
    return request->has_token || deny(guard, request, MHD_HTTP_UNAUTHORIZED, "the admin token is wrong");
}
