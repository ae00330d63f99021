#include "base/histogram.h"

static uint32_t bucket_of(uint32_t value)
{
    if (value < 32)
        return value;
    uint32_t shift = 26 - (uint32_t)__builtin_clz(value);
    return shift * 32 + (value >> shift);
}

static uint32_t middle_of(uint32_t bucket)
{
    if (bucket < 32)
        return bucket;
    uint32_t shift = bucket / 32 - 1;
    return ((32 + bucket % 32) << shift) + ((1U << shift) >> 1);
}

void zeno_histogram_add(zeno_histogram *histogram, uint32_t value)
{
    histogram->buckets[bucket_of(value)]++;
    histogram->count++;
    histogram->sum += value;
    if (value > histogram->most)
        histogram->most = value;
}

uint32_t zeno_histogram_percentile(const zeno_histogram *histogram, double fraction)
{
    uint64_t seen = 0;
    for (uint32_t bucket = 0; bucket < ZENO_HISTOGRAM_BUCKETS; bucket++) {
        seen += histogram->buckets[bucket];
        if (seen > 0 && (double)seen >= fraction * (double)histogram->count)
            return middle_of(bucket) < histogram->most ? middle_of(bucket) : histogram->most;
    }
    return 0;
}
