/* Tells the host when a listener's socket buffers are too small, and how to enlarge them. */
#ifndef ZENO_TRANSPORT_UDP_BUFFER_WARNINGS_H
#define ZENO_TRANSPORT_UDP_BUFFER_WARNINGS_H

#include "base/duration.h"
#include "base/log.h"

#include <stdint.h>

typedef struct zeno_send_drop_watch {
    zeno_logger logger;
    uint64_t drops_told;
    zeno_nanoseconds told_at;
} zeno_send_drop_watch;

void zeno_warn_of_cut_buffers(const zeno_logger *logger, int socket, int wanted_bytes);

/* `drops` is the count so far. Warns at most once a minute. */
void zeno_warn_of_send_drops(zeno_send_drop_watch *watch, uint64_t drops, zeno_nanoseconds now);

#endif
