/* What the library reports to the game: the event feed and log lines. Every room may write here. This room reads
 * the tick rules and touches nothing else. */
#ifndef ZENO_LIBRARY_OUTPUT_H
#define ZENO_LIBRARY_OUTPUT_H

#include "library/output/convert.h"
#include "library/timing/tick_rules.h"

typedef struct zeno_event_feed {
    uint64_t taken;
    uint64_t added;
    zeno_tick last_effect_start; /* the feed has had the events up to these three */
    zeno_tick last_effect_end;
    uint32_t rules_revision;
    zeno_client_event items[ZENO_CLIENT_MOST_EVENTS];
} zeno_event_feed;

/* The result has its type, tick and players set, for the caller to add to. */
zeno_client_event *zeno_event_feed_add(zeno_event_feed *feed, zeno_client_event_type type, zeno_tick tick,
                                       zeno_player_id player, zeno_player_id other);
bool zeno_event_feed_take(zeno_event_feed *feed, zeno_client_event *event);

/* Adds the time effects and the change of rules that prediction has reached by `tick`, or had passed when they arrived.
 */
void zeno_event_feed_add_rule_events(zeno_event_feed *feed, const zeno_tick_rules *tick_rules, zeno_tick tick);

__attribute__((format(printf, 2, 3))) void zeno_client_log(const zeno_client_options *options, const char *format, ...);

#endif
