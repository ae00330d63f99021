/* A set of player ids. Zeroed, it is empty. */
#ifndef ZENO_MATCH_PLAYER_SET_H
#define ZENO_MATCH_PLAYER_SET_H

#include "sim/input.h"

typedef struct zeno_player_set {
    uint64_t words[ZENO_MOST_PLAYER_IDS / 64];
} zeno_player_set;

/* How many words hold the ids below the limit. */
static inline uint32_t zeno_player_set_words(uint32_t id_limit)
{
    return (id_limit + 63) / 64;
}

static inline bool zeno_player_set_has(const zeno_player_set *set, uint32_t id)
{
    return (set->words[id / 64] >> (id % 64)) & 1;
}

static inline void zeno_player_set_put(zeno_player_set *set, uint32_t id, bool member)
{
    set->words[id / 64] = (set->words[id / 64] & ~(UINT64_C(1) << (id % 64))) | (uint64_t)member << (id % 64);
}

#endif
