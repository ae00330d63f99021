/* A real server on one core, loaded over loopback by real bots on another. */
#ifndef ZENO_TESTS_BENCH_SERVER_WORKLOAD_H
#define ZENO_TESTS_BENCH_SERVER_WORKLOAD_H

#include "bench/child.h"
#include "bench/server/ground.h"

typedef struct workload {
    const char *name;
    ground_kind ground;
    const char *behavior;
    uint32_t players;
    uint32_t leaves_per_second;
    const char *mode, *step; /* paths: both or neither */
} workload;

typedef struct loaded_server {
    child server;
    child bots;
    double empty_megabytes; /* with the map, before anybody joined */
} loaded_server;

/* Returns once all have had time to join. Free the server whether or not this fails. */
bool workload_start(const workload *load, loaded_server *run, zeno_error *error);

/* Afterwards both children have their reports. */
bool workload_stop(loaded_server *run, zeno_error *error);
void workload_free(loaded_server *run);

#endif
