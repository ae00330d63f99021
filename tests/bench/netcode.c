/* Prediction and lag compensation by the quality of the link, on the rig's virtual clock. Nothing here is timed, so the
 * same build always prints the same table. */
#include "bench/hit_watch.h"
#include "bench/riding.h"
#include "map/arena.h"
#include "program/flags.h"
#include "rig/marksman.h"

#include <stdio.h>

enum {
    PLAYERS = 32,
    SECONDS = 120,
    SHOTS = 500,
};

typedef struct match_result {
    double corrections[ZENO_CORRECTION_CAUSE_COUNT];
    double all_corrections;
    double ticks;
    double minutes;
    double buffer_ms;
    double bytes;
    hit_counts hits;
} match_result;

static match_result play(zeno_link_conditions link, zeno_behavior behavior)
{
    zeno_error error;
    rig_options options = rig_default_options();
    options.map = zeno_arena_create(&error);
    rig *match = rig_create(&options);
    for (int i = 0; i < PLAYERS; i++)
        rig_give_brain(rig_connect(match, link, NULL), behavior);

    hit_watch *watch = hit_watch_start(match);
    match_result result = {0};
    rig_run(match, 10);
    for (int second = 10; second < SECONDS; second++) {
        rig_run(match, 1);
        for (int i = 0; i < PLAYERS; i++)
            result.buffer_ms += zeno_client_get_statistics(match->players[i].client).input_buffer_ticks;
    }
    result.buffer_ms *= 1000.0 / options.settings.rules.tick_rate / PLAYERS / (SECONDS - 10);
    for (int i = 0; i < PLAYERS; i++) {
        zeno_client_statistics statistics = zeno_client_get_statistics(match->players[i].client);
        for (int cause = 0; cause < ZENO_CORRECTION_CAUSE_COUNT; cause++)
            result.corrections[cause] += (double)statistics.corrections[cause];
        result.all_corrections += (double)rig_all_corrections(&match->players[i]);
        result.ticks += (double)statistics.predicted_ticks;
        result.bytes += (double)statistics.bytes_received;
        result.minutes += statistics.seconds_playing / 60.0;
    }
    result.hits = hit_watch_end(watch);
    rig_destroy(match);
    return result;
}

static double hit_percent(zeno_link_conditions link, bool compensated)
{
    rig_options options = rig_default_options();
    options.settings.rules.arrows[DIRECT].lag_compensated = compensated;
    marksman_score score = marksman_shoot(options, link, SHOTS);
    return 100.0 * score.hits / score.shots;
}

/* Returns whether the row meets its targets. */
static bool print_row(double round_trip_ms, double loss_percent, match_result *brawl_result)
{
    zeno_link_conditions link = {round_trip_ms, round_trip_ms > 0.0 ? 20.0 : 0.0, .loss_percent = loss_percent};
    match_result brawl = play(link, ZENO_BEHAVIOR_BRAWL);
    *brawl_result = brawl;
    match_result roam = play(link, ZENO_BEHAVIOR_ROAM);
    double corrected_percent = 100.0 * roam.all_corrections / roam.ticks;
    double compensated = hit_percent(link, true);
    printf("| %.0f | %.0f |", round_trip_ms, loss_percent);
    for (int cause = 0; cause < ZENO_CORRECTION_CAUSE_COUNT; cause++)
        printf(brawl.corrections[cause] > 0.0 ? " %.2f |" : " %.0f |", brawl.corrections[cause] / brawl.minutes);
    printf(" %.3f | %.0f | %.1f | %.1f |\n", corrected_percent, roam.buffer_ms, compensated, hit_percent(link, false));
    fflush(stdout);

    bool is_fair_link = round_trip_ms <= 150.0 && loss_percent <= 5.0;
    return brawl.corrections[ZENO_CORRECTION_UNEXPLAINED] + roam.corrections[ZENO_CORRECTION_UNEXPLAINED] == 0.0 &&
           (!is_fair_link || (corrected_percent <= 0.1 && compensated >= 99.0));
}

/* Returns whether the row meets its targets. */
static bool print_foresight_row(double round_trip_ms, double loss_percent, const match_result *brawl)
{
    const hit_counts *hits = &brawl->hits;
    double exact_percent = 100.0 * hits->exact / hits->in_time;
    double false_percent = 100.0 * hits->false_hits / hits->all;
    printf("| %.0f | %.0f | %.0f | %.1f | %.1f | %.1f | %.2f |\n", round_trip_ms, loss_percent, hits->all,
           100.0 * hits->in_time / hits->all, exact_percent, false_percent, brawl->bytes / brawl->minutes / 60e3);
    return round_trip_ms != 150.0 || loss_percent != 5.0 ||
           (exact_percent >= 90.0 && false_percent < 3.0 &&
            brawl->corrections[ZENO_CORRECTION_KNOCKBACK] / brawl->minutes <= 4.0);
}

int main(int count, char **arguments)
{
    zeno_command_line line = {
        .program = "zeno-bench-netcode",
        .summary = "Prints corrections, input delay and hit rates by round trip and loss, as a Markdown table.",
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;

    printf("\nCorrections per player-minute in a brawl, by cause; then roaming, and direct shots\n\n| Round trip, ms | "
           "Loss, %% |");
    for (int cause = 0; cause < ZENO_CORRECTION_CAUSE_COUNT; cause++)
        printf(" `%s` |", zeno_correction_cause_name((zeno_correction_cause)cause));
    printf(" Roaming ticks corrected, %% | Added input delay, ms | Hits, %% | Hits with no compensation, %% |\n|");
    for (int column = 0; column < ZENO_CORRECTION_CAUSE_COUNT + 6; column++)
        printf("---|");
    printf("\n");

    static const double round_trips_ms[] = {0, 50, 150, 300};
    static const double losses_percent[] = {0, 5, 20};
    match_result brawls[ZENO_ROWS(round_trips_ms)][ZENO_ROWS(losses_percent)];
    bool met = true;
    for (size_t trip = 0; trip < ZENO_ROWS(round_trips_ms); trip++) {
        for (size_t loss = 0; loss < ZENO_ROWS(losses_percent); loss++)
            met &= print_row(round_trips_ms[trip], losses_percent[loss], &brawls[trip][loss]);
    }
    printf(
        "\nTargets (nothing unexplained; up to 150 ms and 5 %% loss, at most 0.1 %% of roaming ticks corrected and at "
        "least 99 %% hits): %s\n",
        met ? "met" : "MISSED");

    printf(
        "\nForeseen hits in the brawl\n\n| Round trip, ms | Loss, %% | Hits | Known in time, %% | Of those, foreseen "
        "exactly, %% | False foresights, %% of hits | Received, kB/s |\n|---|---|---|---|---|---|---|\n");
    bool foresees = true;
    for (size_t trip = 0; trip < ZENO_ROWS(round_trips_ms); trip++) {
        for (size_t loss = 0; loss < ZENO_ROWS(losses_percent); loss++)
            foresees &= print_foresight_row(round_trips_ms[trip], losses_percent[loss], &brawls[trip][loss]);
    }
    printf("\nTargets (at 150 ms and 5 %% loss: at least 90 %% foreseen exactly, under 3 %% false, and at most 4 "
           "`knockback` corrections a player-minute): %s\n",
           foresees ? "met" : "MISSED");
    bool rides = riding_measure();
    return met && foresees && rides ? ZENO_EXIT_DONE : ZENO_EXIT_FAILED;
}
