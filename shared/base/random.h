/* Seeded random numbers (SplitMix64): the same sequence on every machine. Not for secrets. */
#ifndef ZENO_BASE_RANDOM_H
#define ZENO_BASE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct zeno_random {
    uint64_t state;
} zeno_random;

static inline uint64_t zeno_random_next(zeno_random *random)
{
    random->state += 0x9E3779B97F4A7C15U;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static inline uint32_t zeno_random_below(zeno_random *random, uint32_t limit)
{
    return (uint32_t)(((zeno_random_next(random) >> 32) * limit) >> 32);
}

/* From `least` up to, but not including, `most`. */
static inline double zeno_random_between(zeno_random *random, double least, double most)
{
    return least + (most - least) * ((double)(zeno_random_next(random) >> 11) * 0x1p-53);
}

static inline bool zeno_random_chance(zeno_random *random, double probability)
{
    return zeno_random_between(random, 0.0, 1.0) < probability;
}

#endif
