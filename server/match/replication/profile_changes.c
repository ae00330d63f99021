#include "match/replication/profile_changes.h"

void zeno_profile_changes_note(zeno_profile_changes *changes, zeno_player_id id)
{
    zeno_bit_set_put(changes->changed[changes->round % ZENO_PROFILE_ROUNDS].words, id, true);
}

void zeno_profile_changes_end_round(zeno_profile_changes *changes)
{
    changes->changed[++changes->round % ZENO_PROFILE_ROUNDS] = (zeno_player_set){0};
}

void zeno_profile_changes_invalidate(const zeno_profile_changes *changes, uint32_t id_limit, zeno_known_profiles *known)
{
    if (known->next_round + ZENO_PROFILE_ROUNDS <= changes->round)
        *known = (zeno_known_profiles){.next_round = changes->round + 1};
    for (; known->next_round <= changes->round; known->next_round++) {
        const zeno_player_set *changed = &changes->changed[known->next_round % ZENO_PROFILE_ROUNDS];
        for (uint32_t word = 0; word < zeno_bit_set_words(id_limit); word++)
            known->players.words[word] &= ~changed->words[word];
    }
}
