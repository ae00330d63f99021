/* Zeno's client library: joins a server, predicts the local player exactly and interpolates everything else.
 *
 * Each frame: zeno_client_set_controls, any presses, zeno_client_update, then read what there is to draw.
 * Nothing blocks, except zeno_client_connect while it looks up a host name and zeno_client_destroy briefly while it
 * says goodbye. Maps are loaded on a thread of the library's.
 *
 * Different clients may run on different threads at once, and may share a map store and a step. Use each client from
 * one thread at a time. Results do not depend on the thread's floating-point mode, which callbacks run in and every
 * function restores. Destroy every client, replay and map store before unloading the library.
 *
 * Later releases only add to this header, so a program built against it runs on them with no rebuild.
 *
 * Metres, seconds and degrees. Y is up and the axes are right-handed. A player's position is the lowest point of
 * their capsule. A yaw of 0 looks along -z, and 90 along -x. */
#ifndef ZENO_CLIENT_H
#define ZENO_CLIENT_H

#include "zeno/step.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(_WIN32) && !defined(ZENO_BUILDING_CLIENT)
#define ZENO_API __declspec(dllimport)
#else
#define ZENO_API ZENO_EXPORT
#endif

#define ZENO_CLIENT_NOBODY UINT32_MAX
#define ZENO_CLIENT_NAME_CAPACITY 32 /* bytes of UTF-8, with the NUL */
#define ZENO_CLIENT_MOST_MESSAGE_BYTES 256
#define ZENO_CLIENT_MOST_TEXT_BYTES 200
#define ZENO_CLIENT_PLAYER_FIELDS 4
#define ZENO_CLIENT_MATCH_FIELDS 8
#define ZENO_CLIENT_MOST_SCORES 20
#define ZENO_CLIENT_MOST_EVENTS 256
#define ZENO_CLIENT_MOST_WAITING_MESSAGES 4096

typedef struct zeno_client zeno_client;

/* Maps by their hash. Clients that share a store share one copy of a map. */
typedef struct zeno_map_store zeno_map_store;

typedef struct zeno_xyz {
    double x, y, z;
} zeno_xyz;

/* Connecting */

typedef enum zeno_client_state {
    ZENO_CLIENT_CONNECTING,
    ZENO_CLIENT_DOWNLOADING,
    ZENO_CLIENT_PLAYING,
    ZENO_CLIENT_RECONNECTING, /* the connection was lost; the player is kept for a while */
    ZENO_CLIENT_ENDED,
} zeno_client_state;

typedef enum zeno_client_end {
    ZENO_CLIENT_END_NONE,
    ZENO_CLIENT_END_LEFT,
    ZENO_CLIENT_END_BAD_OPTIONS,
    ZENO_CLIENT_END_UNREACHABLE,
    ZENO_CLIENT_END_REFUSED,
    ZENO_CLIENT_END_SERVER_STOPPED,
    ZENO_CLIENT_END_DROPPED, /* by the server */
    ZENO_CLIENT_END_LOST,
    ZENO_CLIENT_END_BROKEN_SERVER,
} zeno_client_end;

typedef struct zeno_client_status {
    zeno_client_state state;
    zeno_client_end end;
    const char *reason;      /* why it ended, for a person to read; lives as long as the client */
    const char *server_name; /* empty until the server has answered */
    uint32_t tick_rate;
    uint64_t map_bytes;
    uint64_t map_bytes_received;
    uint32_t map_serial; /* rises each time that a map has been loaded; the server may change it during play */
    bool may_tune;
} zeno_client_status;

/* Makes the link worse on purpose. */
typedef struct zeno_client_link {
    double latency_ms; /* added round trip */
    double jitter_ms;
    double loss_percent; /* each way */
    double duplicate_percent;
} zeno_client_link;

typedef struct zeno_client_options {
    const char *server; /* HOST:PORT */
    const char *name;
    const char *password;   /* these three are optional */
    const char *token;      /* a connect token; sent instead of the password */
    const char *server_key; /* the public key, in hex, that the server must prove to have */
    bool spectate;          /* take no part; see zeno_client_set_viewpoint */
    zeno_map_store *maps;   /* optional; outlives the client */

    /* Without prediction a client skips the other players and the arrows, and takes its own player from the server.
     * Its own respawns are the only events that it takes from there. That is enough to load a server, at a fraction of
     * the cost. */
    bool predict;

    /* Optional: where to write scenarios that reproduce the first few unexplained corrections. Outlives the client. */
    const char *reproduction_directory;

    double resume_seconds; /* how long to go on trying once the connection is lost; 0 gives up at once */

    zeno_client_link link;
    bool link_can_change; /* lets zeno_client_set_link work even if `link` starts perfect */
    uint64_t link_seed;

    /* Optional callbacks, made from within zeno_client_update. `tick` counts this client's inputs from 1. The first
     * may set controls and press; the second sees the local player as predicted for that tick. */
    void *context;
    void (*before_tick)(void *context, zeno_client *client, uint64_t tick);
    void (*after_tick)(void *context, zeno_client *client, uint64_t tick);
    void (*log)(void *context, const char *line);
} zeno_client_options;

ZENO_API zeno_client_options zeno_client_default_options(void);

/* With a directory, maps are also kept there between runs. It may be NULL. */
ZENO_API zeno_map_store *zeno_map_store_create(const char *directory);
ZENO_API void zeno_map_store_destroy(zeno_map_store *store);

/* Returns NULL only when out of memory. Any other failure shows in the status. */
ZENO_API zeno_client *zeno_client_connect(const zeno_client_options *options);

/* Starts to say goodbye, without waiting. */
ZENO_API void zeno_client_leave(zeno_client *client);
ZENO_API void zeno_client_destroy(zeno_client *client);

/* Like zeno_client_destroy, but sends nothing and never waits. Unless zeno_client_leave has reached the server, it
 * takes the connection for lost. */
ZENO_API void zeno_client_free(zeno_client *client);

/* Receives, predicts every tick that is due and sends. Call it at least once a tick. */
ZENO_API void zeno_client_update(zeno_client *client);

/* How long a caller that draws nothing may sleep before the next update. */
ZENO_API double zeno_client_seconds_until_due(const zeno_client *client);

ZENO_API zeno_client_status zeno_client_get_status(const zeno_client *client);
ZENO_API bool zeno_client_set_link(zeno_client *client, const zeno_client_link *link);

/* Playing */

/* These hold until they are set again. */
typedef struct zeno_client_controls {
    float move_x, move_z; /* the wished direction in the world's axes, at most 1 long */
    float yaw_degrees;
    float pitch_degrees;
    bool run;
    uint8_t buttons; /* four spare bits for a game mode; each change lasts at least a tick, so no tap is lost */
} zeno_client_controls;

ZENO_API void zeno_client_set_controls(zeno_client *client, const zeno_client_controls *controls);

/* A press acts once, on the next tick. `target_player` is for homing kinds, and may be ZENO_CLIENT_NOBODY. */
ZENO_API void zeno_client_jump(zeno_client *client);
ZENO_API void zeno_client_fire(zeno_client *client, uint32_t arrow_kind, zeno_xyz target, uint32_t target_player);
ZENO_API void zeno_client_cast(zeno_client *client, uint32_t skill);

/* An arrow kind or a skill. Its name lives until the next update. */
typedef struct zeno_client_ability {
    const char *name;
    double cooldown_seconds;
    double seconds_until_ready;
} zeno_client_ability;

/* Both count from 0, and return false past the last. */
ZENO_API bool zeno_client_get_arrow_kind(const zeno_client *client, uint32_t index, zeno_client_ability *ability);
ZENO_API bool zeno_client_get_skill(const zeno_client *client, uint32_t index, zeno_client_ability *ability);

/* Of the bubble that a skill makes, in metres. It is 0 for one that holds everywhere, and past the last. */
ZENO_API float zeno_client_get_skill_radius(const zeno_client *client, uint32_t index);

/* The way that an arrow would fly if it were fired now. */
typedef struct zeno_client_flight {
    zeno_xyz curve[3]; /* it ends short of a target that is out of range */
    double end_t;      /* below 1 if the map is in the way, or a mover where it is now */
    bool homing;       /* then the kind needs a target player */
} zeno_client_flight;

/* Returns false for an unknown kind, and until the client has played its first tick. */
ZENO_API bool zeno_client_preview_arrow(const zeno_client *client, uint32_t arrow_kind, zeno_xyz target,
                                        zeno_client_flight *flight);

/* The point of an arrow's curve at `t`, from 0 to 1. */
ZENO_API zeno_xyz zeno_curve_point(const zeno_xyz curve[3], double t);

/* Reading the world */

typedef struct zeno_client_player {
    uint32_t id;
    uint32_t generation; /* tells apart the players who have had this id */
    char name[ZENO_CLIENT_NAME_CAPACITY];
    zeno_xyz position; /* where to draw them now */
    zeno_xyz velocity;
    double drawn_tick; /* the moment, in the server's ticks, that `position` shows */
    float yaw_degrees;
    float pitch_degrees;
    int32_t health;
    int32_t score;
    uint32_t team; /* these two are the game mode's; 0 until it sets them */
    int32_t fields[ZENO_CLIENT_PLAYER_FIELDS];
    bool alive;
    bool moving;
    bool grounded;
    bool out_of_control;
} zeno_client_player;

/* What only the local player knows of itself, as predicted for `tick`. */
typedef struct zeno_client_self {
    zeno_client_player player;
    int64_t tick;             /* the server's number for it */
    zeno_xyz exact_position;  /* with no smoothing */
    zeno_xyz server_position; /* in the latest snapshot */
    double time_scale;
    double world_time_scale;
    bool running;
    bool jumping;
    bool on_steep_slope;
    zeno_xyz ground_normal;
} zeno_client_self;

/* The ground under and ahead of the local player. It costs a few sweeps. */
typedef struct zeno_client_footing {
    float ground_distance;
    float ground_slope_degrees;
    float forward_slope_degrees;
    float slope_factor;
    bool forward_blocked;
    bool ground_in_reach;
    zeno_xyz ground_point;  /* where the foot touches or would land, if the ground is in reach */
    zeno_xyz forward_point; /* these two: of what blocks the way, if anything does */
    zeno_xyz forward_normal;
} zeno_client_footing;

/* One straight move of the local player's capsule. */
typedef struct zeno_client_sweep {
    zeno_xyz from, to;
} zeno_client_sweep;

/* A time effect that holds everywhere and is running, or whose skill is winding up. Bubbles are entities. */
typedef struct zeno_client_effect {
    uint32_t skill;
    uint32_t caster; /* ZENO_CLIENT_NOBODY if there is none */
    bool caster_exempt;
    double time_scale;
    double seconds_until_start; /* 0 once it runs */
    double seconds_until_end;
} zeno_client_effect;

typedef struct zeno_client_arrow {
    uint32_t id; /* the client's own number, which stays the same when the server confirms a predicted arrow */
    uint32_t owner;
    uint32_t kind;
    zeno_xyz position;
    zeno_xyz direction;
    double t;
    double drawn_tick;
    zeno_xyz curve[3];
    bool confirmed;
} zeno_client_arrow;

typedef enum zeno_client_event_type {
    ZENO_CLIENT_EVENT_JOIN,
    ZENO_CLIENT_EVENT_LEAVE,
    ZENO_CLIENT_EVENT_ARROW_FIRED,   /* player: the shooter */
    ZENO_CLIENT_EVENT_ARROW_HIT,     /* player: the victim, or nobody for the map; other: the shooter */
    ZENO_CLIENT_EVENT_ARROW_EXPIRED, /* other: the shooter */
    ZENO_CLIENT_EVENT_SHOT_REFUSED,
    ZENO_CLIENT_EVENT_CAST_REFUSED,
    ZENO_CLIENT_EVENT_TIME_EFFECT_START, /* player: the caster; kind: the skill */
    ZENO_CLIENT_EVENT_TIME_EFFECT_END,
    ZENO_CLIENT_EVENT_JUMP, /* these three: the local player's only */
    ZENO_CLIENT_EVENT_LAND,
    ZENO_CLIENT_EVENT_KNOCKBACK,
    ZENO_CLIENT_EVENT_DEATH, /* other: the killer */
    ZENO_CLIENT_EVENT_RESPAWN,
    ZENO_CLIENT_EVENT_RULES,
    ZENO_CLIENT_EVENT_CORRECTION, /* kind: the zeno_correction_cause */
} zeno_client_event_type;

typedef struct zeno_client_event {
    zeno_client_event_type type;
    int64_t tick;
    uint32_t player;
    uint32_t other;
    uint32_t arrow;
    uint32_t kind;
    zeno_xyz position;
    char name[ZENO_CLIENT_NAME_CAPACITY]; /* of who joined, left or died */
    char other_name[ZENO_CLIENT_NAME_CAPACITY];
} zeno_client_event;

/* An event with all that is known of it. Later releases append members. */
typedef struct zeno_client_full_event {
    size_t size; /* set it to sizeof(zeno_client_full_event); no more bytes than that are written */
    zeno_client_event event;
    float yaw_degrees; /* of a respawn: the way that the game mode wants the player to face */
    bool vetoed;       /* of an arrow's hit: the game mode refused it, so the victim is unharmed */
} zeno_client_full_event;

/* These return false until the client has played its first tick. */
ZENO_API bool zeno_client_get_self(const zeno_client *client, zeno_client_self *self);
ZENO_API bool zeno_client_get_footing(const zeno_client *client, zeno_client_footing *footing);

/* These fill in at most `capacity` of what is in view, and return how many are. */
ZENO_API size_t zeno_client_get_others(const zeno_client *client, zeno_client_player *players, size_t capacity);
ZENO_API size_t zeno_client_get_arrows(const zeno_client *client, zeno_client_arrow *arrows, size_t capacity);
ZENO_API size_t zeno_client_get_effects(const zeno_client *client, zeno_client_effect *effects, size_t capacity);

/* Likewise, the sweeps of the local player's latest step, those that it only tried too. It takes the step again. */
ZENO_API size_t zeno_client_get_sweeps(const zeno_client *client, zeno_client_sweep *sweeps, size_t capacity);

/* Takes the oldest event. The latest ZENO_CLIENT_MOST_EVENTS are kept.
 * Returns false if there is none, or if `size` does not cover the member `event`. */
ZENO_API bool zeno_client_poll_event(zeno_client *client, zeno_client_full_event *event);

/* Takes from the same queue, and gives only what release 0.1 had. */
ZENO_API bool zeno_client_next_event(zeno_client *client, zeno_client_event *event);

/* In snake_case, such as "arrow_hit". */
ZENO_API const char *zeno_client_event_name(zeno_client_event_type type);

/* The map */

typedef struct zeno_client_map {
    const float *vertices; /* x, y and z of each */
    uint32_t vertex_count;
    const uint32_t *indices; /* three vertices for each triangle, which is solid from both sides */
    uint32_t triangle_count;
} zeno_client_map;

/* Empty while there is none. The arrays live until the next update; the status's `map_serial` tells of a new map. */
ZENO_API zeno_client_map zeno_client_get_map(const zeno_client *client);

typedef struct zeno_client_spawn {
    zeno_xyz position;
    float yaw_degrees;
} zeno_client_spawn;

/* The spawn point nearest to a place. The way to face after spawning comes with the respawn event. */
ZENO_API bool zeno_client_find_spawn(const zeno_client *client, zeno_xyz place, zeno_client_spawn *spawn);

/* Finds where the line from `from` to `to` first meets the map, or a mover as drawn now. `hit` may be NULL. */
ZENO_API bool zeno_client_cast_ray(const zeno_client *client, zeno_xyz from, zeno_xyz to, zeno_xyz *hit);

/* Talking to the game mode */

typedef struct zeno_client_message {
    size_t size;
    uint8_t bytes[ZENO_CLIENT_MOST_MESSAGE_BYTES];
} zeno_client_message;

/* Messages arrive once and in order, unless the connection is lost or the map changes. Returns false, and sends
 * nothing, unless the client is playing and within the size and its allowance: 20 a second, in bursts of up to 40. */
ZENO_API bool zeno_client_send_message(zeno_client *client, const void *bytes, size_t size);

/* Takes the oldest message from the game mode. The latest ZENO_CLIENT_MOST_WAITING_MESSAGES are kept. */
ZENO_API bool zeno_client_next_message(zeno_client *client, zeno_client_message *message);

/* How many messages have been dropped because that many were waiting. */
ZENO_API uint64_t zeno_client_count_lost_messages(const zeno_client *client);

/* One of the numbers that the game mode keeps for the whole match; 0 until it has been set. */
ZENO_API int32_t zeno_client_get_match_field(const zeno_client *client, uint32_t index);

/* Scores */

typedef struct zeno_client_score {
    uint32_t id;
    char name[ZENO_CLIENT_NAME_CAPACITY];
    int32_t score;
    uint32_t deaths;
    uint32_t team;
} zeno_client_score;

typedef struct zeno_client_scores {
    uint32_t player_count; /* in the whole match */
    uint32_t count;
    zeno_client_score rows[ZENO_CLIENT_MOST_SCORES]; /* the best first, wherever they are on the map */
} zeno_client_scores;

/* Gives the latest list, which is empty at first, and asks for a new one twice a second. Call it while you show one. */
ZENO_API void zeno_client_get_scores(zeno_client *client, zeno_client_scores *scores);

/* Spectating */

/* A spectator is told of what is around a player, or with ZENO_CLIENT_NOBODY around the position. */
ZENO_API void zeno_client_set_viewpoint(zeno_client *client, zeno_xyz position, uint32_t followed_player);

/* Rules and tuning. A key is "time_scale", or a setting under rules.movement, rules.time or rules.match, such as
 * "rules.movement.speed". */

typedef struct zeno_client_rule {
    double value; /* as it holds for the local player now */
    double least, most;
    bool is_whole;
} zeno_client_rule;

ZENO_API bool zeno_client_get_rule(const zeno_client *client, const char *key, zeno_client_rule *rule);

/* Asks the server to change a rule for everybody. Returns false unless the status says `may_tune` and the rule allows
 * the value. It may be called on every frame; only the latest value is sent. */
ZENO_API bool zeno_client_tune(zeno_client *client, const char *key, double value);

/* Writes the rules as a server's config, as snprintf would, and returns its whole length; 0 before there are any. */
ZENO_API size_t zeno_client_write_config(const zeno_client *client, char *text, size_t capacity);

/* Measuring */

/* Why a prediction differed from the server. Each cause is proved by stepping again with the server's journal. */
typedef enum zeno_correction_cause {
    ZENO_CORRECTION_LATE_INPUT,
    ZENO_CORRECTION_KNOCKBACK,
    ZENO_CORRECTION_CONTACT,
    ZENO_CORRECTION_TIME_SCALE,
    ZENO_CORRECTION_RESPAWN,
    ZENO_CORRECTION_RULES,
    ZENO_CORRECTION_RESYNC,
    ZENO_CORRECTION_UNEXPLAINED, /* a bug */
    ZENO_CORRECTION_CAUSE_COUNT,
} zeno_correction_cause;

/* Counters run from connecting. Bytes are UDP payload. */
typedef struct zeno_client_statistics {
    uint64_t snapshots;
    uint64_t snapshots_lost;
    uint64_t strained_snapshots; /* sent while the server was late or was shedding updates */
    uint64_t predicted_ticks;
    uint64_t corrections[ZENO_CORRECTION_CAUSE_COUNT];
    uint64_t bytes_received; /* these two: while playing */
    uint64_t bytes_sent;
    uint64_t resumes;
    double seconds_playing;

    double round_trip_ms; /* smoothed */
    uint64_t round_trip_samples;
    double latest_round_trip_ms;
    double input_buffer_ticks; /* how early this client's inputs reach the server */
    double interpolation_delay_ms;

    /* The sum over snapshots of the players in view. */
    uint64_t visible_players;
    /* Updates about moving players, and the player-seconds in view that they covered: within 15 m, and beyond. */
    uint64_t near_updates, far_updates;
    double near_seconds, far_seconds;
} zeno_client_statistics;

ZENO_API zeno_client_statistics zeno_client_get_statistics(const zeno_client *client);

/* In snake_case, such as "late_input". */
ZENO_API const char *zeno_correction_cause_name(zeno_correction_cause cause);

/* A studio's own game. From here on, a struct that the caller hands over starts with its size, which the caller sets.
 */

/* Loads a step's shared library, which then stays loaded for as long as this library does. Loading an unchanged step
 * again gives the same pointer. Returns NULL with a message for a person to read. */
ZENO_API const zeno_step *zeno_step_load(const char *path, char *message, size_t capacity);

/* Like zeno_client_connect, for a server that runs a step. The step outlives the client, and may be NULL. A client
 * that predicts and has another step than the server's is refused, and the status's reason names both. */
ZENO_API zeno_client *zeno_client_connect_with_step(const zeno_client_options *options, const zeno_step *step);

/* The 16 buttons that are held, as bits. They hold until they are set again, and add to the four of the controls. Each
 * time that a bit rises is a press, which the step sees once even if the bit falls again before the next tick. */
ZENO_API void zeno_client_set_buttons(zeno_client *client, uint32_t held);

typedef struct zeno_client_player_details {
    uint32_t size;
    float radius, height;         /* of the capsule */
    int32_t vars[ZENO_STEP_VARS]; /* the step's */
    uint32_t known_vars;          /* a bit for each: all for the local player, and the shown ones for others */
    uint32_t allowed_arrows;      /* these two: a bit for each, for the local player */
    uint32_t allowed_skills;

    /* The mover that they stand on or have jumped from, or ZENO_NO_ENTITY. While they stand on it, their velocity is
     * relative to it. */
    uint32_t mount;
} zeno_client_player_details;

/* Of the local player as predicted, or of another as drawn now. Returns false for a player who is not in view. */
ZENO_API bool zeno_client_get_details(const zeno_client *client, uint32_t id, zeno_client_player_details *details);

/* Fills in at most `capacity` of the entities in view that are not disabled, where they are to be drawn now, and
 * returns how many there are. Set the size of the first. */
ZENO_API size_t zeno_client_get_entities(const zeno_client *client, zeno_entity *entities, size_t capacity);

/* The triangles of a ZENO_SHAPE_PART in its own frame, which live as the map's do. Returns false past the last. */
ZENO_API bool zeno_client_get_part(const zeno_client *client, uint32_t index, zeno_client_map *mesh);

/* The degrees by which movers have turned the local player since it joined, as drawn now. Add each frame's change to
 * the yaw of the camera and the controls. */
ZENO_API double zeno_client_get_turn(const zeno_client *client);

/* The texts of these two live until the status's `map_serial` changes. */
typedef struct zeno_client_marker {
    uint32_t size;
    const char *name;
    zeno_xyz position;
    float yaw_degrees;
    uint32_t property_count;
} zeno_client_marker;

typedef struct zeno_client_property {
    uint32_t size;
    const char *key;
    const char *text; /* a number too has one */
    bool is_number;   /* true is 1 and false is 0 */
    double number;
} zeno_client_property;

/* The first two count from 0, and return false past the last. An entity's properties are those of its `marker`. */
ZENO_API bool zeno_client_get_marker(const zeno_client *client, uint32_t index, zeno_client_marker *marker);
ZENO_API bool zeno_client_get_property(const zeno_client *client, uint32_t marker, uint32_t index,
                                       zeno_client_property *property);
ZENO_API bool zeno_client_find_property(const zeno_client *client, uint32_t marker, const char *key,
                                        zeno_client_property *property);

/* The mode's status text for everybody, and the one for this client. They may be empty, and live until the next update.
 */
ZENO_API const char *zeno_client_get_match_text(const zeno_client *client);
ZENO_API const char *zeno_client_get_own_text(const zeno_client *client);

/* Sends a line of chat to the mode, from a player or a spectator, within the allowance of zeno_client_send_message.
 * Returns false, too, for a text that is empty or too long, and when the mode takes no chat. */
ZENO_API bool zeno_client_say(zeno_client *client, const char *text);
ZENO_API bool zeno_client_may_say(const zeno_client *client);

typedef enum zeno_game_event_type {
    ZENO_GAME_EVENT_ACTION, /* raised by a player's step; the local player's comes at once, and once */
    ZENO_GAME_EVENT_CHAT,
} zeno_game_event_type;

typedef struct zeno_game_event {
    uint32_t size;
    zeno_game_event_type type;
    int64_t tick;
    uint32_t player;   /* who acted or spoke; nobody for the game's own voice */
    uint32_t action;   /* the number of its bit */
    zeno_xyz position; /* these two: of an action, the player's chest and where they looked */
    zeno_xyz direction;
    char name[ZENO_CLIENT_NAME_CAPACITY]; /* these two: of chat */
    char text[ZENO_CLIENT_MOST_TEXT_BYTES + 1];
} zeno_game_event;

/* Takes the oldest. They have a queue of their own, which keeps the latest ZENO_CLIENT_MOST_EVENTS. */
ZENO_API bool zeno_client_next_game_event(zeno_client *client, zeno_game_event *event);

/* Causes that zeno_correction_cause lacks. Each is also counted there, under the cause named below. */
typedef struct zeno_client_game_corrections {
    uint32_t size;
    uint64_t entity; /* a predicted entity changed before the client knew: ZENO_CORRECTION_CONTACT */
    uint64_t var;    /* the mode set a var or the team: ZENO_CORRECTION_RULES */

    /* Knockbacks and stuns that the client applied before the server told of them; and those of them that never came.
     * Each of those is a ZENO_CORRECTION_KNOCKBACK, unless an earlier correction took it away. */
    uint64_t foreseen_hits;
    uint64_t false_hits;
} zeno_client_game_corrections;

ZENO_API void zeno_client_get_game_corrections(const zeno_client *client, zeno_client_game_corrections *corrections);

#ifdef __cplusplus
}
#endif

#endif
