/* Percentiles in fixed memory. Values fall into buckets that are at most 1/32 of their size wide. */
#ifndef ZENO_BASE_HISTOGRAM_H
#define ZENO_BASE_HISTOGRAM_H

#include <stdint.h>

enum {
    ZENO_HISTOGRAM_BUCKETS = 28 * 32
};

/* A zeroed histogram is empty. */
typedef struct zeno_histogram {
    uint64_t count;
    uint64_t sum;
    uint32_t most;
    uint64_t buckets[ZENO_HISTOGRAM_BUCKETS];
} zeno_histogram;

void zeno_histogram_add(zeno_histogram *histogram, uint32_t value);

/* The value that `fraction` (0 to 1) of those added do not exceed; 0 if there are none. */
uint32_t zeno_histogram_percentile(const zeno_histogram *histogram, double fraction);

#endif
