#include "player/totals.h"

#include <math.h>

zeno_client_status zeno_totals_watch(zeno_totals *totals, zeno_client_watch *watch, const zeno_client *client)
{
    zeno_client_status status = zeno_client_get_status(client);
    watch->joined = watch->joined || status.state == ZENO_CLIENT_PLAYING;

    zeno_client_statistics statistics = zeno_client_get_statistics(client);
    if (statistics.round_trip_samples > watch->round_trip_samples) {
        double microseconds = fmin(fmax(statistics.latest_round_trip_ms * 1000.0, 0.0), UINT32_MAX);
        zeno_histogram_add(&totals->round_trip_microseconds, (uint32_t)microseconds);
        watch->round_trip_samples = statistics.round_trip_samples;
    }
    return status;
}

static void add_statistics(zeno_client_statistics *sums, const zeno_client_statistics *one)
{
    sums->snapshots += one->snapshots;
    sums->snapshots_lost += one->snapshots_lost;
    sums->strained_snapshots += one->strained_snapshots;
    sums->predicted_ticks += one->predicted_ticks;
    for (size_t cause = 0; cause < ZENO_CORRECTION_CAUSE_COUNT; cause++)
        sums->corrections[cause] += one->corrections[cause];
    sums->bytes_received += one->bytes_received;
    sums->bytes_sent += one->bytes_sent;
    sums->resumes += one->resumes;
    sums->seconds_playing += one->seconds_playing;
    sums->visible_players += one->visible_players;
    sums->near_updates += one->near_updates;
    sums->far_updates += one->far_updates;
    sums->near_seconds += one->near_seconds;
    sums->far_seconds += one->far_seconds;
}

static bool is_cut_off(const zeno_totals *totals, const zeno_client_status *status)
{
    if (status->end == ZENO_CLIENT_END_LEFT)
        return false;
    if (status->end == ZENO_CLIENT_END_SERVER_STOPPED)
        return totals->has_duration;
    return status->state == ZENO_CLIENT_RECONNECTING || status->state == ZENO_CLIENT_ENDED;
}

void zeno_totals_add(zeno_totals *totals, const zeno_client_watch *watch, const zeno_client *client, bool predicts)
{
    zeno_client_status status = zeno_client_get_status(client);
    if (watch->joined) {
        totals->connected++;
        totals->disconnected += is_cut_off(totals, &status);
        totals->playing += status.state == ZENO_CLIENT_PLAYING;
    } else if (status.end == ZENO_CLIENT_END_REFUSED) {
        totals->refused++;
    } else {
        totals->unreached++;
    }

    zeno_client_statistics statistics = zeno_client_get_statistics(client);
    add_statistics(&totals->sums, &statistics);
    zeno_client_game_corrections game = {.size = sizeof game};
    zeno_client_get_game_corrections(client, &game);
    totals->game_corrections.entity += game.entity;
    totals->game_corrections.var += game.var;
    totals->game_corrections.foreseen_hits += game.foreseen_hits;
    totals->game_corrections.false_hits += game.false_hits;
    if (predicts)
        totals->predicting_snapshots += statistics.snapshots;
}

uint64_t zeno_totals_corrections(const zeno_totals *totals)
{
    uint64_t total = 0;
    for (size_t cause = 0; cause < ZENO_CORRECTION_CAUSE_COUNT; cause++)
        total += totals->sums.corrections[cause];
    return total;
}

double zeno_totals_round_trip_ms(const zeno_totals *totals, double fraction)
{
    return zeno_histogram_percentile(&totals->round_trip_microseconds, fraction) / 1000.0;
}
