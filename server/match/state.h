/* The inside of a match, for the files of this folder only. */
#ifndef ZENO_MATCH_STATE_H
#define ZENO_MATCH_STATE_H

#include "base/log_limit.h"
#include "brains/brain.h"
#include "match/input_buffer.h"
#include "match/journal.h"
#include "match/match.h"
#include "match/news_ring.h"
#include "match/receiver.h"
#include "wire/play_message.h"

#define ZENO_NO_PEER UINT16_MAX

/* A player's place in the match. It outlasts a connection by the grace time. Its index is the player's id.
 * Every tick visits every seat, and a page that is not in the processor's TLB costs more than the work done there. So
 * seats are small and lie close together, and what is large or seldom read is in tables apart. */
typedef struct zeno_seat {
    bool taken;
    bool is_bot;
    bool is_served; /* its connection has the map, and gets snapshots */
    bool has_played;
    bool is_spectator; /* then it has no player in the world */
    zeno_peer peer;
    uint32_t host;
    uint32_t fields_revision; /* of the match's fields, as last sent */
    zeno_tick served_from;
    zeno_nanoseconds taken_at;
    zeno_nanoseconds abandoned_at;
    zeno_viewpoint viewpoint; /* of a spectator */
    zeno_pass pass;
    char name[ZENO_NAME_CAPACITY];
    uint8_t resume_secret[ZENO_RESUME_SECRET_SIZE];
    zeno_receiver receiver;
    zeno_input_buffer inputs;
    zeno_journal journal;
} zeno_seat;

typedef struct zeno_seat_store {
    zeno_press_store presses;
    zeno_journal_entry journal_entries[ZENO_MOST_JOURNAL_ENTRIES];
} zeno_seat_store;

/* A player as all receivers are told of them on this tick. */
typedef struct zeno_portrait {
    uint8_t record[ZENO_MOST_RECORD_BYTES];
    zeno_profile_stamp stamp;
    zeno_standing standing;
} zeno_portrait;

typedef enum zeno_connection_state {
    ZENO_CONNECTION_NONE,
    ZENO_CONNECTION_GREETING,
    ZENO_CONNECTION_LOADING,
    ZENO_CONNECTION_PLAYING,
} zeno_connection_state;

/* Its index is the peer's number. */
typedef struct zeno_connection {
    zeno_connection_state state;
    zeno_player_id player; /* once it is past greeting */
    bool wants_map;
    uint32_t map_bytes_sent;
    uint32_t rules_revision; /* in its welcome */
    zeno_nanoseconds heard_at;
    zeno_nanoseconds advanced_at; /* when it last got a step closer to playing */
    zeno_nanoseconds requests_paid_until;
    zeno_nanoseconds scores_sent_at;
} zeno_connection;

enum {
    ZENO_TRAY_MESSAGES = 32
};

typedef struct zeno_input_tray {
    uint32_t count;
    uint32_t used_bytes;
    zeno_peer peers[ZENO_TRAY_MESSAGES];
    uint16_t sizes[ZENO_TRAY_MESSAGES];
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
} zeno_input_tray;

/* The newest rules, which may not hold yet. */
typedef struct zeno_announced_rules {
    zeno_rules rules;
    uint32_t revision;
    zeno_tick start;
} zeno_announced_rules;

/* What is worked out once for all who are told of it. */
typedef struct zeno_bulletins {
    int32_t fields[ZENO_MATCH_FIELD_COUNT];
    uint32_t fields_revision;
    zeno_scores scores;
    zeno_nanoseconds scores_ranked_at;
} zeno_bulletins;

struct zeno_match {
    zeno_match_options options;
    zeno_settings settings; /* with a snapshot rate that is at most the tick rate */
    zeno_world *world;
    zeno_referee *referee;
    zeno_announced_rules announced;
    bool rules_are_waiting; /* those of the settings, to be announced */
    uint32_t map_number;
    uint8_t map_edition; /* the same, as clients are told it */
    bool wants_map;      /* its game mode does */
    char wanted_map[ZENO_PATH_CAPACITY];
    zeno_nanoseconds now;
    bool stopping;
    bool draining;
    zeno_match_counters counters;
    zeno_log_limit peer_log;
    zeno_log_limit mode_log;

    zeno_seat *seats;
    uint16_t seat_limit; /* above every seat that has been taken */
    zeno_seat_store *seat_stores;
    zeno_buffered_input *buffered_inputs;
    zeno_portrait *portraits;
    zeno_profile_changes profile_changes;
    zeno_input *inputs;
    zeno_brain *brains; /* of the bots, whose ids are the first */
    zeno_random random;

    zeno_connection *connections;
    uint16_t connection_capacity;
    uint32_t next_download;
    zeno_input_tray tray;

    zeno_interest *interest;
    zeno_vector *arrow_places; /* of the flying arrows, in their order, for receivers to scan */
    uint32_t position_bits;
    zeno_receiver_sizes receiver_sizes;
    uint8_t *receiver_memory;
    zeno_receiver_sets *receiver_sets;
    zeno_news news;
    zeno_bulletins bulletins;
};

/* For a line that a client can cause. */
#define ZENO_LOG_ABOUT_PEER(match, ...)                                                        \
    do {                                                                                       \
        if (zeno_log_limit_allows(&(match)->peer_log, &(match)->options.logger, (match)->now)) \
            zeno_log(&(match)->options.logger, ZENO_LOG_INFO, __VA_ARGS__);                    \
    } while (false)

/* worlds.c. On failure the match keeps the world that it has. */
bool zeno_worlds_begin(zeno_match *match, const zeno_map *map, zeno_error *error);
void zeno_worlds_end(zeno_match *match);

/* mode_host.c */
zeno_mode_host zeno_mode_host_of(zeno_match *match);

/* rule_changes.c. Call it before each step. */
void zeno_rule_changes_advance(zeno_match *match);

/* seats.c */
zeno_player_id zeno_seat_take(zeno_match *match, const char *name); /* ZENO_NO_PLAYER when the match is full */
void zeno_seat_enter_world(zeno_match *match, zeno_player_id id);
void zeno_seat_start_serving(zeno_match *match, zeno_player_id id, uint32_t rules_revision);
void zeno_seat_abandon(zeno_match *match, zeno_player_id id);
void zeno_seat_free(zeno_match *match, zeno_player_id id);
void zeno_seats_expire(zeno_match *match);

/* connections.c */
void zeno_connections_receive(zeno_match *match);
void zeno_connection_send(zeno_match *match, zeno_peer peer, const zeno_session_message *message);
void zeno_connection_note_heard(const zeno_match *match, zeno_connection *connection);
bool zeno_connection_is_slow(const zeno_match *match, zeno_peer peer); /* to acknowledge reliable messages */
void zeno_connection_forget(zeno_match *match, zeno_peer peer);
__attribute__((format(printf, 4, 5))) void zeno_connection_end(zeno_match *match, zeno_peer peer,
                                                               zeno_farewell_reason reason, const char *format, ...);

/* input_tray.c. Empty the tray before acting on anything else that the transport delivers, to keep the order. */
void zeno_input_tray_add(zeno_match *match, zeno_peer peer, const uint8_t *bytes, size_t size);
void zeno_input_tray_empty(zeno_match *match);

/* admission.c */
void zeno_admit(zeno_match *match, zeno_peer peer, const zeno_hello *hello);
void zeno_welcome_to_seat(zeno_match *match, zeno_peer peer, zeno_player_id id, bool resumed);

/* requests.c. Returns false if the message is malformed, or not one that a client sends. */
bool zeno_requests_take(zeno_match *match, zeno_peer peer, const uint8_t *bytes, size_t size);

/* bulletins.c */
void zeno_bulletins_send_fields(zeno_match *match);
void zeno_bulletins_send_scores(zeno_match *match, zeno_peer peer);

/* To one client, or with ZENO_NO_PLAYER to all. Returns false if it is too large, or if one of them did not get it. */
bool zeno_bulletins_send_game_message(zeno_match *match, zeno_player_id id, const void *bytes, size_t size);

/* downloads.c */
void zeno_downloads_send(zeno_match *match);

/* house_bots.c */
void zeno_house_bots_seat(zeno_match *match);
zeno_input zeno_house_bot_think(zeno_match *match, zeno_player_id id);

/* news.c */
void zeno_news_add_about(zeno_match *match, zeno_event_type type, zeno_player_id id);
void zeno_news_add_events(zeno_match *match);
zeno_wire_event zeno_notice_of_arrow(const zeno_arrow *arrow, zeno_tick tick);

/* notices.c. Returns the bytes that it sent, headers included. */
size_t zeno_notices_send(zeno_match *match, zeno_player_id id, int64_t snapshot_number);

/* snapshot_draft.c */
void zeno_snapshot_send(zeno_match *match, zeno_player_id id, int64_t number, size_t notice_bytes);

/* snapshots.c */
void zeno_snapshots_send(zeno_match *match);

#endif
