#include "match/profile_changes.h"

void zeno_profile_changes_note(zeno_profile_changes *changes, zeno_player_id id)
{
    zeno_player_set_put(&changes->changed[changes->round % ZENO_PROFILE_ROUNDS], id, true);
}

void zeno_profile_changes_end_round(zeno_profile_changes *changes)
{
    changes->changed[++changes->round % ZENO_PROFILE_ROUNDS] = (zeno_player_set){0};
}

void zeno_profile_changes_unsettle(const zeno_profile_changes *changes, uint32_t id_limit,
                                   zeno_settled_profiles *settled)
{
    if (settled->next_round + ZENO_PROFILE_ROUNDS <= changes->round)
        *settled = (zeno_settled_profiles){.next_round = changes->round + 1};
    for (; settled->next_round <= changes->round; settled->next_round++) {
        const zeno_player_set *changed = &changes->changed[settled->next_round % ZENO_PROFILE_ROUNDS];
        for (uint32_t word = 0; word < zeno_bit_set_words(id_limit); word++)
            settled->players.words[word] &= ~changed->words[word];
    }
}
