/* Who may join. The match asks its host, who knows the passwords, the keys and the bans. */
#ifndef ZENO_MATCH_AUTHORIZER_H
#define ZENO_MATCH_AUTHORIZER_H

#include "base/error.h"
#include "wire/session_message.h"

enum {
    ZENO_IDENTITY_CAPACITY = 65
};

typedef enum zeno_rejection {
    ZENO_REJECTION_NONE,
    ZENO_REJECTION_VERSION,
    ZENO_REJECTION_FULL,
    ZENO_REJECTION_DRAINING,
    ZENO_REJECTION_SPECTATOR,
    ZENO_REJECTION_BANNED,
    ZENO_REJECTION_PASSWORD,
    ZENO_REJECTION_TOKEN,
    ZENO_REJECTION_STEP,
    ZENO_REJECTION_COUNT,
} zeno_rejection;

typedef struct zeno_join_request {
    uint32_t host;          /* their IPv4 address, in network byte order */
    const char *credential; /* a password, a token or empty; never for a log */
    bool is_resuming;       /* they have proved that they hold a slot, so their credential may be a spent one */
} zeno_join_request;

/* What a credential grants. The texts are plain. */
typedef struct zeno_grant {
    char identity[ZENO_IDENTITY_CAPACITY]; /* a token's player id; one identity has one slot */
    char name[ZENO_NAME_CAPACITY];         /* if not empty, it replaces the one that the client gave */
    bool may_tune;
} zeno_grant;

/* Either may be NULL. With a rejection, `why` is logged and is sent to the client. */
typedef struct zeno_authorizer {
    void *context;

    /* Spends nothing. `grant` arrives zeroed, or as it was before if the client is resuming. */
    zeno_rejection (*inspect)(void *context, const zeno_join_request *request, zeno_grant *grant, zeno_error *why);

    /* Follows at once when a newcomer has passed and there is room: the moment to spend their token. */
    zeno_rejection (*admit)(void *context, const zeno_join_request *request, zeno_error *why);
} zeno_authorizer;

/* In snake_case, such as "full". */
const char *zeno_rejection_name(zeno_rejection rejection);

#endif
