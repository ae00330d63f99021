/* What players receive, by distance. The match and its clients run in one process on a virtual clock, so that what a
 * client heard and drew can be held against where the server really had that player. */
#include "bench/server/ground.h"
#include "bench/server/long_shots.h"
#include "map/arena.h"
#include "program/console.h"
#include "program/flags.h"

#include <string.h>

enum {
    SETTLING_SECONDS = 8,
    WATCHED_SECONDS = 20,
    ARENA_PLAYERS = 32,
};

/* The p99 of version 0.1 at 15 to 30 m in `roam`. Further out it was worse. */
#define RELEASED_YAW_DEGREES 5.5

typedef enum study_kind {
    ARENA,
    ROAM,
    LOSSY,
    DISTANT,
    CROWD,
    STUDY_COUNT,
} study_kind;

static const char *const FLAG_NAMES[] = {"arena", "roam", "lossy", "distant", "crowd", NULL};
static const char *const STUDY_NAMES[] = {"arena, 32", "roam", "roam, 5 % loss", "roam, 100 ms, 5 % loss", "crowd"};
static const zeno_link_conditions LINKS[STUDY_COUNT] = {
    [LOSSY] = {.loss_percent = 5},
    [DISTANT] = {.latency_ms = 100, .jitter_ms = 20, .loss_percent = 5},
};
static const char *const BAND_NAMES[2][MOST_BANDS] = {{"within 15 m", "15 to 30 m", "30 to 50 m"},
                                                      {"the nearest dozen", "the rest"}};

/* One band's figures, as they are printed. */
typedef struct band_row {
    double rate, longest_gap_seconds, received_millimetres, behind_ms;
    double median_cm, p99_cm, median_yaw, p99_yaw, step_cm;
} band_row;

typedef struct study {
    bool has_run;
    band_row rows[MOST_BANDS];
    double kilobytes_down;
    long_shots range;
} study;

static band_row row_of(const band_figures *figures, double tick_rate)
{
    return (band_row){
        .rate = tick_rate * (double)figures->updates / (double)figures->gaps,
        .longest_gap_seconds = (double)figures->longest_gap / tick_rate,
        .received_millimetres = 1000.0 * figures->worst_error,
        .behind_ms = round(1000.0 * zeno_histogram_percentile(&figures->delay_ticks, 0.5) / tick_rate),
        .median_cm = zeno_histogram_percentile(&figures->drawn_millimetres, 0.5) / 10.0,
        .p99_cm = zeno_histogram_percentile(&figures->drawn_millimetres, 0.99) / 10.0,
        .median_yaw = zeno_histogram_percentile(&figures->yaw_centidegrees, 0.5) / 100.0,
        .p99_yaw = zeno_histogram_percentile(&figures->yaw_centidegrees, 0.99) / 100.0,
        .step_cm = 100.0 * figures->longest_step,
    };
}

static void print_rows(study_kind kind, const study *result)
{
    for (size_t band = 0; band < MOST_BANDS && BAND_NAMES[kind == CROWD][band] != NULL; band++) {
        const band_row *row = &result->rows[band];
        printf("| %s | %s | %.1f | %.2f | %.1f | %.0f | %.1f / %.1f | %.1f / %.1f | %.0f | %.1f |\n", STUDY_NAMES[kind],
               BAND_NAMES[kind == CROWD][band], row->rate, row->longest_gap_seconds, row->received_millimetres,
               row->behind_ms, row->median_cm, row->p99_cm, row->median_yaw, row->p99_yaw, row->step_cm,
               result->kilobytes_down);
    }
    fflush(stdout);
}

/* The mean over all clients, as bytes of UDP payload. */
static double kilobytes_received(const rig *match)
{
    double bytes = 0.0;
    for (size_t i = 0; i < match->player_count; i++)
        bytes += (double)zeno_client_get_statistics(match->players[i].client).bytes_received;
    return bytes / 1000.0 / (double)match->player_count;
}

static rig *start_match(study_kind kind, picture_watch *watch, zeno_error *error)
{
    rig_options options = rig_default_options();
    options.settings.max_players = kind == ARENA ? ARENA_PLAYERS : MOST_PLAYERS;
    options.frame = 15100001;
    /* A hit must leave the target strafing, and a short wait gives many shots. */
    zeno_arrow_rules *direct = &options.settings.rules.arrows[DIRECT];
    direct->damage = 0;
    direct->knockback = direct->stun_seconds = 0.0f;
    direct->cooldown_seconds = 0.1f;
    options.map =
        kind == ARENA ? zeno_arena_create(error) : ground_create(kind == CROWD ? GROUND_PEN : GROUND_RANGE, error);
    if (options.map == NULL)
        return NULL;
    rig *match = rig_create(&options);
    match->context = watch;
    match->after_tick = picture_watch_remember;
    for (size_t i = 0; i < options.settings.max_players; i++) {
        zeno_client_options client = zeno_client_default_options();
        client.predict = i <= OBSERVERS;
        rig_give_brain(rig_connect(match, LINKS[kind], &client), ZENO_BEHAVIOR_ROAM);
        if (i == 0)
            rig_run(match, SETTLING_SECONDS);
    }
    return match;
}

static bool run_study(study_kind kind, study *result, zeno_error *error)
{
    static picture_watch watch;
    memset(&watch, 0, sizeof watch);
    watch.is_crowd = kind == CROWD;
    rig *match = start_match(kind, &watch, error);
    if (match == NULL)
        return false;
    rig_run(match, SETTLING_SECONDS / 2.0);
    result->range = (long_shots){.shooter = &match->players[OBSERVERS], .target = &match->players[OBSERVERS + 1]};
    if (kind != ARENA && kind != CROWD)
        long_shots_start(&result->range);
    rig_run(match, SETTLING_SECONDS / 2.0);

    for (size_t i = 0; i < OBSERVERS; i++)
        match->players[i].after_tick = picture_watch_observe;
    match->after_frame = picture_watch_note_steps;
    double kilobytes_before = kilobytes_received(match);
    result->range.is_firing = true;
    rig_run(match, WATCHED_SECONDS - 2.0);
    result->range.is_firing = false;
    rig_run(match, 2.0);
    result->kilobytes_down = (kilobytes_received(match) - kilobytes_before) / WATCHED_SECONDS;
    for (size_t band = 0; band < MOST_BANDS; band++)
        result->rows[band] = row_of(&watch.bands[band], match->world->rules.tick_rate);
    result->has_run = true;
    rig_destroy(match);
    return true;
}

#define WORST_FAR(study, figure) fmax((study)->rows[1].figure, (study)->rows[2].figure)

static double hit_percent(const study *result)
{
    return 100.0 * result->range.hits / result->range.shots;
}

/* Returns whether all are met. */
static bool print_targets(const study *studies)
{
    const study *roam = &studies[ROAM];
    const study *lossy = &studies[LOSSY];
    const band_row *dozen = &studies[CROWD].rows[0];
    const struct {
        const char *name;
        double figure, target;
        study_kind kind;
        bool is_least;
    } targets[] = {
        {"updates/s beyond 15 m", fmin(studies[ARENA].rows[1].rate, studies[ARENA].rows[2].rate), 29.7, ARENA, true},
        {"beyond 15 m, drawn behind, ms", WORST_FAR(&studies[ARENA], behind_ms), 67, ARENA, false},
        {"updates/s within 15 m", roam->rows[0].rate, 29.7, ROAM, true},
        {"15 to 50 m, worst received error, mm", WORST_FAR(roam, received_millimetres), 10, ROAM, false},
        {"15 to 50 m, drawn error, p99, cm", WORST_FAR(roam, p99_cm), 15, ROAM, false},
        {"15 to 50 m, drawn behind, ms", WORST_FAR(roam, behind_ms), 183, ROAM, false},
        {"15 to 50 m, yaw error, p99, degrees", WORST_FAR(roam, p99_yaw), RELEASED_YAW_DEGREES, ROAM, false},
        {"hits at 40 m, %", hit_percent(roam), 99, ROAM, true},
        {"down, kB/s", roam->kilobytes_down, 8, ROAM, false},
        {"15 to 50 m, drawn error, p99, cm", WORST_FAR(lossy, p99_cm), 25, LOSSY, false},
        {"15 to 50 m, drawn behind, ms", WORST_FAR(lossy, behind_ms), 183, LOSSY, false},
        {"hits at 40 m, %", hit_percent(lossy), 99, LOSSY, true},
        {"hits at 40 m, %", hit_percent(&studies[DISTANT]), 99, DISTANT, true},
        {"the nearest dozen, updates/s", dozen->rate, 29.7, CROWD, true},
        {"the nearest dozen, drawn error, p99, cm", dozen->p99_cm, 30, CROWD, false},
        {"the nearest dozen, drawn behind, ms", dozen->behind_ms, 67, CROWD, false},
        {"the nearest dozen, longest step in a frame, cm", dozen->step_cm, 100, CROWD, false},
        {"the rest, longest gap, s", studies[CROWD].rows[1].longest_gap_seconds, 3, CROWD, false},
    };
    puts("\n| Workload | Figure | Measured | Target | |\n|---|---|---|---|---|");
    bool all_met = true;
    for (size_t i = 0; i < ZENO_ROWS(targets); i++) {
        if (!studies[targets[i].kind].has_run)
            continue;
        bool met =
            targets[i].is_least ? targets[i].figure >= targets[i].target : targets[i].figure <= targets[i].target;
        printf("| %s | %s | %.2f | at %s %g | %s |\n", STUDY_NAMES[targets[i].kind], targets[i].name, targets[i].figure,
               targets[i].is_least ? "least" : "most", targets[i].target, met ? "met" : "MISSED");
        all_met &= met;
    }
    return all_met;
}

typedef struct bench {
    uint32_t only;
} bench;

static const zeno_flag FLAGS[] = {
    {"--only", "NAME", ZENO_FLAG_CHOICE, offsetof(bench, only), .choices = FLAG_NAMES,
     .help = "Run one workload: arena, roam, lossy, distant or crowd"},
};

int main(int count, char **arguments)
{
    bench self = {.only = STUDY_COUNT};
    zeno_command_line line = {
        .program = "zeno-bench-fidelity",
        .summary = "Prints how often a client hears of other players and how exactly it draws them, by distance.",
        .groups = {{"Flags", FLAGS, ZENO_ROWS(FLAGS), &self}},
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;

    puts("| Workload | Others | Updates/s | Longest gap, s | Worst received error, mm | Drawn behind, ms "
         "| Drawn error, median / p99, cm | Yaw error, median / p99, degrees | Longest step, cm | Down, kB/s |\n"
         "|---|---|---|---|---|---|---|---|---|---|");
    study studies[STUDY_COUNT] = {0};
    for (study_kind kind = 0; kind < STUDY_COUNT; kind++) {
        zeno_error error;
        if (self.only != STUDY_COUNT && self.only != kind)
            continue;
        if (!run_study(kind, &studies[kind], &error))
            return (int)zeno_console_fail(ZENO_EXIT_FAILED, &error);
        print_rows(kind, &studies[kind]);
    }
    return print_targets(studies) ? ZENO_EXIT_DONE : ZENO_EXIT_FAILED;
}
