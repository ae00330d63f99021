/* The one unreliable message that a server sends. It stands alone: no earlier snapshot is needed to read it.
 *
 *     head: tick, timing, the receiver's own state, journal and threats, and the timeline and rules until they are
 *           acknowledged
 *     profiles: each behind a flag for "one more"
 *     the groups of the players' records, and the size of the entities' records
 *     from the next whole byte: the entities' records, and then to the end the players'
 */
#ifndef ZENO_WIRE_SNAPSHOT_H
#define ZENO_WIRE_SNAPSHOT_H

#include "wire/course.h"
#include "wire/journal_entry.h"
#include "wire/record.h"
#include "wire/session_message.h"
#include "wire/threat.h"

enum {
    ZENO_MOST_PROFILES = 16,
    ZENO_MOST_HIDDEN_IDS = 16,
    ZENO_MOST_INPUT_SLACK = 7,
    ZENO_MOST_TURN_PERIOD = 1023,
    ZENO_FAR_TURN_PERIOD =
        5, /* snapshots by which far players are drawn behind, and between two records of one who has no course */
    ZENO_MOST_GROUP_RECORDS = 255,
};

/* Players this near are in every snapshot, when there is room. */
#define ZENO_NEAR_DISTANCE 15.0f

/* How the client's inputs have been arriving. An input's margin is the number of ticks that it had to spare. */
typedef struct zeno_input_timing {
    bool fresh; /* whether any input has arrived since the last snapshot; if not, the rest is absent */
    zeno_tick newest_tick;
    zeno_tick arrival_tick; /* the first that the newest input was there for */
    uint32_t slack;         /* by how much the worst margin since the last snapshot was below the newest's */
} zeno_input_timing;

/* Players whom the receiver can no longer see. Each is repeated until it is acknowledged or they are sent again. */
typedef struct zeno_hidden_ids {
    uint32_t count;
    zeno_player_id ids[ZENO_MOST_HIDDEN_IDS];
} zeno_hidden_ids;

typedef struct zeno_snapshot_head {
    zeno_tick tick;
    bool tick_in_full;
    bool server_is_strained; /* its last tick was late, or it is shedding updates */
    zeno_input_timing timing;
    uint8_t presses_received; /* the low bits of the next press's number */
    zeno_record own_record;
    zeno_time_scale own_scale;

    /* A client that can step to the server's state needs only its hash. */
    bool has_body;
    uint64_t body_hash;
    zeno_body body;

    zeno_tick journal_start; /* the journal has every entry that speaks of a later tick */
    uint32_t entry_count;
    zeno_journal_entry entries[ZENO_MOST_JOURNAL_ENTRIES];

    zeno_threats threats;
    zeno_hidden_ids hidden;

    bool has_timeline;
    zeno_timeline timeline;
    zeno_game_time
        game_time; /* the world's, as the tick ends. It comes with the timeline, which gives it from there on. */

    bool has_rules;
    uint32_t rules_revision;
    zeno_tick rules_start; /* the first tick that they hold for */
    zeno_rules rules;
} zeno_snapshot_head;

/* What others are told of a body, beside its record. */
typedef struct zeno_shown_body {
    float radius, height;                    /* each is 0 while it is that of the rules */
    uint32_t mount;                          /* the character's */
    int32_t vars[ZENO_STEP_MOST_SHOWN_VARS]; /* those that the step shows, in their order */
} zeno_shown_body;

/* The slow fields that may change during a player's stay. */
typedef struct zeno_player_status {
    int32_t health;
    int32_t score;
    uint32_t team;
    int32_t fields[ZENO_PLAYER_FIELD_COUNT];
    zeno_shown_body body;
} zeno_player_status;

/* What seldom changes about a player. It goes with their records until the receiver acknowledges it, and a new identity
 * with every one, so a record is never taken for that of an earlier holder of the id. */
typedef struct zeno_profile {
    zeno_player_id id;
    bool has_identity;
    uint16_t generation;
    char name[ZENO_NAME_CAPACITY];
    zeno_player_status standing;
} zeno_profile;

/* The players' records come in three groups: the near, who are in every snapshot; the followed, each with a course
 * behind their record; and the rest of a crowd, who take turns. */
typedef struct zeno_record_groups {
    uint32_t near_count;
    uint32_t followed_count;
    uint32_t turn_period; /* snapshots between two updates of a player who has to take turns */
    bool is_crowd;        /* then the followed may be near at any moment, and are drawn with as little delay */
} zeno_record_groups;

typedef struct zeno_snapshot {
    zeno_snapshot_head head;
    uint32_t profile_count;
    zeno_profile profiles[ZENO_MOST_PROFILES];
    zeno_record_groups groups;
    const uint8_t *entities;
    uint32_t entity_bytes;
    const uint8_t *records;
    uint32_t record_count;
} zeno_snapshot;

/* Clients are served on different ticks, by their id. One is due a snapshot on each tick when this number rises. */
static inline int64_t zeno_snapshot_number(zeno_tick tick, zeno_player_id receiver, uint32_t snapshot_rate,
                                           uint32_t tick_rate)
{
    return (tick + receiver) * snapshot_rate / tick_rate;
}

zeno_player_status zeno_player_status_of(const zeno_player *player, uint32_t shown_vars);

/* A body with only its capsule and its shown vars. */
zeno_body zeno_shown_body_expand(const zeno_shown_body *shown, uint32_t shown_vars);

uint64_t zeno_body_hash(const zeno_body *body);

/* Every field, to the bit. A body that is read is sound. */
void zeno_code_body(zeno_stream *stream, zeno_body *body);

/* A writer calls these three in order, and then appends the records. */
void zeno_code_snapshot_head(zeno_stream *stream, zeno_snapshot_head *head, zeno_tick last_tick);
void zeno_snapshot_write_profile(zeno_stream *stream, zeno_profile *profile);
void zeno_snapshot_end_profiles(zeno_stream *stream, zeno_record_groups groups, uint32_t entity_bytes);

/* `last_tick` is that of the reader's latest snapshot. `snapshot` is zeroed or holds an earlier one. The records stay
 * in `bytes`. */
bool zeno_snapshot_read(zeno_snapshot *snapshot, const uint8_t *bytes, size_t size, zeno_tick last_tick,
                        uint32_t position_bits);

#endif
