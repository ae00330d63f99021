/* Shows a recording made by `zeno-server --record`: what there was to draw at any moment of the match.
 *
 * Each frame: zeno_replay_advance, or zeno_replay_seek, then read what there is to draw. Nothing is simulated, so a
 * recording plays whatever release made it. Units and axes are those of client.h. Use each replay from one thread
 * at a time. */
#ifndef ZENO_REPLAY_H
#define ZENO_REPLAY_H

#include "zeno/client.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct zeno_replay zeno_replay;

typedef struct zeno_replay_error {
    char message[512]; /* for a person to read */
} zeno_replay_error;

/* Both trust nothing, start at 0 seconds, and return NULL with a message when there is nothing to show. A recording
 * that is cut short or damaged further on opens, and its status says so. The bytes must outlive the replay. */
ZENO_API zeno_replay *zeno_replay_open(const char *path, zeno_replay_error *error);
ZENO_API zeno_replay *zeno_replay_open_bytes(const void *bytes, size_t size, zeno_replay_error *error);
ZENO_API void zeno_replay_close(zeno_replay *replay);

typedef struct zeno_replay_status {
    double length_seconds;
    double seconds; /* the moment shown */
    double tick;    /* the same moment, in the server's ticks */
    uint32_t tick_rate;
    int64_t started_unix_seconds;
    const char *server_name; /* these two live as long as the replay */
    const char *problem;     /* empty, or why some of the match cannot be shown */

    /* At the moment shown. */
    uint32_t map_serial; /* never 0, and differs for each map that the match played */
    float capsule_radius;
    float capsule_height;
    float max_slope_degrees;
    int32_t full_health;
    double time_scale; /* the world's */
} zeno_replay_status;

ZENO_API zeno_replay_status zeno_replay_get_status(const zeno_replay *replay);

/* Goes to a moment, which is kept within the recording, and drops the events that are waiting. */
ZENO_API void zeno_replay_seek(zeno_replay *replay, double seconds);

/* Goes on by `seconds`, and collects the events on the way. Going back is the same as seeking. */
ZENO_API void zeno_replay_advance(zeno_replay *replay, double seconds);

/* Takes the oldest event. The latest ZENO_CLIENT_MOST_EVENTS are kept. Jumps, landings and knockbacks are everybody's.
 * `size` works as for zeno_client_poll_event. In a recording of 0.1, `yaw_degrees` and `vetoed` are 0. */
ZENO_API bool zeno_replay_poll_event(zeno_replay *replay, zeno_client_full_event *event);

/* Takes from the same queue, and gives only what release 0.1 had. */
ZENO_API bool zeno_replay_next_event(zeno_replay *replay, zeno_client_event *event);

/* The arrays live until the map's serial changes. */
ZENO_API zeno_client_map zeno_replay_get_map(const zeno_replay *replay);

/* Finds where the line from `from` to `to` first meets the map or a mover, even one that is open to some team.
 * `hit` may be NULL. */
ZENO_API bool zeno_replay_cast_ray(const zeno_replay *replay, zeno_xyz from, zeno_xyz to, zeno_xyz *hit);

/* These fill in at most `capacity`, and return how many there are. Players come in the order of their ids. */
ZENO_API size_t zeno_replay_get_players(const zeno_replay *replay, zeno_client_player *players, size_t capacity);
ZENO_API size_t zeno_replay_get_arrows(const zeno_replay *replay, zeno_client_arrow *arrows, size_t capacity);
ZENO_API size_t zeno_replay_get_effects(const zeno_replay *replay, zeno_client_effect *effects, size_t capacity);

/* Returns false when nobody has the id at the moment shown. */
ZENO_API bool zeno_replay_get_player(const zeno_replay *replay, uint32_t id, zeno_client_player *player);

ZENO_API void zeno_replay_get_scores(const zeno_replay *replay, zeno_client_scores *scores);
ZENO_API int32_t zeno_replay_get_match_field(const zeno_replay *replay, uint32_t index);

/* Both count from 0, and return NULL past the last. A name lives until the next seek or advance. */
ZENO_API const char *zeno_replay_get_arrow_kind_name(const zeno_replay *replay, uint32_t index);
ZENO_API const char *zeno_replay_get_skill_name(const zeno_replay *replay, uint32_t index);

/* These are as in client.h, at the moment shown. A recording of 0.1 has no entities, vars or texts. A rider's
 * velocity includes their mover's. */
ZENO_API bool zeno_replay_get_details(const zeno_replay *replay, uint32_t id, zeno_client_player_details *details);
ZENO_API size_t zeno_replay_get_entities(const zeno_replay *replay, zeno_entity *entities, size_t capacity);
ZENO_API bool zeno_replay_get_part(const zeno_replay *replay, uint32_t index, zeno_client_map *mesh);
ZENO_API bool zeno_replay_get_marker(const zeno_replay *replay, uint32_t index, zeno_client_marker *marker);
ZENO_API bool zeno_replay_get_property(const zeno_replay *replay, uint32_t marker, uint32_t index,
                                       zeno_client_property *property);
ZENO_API bool zeno_replay_find_property(const zeno_replay *replay, uint32_t marker, const char *key,
                                        zeno_client_property *property);
ZENO_API const char *zeno_replay_get_match_text(const zeno_replay *replay);
ZENO_API const char *zeno_replay_get_player_text(const zeno_replay *replay, uint32_t id);

/* Everybody's actions, and the chat that went to everybody. */
ZENO_API bool zeno_replay_next_game_event(zeno_replay *replay, zeno_game_event *event);

#ifdef __cplusplus
}
#endif

#endif
