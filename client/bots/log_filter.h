/* What a swarm says on stderr while it runs, held to a few lines however many bots have the same to say. */
#ifndef ZENO_BOTS_LOG_FILTER_H
#define ZENO_BOTS_LOG_FILTER_H

#include <stdint.h>

enum {
    ZENO_MOST_REASONS = 16,
    ZENO_REASON_CAPACITY = 512,
};

/* A zeroed filter is ready. */
typedef struct zeno_log_filter {
    char reasons[ZENO_MOST_REASONS][ZENO_REASON_CAPACITY];
    uint32_t reason_count;
    uint32_t relayed_lines;
} zeno_log_filter;

void zeno_log_filter_say_once(zeno_log_filter *filter, const char *reason);

/* A line from the log of one bot. */
void zeno_log_filter_relay(zeno_log_filter *filter, uint32_t bot_index, const char *line);

#endif
