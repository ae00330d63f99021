#include "bots/capacity.h"
#include "bots/progress.h"
#include "bots/swarm.h"
#include "brains/brain.h"
#include "program/clocks.h"
#include "program/console.h"
#include "program/output_file.h"
#include "program/process.h"

#include <string.h>

/* Waking for each bot would cost more than updating it. */
#define BATCH_INTERVAL ZENO_MILLISECOND

enum {
    MOST_BOTS = 20000,
    SPARE_FILES = 16,
    DEFAULT_BOTS = 10,
    DEFAULT_BOTS_IN_SEARCH = 4000,
    DEFAULT_PREDICTING_IN_SEARCH = 8,
};

static const char *const BEHAVIOR_NAMES[] = {
    [ZENO_BEHAVIOR_IDLE] = "idle",
    [ZENO_BEHAVIOR_ROAM] = "roam",
    [ZENO_BEHAVIOR_BRAWL] = "brawl",
    NULL,
};

#define AT(type, field) ZENO_FLAG_##type, offsetof(zeno_swarm_options, field)
#define NOT_GIVEN UINT32_MAX

static const zeno_flag BOT_FLAGS[] = {
    {"--count", "N", AT(WHOLE, count), .least = 1, .most = MOST_BOTS, .help = "How many bots (default: 10)"},
    {"--behavior", "NAME", AT(CHOICE, behavior), .choices = BEHAVIOR_NAMES,
     .help = "roam, brawl or idle (default: roam)"},
    {"--seed", "N", AT(WHOLE, seed), .most = UINT32_MAX,
     .help = "Seeds the bots' choices and their links (default: 1)"},
    {"--predict", "N", AT(WHOLE, predicting), .most = MOST_BOTS,
     .help = "Only this many decode and predict everything (default: all)"},
    {"--ramp", "N", AT(NUMBER, joins_per_second), .least = 0.1, .most = 10000,
     .help = "Bots that connect each second (default: 500)"},
    {"--churn", "N", AT(NUMBER, leaves_per_second), .least = 0.001, .most = 1000,
     .help = "Bots that leave each second, each to be replaced by a new one"},
    {"--web", NULL, AT(SWITCH, uses_web), .help = "Join over WebRTC, as browsers do; give --connect the web port"},
    {"--find-capacity", NULL, AT(SWITCH, finds_capacity),
     .help = "Add bots, up to --count or 4000, until the server misses its tick; print the number"},
};

static bool raise_file_limit(uint32_t sockets, zeno_error *error)
{
    uint32_t needed = sockets + SPARE_FILES;
    uint64_t limit = zeno_raise_file_limit();
    return limit >= needed ||
           zeno_fail(error, "%u bots need %u open files, but `ulimit -Hn` is %ju; raise it or lower --count", sockets,
                     needed, (uintmax_t)limit);
}

static bool is_duration_over(const zeno_swarm *swarm, double duration_seconds, zeno_nanoseconds now)
{
    zeno_nanoseconds began_at = zeno_swarm_began_at(swarm);
    return duration_seconds > 0.0 && now >= began_at && zeno_seconds_of(now - began_at) >= duration_seconds;
}

/* Returns false once the search is over. */
static bool search_on(zeno_swarm *swarm, zeno_capacity_search *search, zeno_nanoseconds now)
{
    if (now < search->next_look_at)
        return true;
    zeno_totals totals = zeno_swarm_totals(swarm);
    zeno_capacity_look(search, &totals, now);
    zeno_swarm_set_count(swarm, search->wanted, now);
    return search->found.limit == ZENO_CAPACITY_UNKNOWN;
}

/* `search` is NULL for a steady load. */
static void drive(zeno_swarm *swarm, double duration_seconds, zeno_capacity_search *search, zeno_progress *progress)
{
    for (;;) {
        zeno_nanoseconds now = zeno_clock_now();
        if (search != NULL && !search_on(swarm, search, now))
            return;
        zeno_nanoseconds next = zeno_swarm_advance(swarm, now);
        if (next == ZENO_NEVER || zeno_stop_requested() || is_duration_over(swarm, duration_seconds, now))
            return;
        if (zeno_progress_is_due(progress, now)) {
            zeno_totals totals = zeno_swarm_totals(swarm);
            zeno_progress_show(progress, &totals, now);
        }
        zeno_clock_sleep_until(next > now + BATCH_INTERVAL ? next : now + BATCH_INTERVAL);
    }
}

static void publish_capacity(zeno_capacity found, const char *report_path, zeno_totals *totals)
{
    totals->capacity = found;
    if (found.limit == ZENO_CAPACITY_UNKNOWN)
        totals->capacity.limit = ZENO_CAPACITY_STOPPED;
    if (report_path == NULL || strcmp(report_path, "-") != 0)
        printf("%u\n", found.players);
}

static zeno_exit_code run_and_report(zeno_swarm *swarm, const zeno_swarm_options *options)
{
    zeno_progress progress = zeno_progress_make(options->count, zeno_clock_now());
    zeno_capacity_search search = {.most = options->count};
    drive(swarm, options->run.duration_seconds, options->finds_capacity ? &search : NULL, &progress);
    if (zeno_swarm_began_at(swarm) == ZENO_NEVER && zeno_swarm_saw_end(swarm, ZENO_CLIENT_END_BAD_OPTIONS))
        return ZENO_EXIT_BAD_INPUT;

    zeno_totals totals = zeno_swarm_totals(swarm);
    if (options->finds_capacity && totals.connected > 0)
        publish_capacity(search.found, options->run.report_path, &totals);
    if (totals.connected > 0)
        zeno_progress_finish(&progress, &totals, zeno_clock_now());
    zeno_error error;
    if (options->run.report_path != NULL && !zeno_totals_write_report(&totals, options->run.report_path, &error))
        return zeno_console_fail(ZENO_EXIT_FAILED, &error);

    if (totals.connected == 0 && !zeno_stop_requested())
        zeno_fail(&error, "no bot could join %s", options->run.server);
    else if (totals.disconnected > 0 && totals.playing == 0 &&
             !zeno_swarm_saw_end(swarm, ZENO_CLIENT_END_SERVER_STOPPED))
        zeno_fail(&error, "every bot lost its connection to %s", options->run.server);
    else
        return zeno_console_finish_stdout();
    return zeno_console_fail(ZENO_EXIT_FAILED, &error);
}

static zeno_exit_code load_server(const zeno_swarm_options *options)
{
    zeno_error error;
    if (!raise_file_limit(options->count, &error))
        return zeno_console_fail(ZENO_EXIT_FAILED, &error);
    zeno_swarm *swarm = zeno_swarm_create(options);
    if (swarm == NULL) {
        zeno_fail(&error, "out of memory for %u bots", options->count);
        return zeno_console_fail(ZENO_EXIT_FAILED, &error);
    }
    zeno_stop_request_listen();
    zeno_exit_code exit_code = run_and_report(swarm, options);
    zeno_swarm_destroy(swarm);
    return exit_code;
}

int main(int count, char **arguments)
{
    arguments = zeno_program_start_up(&count, arguments);
    zeno_credentials credentials;
    zeno_swarm_options options = {
        .credentials = &credentials,
        .run = zeno_run_default_options(),
        .count = NOT_GIVEN,
        .behavior = ZENO_BEHAVIOR_ROAM,
        .seed = 1,
        .predicting = NOT_GIVEN,
        .joins_per_second = 500.0,
    };
    zeno_command_line line = {
        .program = "zeno-bots",
        .summary = "Loads a Zeno server with bots, each a real connection, and measures what they receive.",
        .groups = {{"The bots", BOT_FLAGS, ZENO_ROWS(BOT_FLAGS), &options},
                   zeno_run_flags(&options.run),
                   zeno_link_flags(&options.run.link)},
    };
    zeno_exit_code exit_code;
    if (!zeno_flags_read(&line, count - 1, arguments + 1, &exit_code))
        return (int)exit_code;
    if (options.count == NOT_GIVEN)
        options.count = options.finds_capacity ? DEFAULT_BOTS_IN_SEARCH : DEFAULT_BOTS;
    if (options.predicting == NOT_GIVEN)
        options.predicting = options.finds_capacity ? DEFAULT_PREDICTING_IN_SEARCH : MOST_BOTS;

    zeno_error error;
    if (!zeno_run_load_step(&options.run, &error))
        return (int)zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    exit_code = zeno_credentials_read(&credentials, &options.run, options.count, &error)
                    ? load_server(&options)
                    : zeno_console_fail(ZENO_EXIT_BAD_INPUT, &error);
    zeno_credentials_free(&credentials);
    return (int)exit_code;
}
