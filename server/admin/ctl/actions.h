/* What `ctl` can ask for: each action's flags, and the request that they make. */
#ifndef ZENO_ADMIN_CTL_ACTIONS_H
#define ZENO_ADMIN_CTL_ACTIONS_H

#include "program/flags.h"

#include <cJSON.h>

typedef struct zeno_ctl_request {
    /* From the command line. */
    const char *operand;
    const char *reason;
    const char *impulse;
    double seconds; /* below 0 if not given */
    uint32_t after;
    bool stop;
    bool dry_run;
    bool schema;
    bool is_server_here;
    zeno_flag_list assignments;

    /* The request. The body arrives as an empty object. */
    const char *method;
    char path[512];
    cJSON *body;
} zeno_ctl_request;

typedef struct zeno_ctl_action {
    const char *name;
    const char *operand_name; /* NULL if it takes none */
    const char *help;
    const char *method;
    const char *path; /* a # is replaced by the operand, which must be a number */
    bool (*prepare)(zeno_ctl_request *asked, zeno_error *error); /* optional */
    const zeno_flag *flags;                                      /* which fill a zeno_ctl_request */
    size_t flag_count;
    const char *operand_key;    /* optional: the member of the body that takes the operand as text */
    const char *const *columns; /* if the reply is a list to show as a table: its members, and a NULL */
} zeno_ctl_action;

/* Ends with a zeroed row. */
extern const zeno_ctl_action ZENO_CTL_ACTIONS[];

bool zeno_ctl_prepare(const zeno_ctl_action *action, zeno_ctl_request *asked, zeno_error *error);

#endif
