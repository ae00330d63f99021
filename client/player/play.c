#include "player/play.h"

#include "player/credentials.h"
#include "player/map_cache.h"
#include "player/script_player.h"
#include "player/totals.h"
#include "player/view_trace.h"
#include "program/clocks.h"
#include "program/console.h"
#include "program/output_file.h"
#include "program/process.h"

#include <math.h>
#include <string.h>

#define SHORTEST_SLEEP_SECONDS 0.0002
#define LONGEST_SLEEP_SECONDS 0.05

typedef struct player_run {
    const zeno_player_options *options;
    const zeno_display *display;
    zeno_credentials credentials;
    zeno_script *script;
    zeno_script_player script_player;
    zeno_view_trace *trace;
    zeno_map_store *maps;
    zeno_client *client;

    zeno_totals totals;
    zeno_client_watch watch;
    zeno_nanoseconds joined_at;
    zeno_nanoseconds next_progress_at;
    bool script_is_over;
    zeno_exit_code exit_code;
} player_run;

/* Only the first failure is told, since the others follow from it. */
static void fail(player_run *run, zeno_exit_code exit_code, const zeno_error *error)
{
    if (run->exit_code == ZENO_EXIT_DONE)
        run->exit_code = zeno_console_fail(exit_code, error);
}

static void take_events(zeno_tick_events *heard, zeno_client *client)
{
    heard->count = heard->game_count = 0;
    for (zeno_client_full_event event = {.size = sizeof event};
         heard->count < ZENO_CLIENT_MOST_EVENTS && zeno_client_poll_event(client, &event);)
        heard->events[heard->count++] = event;
    for (zeno_game_event event = {.size = sizeof event};
         heard->game_count < ZENO_CLIENT_MOST_EVENTS && zeno_client_next_game_event(client, &event);)
        heard->game_events[heard->game_count++] = event;
}

static void report_tick(player_run *run, zeno_client *client, uint64_t tick)
{
    zeno_tick_events heard;
    take_events(&heard, client);
    for (size_t i = 0; run->display != NULL && i < heard.count; i++)
        run->display->on_event(run->display->context, &heard.events[i]);
    for (size_t i = 0; run->display != NULL && i < heard.game_count; i++)
        run->display->on_game_event(run->display->context, &heard.game_events[i]);

    zeno_error error;
    if (run->trace != NULL && run->exit_code == ZENO_EXIT_DONE &&
        !zeno_view_trace_write(run->trace, client, tick, &heard, &error))
        fail(run, ZENO_EXIT_FAILED, &error);
}

static void before_tick(void *context, zeno_client *client, uint64_t tick)
{
    player_run *run = context;
    zeno_error error;
    if (tick == 1 && run->script != NULL && !zeno_script_player_check(&run->script_player, client, &error)) {
        zeno_fail_at(&error, "%s", run->options->script_path);
        fail(run, ZENO_EXIT_BAD_INPUT, &error);
    }
    if (tick == 1)
        report_tick(run, client, 0);
    if (run->script != NULL)
        zeno_script_player_act(&run->script_player, client, tick);
}

static void after_tick(void *context, zeno_client *client, uint64_t tick)
{
    player_run *run = context;
    report_tick(run, client, tick);
    for (zeno_client_message unused; zeno_client_next_message(client, &unused);)
        continue; /* They would pile up. */
    if (run->script != NULL)
        run->script_is_over =
            tick >= zeno_script_player_last_tick(&run->script_player) + zeno_client_get_status(client).tick_rate;
}

static void say_line(void *context, const char *line)
{
    (void)context;
    zeno_console_say("%s", line);
}

static bool read_inputs(player_run *run, zeno_error *error)
{
    const zeno_player_options *options = run->options;
    const char *others[] = {options->run.step_path, options->script_path, options->trace_path,
                            options->screenshot_path};
    if (!zeno_output_check(options->trace_path, others, 2, error) ||
        !zeno_output_check(options->screenshot_path, others, 3, error) ||
        !zeno_output_check(options->run.report_path, others, ZENO_ROWS(others), error) ||
        !zeno_credentials_read(&run->credentials, &options->run, 1, error))
        return false;
    if (options->script_path == NULL)
        return true;
    run->script = zeno_script_load(options->script_path, error);
    if (run->script == NULL)
        return false;
    run->script_player = zeno_script_player_make(run->script);
    return true;
}

static bool connect_client(player_run *run, zeno_error *error)
{
    const zeno_player_options *options = run->options;
    if (options->trace_path != NULL) {
        run->trace = zeno_view_trace_create(options->trace_path, options->run.step);
        if (run->trace == NULL)
            return zeno_fail(error, "out of memory");
    }
    run->maps = zeno_map_cache_open();

    zeno_client_options client = zeno_client_default_options();
    client.server = options->run.server;
    if (options->name != NULL)
        client.name = options->name;
    if (strlen(client.name) >= ZENO_CLIENT_NAME_CAPACITY)
        zeno_console_say("warning: --name is cut to %d bytes", ZENO_CLIENT_NAME_CAPACITY - 1);
    zeno_credentials_apply(&run->credentials, 0, &client);
    client.maps = run->maps;
    client.predict = true;
    client.reproduction_directory = options->run.reproduction_directory;
    client.spectate = options->spectate;
    client.link = options->run.link;
    client.link_can_change = run->display != NULL;
    client.context = run;
    client.before_tick = before_tick;
    client.after_tick = after_tick;
    client.log = say_line;
    run->client = zeno_client_connect_with_step(&client, options->run.step);
    return run->client != NULL || zeno_fail(error, "out of memory");
}

static void tell_progress(player_run *run, const zeno_client_status *status, zeno_nanoseconds now)
{
    if (run->watch.joined && run->joined_at == 0) {
        run->joined_at = now;
        zeno_console_say("joined \"%s\" at %s", status->server_name, run->options->run.server);
    }
    if (status->state == ZENO_CLIENT_DOWNLOADING && now >= run->next_progress_at) {
        run->next_progress_at = now + ZENO_SECOND;
        zeno_console_show_progress("downloading the map: %.1f of %.1f kB", (double)status->map_bytes_received / 1e3,
                                   (double)status->map_bytes / 1e3);
    }
}

static bool is_time_to_leave(const player_run *run, zeno_nanoseconds now)
{
    if (zeno_stop_requested() || run->exit_code != ZENO_EXIT_DONE)
        return true;
    if (!run->totals.has_duration)
        return run->script_is_over;
    return run->watch.joined && zeno_seconds_of(now - run->joined_at) >= run->options->run.duration_seconds;
}

/* Returns false when the person at the display leaves. */
static bool pass_time(const player_run *run, zeno_nanoseconds now)
{
    if (run->display != NULL)
        return run->display->update(run->display->context, run->client);
    double wait = fmax(zeno_client_seconds_until_due(run->client), SHORTEST_SLEEP_SECONDS);
    zeno_clock_sleep_until(now + zeno_nanoseconds_of(fmin(wait, LONGEST_SLEEP_SECONDS)));
    return true;
}

static zeno_client_status play(player_run *run)
{
    run->next_progress_at = zeno_clock_now() + ZENO_SECOND;
    for (;;) {
        zeno_client_update(run->client);
        zeno_client_status status = zeno_totals_watch(&run->totals, &run->watch, run->client);
        zeno_nanoseconds now = zeno_clock_now();
        tell_progress(run, &status, now);
        if (status.state == ZENO_CLIENT_ENDED || is_time_to_leave(run, now) || !pass_time(run, now))
            return status;
    }
}

static void judge_ending(player_run *run, const zeno_client_status *status)
{
    zeno_error error;
    if (status->end == ZENO_CLIENT_END_SERVER_STOPPED) {
        zeno_console_say("%s", status->reason);
    } else if (status->state == ZENO_CLIENT_ENDED) {
        error = zeno_run_explain_end(status);
        fail(run, status->end == ZENO_CLIENT_END_BAD_OPTIONS ? ZENO_EXIT_BAD_INPUT : ZENO_EXIT_FAILED, &error);
    } else if (status->state == ZENO_CLIENT_RECONNECTING) {
        zeno_fail(&error, "the connection to %s was lost and had not come back", run->options->run.server);
        fail(run, ZENO_EXIT_FAILED, &error);
    } else if (!run->watch.joined) {
        zeno_fail(&error, "stopped before joining %s", run->options->run.server);
        if (zeno_stop_requested())
            zeno_console_say("%s", error.message);
        else
            fail(run, ZENO_EXIT_FAILED, &error);
    }
}

static void play_and_report(player_run *run)
{
    zeno_client_status status = play(run);
    zeno_totals_add(&run->totals, &run->watch, run->client, true);
    judge_ending(run, &status);
    if (run->exit_code == ZENO_EXIT_BAD_INPUT)
        return;
    if (run->watch.joined)
        zeno_totals_say(&run->totals);

    zeno_error error;
    const char *path = run->options->run.report_path;
    if (path != NULL && !zeno_totals_write_report(&run->totals, path, &error))
        run->exit_code = zeno_console_fail(ZENO_EXIT_FAILED, &error);
    if (run->display != NULL && !run->display->finish(run->display->context, run->client, &error))
        run->exit_code = zeno_console_fail(ZENO_EXIT_FAILED, &error);
}

static bool open_display(player_run *run)
{
    if (run->display != NULL)
        run->exit_code = run->display->open(run->display->context);
    return run->exit_code == ZENO_EXIT_DONE;
}

static void close_run(player_run *run)
{
    zeno_error error;
    if (run->client != NULL)
        zeno_client_destroy(run->client);
    if (run->maps != NULL)
        zeno_map_store_destroy(run->maps);
    if (run->trace != NULL && !zeno_view_trace_close(run->trace, &error))
        fail(run, ZENO_EXIT_FAILED, &error);
    if (run->script != NULL)
        zeno_script_destroy(run->script);
    zeno_credentials_free(&run->credentials);
}

zeno_exit_code zeno_player_play(const zeno_player_options *options, const zeno_display *display)
{
    player_run run = {
        .options = options, .display = display, .totals = {.has_duration = options->run.duration_seconds > 0.0}};
    zeno_stop_request_listen();
    zeno_error error;
    if (!read_inputs(&run, &error))
        fail(&run, ZENO_EXIT_BAD_INPUT, &error);
    else if (open_display(&run) && !connect_client(&run, &error))
        fail(&run, ZENO_EXIT_FAILED, &error);
    if (run.exit_code == ZENO_EXIT_DONE)
        play_and_report(&run);
    close_run(&run);
    return run.exit_code;
}
