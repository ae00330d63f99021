/* A set of small numbers, as one bit for each in an array of words. */
#ifndef ZENO_BASE_BIT_SET_H
#define ZENO_BASE_BIT_SET_H

#include <stdbool.h>
#include <stdint.h>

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

/* Moves `*number` on to the first member that is not below it. Returns false if there is none. */
static inline bool zeno_bit_set_find(const uint64_t *words, uint32_t word_count, uint32_t *number)
{
    for (; *number / 64 < word_count; *number = (*number / 64 + 1) * 64) {
        uint64_t bits = words[*number / 64] >> (*number % 64);
        if (bits != 0) {
            *number += (uint32_t)__builtin_ctzll(bits);
            return true;
        }
    }
    return false;
}

#endif
