/* Adds up what any number of clients measured, for the report that zeno-client and zeno-bots both write. docs/bots.md
 * explains its fields. */
#ifndef ZENO_PLAYER_TOTALS_H
#define ZENO_PLAYER_TOTALS_H

#include "base/error.h"
#include "base/histogram.h"
#include "zeno/client.h"

/* What must be noticed while one client runs, since the client does not keep it. A zeroed watch is ready. */
typedef struct zeno_client_watch {
    bool joined;
    uint64_t round_trip_samples;
} zeno_client_watch;

/* How well a process keeps up with its own clients. */
typedef struct zeno_punctuality {
    uint64_t updates;
    uint64_t late_updates; /* by more than a tick, which costs the server an input datagram */
} zeno_punctuality;

static inline zeno_punctuality zeno_punctuality_since(zeno_punctuality now, zeno_punctuality before)
{
    return (zeno_punctuality){now.updates - before.updates, now.late_updates - before.late_updates};
}

static inline bool zeno_punctuality_is_poor(zeno_punctuality punctuality)
{
    return punctuality.late_updates > punctuality.updates / 10;
}

/* What ended a search for a server's capacity. */
typedef enum zeno_capacity_limit {
    ZENO_CAPACITY_UNKNOWN,
    ZENO_CAPACITY_SERVER,
    ZENO_CAPACITY_BOTS,
    ZENO_CAPACITY_ADMISSION,
    ZENO_CAPACITY_COUNT,
    ZENO_CAPACITY_STOPPED,
} zeno_capacity_limit;

typedef struct zeno_capacity {
    uint32_t players; /* the most that were held */
    zeno_capacity_limit limit;
} zeno_capacity;

/* Set `has_duration` and leave the rest zeroed. */
typedef struct zeno_totals {
    bool has_duration; /* without one, a server that stops is the end of the run, and no loss */
    zeno_histogram round_trip_microseconds;

    uint32_t connected; /* got as far as playing */
    uint32_t refused;
    uint32_t unreached; /* neither of those */
    uint32_t disconnected;
    uint32_t playing;
    zeno_client_statistics sums;                   /* of the counters only */
    zeno_client_game_corrections game_corrections; /* also in the sums, under other causes */
    uint64_t predicting_snapshots;                 /* only these show other players */

    /* Of bots only. */
    zeno_punctuality punctuality;
    zeno_capacity capacity;
} zeno_totals;

/* Call after each update of the client. Returns its status. */
zeno_client_status zeno_totals_watch(zeno_totals *totals, zeno_client_watch *watch, const zeno_client *client);

/* Call once for each client, before it leaves. */
void zeno_totals_add(zeno_totals *totals, const zeno_client_watch *watch, const zeno_client *client, bool predicts);

/* Whether the server was late or shedding for over 1% of the snapshots since the sums were `before`. */
static inline bool zeno_totals_shows_strain(const zeno_totals *totals, const zeno_client_statistics *before)
{
    return totals->sums.strained_snapshots - before->strained_snapshots >
           (totals->sums.snapshots - before->snapshots) / 100;
}

uint64_t zeno_totals_corrections(const zeno_totals *totals);
double zeno_totals_round_trip_ms(const zeno_totals *totals, double fraction);

/* A few lines for a person, on stderr. */
void zeno_totals_say(const zeno_totals *totals);

bool zeno_totals_write_report(const zeno_totals *totals, const char *path, zeno_error *error);

#endif
