/* What the server knows that one client knows. Whatever is repeated until acknowledged is noted with the snapshot that
 * carried it, and counts as known once the client names that snapshot. */
#ifndef ZENO_MATCH_RECEIVER_H
#define ZENO_MATCH_RECEIVER_H

#include "match/replication/interest.h"
#include "wire/snapshot.h"

enum {
    ZENO_PROFILE_ROUNDS = 16
};

/* Whose profiles changed on each of the last few ticks. With it a receiver keeps, in a few words, the set of players
 * whose profiles it is known to have, and need not look each of them up for every snapshot. */
typedef struct zeno_profile_changes {
    uint64_t round; /* that changes are being noted in */
    zeno_player_set changed[ZENO_PROFILE_ROUNDS];
} zeno_profile_changes;

/* Zeroed, it holds nobody. */
typedef struct zeno_known_profiles {
    uint64_t next_round; /* the first whose changes have not been taken out */
    zeno_player_set players;
} zeno_known_profiles;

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

typedef struct zeno_receiver_sets {
    zeno_view view;
    zeno_known_profiles known;
} zeno_receiver_sets;

typedef struct zeno_receiver {
    bool has_ack;
    bool needs_body;
    bool needs_cooldowns;
    bool has_entity_view; /* until it is needed, its memory is not touched */
    zeno_tick ack_tick;
    uint64_t acked_ticks; /* bit N: it named the snapshot of `ack_tick` - N */
    zeno_tick verified_tick;
    zeno_tick noted_tick;       /* of the latest snapshot in `sent` */
    uint32_t timeline_revision; /* these two are known only if it has heard */
    uint32_t rules_revision;
    uint32_t fields_revision; /* of the match's fields, as last sent */
    uint64_t texts_revision;
    uint64_t last_event;
    zeno_tick events_tick; /* when it last read the event log */
    uint32_t next_arrow;

    uint32_t sent_capacity;
    zeno_sent_snapshot *sent;
    uint64_t *arrows;             /* a bit for each arrow slot whose arrow it has been sent */
    zeno_profile_stamp *profiles; /* by id */
} zeno_receiver;

/* `number` is from zeno_snapshot_number. A snapshot that tells the client nothing new leaves no note. */
void zeno_receiver_note_sent(zeno_receiver *receiver, const zeno_sent_snapshot *sent, int64_t number);

/* `number` is that of the snapshot on the message's heard tick. */
void zeno_receiver_acknowledge(zeno_receiver *receiver, const zeno_input_message *message, int64_t number);

void zeno_profile_changes_note(zeno_profile_changes *changes, zeno_player_id id);
void zeno_profile_changes_end_round(zeno_profile_changes *changes);

/* Takes out everybody who has changed since the last call, or may have. No change may be noted between this call and
 * the end of the round. `id_limit` is above every id that has been used. */
void zeno_profile_changes_invalidate(const zeno_profile_changes *changes, uint32_t id_limit,
                                     zeno_known_profiles *known);

#endif
