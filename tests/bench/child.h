/* One of Zeno's programs, run from this program's own folder with its output kept. It dies with its parent. */
#ifndef ZENO_TESTS_BENCH_CHILD_H
#define ZENO_TESTS_BENCH_CHILD_H

#include "base/duration.h"
#include "base/error.h"

#include <cJSON.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

/* The first and the last of the cores that this program was started with. */
typedef enum core {
    SERVER_CORE,
    LOAD_CORE,
} core;

typedef struct cpu_reading {
    zeno_nanoseconds at;
    zeno_nanoseconds used;
} cpu_reading;

typedef struct child {
    pid_t id;
    const char *name;
    FILE *data;
    FILE *messages;
    cJSON *report;
    double kernel_share; /* of its CPU time, once it has stopped */
} child;

void pin_to_core(core place);

/* Sorts the values. */
double median_of(double *values, size_t count);

/* The first argument names the program, and a NULL ends the list. */
bool child_start(child *self, const char *const *arguments, core place, zeno_error *error);

/* Waits for a server to say which port of 127.0.0.1 it has taken. */
bool child_await_port(const child *self, uint16_t *port, zeno_error *error);
bool child_await_port_after(const child *self, const char *label, uint16_t *port, zeno_error *error);

double child_resident_megabytes(const child *self);
cpu_reading child_read_cpu(const child *self);
double child_core_share_since(const child *self, cpu_reading before);

/* Sends SIGTERM, and reads the JSON report from its stdout. */
bool child_stop(child *self, zeno_error *error);

/* From the report; NaN if it has no such number. */
double child_figure(const child *self, const char *key);
double child_inner_figure(const child *self, const char *object, const char *key);

/* Kills it if it still runs. A zeroed child may be freed. */
void child_free(child *self);

#endif
