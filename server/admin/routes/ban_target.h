/* Whom a ban is aimed at, and whom it removes. A ban and its preview both come through here, so they cannot disagree.
 */
#ifndef ZENO_ADMIN_ROUTES_BAN_TARGET_H
#define ZENO_ADMIN_ROUTES_BAN_TARGET_H

#include "admin/routes/api.h"

typedef struct zeno_covered_player {
    uint32_t id;
    uint32_t generation;
    char name[ZENO_NAME_CAPACITY];
} zeno_covered_player;

typedef struct zeno_ban_target {
    char address[ZENO_ADDRESS_TEXT_CAPACITY]; /* one of these two is empty */
    char identity[ZENO_IDENTITY_CAPACITY];
    char name[ZENO_NAME_CAPACITY]; /* of the chosen player, or else of the only one who is covered; or empty */
    uint32_t count;
    zeno_covered_player players[];
} zeno_ban_target;

/* The result is the request's `data`. If it is NULL, the request has been refused. */
zeno_ban_target *zeno_ban_target_of_text(const zeno_api *api, zeno_request *request, const char *address,
                                         const char *identity);
zeno_ban_target *zeno_ban_target_of_player(const zeno_api *api, zeno_request *request,
                                           const zeno_expected_player *expected);

#endif
