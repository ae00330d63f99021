/* One of Zeno's programs, run from this program's own folder with its output kept. It dies with its parent. */
#ifndef ZENO_FLOOD_CHILD_H
#define ZENO_FLOOD_CHILD_H

#include "base/error.h"

#include <cJSON.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct child {
    pid_t id;
    const char *name;
    FILE *data;
    FILE *messages;
    cJSON *report;
} child;

/* The first argument names the program, and a NULL ends the list. */
bool child_start(child *self, const char *const *arguments, zeno_error *error);

/* Waits for a server to say which port of 127.0.0.1 it has taken. */
bool child_await_port(const child *self, uint16_t *port, zeno_error *error);

double child_resident_megabytes(const child *self);

/* Sends SIGTERM, and reads the JSON report from its stdout. */
bool child_stop(child *self, zeno_error *error);

/* From the report; NaN if it has no such number. */
double child_figure(const child *self, const char *key);

/* Kills it if it still runs. A zeroed child may be freed. */
void child_free(child *self);

#endif
