/* Who may use the admin port. A browser on the host's own machine is not trusted for being there: it runs other
 * people's pages, which can aim requests at loopback, or have their own name resolve to it. */
#ifndef ZENO_ADMIN_AUTH_GUARD_H
#define ZENO_ADMIN_AUTH_GUARD_H

#include "admin/auth/token.h"
#include "admin/http/request.h"
#include "base/log_limit.h"

/* Who may use a route, each needing more than the last. The token opens them all. */
typedef enum zeno_auth_level {
    ZENO_AUTH_ANYONE,
    ZENO_AUTH_SCRAPER, /* anyone, unless a loopback port was reached under a foreign name */
    ZENO_AUTH_LOCAL,   /* this machine, under its own name and through no proxy */
    ZENO_AUTH_TOKEN,
} zeno_auth_level;

/* Set the first three fields and leave the rest zeroed. */
typedef struct zeno_guard {
    const zeno_admin_token *token;
    uint32_t host; /* that the port is bound to */
    zeno_logger logger;
    zeno_log_limit refusal_lines;
    uint64_t requests_refused; /* for their token, origin or host */
} zeno_guard;

/* Sets `has_token`. Returns false if it has refused the request. */
bool zeno_guard_admits(zeno_guard *guard, zeno_request *request, zeno_auth_level level);

#endif
