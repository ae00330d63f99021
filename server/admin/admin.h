/* The admin port: health, metrics, the API and the dashboard. docs/admin.md describes what it serves. Use it from the
 * thread that ticks. */
#ifndef ZENO_ADMIN_ADMIN_H
#define ZENO_ADMIN_ADMIN_H

#include "access/access.h"
#include "admin/stage.h"
#include "admin/token.h"
#include "admin/vitals.h"
#include "program/log_queue.h"

typedef struct zeno_admin zeno_admin;

/* Hears how something that takes time has ended. `failure` is NULL if all went well. */
typedef struct zeno_listener {
    void (*tell)(void *context, const zeno_error *failure);
    void *context;
} zeno_listener;

/* All that is pointed to outlives the admin port. */
typedef struct zeno_admin_options {
    uv_loop_t *events;
    zeno_match *match;
    const zeno_transport *transport;
    zeno_access *access;
    zeno_stage **stage; /* the one being played */
    zeno_log_queue *log;
    const zeno_admin_token *token;
    const char *address;
    uint16_t port; /* 0 picks a free one */

    /* Each either fails to begin, or tells the listener, now or later. */
    bool (*reload)(void *context, zeno_listener listener, zeno_error *error);
    bool (*change_map)(void *context, const char *path, zeno_listener listener, zeno_error *error);
    void *context;
} zeno_admin_options;

/* Whether `admin_bind` is an address. */
bool zeno_admin_check(const zeno_settings *settings, zeno_error *error);

/* The loop's owner closes the port's handles, and runs the loop dry, before closing the port. */
zeno_admin *zeno_admin_open(const zeno_admin_options *options, zeno_error *error);
void zeno_admin_close(zeno_admin *admin);

uint16_t zeno_admin_port(const zeno_admin *admin);

void zeno_admin_note_tick(zeno_admin *admin, const zeno_tick_report *report);

/* Whether an operator asked for a stop once the match had drained, and it has. */
bool zeno_admin_is_drained(const zeno_admin *admin);

#endif
