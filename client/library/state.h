/* The inside of a client, for the files of this folder and for tests, which supply the transport and the time. */
#ifndef ZENO_LIBRARY_STATE_H
#define ZENO_LIBRARY_STATE_H

#include "library/map_store.h"
#include "library/prediction.h"
#include "library/remotes.h"
#include "transport/transport.h"
#include "wire/credential.h"
#include "wire/event_message.h"
#include "wire/play_message.h"

enum {
    ZENO_MOST_KNOWN_ARROWS = 512,
    ZENO_EVENT_QUEUE_LENGTH = ZENO_CLIENT_MOST_EVENTS,
    ZENO_INBOX_LENGTH = 64,
    ZENO_MOST_WAITING_TUNINGS = 32,
};

typedef enum zeno_stage {
    ZENO_STAGE_DIALING,
    ZENO_STAGE_GREETING,
    ZENO_STAGE_DOWNLOADING,
    ZENO_STAGE_READY, /* and waiting for the first snapshot */
    ZENO_STAGE_PLAYING,
    ZENO_STAGE_ENDED,
} zeno_stage;

typedef struct zeno_session {
    zeno_stage stage;
    zeno_client_end end;
    zeno_error reason;
    zeno_public_key server_key;   /* these two stay zeroed on a transport that has no keys */
    zeno_public_key welcomer_key; /* of the server that gave the resume secret */
    bool was_welcomed;
    zeno_welcome welcome;
    zeno_nanoseconds welcomes_paid_until;
    bool is_resuming;
    zeno_nanoseconds lost_at;
    zeno_nanoseconds asked_at; /* when the message that awaits an answer went */
    zeno_nanoseconds round_trip;
    zeno_nanoseconds heard_at; /* until play starts, only what brings it nearer counts */
    zeno_nanoseconds spoke_at;
    uint8_t *download;
    size_t downloaded_bytes;
    const zeno_map *map;
    uint32_t map_serial;
} zeno_session;

/* What the player wants, from the call that says so to the server's acknowledgement. */
typedef struct zeno_intentions {
    zeno_client_controls controls;
    bool is_pressed[ZENO_PRESS_TYPE_COUNT];
    zeno_press pressed[ZENO_PRESS_TYPE_COUNT];

    zeno_tick first_unacknowledged_tick;
    uint16_t first_press_number;
    uint32_t press_count;
    zeno_press presses[ZENO_MOST_PRESSES_SENT];

    zeno_game_time arrow_cooldowns[ZENO_MOST_ARROW_KINDS];
    zeno_tick skills_ready[ZENO_MOST_SKILLS];
    zeno_tick cast_tick; /* of the latest cast that the server has yet to answer */
} zeno_intentions;

typedef struct zeno_known_arrow {
    uint32_t id;
    uint16_t tag;
    uint8_t kind;
    bool confirmed;
    bool is_predicted; /* then it flies on the input clock, with the local player */
    zeno_player_id owner;
    zeno_player_id target;
    float arc;
    zeno_arrow_curve curve;
    zeno_vector offsets[3]; /* of the curve as drawn, which fade from `bent_at` */
    double bent_at;
    double launch_game_ticks;
    double flight_ticks;
    double last_t;
    double stop_t; /* where it meets the map */
    zeno_tick fired_tick;
    zeno_tick end_tick; /* INT64_MAX until the server has said */
} zeno_known_arrow;

typedef struct zeno_known_arrows {
    uint32_t count;
    uint32_t next_id;
    uint32_t server_ids[ZENO_MOST_KNOWN_ARROWS];
    zeno_known_arrow items[ZENO_MOST_KNOWN_ARROWS];
} zeno_known_arrows;

typedef struct zeno_event_queue {
    uint64_t taken;
    uint64_t added;
    zeno_tick last_effect_start; /* these three have been announced */
    zeno_tick last_effect_end;
    uint32_t rules_revision;
    zeno_tick journal_tick;
    zeno_client_event items[ZENO_EVENT_QUEUE_LENGTH];
} zeno_event_queue;

/* What waits for its turn to go to the server. */
typedef struct zeno_outbox {
    zeno_nanoseconds messages_paid_until;
    zeno_nanoseconds sent_at;
    zeno_nanoseconds scores_asked_at;
    bool has_viewpoint;
    zeno_viewpoint viewpoint;
    uint32_t tuning_count;
    zeno_tuning tunings[ZENO_MOST_WAITING_TUNINGS];
} zeno_outbox;

typedef struct zeno_inbox {
    int32_t match_fields[ZENO_MATCH_FIELD_COUNT];
    zeno_scores scores;
    uint64_t taken;
    uint64_t added;
    zeno_game_message messages[ZENO_INBOX_LENGTH];
} zeno_inbox;

struct zeno_client {
    zeno_client_options options;
    char server[256];
    char name[ZENO_NAME_CAPACITY];
    char credential[ZENO_CREDENTIAL_CAPACITY];
    zeno_transport *transport;
    bool is_on_udp;
    bool owns_maps;
    zeno_nanoseconds now;
    zeno_session session;

    bool has_played;
    uint64_t ticks_played;
    zeno_profile own_profile;
    zeno_record own_record;
    zeno_tick heard_tick;
    zeno_vector smoothing; /* from the predicted position to the drawn one */
    double input_margin_ticks;
    zeno_transport_counters traffic; /* as of the last update */
    zeno_client_statistics statistics;
    uint32_t divergences_reported;

    zeno_clock clock;
    zeno_schedule schedule;
    zeno_prediction prediction;
    zeno_intentions intentions;
    zeno_remotes *remotes; /* these two are NULL without prediction */
    zeno_known_arrows *arrows;

    /* One update may bring several snapshots. Each is read into `snapshots[!newest]`; the newest is reconciled. */
    bool has_fresh_snapshot;
    bool newest;
    zeno_snapshot snapshots[2];
    zeno_event_queue events;
    zeno_outbox outbox;
    zeno_inbox inbox;
};

/* client.c. The client owns the transport, which may be NULL if the client is ended at once. */
zeno_client *zeno_client_create(const zeno_client_options *options, zeno_transport *transport, zeno_nanoseconds now);
void zeno_client_update_at(zeno_client *client, zeno_nanoseconds now);
__attribute__((format(printf, 2, 3))) void zeno_client_log(const zeno_client *client, const char *format, ...);

/* prefetching.c */
void zeno_prefetch_client(const zeno_client *client);

/* session.c */
void zeno_client_receive(zeno_client *client);
__attribute__((format(printf, 3, 4))) void zeno_client_finish(zeno_client *client, zeno_client_end end,
                                                              const char *format, ...);
void zeno_client_say(zeno_client *client, const zeno_session_message *message);

/* joining.c */
void zeno_joining_greet(zeno_client *client);
void zeno_joining_hear_welcome(zeno_client *client, const zeno_welcome *welcome);
void zeno_joining_hear_map(zeno_client *client, const uint8_t *bytes, size_t size);

/* hearing.c. The first two return false for a malformed message. */
bool zeno_hear_snapshot(zeno_client *client, const uint8_t *bytes, size_t size);
bool zeno_hear_notices(zeno_client *client, const uint8_t *bytes, size_t size);

/* inbox.c. Returns false for a malformed message. */
bool zeno_inbox_hear(zeno_client *client, const uint8_t *bytes, size_t size);

/* outbox.c */
bool zeno_outbox_send_now(zeno_client *client, const zeno_play_message *message);
void zeno_outbox_send_what_is_due(zeno_client *client);

/* playing.c */
void zeno_play(zeno_client *client, zeno_nanoseconds elapsed);
zeno_position zeno_own_drawn_position(const zeno_client *client);

/* surroundings.c */
bool zeno_cast_ray_at(const zeno_map *map, zeno_xyz from, zeno_xyz to, zeno_xyz *hit);

/* divergence.c */
void zeno_report_divergence(zeno_client *client, const zeno_snapshot_head *head, const zeno_verdict *verdict);

/* intentions.c */
zeno_packed_input zeno_intentions_input(const zeno_client *client);
bool zeno_intentions_take_jump(zeno_client *client);
void zeno_intentions_take_abilities(zeno_client *client);
void zeno_intentions_hear(zeno_client *client, const zeno_snapshot_head *head);
void zeno_intentions_send(zeno_client *client);

/* arrows.c */
void zeno_arrows_predict(zeno_client *client, const zeno_press *press, uint16_t tag);
void zeno_arrows_hear(zeno_client *client, const zeno_wire_event *notice);
void zeno_arrows_advance(zeno_client *client);

/* events.c. The result has its type, tick and players set, for the caller to add to. */
zeno_client_event *zeno_events_add(zeno_client *client, zeno_client_event_type type, zeno_tick tick,
                                   zeno_player_id player, zeno_player_id other);
void zeno_events_announce_schedule(zeno_client *client);

static inline const zeno_moment *zeno_client_moment(const zeno_client *client)
{
    return zeno_prediction_at(&client->prediction, client->prediction.tick);
}

static inline const zeno_rules *zeno_client_rules(const zeno_client *client)
{
    return &zeno_schedule_edition(&client->schedule, client->prediction.tick)->rules;
}

static inline zeno_xyz zeno_xyz_of(zeno_position position)
{
    return (zeno_xyz){position.x, position.y, position.z};
}

static inline zeno_xyz zeno_xyz_of_vector(zeno_vector vector)
{
    return (zeno_xyz){(double)vector.x, (double)vector.y, (double)vector.z};
}

static inline zeno_position zeno_position_of(zeno_xyz xyz)
{
    return (zeno_position){xyz.x, xyz.y, xyz.z};
}

static inline uint32_t zeno_public_id(zeno_player_id id)
{
    return id == ZENO_NO_PLAYER ? ZENO_CLIENT_NOBODY : id;
}

#endif
