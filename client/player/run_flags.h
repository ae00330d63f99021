/* The flags that zeno-client and zeno-bots share. */
#ifndef ZENO_PLAYER_RUN_FLAGS_H
#define ZENO_PLAYER_RUN_FLAGS_H

#include "program/flags.h"
#include "zeno/client.h"

typedef struct zeno_run_options {
    const char *server;
    double duration_seconds;            /* 0 for no end */
    const char *report_path;            /* optional */
    const char *reproduction_directory; /* optional */
    const char *token;                  /* these four are optional; see credentials.h */
    const char *token_path;
    const char *password_path;
    const char *server_key;
    const char *step_path; /* optional */
    const zeno_step *step; /* once it is loaded */
    zeno_client_link link;
} zeno_run_options;

zeno_run_options zeno_run_default_options(void);
zeno_flag_group zeno_run_flags(zeno_run_options *options);
zeno_flag_group zeno_link_flags(zeno_client_link *link);

/* Loads the step that the flags name, if any. */
bool zeno_run_load_step(zeno_run_options *options, zeno_error *error);

/* Why a client has ended, with the flag that would help if its step was refused. */
zeno_error zeno_run_explain_end(const zeno_client_status *status);

#endif
