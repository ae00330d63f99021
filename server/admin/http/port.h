/* HTTP inside the server's loop, on libmicrohttpd. It works in turns of about a millisecond and rests four times as
 * long after each, so that however many requests come, ticks are on time. */
#ifndef ZENO_ADMIN_HTTP_PORT_H
#define ZENO_ADMIN_HTTP_PORT_H

#include "admin/http/connections.h"
#include "admin/http/request.h"

enum {
    ZENO_HTTP_MOST_BODY_BYTES = 16 * 1024,
};

typedef struct zeno_http_port zeno_http_port;

typedef struct zeno_http_options {
    uv_loop_t *events;
    uint32_t host; /* in network byte order */
    uint16_t port; /* 0 picks a free one */
    void *context;

    /* The headers have come. Either refuses the request, or gives it a `handler`. */
    void (*route)(void *context, zeno_request *request);
} zeno_http_options;

/* The loop's owner closes the port's handles, and runs the loop dry, before closing the port. */
zeno_http_port *zeno_http_open(const zeno_http_options *options, zeno_error *error);
void zeno_http_close(zeno_http_port *port);

uint16_t zeno_http_number(const zeno_http_port *port);

/* A handler that sets `is_held` calls this later, when the reply is complete. */
void zeno_http_complete(zeno_request *request);

#endif
