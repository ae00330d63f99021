/* One match: its world, its game mode and its clients' sessions. It does no I/O of its own and reads no clock, so a
 * test can run it over a simulated transport as fast as the processor allows. */
#ifndef ZENO_MATCH_MATCH_H
#define ZENO_MATCH_MATCH_H

#include "base/log.h"
#include "map/map.h"
#include "match/replication/shedding.h"
#include "match/simulation/observer.h"
#include "match/slots/counters.h"
#include "mode/runner.h"
#include "settings/settings.h"
#include "sim/world/world.h"
#include "transport/transport.h"

typedef struct zeno_match zeno_match;

typedef enum zeno_phase {
    ZENO_PHASE_RECEIVE,
    ZENO_PHASE_SIMULATE,
    ZENO_PHASE_SNAPSHOT,
    ZENO_PHASE_SEND,
    ZENO_PHASE_COUNT,
} zeno_phase;

typedef struct zeno_match_options {
    const zeno_settings *settings; /* copied */
    const zeno_map *map;           /* outlives its use by the match, and has a spawn point */
    const zeno_mode *mode;
    const zeno_step *step;         /* optional; outlives the match */
    zeno_mode_config *mode_config; /* optional; outlives the match */
    zeno_transport *transport;     /* outlives the match; listens for zeno_match_peer_capacity peers */
    zeno_logger logger;
    zeno_tick start_tick;
    uint64_t seed;              /* of the bots */
    zeno_authorizer authorizer; /* zeroed, it lets everybody in */
    zeno_observer observer;     /* optional */

    /* Optional: called as each phase of a tick ends, for whoever keeps the time. */
    void (*phase_ended)(void *context, zeno_phase phase);
    void *context;
} zeno_match_options;

/* Whoever holds a slot. The texts are plain, and live until the next tick. */
typedef struct zeno_slot_info {
    const char *name;
    const char *identity; /* from their connect token, or empty */
    uint32_t generation;  /* from 1; no other holder of any slot has had it */
    bool is_bot;
    bool is_spectator;
    bool is_connected;
    uint32_t host; /* the IPv4 address of their latest connection, in network byte order */
    float round_trip_ms;
    zeno_nanoseconds held_for;
    const zeno_player *player; /* NULL while they are not in the world */
} zeno_slot_info;

/* More than the players, so that a full server can still say that it is full and let its own players resume. */
uint32_t zeno_match_peer_capacity(const zeno_settings *settings);

zeno_match *zeno_match_create(const zeno_match_options *options, zeno_error *error);
void zeno_match_destroy(zeno_match *match);

/* Receives, steps the world once, runs the game mode and sends. */
void zeno_match_tick(zeno_match *match, zeno_nanoseconds now);

/* Tells every client that the server is stopping, and admits nobody more. Tick on while zeno_transport_is_closing. */
void zeno_match_stop(zeno_match *match);

/* The command takes effect at the end of the next tick. Returns false as zeno_world_queue does. */
bool zeno_match_command(zeno_match *match, const zeno_command *command);

/* Announces new rules, which hold from a tick that clients hear of in time. While one change is pending, the latest of
 * any later ones waits for it. */
bool zeno_match_change_rules(zeno_match *match, const zeno_rules *rules, zeno_error *error);

/* Sets the base time scale, from 0 to 1, from a tick that clients hear of in time. */
bool zeno_match_set_time_scale(zeno_match *match, float scale, zeno_error *error);

/* Takes the settings that may change during a match: `name`, `snapshot_budget`, `spectators` and the rules. */
bool zeno_match_reconfigure(zeno_match *match, const zeno_settings *settings, zeno_error *error);

/* Starts a new world and the game mode afresh. Every client keeps its connection and its id, and enters when it has the
 * map. The rules and the base time scale stay. On success the old map is no longer used; on failure nothing has
 * changed. Not for use from within a tick. */
bool zeno_match_change_map(zeno_match *match, const zeno_map *map, zeno_error *error);

/* The same, with another game mode and its optional config. The map may be the one in use. On success the old mode and
 * config are no longer used. */
bool zeno_match_change_mode(zeno_match *match, const zeno_mode *mode, zeno_mode_config *config, const zeno_map *map,
                            zeno_error *error);

/* The path of the map that the game mode has asked for, or NULL. It stands until the map is changed or denied. */
const char *zeno_match_wanted_map(const zeno_match *match);
void zeno_match_deny_map(zeno_match *match, const char *reason);

/* A match that drains takes no new players. Those who have a slot may still resume. */
void zeno_match_drain(zeno_match *match, bool draining);
bool zeno_match_is_draining(const zeno_match *match);

/* Ids are below `max_players`. Returns false if the slot is empty. */
bool zeno_match_slot_info(const zeno_match *match, uint32_t id, zeno_slot_info *info);

/* Frees a client's slot and tells them why. Fails for an empty slot and for the server's own bots. */
bool zeno_match_kick(zeno_match *match, uint32_t id, const char *reason, zeno_error *error);

/* Holds from the next tick, until the next call. */
void zeno_match_shed(zeno_match *match, zeno_shedding shedding);

/* The settings in effect, with the latest rules that were asked for. */
const zeno_settings *zeno_match_settings(const zeno_match *match);

/* It is replaced by a change of map. */
const zeno_world *zeno_match_world(const zeno_match *match);

/* What the game mode shows to everybody. It may be empty. */
const char *zeno_match_status_text(const zeno_match *match);

const zeno_match_counters *zeno_match_count(const zeno_match *match);

#endif
