#ifndef ZENO_MATCH_PLAYER_SET_H
#define ZENO_MATCH_PLAYER_SET_H

#include "base/bit_set.h"
#include "sim/world/input.h"

/* Zeroed, it is empty. */
typedef struct zeno_player_set {
    uint64_t words[ZENO_MOST_PLAYER_IDS / 64];
} zeno_player_set;

#endif
