/* Tells clients what they need to know: snapshots, events and the state of the match. It reads the world, the slots and
 * each client's journal and input timing, and sends on the transport. It never changes the world or a connection. */
#ifndef ZENO_MATCH_REPLICATION_H
#define ZENO_MATCH_REPLICATION_H

#include "match/input/inputs.h"
#include "match/replication/action_log.h"
#include "match/replication/entity_view.h"
#include "match/replication/event_log.h"
#include "match/replication/hiding.h"
#include "match/replication/receiver.h"
#include "match/replication/threats.h"
#include "settings/settings.h"

/* The newest rules, which may not hold yet. */
typedef struct zeno_announced_rules {
    zeno_rules rules;
    uint32_t revision;
    zeno_tick start;
} zeno_announced_rules;

/* A player as all receivers are told of them on this tick. */
typedef struct zeno_encoded_player {
    uint8_t record[ZENO_MOST_RECORD_BYTES];
    uint16_t identity;
    uint16_t changes;                          /* counts those of the profile, and wraps */
    uint16_t versions[ZENO_AUDIENCE_SELF + 1]; /* by audience: the count at the last change that it could see */
    uint16_t mount_version;                    /* the count at the last change of mount */
    uint8_t audiences[ZENO_PLAYER_FIELD_COUNT];
    zeno_player_status standing;
} zeno_encoded_player;

typedef struct zeno_status_text {
    uint64_t revision; /* the count of all texts' changes, just after its last */
    char text[ZENO_TEXT_CAPACITY];
} zeno_status_text;

typedef struct zeno_replication {
    const zeno_settings *settings;
    zeno_transport *transport;
    zeno_slots *slots; /* of which it writes only the counters and a spectator's viewpoint */
    zeno_slot_input *inputs;

    /* For each receiver, by id. */
    zeno_receiver *receivers;
    zeno_receiver_sets *receiver_sets;
    uint8_t *receiver_tables;
    size_t table_bytes;
    uint32_t sent_capacity;
    uint8_t *entity_views;
    size_t entity_view_bytes;
    zeno_status_text *own_texts;

    /* Worked out once for all receivers. */
    uint32_t position_bits;
    zeno_encoded_player *players; /* by id */
    zeno_vector *arrow_positions; /* of the flying arrows, in their order */
    zeno_profile_changes profile_changes;
    bool has_team_fields; /* somebody has had a field that only their team may see */
    zeno_entity_grid *entities;
    zeno_event_log events;
    zeno_status_text match_text;
    uint64_t texts_revision;
    int32_t fields[ZENO_MATCH_FIELD_COUNT];
    uint32_t fields_revision;
    zeno_scores scores;
    zeno_nanoseconds scores_ranked_at;
    zeno_interest interest;
    zeno_action_log actions;
    zeno_threat_search threats;
    zeno_hiding *hiding; /* NULL unless `hide_unseen` is on */
} zeno_replication;

/* `replication` starts zeroed. */
void zeno_replication_open(zeno_replication *replication, const zeno_inputs *inputs, zeno_transport *transport,
                           uint32_t arrow_capacity, zeno_tables *tables);

/* Forgets the entities and the texts of the world that has ended. */
void zeno_replication_end_world(zeno_replication *replication);

/* Starts a receiver that knows nothing but the rules of its welcome. */
void zeno_replication_start(zeno_replication *replication, zeno_player_id id, uint32_t rules_revision);

/* `type` is ZENO_EVENT_JOIN or ZENO_EVENT_LEAVE. The player is in the world. */
void zeno_replication_announce(zeno_replication *replication, const zeno_world *world, zeno_event_type type,
                               zeno_player_id id);

/* Logs the tick's events, and sends events and a snapshot to each client that is due one. Lists the peers whose queue
 * had no room for an event, and returns how many: they have missed it for good, so the caller must drop them. */
uint32_t zeno_replication_send(zeno_replication *replication, const zeno_world *world, const zeno_mode_runner *runner,
                               const zeno_announced_rules *rules, zeno_peer overflowed[ZENO_MOST_PLAYER_IDS]);

/* event_sending.c. Counts the bytes that it sent, headers included. Returns false if the peer's queue overflowed. */
bool zeno_events_send(zeno_replication *replication, const zeno_world *world, zeno_player_id id,
                      int64_t snapshot_number, size_t *sent_bytes);

/* profiles.c. Update each present player once a tick. The other two give what the receiver may know of a player. */
void zeno_profiles_update(zeno_replication *replication, const zeno_world *world, zeno_player_id id);
zeno_profile_stamp zeno_profiles_stamp(const zeno_replication *replication, zeno_player_id receiver, zeno_player_id id);
zeno_player_status zeno_profiles_status(const zeno_replication *replication, zeno_player_id receiver,
                                        zeno_player_id id);

/* texts.c. ZENO_NO_PLAYER is everybody. Setting a status returns whether it changed, and chat whether it reached all
 * that it was for. */
bool zeno_texts_set_status(zeno_replication *replication, zeno_player_id id, const char *text);
void zeno_texts_send_statuses(zeno_replication *replication, zeno_player_id id);
bool zeno_texts_send_chat(zeno_replication *replication, zeno_player_id to, const zeno_chat_line *line);

/* snapshot_writer.c */
void zeno_snapshot_send(zeno_replication *replication, const zeno_world *world, const zeno_announced_rules *rules,
                        zeno_player_id id, int64_t number, size_t event_bytes);

/* match_state.c. `sent_at` is when this peer was last sent the scores. A game message goes to one client, or with
 * ZENO_NO_PLAYER to all; that returns false if it is too large, or if one of them did not get it. */
void zeno_match_state_send_changes(zeno_replication *replication, const zeno_world *world);
void zeno_match_state_send_scores(zeno_replication *replication, const zeno_world *world, zeno_peer peer,
                                  zeno_nanoseconds now, zeno_nanoseconds *sent_at);
bool zeno_match_state_send_game_message(zeno_replication *replication, zeno_player_id id, const void *bytes,
                                        size_t size);

/* Whether the peer is slow to acknowledge reliable messages. */
static inline bool zeno_replication_is_slow(const zeno_replication *replication, zeno_peer peer)
{
    return zeno_transport_backlog(replication->transport, peer, ZENO_CHANNEL_RELIABLE) > 4096;
}

#endif
