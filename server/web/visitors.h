/* The TCP connections of one listening address. One IP address gets only some of them, and when they run out the oldest
 * is closed, so that idle or dawdling clients keep nobody out. */
#ifndef ZENO_WEB_VISITORS_H
#define ZENO_WEB_VISITORS_H

#include "transport/address.h"

#include <microhttpd.h>

enum {
    ZENO_MOST_VISITORS = 256,
    ZENO_MOST_VISITORS_PER_ADDRESS = 32, /* a browser opens up to 6 */
};

typedef struct zeno_visitor {
    struct MHD_Connection *connection;
    uint32_t host;
} zeno_visitor;

typedef struct zeno_visitors {
    const zeno_address_ranges *exempt; /* from the limit for one address */
    size_t capacity;
    size_t count;
    zeno_visitor entries[ZENO_MOST_VISITORS]; /* oldest first */
} zeno_visitors;

/* An MHD_AcceptPolicyCallback and an MHD_NotifyConnectionCallback, with the list as their context. */
enum MHD_Result zeno_visitors_admit(void *context, const struct sockaddr *address, socklen_t size);
void zeno_visitors_notify(void *context, struct MHD_Connection *connection, void **socket_context,
                          enum MHD_ConnectionNotificationCode code);

#endif
