/* What the library reports to the game: the event feed, log lines, and values in the public types. Every module may
 * write here. This module reads the tick rules and touches nothing else. */
#ifndef ZENO_LIBRARY_OUTPUT_H
#define ZENO_LIBRARY_OUTPUT_H

#include "base/printf_format.h"
#include "library/timing/tick_rules.h"
#include "sim/world/event.h"
#include "zeno/client.h"

typedef struct zeno_event_feed {
    uint64_t taken;
    uint64_t added;
    zeno_tick last_effect_start; /* the feed has had the events up to these three */
    zeno_tick last_effect_end;
    uint32_t rules_revision;
    uint64_t game_events_taken;
    uint64_t game_events_added;
    zeno_client_full_event items[ZENO_CLIENT_MOST_EVENTS];
    zeno_game_event game_events[ZENO_CLIENT_MOST_EVENTS];
} zeno_event_feed;

/* Only for a type that the public API has too. */
zeno_client_event_type zeno_public_event_type(zeno_event_type type);

/* Returns the new event, for the caller to add to. */
zeno_client_event *zeno_event_feed_add(zeno_event_feed *feed, zeno_client_event_type type, zeno_tick tick,
                                       zeno_player_id player);

zeno_game_event *zeno_event_feed_add_game_event(zeno_event_feed *feed, zeno_game_event_type type, zeno_tick tick,
                                                zeno_player_id player);

static inline zeno_client_full_event *zeno_event_feed_newest(zeno_event_feed *feed)
{
    return &feed->items[(feed->added - 1) % ZENO_CLIENT_MOST_EVENTS];
}

/* Fills in as much as the caller's `size` allows. Returns false if that leaves no room for the plain event. */
bool zeno_full_event_copy(zeno_client_full_event *target, const zeno_client_full_event *source);

/* Adds the time effects and the change of rules that prediction has reached by `tick`, or had passed when they arrived.
 */
void zeno_event_feed_add_rule_events(zeno_event_feed *feed, const zeno_tick_rules *tick_rules, zeno_tick tick);

ZENO_PRINTF(2, 3) void zeno_client_log(const zeno_client_options *options, const char *format, ...);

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

static inline zeno_player_id zeno_player_id_of(uint32_t public_id)
{
    return public_id < ZENO_MOST_PLAYER_IDS ? (zeno_player_id)public_id : ZENO_NO_PLAYER;
}

/* A removed kind gets the highest number that there can be, as a game may use it as an index. */
static inline uint32_t zeno_public_kind(uint8_t kind)
{
    return kind < ZENO_MOST_ARROW_KINDS ? kind : ZENO_MOST_ARROW_KINDS - 1;
}

/* False for a NaN too. */
static inline bool zeno_xyz_is_within(zeno_xyz point, double metres)
{
    return fabs(point.x) + fabs(point.y) + fabs(point.z) < metres;
}

#endif
