/* A set of player ids. Zeroed, it is empty. */
#ifndef ZENO_MATCH_PLAYER_SET_H
#define ZENO_MATCH_PLAYER_SET_H

#include "match/bit_set.h"
#include "sim/world/input.h"

typedef struct zeno_player_set {
    uint64_t words[ZENO_MOST_PLAYER_IDS / 64];
} zeno_player_set;

static inline bool zeno_player_set_has(const zeno_player_set *set, uint32_t id)
{
    return zeno_bit_set_has(set->words, id);
}

static inline void zeno_player_set_put(zeno_player_set *set, uint32_t id, bool member)
{
    zeno_bit_set_put(set->words, id, member);
}

#endif
