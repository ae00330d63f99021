/* A stand-in for Agones' sidecar on loopback, written from its REST reference. It notes each call other than a GET in
 * the file `calls`, as a line of method, path and body. There is one for a test. */
#ifndef ZENO_TESTS_ADMIN_SIDECAR_H
#define ZENO_TESTS_ADMIN_SIDECAR_H

#include <stdbool.h>
#include <stddef.h>

/* Holds a port that refuses connections until the start, and returns AGONES_SDK_HTTP_PORT=PORT. */
const char *sidecar_reserve(void);
void sidecar_start(const char *state, bool has_counter);
void sidecar_stop(void);

void sidecar_set_state(const char *state);

size_t sidecar_count(const char *call);
void sidecar_await(const char *call, size_t count);

#endif
