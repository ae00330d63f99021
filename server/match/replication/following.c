#include "match/replication/following.h"

static void forget_changed(zeno_following *following, const zeno_courses *courses, zeno_tick now, uint32_t id_limit)
{
    if (now < following->tick || now - following->tick > ZENO_COURSE_CHANGE_TICKS) {
        following->up_to_date = (zeno_player_set){0};
        return;
    }
    for (zeno_tick tick = following->tick + 1; tick <= now; tick++) {
        const zeno_player_set *changed = &courses->changed[(uint64_t)tick % ZENO_COURSE_CHANGE_TICKS];
        for (uint32_t word = 0; word < zeno_bit_set_words(id_limit); word++)
            following->up_to_date.words[word] &= ~changed->words[word];
    }
}

/* Ids that have since been overwritten are left to the refresh. */
static void forget_snapshot(zeno_following *following, uint16_t number)
{
    uint16_t next = (uint16_t)(number + 1);
    uint16_t end = next == following->snapshot_count ? following->id_count
                                                     : following->snapshots[next % ZENO_FOLLOWING_SNAPSHOTS].first_id;
    for (uint16_t i = following->snapshots[number % ZENO_FOLLOWING_SNAPSHOTS].first_id; i != end; i++)
        if ((uint16_t)(following->id_count - i) <= ZENO_FOLLOWING_IDS)
            zeno_following_forget(following, following->ids[i % ZENO_FOLLOWING_IDS]);
}

/* A snapshot counts as lost when the client has named a later one and never this. */
static void forget_lost(zeno_following *following, zeno_tick ack_tick, uint64_t acked_ticks)
{
    for (; following->judged_count != following->snapshot_count; following->judged_count++) {
        uint16_t tick = following->snapshots[following->judged_count % ZENO_FOLLOWING_SNAPSHOTS].tick;
        int16_t age = (int16_t)((uint16_t)ack_tick - tick);
        if (age < 0)
            return;
        if (age >= 64 || ((acked_ticks >> age) & 1) == 0)
            forget_snapshot(following, following->judged_count);
    }
}

void zeno_following_begin(zeno_following *following, const zeno_courses *courses, zeno_tick tick, uint32_t id_limit,
                          zeno_tick ack_tick, uint64_t acked_ticks)
{
    forget_changed(following, courses, tick, id_limit);
    forget_lost(following, ack_tick, acked_ticks);
    following->tick = tick;
    if ((uint16_t)(following->snapshot_count - following->judged_count) == ZENO_FOLLOWING_SNAPSHOTS)
        following->judged_count++;
    uint32_t index = following->snapshot_count++ % ZENO_FOLLOWING_SNAPSHOTS;
    following->snapshots[index].tick = (uint16_t)tick;
    following->snapshots[index].first_id = following->id_count;
}
