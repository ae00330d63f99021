/* Adds up what any number of clients measured, for the report that zeno-client and zeno-bots both write. docs/bots.md
 * explains its fields. */
#ifndef ZENO_PLAYER_TALLY_H
#define ZENO_PLAYER_TALLY_H

#include "base/error.h"
#include "base/histogram.h"
#include "zeno/client.h"

/* What must be noticed while one client runs, since the client does not keep it. A zeroed watch is ready. */
typedef struct zeno_client_watch {
    bool joined;
    uint64_t round_trip_samples;
} zeno_client_watch;

/* Set `has_duration` and leave the rest zeroed. */
typedef struct zeno_tally {
    bool has_duration; /* without one, a server that stops is the end of the run, and no loss */
    zeno_histogram round_trip_microseconds;

    uint32_t connected; /* got as far as playing */
    uint32_t refused;
    uint32_t unreached; /* neither of those */
    uint32_t disconnected;
    uint32_t playing;
    zeno_client_statistics sums;   /* of the counters only */
    uint64_t predicting_snapshots; /* only these show other players */
} zeno_tally;

/* Call after each update of the client. Returns its status. */
zeno_client_status zeno_tally_watch(zeno_tally *tally, zeno_client_watch *watch, const zeno_client *client);

/* Call once for each client, before it leaves. */
void zeno_tally_add(zeno_tally *tally, const zeno_client_watch *watch, const zeno_client *client, bool predicts);

uint64_t zeno_tally_corrections(const zeno_tally *tally);
double zeno_tally_round_trip_ms(const zeno_tally *tally, double fraction);

/* A few lines for a person, on stderr. */
void zeno_tally_say(const zeno_tally *tally);

bool zeno_tally_write_report(const zeno_tally *tally, const char *path, zeno_error *error);

#endif
