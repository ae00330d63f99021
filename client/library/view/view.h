/* What the game draws besides the local player: the other players and the arrows. This module reads the clock, the tick
 * rules and the prediction, and writes to the event feed. A client that does not predict has no view. */
#ifndef ZENO_LIBRARY_VIEW_H
#define ZENO_LIBRARY_VIEW_H

#include "library/prediction/prediction.h"
#include "library/view/remotes.h"
#include "sim/world/kind_map.h"
#include "wire/event_message.h"
#include "wire/input_message.h"

enum {
    ZENO_MOST_TRACKED_ARROWS = 512
};

typedef struct zeno_tracked_arrow {
    uint32_t id;
    uint8_t kind;
    bool confirmed;
    bool is_predicted; /* then it flies on the input clock, with the local player */
    bool was_slowed;
    zeno_player_id owner;
    zeno_player_id target;
    float arc;
    zeno_arrow_curve curve;
    zeno_vector offsets[3]; /* of the curve as drawn, which fade from `bent_at` */
    double bent_at;
    double launch_game_ticks; /* later than its launch by what it has lost in bubbles through `settled_tick` */
    zeno_tick settled_tick;
    double flight_ticks;
    double last_t;
    double stop_t; /* where it meets the map or a mover */
    zeno_tick fired_tick;
    zeno_tick end_tick; /* INT64_MAX until the server has said */
} zeno_tracked_arrow;

typedef struct zeno_tracked_arrows {
    uint32_t count;
    uint32_t next_id;
    uint32_t keys[ZENO_MOST_TRACKED_ARROWS]; /* the server's id, or until it is confirmed the press's number */
    zeno_tracked_arrow items[ZENO_MOST_TRACKED_ARROWS];
} zeno_tracked_arrows;

typedef struct zeno_client_view {
    const zeno_prediction *prediction; /* and through it the event feed */
    zeno_tracked_arrows arrows;
    zeno_remotes remotes;
} zeno_client_view;

/* The map and the movers as the newest predicted tick ends. It points at `source`. */
static inline zeno_level zeno_prediction_level(const zeno_prediction *prediction, zeno_solid_source *source)
{
    zeno_solids_read times = zeno_prediction_newest(prediction)->solids;
    return (zeno_level){.map = prediction->tick_rules->latest.context.collision,
                        .solids = zeno_prediction_solids(prediction, prediction->tick, times, source),
                        .team = ZENO_NO_TEAM};
}

/* flight.c. How far along its curve an arrow is at a fractional tick, when the world's game time is `game_ticks`. Below
 * 0 before its launch. */
double zeno_arrow_t(const zeno_client_view *view, const zeno_tracked_arrow *arrow, double tick, double game_ticks);

/* Takes the bubbles up to `tick` as final, so that those ticks are not flown again. */
void zeno_arrow_settle(const zeno_client_view *view, zeno_tracked_arrow *arrow, zeno_tick tick);

void zeno_arrows_predict(zeno_client_view *view, const zeno_press *press, uint16_t tag);
/* Returns false if the event is not about an arrow. `kind` is the event's, as it is numbered now. */
bool zeno_arrows_receive(zeno_client_view *view, const zeno_wire_event *event, uint8_t kind);
void zeno_arrows_renumber(zeno_client_view *view, const zeno_kind_map *map);
void zeno_arrows_advance(zeno_client_view *view, zeno_tick snapshot_tick);
size_t zeno_arrows_list(const zeno_client_view *view, zeno_client_arrow *arrows, size_t capacity);

#endif
