/* A set of small numbers, as one bit for each in an array of words. */
#ifndef ZENO_MATCH_BIT_SET_H
#define ZENO_MATCH_BIT_SET_H

#include "sim/world/input.h"

/* How many words hold the numbers below the limit. */
static inline uint32_t zeno_bit_set_words(uint32_t limit)
{
    return (limit + 63) / 64;
}

static inline bool zeno_bit_set_has(const uint64_t *words, uint32_t number)
{
    return (words[number / 64] >> (number % 64)) & 1;
}

static inline void zeno_bit_set_put(uint64_t *words, uint32_t number, bool member)
{
    words[number / 64] = (words[number / 64] & ~(UINT64_C(1) << (number % 64))) | (uint64_t)member << (number % 64);
}

/* Zeroed, it is empty. */
typedef struct zeno_player_set {
    uint64_t words[ZENO_MOST_PLAYER_IDS / 64];
} zeno_player_set;

#endif
