/* The local player's body, from the last tick that the server confirmed to the newest that has been predicted, and its
 * reconciliation with snapshots. This module reads the clock, the tick rules, the entities and the map, and writes to
 * the event feed and the log. It knows nothing of the connection or of other players. */
#ifndef ZENO_LIBRARY_PREDICTION_H
#define ZENO_LIBRARY_PREDICTION_H

#include "library/entities/store.h"
#include "library/maps/maps.h"
#include "library/timing/clock.h"
#include "sim/world/history.h"

/* The causes that the public enum lacks follow its own. */
typedef enum zeno_cause {
    ZENO_CAUSE_ENTITY = ZENO_CORRECTION_CAUSE_COUNT,
    ZENO_CAUSE_VAR,
} zeno_cause;

/* What one tick is stepped with. */
typedef struct zeno_step_input {
    zeno_packed_input input;
    bool jump;
    uint16_t pressed;
    zeno_time_scale scale;
    bool may_meet_solids;
    zeno_solids_read solids; /* the hash is the server's, and only when its journal is replayed */
    zeno_touches touches;
} zeno_step_input;

/* The knockback or the stun of an arrow that the client expects to hit its player. */
typedef struct zeno_foreseen_hit {
    uint32_t arrow; /* the server's id */
    zeno_command_type type;
    zeno_player_id source;
    float seconds;
    zeno_vector impulse;
} zeno_foreseen_hit;

typedef struct zeno_foreseen_hits {
    uint32_t count;
    zeno_foreseen_hit items[ZENO_MOST_THREATS];
} zeno_foreseen_hits;

/* One tick: what it was stepped with, and the result. */
typedef struct zeno_predicted_tick {
    zeno_packed_input input;
    bool jump;
    uint16_t pressed;
    uint16_t actions;
    zeno_time_scale scale;
    zeno_time_scale outside_scale; /* what it would have been in no bubble */
    zeno_solids_read solids;
    float turn_degrees;
    uint64_t touches_hash;
    uint32_t rules_revision;
    double clock_offset;
    zeno_nanoseconds sent_at;
    zeno_body body;   /* with the hits applied */
    bool has_arrived; /* by a teleport or a respawn, so arrows see nothing of the ticks before */
    zeno_history_sample sample;
    zeno_foreseen_hits hits;
} zeno_predicted_tick;

typedef struct zeno_foresight {
    zeno_threats known;      /* as the verified tick ends */
    zeno_threats flying;     /* the same arrows after the last tick that was stepped */
    uint32_t rules_revision; /* by which their kinds are numbered */
} zeno_foresight;

enum {
    ZENO_MOST_AWAITED_HITS = 16
};

/* A foreseen hit that the game has heard of, and that the journal has yet to confirm. */
typedef struct zeno_awaited_hit {
    zeno_tick tick;
    uint32_t arrow;
    zeno_command_type type;
    zeno_player_id source;
} zeno_awaited_hit;

typedef struct zeno_knockbacks {
    uint64_t foreseen_count, false_count;
    uint32_t count;
    zeno_awaited_hit awaited[ZENO_MOST_AWAITED_HITS];
} zeno_knockbacks;

/* Actions that the game has heard of and that the prediction no longer holds. */
typedef struct zeno_withdrawn_actions {
    zeno_tick expiry;
    uint32_t counts[ZENO_STEP_ACTIONS];
} zeno_withdrawn_actions;

typedef struct zeno_prediction {
    const zeno_clock *clock;
    const zeno_tick_rules *tick_rules;
    const zeno_entity_store *entities;
    const zeno_step *step; /* the game's, or NULL */
    zeno_event_feed *events;
    bool is_enabled; /* otherwise the body is never stepped, and follows the server's records */
    zeno_player_id player;
    zeno_tick verified_tick; /* its entry holds the server's own body and scale */
    zeno_tick tick;
    zeno_tick input_tick; /* the newest that had an input of the player's own */
    bool awaits_body;     /* a mismatch could not be reproduced, and has been counted */
    uint32_t capacity;    /* a power of two */
    zeno_predicted_tick *history;
    zeno_vector smoothing; /* from the predicted position to the drawn one */
    double turned_degrees; /* by movers, as each tick was first predicted */
    float latest_turn_degrees;
    zeno_tick journal_tick; /* the event feed has had the knockbacks up to this tick */
    uint32_t divergences_reported;
    uint32_t entities_revision; /* the store's, when the prediction last took it in */
    zeno_move_cache cache;
    zeno_withdrawn_actions withdrawn;
    zeno_foresight foresight;
    zeno_knockbacks knockbacks;
} zeno_prediction;

typedef struct zeno_reconciliation {
    bool corrected; /* count one correction */
    uint32_t cause; /* a zeno_correction_cause or a zeno_cause */
    bool diverged;  /* with the same journal, this client got `own` and the server `expected` */
    zeno_body own;
    zeno_body expected;
    zeno_tick from_tick; /* the verified tick that the replay began after */
    zeno_predicted_tick from;
} zeno_reconciliation;

static inline zeno_predicted_tick *zeno_prediction_at(const zeno_prediction *prediction, zeno_tick tick)
{
    return &prediction->history[(uint64_t)tick & (prediction->capacity - 1)];
}

static inline const zeno_predicted_tick *zeno_prediction_newest(const zeno_prediction *prediction)
{
    return zeno_prediction_at(prediction, prediction->tick);
}

static inline const zeno_rules *zeno_prediction_rules(const zeno_prediction *prediction)
{
    return &zeno_tick_rules_at(prediction->tick_rules, prediction->tick)->rules;
}

/* The first tick that there is no room to predict. */
static inline zeno_tick zeno_prediction_ceiling(const zeno_prediction *prediction)
{
    return prediction->verified_tick + prediction->capacity - 1;
}

static inline zeno_correction_cause zeno_public_cause(uint32_t cause)
{
    if (cause == ZENO_CAUSE_ENTITY)
        return ZENO_CORRECTION_CONTACT;
    return cause == ZENO_CAUSE_VAR ? ZENO_CORRECTION_RULES : (zeno_correction_cause)cause;
}

/* step.c: the one place where the client steps a body, to predict, to replay the journal and to list sweeps. The first
 * gives what the client expects a tick to be stepped with, from the body as it begins. */
void zeno_prediction_input_of(const zeno_prediction *prediction, zeno_tick tick, const zeno_body *body,
                              zeno_step_input *step);
zeno_body_outcome zeno_step_body(const zeno_prediction *prediction, zeno_tick tick, const zeno_step_input *step,
                                 zeno_body *body, zeno_move_cache *cache, const zeno_move_context *context);

/* The solids that the client knows of during a tick with these times. Returns `source`, or NULL if there are none. */
const zeno_solid_source *zeno_prediction_solids(const zeno_prediction *prediction, zeno_tick tick,
                                                zeno_solids_read times, zeno_solid_source *source);

/* actions.c, for the ticks from `first` on. Withdraw their actions before they are stepped again, and report them after
 * each time that they are stepped. */
void zeno_actions_withdraw(zeno_prediction *prediction, zeno_tick first);
void zeno_actions_report(zeno_prediction *prediction, zeno_tick first);

/* foresight.c. Takes the threats of the snapshot that is being verified; and puts them back as they were then. */
void zeno_foresight_take(zeno_prediction *prediction, const zeno_snapshot_head *head);
void zeno_foresight_rewind(zeno_prediction *prediction);

/* Notes where arrows see the body on a tick, wherever the server does: after a step, a push or an arrival. */
void zeno_foresight_record(zeno_prediction *prediction, zeno_tick tick, const zeno_body *body, bool has_arrived);

/* Flies the threats through the next tick, which has been recorded. */
void zeno_foresight_fly(zeno_prediction *prediction, zeno_tick tick, zeno_foreseen_hits *hits);

/* Applies the tick's hits, from the one numbered `first` on. */
void zeno_foresight_apply(zeno_prediction *prediction, zeno_tick tick, uint32_t first, zeno_body *body);
bool zeno_foreseen_hit_is(const zeno_foreseen_hit *hit, const zeno_command *command);

/* Flies threats that have just been taken through the predicted ticks. Returns false if they give other hits. */
bool zeno_foresight_still_holds(zeno_prediction *prediction);

/* knockbacks.c. Call the second after each snapshot is reconciled. */
void zeno_knockbacks_report_foreseen(zeno_prediction *prediction, zeno_tick tick, const zeno_foreseen_hit *hit);
void zeno_knockbacks_report_journal(zeno_prediction *prediction, const zeno_snapshot_head *head);

/* Makes an empty history for a new map. Returns false when out of memory. */
bool zeno_prediction_reset(zeno_prediction *prediction, const zeno_welcome *welcome);

/* Forgets all, and takes the body from a snapshot that has one. */
void zeno_prediction_restart(zeno_prediction *prediction, const zeno_snapshot_head *head);

/* Adds the next tick, with the last one's body. zeno_prediction_step then steps it. */
zeno_predicted_tick *zeno_prediction_add(zeno_prediction *prediction, zeno_packed_input input);

/* Adds the next tick with no input, and so with what the server will have stand in. */
void zeno_prediction_add_stand_in(zeno_prediction *prediction);
zeno_move_outcome zeno_prediction_step(zeno_prediction *prediction, zeno_tick tick);

/* Checks the prediction against a snapshot that is newer than the verified tick, and corrects it. */
zeno_reconciliation zeno_prediction_reconcile(zeno_prediction *prediction, const zeno_snapshot_head *head);

/* local_player.c: the same with events for the game, and with the drawn position kept smooth. */
zeno_reconciliation zeno_prediction_apply_snapshot(zeno_prediction *prediction, const zeno_snapshot_head *head);
void zeno_prediction_follow_server(zeno_prediction *prediction, const zeno_snapshot_head *head);
void zeno_prediction_advance(zeno_prediction *prediction, zeno_packed_input input, bool jump, uint16_t pressed,
                             zeno_nanoseconds now);
void zeno_prediction_skip_to(zeno_prediction *prediction, zeno_tick tick);
void zeno_prediction_fade_smoothing(zeno_prediction *prediction, zeno_nanoseconds elapsed);
zeno_position zeno_prediction_drawn_position(const zeno_prediction *prediction);
double zeno_prediction_drawn_turn(const zeno_prediction *prediction);

/* divergence.c */
void zeno_report_divergence(zeno_prediction *prediction, const zeno_snapshot_head *head,
                            const zeno_reconciliation *result, const zeno_map *map, const zeno_client_options *options);

/* attribution.c. `step` arrives with the scale of the tick before. */
void zeno_journal_server_step(const zeno_prediction *prediction, const zeno_snapshot_head *head, zeno_tick tick,
                              zeno_step_input *step);

/* Steps from the verified tick to the snapshot's as its journal says that the server did. Returns the cause of the
 * entry from which on the result differs from the prediction. `lacks_solids` is set if the server read solids that this
 * client does not know, so that the result may not be the server's. */
uint32_t zeno_journal_replay(zeno_prediction *prediction, const zeno_snapshot_head *head, zeno_body *body,
                             bool *lacks_solids);

#endif
