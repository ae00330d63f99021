/* The server's event loop: ticks a match on time until a signal or the end of its duration, then lets the clients hear
 * that it is stopping. */
#ifndef ZENO_HOST_LOOP_TICK_LOOP_H
#define ZENO_HOST_LOOP_TICK_LOOP_H

#include "host/loop/tick_meter.h"

#include <uv.h>

typedef struct zeno_tick_loop_options {
    zeno_match *match;
    zeno_transport *transport;
    zeno_tick_meter *meter;
    zeno_logger logger;
    uint32_t tick_rate;
    zeno_nanoseconds duration; /* 0 for no end */

    /* Called once, as soon as a signal would stop the server cleanly. Handles added to `events` are closed at the end.
     * If it fails, nothing ticks. */
    bool (*start)(void *context, uv_loop_t *events, zeno_error *error);

    /* Returns a cause to stop, or NULL. */
    const char *(*after_tick)(void *context, zeno_nanoseconds now, bool is_stopping);
    void (*reload)(void *context); /* at SIGHUP */
    void *context;
} zeno_tick_loop_options;

bool zeno_tick_loop_run(const zeno_tick_loop_options *options, zeno_error *error);

#endif
