/* Finds the arrows that may hit each receiver before it can hear from the server again, so that it can foresee their
 * knockbacks. The work for one arrow has a bound, however many players there are and wherever they stand. */
#ifndef ZENO_MATCH_THREATS_H
#define ZENO_MATCH_THREATS_H

#include "match/replication/interest.h"
#include "mode/runner.h"
#include "wire/threat.h"

typedef struct zeno_threatened_player {
    zeno_tick tick; /* on which the rest holds */
    float horizon_seconds;
    float stray_metres; /* how far from where they stand an arrow may meet them */
    uint32_t count;
    struct {
        uint16_t slot;
        float miss_metres;
    } arrows[ZENO_MOST_THREATS];
} zeno_threatened_player;

typedef struct zeno_threat_search {
    uint32_t most_threats; /* for one receiver: 1 to ZENO_MOST_THREATS */
    uint32_t watched_count;
    zeno_player_id watched[ZENO_MOST_PLAYER_IDS];
    zeno_threatened_player *players; /* by id */
    zeno_spatial_grid grid;
} zeno_threat_search;

/* On a tick, watch each receiver that is due a snapshot, run the search, and then take each one's threats. `ack_tick`
 * is that of the newest snapshot that the receiver has acknowledged. */
void zeno_threats_watch(zeno_threat_search *search, const zeno_world *world, zeno_player_id id, zeno_tick ack_tick);
void zeno_threats_search(zeno_threat_search *search, const zeno_interest *interest, const zeno_mode_runner *runner);
void zeno_threats_take(zeno_threat_search *search, const zeno_world *world, zeno_player_id id, zeno_threats *threats);

#endif
