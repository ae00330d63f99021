/* One match: its world, its game mode and its clients' sessions. It does no I/O of its own and reads no clock, so a
 * test can run it over a simulated transport as fast as the processor allows. */
#ifndef ZENO_MATCH_MATCH_H
#define ZENO_MATCH_MATCH_H

#include "base/log.h"
#include "formats/map.h"
#include "formats/settings.h"
#include "mode/referee.h"
#include "sim/world.h"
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
    const zeno_map *map;           /* outlives the match, and has a spawn point */
    const zeno_mode *mode;
    zeno_transport *transport; /* outlives the match; listens for zeno_match_peer_capacity peers */
    zeno_logger logger;
    zeno_tick start_tick;
    uint64_t seed; /* of the bots */

    /* Optional: called as each phase of a tick ends, for whoever keeps the time. */
    void (*phase_ended)(void *context, zeno_phase phase);
    void *context;
} zeno_match_options;

typedef struct zeno_match_counters {
    uint64_t ticks;
    uint64_t player_ticks;
    uint32_t players; /* with bots, and with those who may still resume */
    uint32_t players_peak;
    uint64_t inputs_received; /* datagrams that held inputs */
    uint64_t inputs_missed;   /* ticks that a connected player was stepped without their input */
    uint64_t snapshots_sent;
    uint64_t resumes;
    uint64_t messages_refused; /* malformed or out of place */
    uint64_t events[ZENO_EVENT_TYPE_COUNT];
    uint64_t refusals[ZENO_REFUSAL_COUNT]; /* of shots and casts */
} zeno_match_counters;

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

/* Announces new rules, which hold from a tick that clients hear of in time. Fails while a change is pending. */
bool zeno_match_change_rules(zeno_match *match, const zeno_rules *rules, zeno_error *error);

const zeno_world *zeno_match_world(const zeno_match *match);
const zeno_match_counters *zeno_match_count(const zeno_match *match);

#endif
