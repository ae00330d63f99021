/* What the admin port is given by the server that it runs in. */
#ifndef ZENO_ADMIN_ROUTES_OPTIONS_H
#define ZENO_ADMIN_ROUTES_OPTIONS_H

#include "access/access.h"
#include "admin/auth/token.h"
#include "jobs/job.h"
#include "loaded_map/loaded_map.h"
#include "match/match.h"
#include "program/log_queue.h"

/* All that is pointed to outlives the admin port. */
typedef struct zeno_admin_options {
    uv_loop_t *events;
    zeno_match *match;
    const zeno_settings *settings; /* as last read */
    const zeno_transport *transport;
    zeno_access *access;
    zeno_loaded_map **loaded_map; /* the one being played */
    zeno_log_queue *log;
    const zeno_admin_token *token;
    const char *address;
    uint16_t port; /* 0 picks a free one */

    /* Each either fails to begin, or calls the completion, now or later. */
    bool (*reload)(void *context, zeno_completion completion, zeno_error *error);
    bool (*change_map)(void *context, const char *path, zeno_completion completion, zeno_error *error);

    bool (*is_loading_map)(void *context);
    void *context;
} zeno_admin_options;

#endif
