/* A ban: of an address or a range of them, or of the player id that connect tokens carry. */
#ifndef ZENO_ACCESS_BAN_H
#define ZENO_ACCESS_BAN_H

#include "match/slots/authorizer.h"
#include "transport/address.h"

enum {
    ZENO_MOST_BANS = 4096,
    ZENO_BAN_REASON_CAPACITY = 121,
};

/* Since the start of 1970, in UTC. */
typedef int64_t zeno_unix_seconds;

/* The texts are plain. */
typedef struct zeno_ban {
    uint32_t id;
    char identity[ZENO_IDENTITY_CAPACITY]; /* empty in a ban of addresses */
    zeno_address_range range;              /* only in a ban of addresses */
    char reason[ZENO_BAN_REASON_CAPACITY]; /* the player is shown it */
    char name[ZENO_NAME_CAPACITY];         /* of the player whom it was made for, or empty */
    zeno_unix_seconds created_at;
    zeno_unix_seconds expires_at; /* 0 for never */
} zeno_ban;

/* As an operator gave it: nothing has been checked. Exactly one of the first two is neither NULL nor empty. */
typedef struct zeno_ban_request {
    const char *address; /* such as "192.0.2.7" or "192.0.2.0/24" */
    const char *identity;
    const char *reason; /* optional */
    int64_t seconds;    /* 0 for ever */
    const char *name;   /* optional */
} zeno_ban_request;

/* Checks the request. The ban has no id yet. */
bool zeno_ban_make(const zeno_ban_request *request, zeno_unix_seconds now, zeno_ban *ban, zeno_error *error);

static inline bool zeno_ban_is_in_force(const zeno_ban *ban, zeno_unix_seconds now)
{
    return ban->expires_at == 0 || now < ban->expires_at;
}

/* `host` is in network byte order, and `identity` may be empty. */
bool zeno_ban_covers(const zeno_ban *ban, uint32_t host, const char *identity);

#endif
