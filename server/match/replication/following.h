/* Whose course one receiver has. A course goes out of date when it changes, and also when the snapshot that carried it
 * is lost, so that it is sent again. */
#ifndef ZENO_MATCH_FOLLOWING_H
#define ZENO_MATCH_FOLLOWING_H

#include "match/replication/courses.h"

enum {
    ZENO_FOLLOWING_SNAPSHOTS = 16,
    ZENO_FOLLOWING_IDS = 256,
};

/* Zeroed, it has nobody's. The counts wrap, and the two arrays go round. */
typedef struct zeno_following {
    zeno_tick tick; /* of the last snapshot */
    uint16_t id_count;
    uint16_t snapshot_count;
    uint16_t judged_count; /* of the snapshots: those before are known to have arrived or not */
    struct {
        uint16_t tick; /* its low bits */
        uint16_t first_id;
    } snapshots[ZENO_FOLLOWING_SNAPSHOTS];
    zeno_player_set up_to_date;
    zeno_player_id ids[ZENO_FOLLOWING_IDS];
} zeno_following;

/* Call before each snapshot. Bit N of `acked_ticks` says that the client named the snapshot of `ack_tick` - N. */
void zeno_following_begin(zeno_following *following, const zeno_courses *courses, zeno_tick tick, uint32_t id_limit,
                          zeno_tick ack_tick, uint64_t acked_ticks);

static inline void zeno_following_note_sent(zeno_following *following, zeno_player_id id)
{
    zeno_bit_set_put(following->up_to_date.words, id, true);
    following->ids[following->id_count++ % ZENO_FOLLOWING_IDS] = id;
}

static inline void zeno_following_forget(zeno_following *following, uint32_t id)
{
    zeno_bit_set_put(following->up_to_date.words, id, false);
}

#endif
