/* One blocking HTTP call, for `ctl` and for Agones' sidecar. It speaks HTTP/1.0, to which a server must reply without
 * chunks and then close, so that a reply is simply all that arrives. */
#ifndef ZENO_ADMIN_HTTP_CLIENT_H
#define ZENO_ADMIN_HTTP_CLIENT_H

#include "base/duration.h"
#include "base/error.h"

#include <stdint.h>

typedef struct zeno_http_call {
    uint32_t host; /* in network byte order */
    uint16_t port;
    const char *method;
    const char *path;
    const char *body;  /* JSON, or NULL */
    const char *token; /* for a bearer; NULL or empty for none */
    zeno_nanoseconds timeout;
} zeno_http_call;

typedef struct zeno_http_reply {
    unsigned status;
    char *body; /* the caller's to free; NULL after a failure */
} zeno_http_reply;

/* Any status is a success. */
bool zeno_http_call_make(const zeno_http_call *call, zeno_http_reply *reply, zeno_error *error);

#endif
