/* Whose profiles changed on each of the last few ticks. With it a receiver keeps, in a few words, the set of players
 * whose profiles it is known to have, and need not look each of them up for every snapshot. */
#ifndef ZENO_MATCH_PROFILE_CHANGES_H
#define ZENO_MATCH_PROFILE_CHANGES_H

#include "match/replication/bit_set.h"

enum {
    ZENO_PROFILE_ROUNDS = 16
};

typedef struct zeno_profile_changes {
    uint64_t round; /* that changes are being noted in */
    zeno_player_set changed[ZENO_PROFILE_ROUNDS];
} zeno_profile_changes;

/* Zeroed, it holds nobody. */
typedef struct zeno_known_profiles {
    uint64_t next_round; /* the first whose changes have not been taken out */
    zeno_player_set players;
} zeno_known_profiles;

void zeno_profile_changes_note(zeno_profile_changes *changes, zeno_player_id id);
void zeno_profile_changes_end_round(zeno_profile_changes *changes);

/* Takes out everybody who has changed since the last call, or may have. No change may be noted between this call and
 * the end of the round. `id_limit` is above every id that has been used. */
void zeno_profile_changes_invalidate(const zeno_profile_changes *changes, uint32_t id_limit,
                                     zeno_known_profiles *known);

#endif
