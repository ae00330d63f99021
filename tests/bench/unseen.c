/* What `hide_unseen` withholds, whether anybody appears late, and what it adds to a tick. */
#include "bench/child.h"
#include "bench/stopwatch.h"
#include "map/map_file.h"
#include "program/flags.h"
#include "unseen/judge.h"
#include "unseen/maze.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    PLAYERS = 32,
    RUNS = 3,
};

static const double SECONDS = 30;
static const zeno_link_conditions LINK = {.latency_ms = 100};

typedef struct tick_timer {
    double started;
    double total;
    double longest;
    uint32_t ticks;
} tick_timer;

static rig_options options_for(const char *path, bool hides)
{
    zeno_error error;
    rig_options options = rig_default_options();
    options.settings.hide_unseen = hides;
    options.map = path != NULL ? zeno_map_load(path, &error) : maze_create(1);
    if (options.map == NULL) {
        fprintf(stderr, "zeno-bench-unseen: %s\n", error.message);
        exit(ZENO_EXIT_FAILED);
    }
    return options;
}

static void restart_timer(rig *match)
{
    ((tick_timer *)match->context)->started = stopwatch_nanoseconds();
}

static void count_tick(rig *match)
{
    tick_timer *timer = match->context;
    double microseconds = (stopwatch_nanoseconds() - timer->started) / 1000;
    timer->total += microseconds;
    timer->longest = fmax(timer->longest, microseconds);
    timer->ticks++;
    restart_timer(match);
}

/* Over UDP, so that a tick has its system calls and its cryptography. */
static tick_timer time_ticks(const char *path, bool hides)
{
    rig_options options = options_for(path, hides);
    options.over_udp = true;
    rig *match = rig_create(&options);
    judge_add_players(match, PLAYERS, LINK);
    tick_timer timer = {.started = stopwatch_nanoseconds()};
    match->context = &timer;
    match->after_frame = restart_timer;
    match->after_tick = count_tick;
    rig_run(match, SECONDS);
    rig_destroy(match);
    return timer;
}

static bool measure_hiding(const char *path)
{
    rig_options options = options_for(path, true);
    verdict result = judge_match(
        &(judged_match){options, LINK, PLAYERS, SECONDS, .camera_distance = (double)options.settings.camera_distance});
    double withheld = 100.0 * (double)result.withheld / (double)result.hidden;
    printf("Positions judged: %" PRIu64 "\nIn sight and not listed: %" PRIu64 "\n", result.pairs, result.late);
    printf("Withheld: %.1f %% of the %" PRIu64
           " that no camera sees and that are out of hearing; %.1f %% of the %" PRIu64 " that the eye does not see\n",
           withheld, result.hidden, 100.0 * (double)result.withheld / (double)result.out_of_eyes_sight,
           result.out_of_eyes_sight);
    return result.late == 0 && withheld >= 70;
}

static bool measure_cost(const char *path)
{
    double means[2][RUNS], longest[2][RUNS], ratios[RUNS];
    for (size_t run = 0; run < RUNS; run++) {
        for (size_t hides = 0; hides < 2; hides++) {
            tick_timer timer = time_ticks(path, hides == 1);
            means[hides][run] = timer.total / timer.ticks;
            longest[hides][run] = timer.longest;
        }
        ratios[run] = means[1][run] / means[0][run];
    }
    double ratio = median_of(ratios, RUNS);
    printf("Mean tick: %.0f us off, %.0f us on, %.2f times\nLongest tick: %.0f us off, %.0f us on\n",
           median_of(means[0], RUNS), median_of(means[1], RUNS), ratio, median_of(longest[0], RUNS),
           median_of(longest[1], RUNS));
    return ratio <= 2;
}

int main(int count, char **arguments)
{
    const char *path = NULL;
    zeno_command_line line = {
        .program = "zeno-bench-unseen",
        .summary =
            "Measures hide_unseen with 32 players at 100 ms, in a generated maze or the map whose path is given.",
        .operand_name = count > 1 ? "MAP" : NULL,
        .operand = &path,
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;

    printf("hide_unseen: %d players at %.0f ms in %s\n", PLAYERS, LINK.latency_ms, path != NULL ? path : "the maze");
    bool met = measure_hiding(path);
    met &= measure_cost(path);
    printf("Targets (nobody late, at least 70 %% withheld, a tick at most twice as long): %s\n",
           met ? "met" : "MISSED");
    return met ? ZENO_EXIT_DONE : ZENO_EXIT_FAILED;
}
