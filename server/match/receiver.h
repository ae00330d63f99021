/* What the server knows that one client knows. Whatever is repeated until acknowledged is noted with the snapshot that
 * carried it, and counts as known once the client names that snapshot. */
#ifndef ZENO_MATCH_RECEIVER_H
#define ZENO_MATCH_RECEIVER_H

#include "match/interest.h"
#include "match/profile_changes.h"
#include "wire/snapshot.h"

/* Which state of a player's profile. A zeroed stamp is never current. */
typedef struct zeno_profile_stamp {
    uint16_t identity;
    uint16_t version;
} zeno_profile_stamp;

typedef struct zeno_sent_snapshot {
    zeno_tick tick;
    uint32_t timeline_revision;
    uint32_t rules_revision;
    uint32_t profile_count;
    struct {
        zeno_player_id id;
        zeno_profile_stamp stamp;
    } profiles[ZENO_MOST_PROFILES];
} zeno_sent_snapshot;

typedef struct zeno_receiver_sizes {
    uint32_t players;
    uint32_t arrows;
    uint32_t snapshots; /* how many are remembered */
} zeno_receiver_sizes;

typedef struct zeno_receiver_sets {
    zeno_view view;
    zeno_settled_profiles settled;
} zeno_receiver_sets;

typedef struct zeno_receiver {
    bool has_heard;
    bool needs_body;
    zeno_tick heard_tick;
    zeno_tick verified_tick;
    zeno_tick noted_tick;       /* of the latest snapshot in `sent` */
    uint32_t timeline_revision; /* these two are known only if it has heard */
    uint32_t rules_revision;
    uint64_t last_news;
    zeno_tick news_tick; /* when it last read the news */
    uint32_t next_arrow;

    zeno_receiver_sizes sizes;
    zeno_sent_snapshot *sent;
    uint64_t *arrows;             /* a bit for each slot whose arrow it has been sent */
    zeno_profile_stamp *profiles; /* by id */
    zeno_receiver_sets *sets;
} zeno_receiver;

/* The memory for a receiver's tables; a multiple of 8. */
size_t zeno_receiver_memory_size(zeno_receiver_sizes sizes);

/* Starts a receiver that knows nothing but the rules of its welcome. */
void zeno_receiver_start(zeno_receiver *receiver, zeno_receiver_sets *sets, void *memory, zeno_receiver_sizes sizes,
                         uint32_t rules_revision);

/* `number` is from zeno_snapshot_number. A snapshot that tells the client nothing new leaves no note. */
void zeno_receiver_note_sent(zeno_receiver *receiver, const zeno_sent_snapshot *sent, int64_t number);

/* `number` is that of the snapshot on the message's heard tick. */
void zeno_receiver_acknowledge(zeno_receiver *receiver, const zeno_input_message *message, int64_t number);

#endif
