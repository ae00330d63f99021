#include "end_to_end/json_query.h"
#include "end_to_end/process.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

TestSuite(server, .init = scratch_enter, .fini = scratch_remove);

static size_t count_events(const char *trace, const char *type)
{
    char member[64];
    snprintf(member, sizeof member, "\"type\": \"%s\"", type);
    size_t count = 0;
    for (const char *found = strstr(trace, member); found != NULL; found = strstr(found + 1, member))
        count++;
    return count;
}

Test(server, says_how_to_join_and_reports_when_its_duration_is_over)
{
    static const char *const costs[] = {
        "rss_peak_bytes",        "cpu_seconds",           "tick_cpu_us.p50",
        "tick_cpu_us.p99",       "tick_cpu_us.max",       "phase_cpu_us.receive",
        "phase_cpu_us.simulate", "phase_cpu_us.snapshot", "phase_cpu_us.send",
    };
    process server =
        LISTENING(SERVER, "--bots", "30", "--duration", "2", "--record", "match.zrec", "--report", "report.json");
    char join_flag[64];
    snprintf(join_flag, sizeof join_flag, "--connect %s\n", server.address);
    outcome result = process_finish(&server, 0);
    expect_text(result.messages, join_flag);
    cr_expect_str_empty(result.data);

    const char *report = scratch_read("report.json");
    for (size_t i = 0; i < sizeof costs / sizeof costs[0]; i++)
        cr_expect_gt(json_number(report, costs[i]), 0, "%s", costs[i]);
    cr_expect_gt(json_number(report, "ticks"), 0);
    cr_expect_eq(json_number(report, "players_peak"), 30);
    cr_expect_eq(json_number(report, "player_ticks"), 30 * json_number(report, "ticks"));
    cr_expect_leq(json_number(report, "late_ticks"), json_number(report, "ticks"));
    cr_expect_eq(json_number(report, "inputs_received"), 0, "the server's own bots send nothing");
    cr_expect_eq(json_number(report, "snapshots_sent"), 0);

    /* However many ticks there was time for, the report counts what the recording of them holds. */
    const char *trace = RUN(0, "zeno-server", "replay", "match.zrec", "--trace").data;
    cr_expect_eq(json_number(report, "ticks"), count_lines(trace) - 1);
    cr_expect_eq(json_number(report, "arrows_fired"), count_events(trace, "arrow_fired"));
    cr_expect_eq(json_number(report, "arrow_hits"), count_events(trace, "arrow_hit"));
    cr_expect_eq(json_number(report, "knockbacks"), count_events(trace, "knockback"));
    cr_expect_eq(json_number(report, "time_effects"), count_events(trace, "time_effect_start"));
}

Test(server, warns_of_settings_that_defeat_hiding)
{
    process sound = LISTENING(SERVER, "--duration", "0.1", "--set", "hide_unseen=true");
    const char *messages = process_finish(&sound, 0).messages;
    expect_text(messages, "beyond 10 m are withheld");
    cr_expect(strstr(messages, "appear late") == NULL && strstr(messages, "will be hidden") == NULL, "%s", messages);

    process unsound = LISTENING(SERVER, "--duration", "0.1", "--set", "hide_unseen=true", "--set", "reveal_speed=1",
                                "--set", "hearing_distance=100");
    messages = process_finish(&unsound, 0).messages;
    expect_text(messages, "reveal_speed is 1 but players run at 7.5 m/s");
    expect_text(messages, "nobody will be hidden");
}

Test(server, a_taken_port_is_named)
{
    const char *port = strchr(silent_address(), ':') + 1;
    outcome result = RUN(1, SERVER, "--port", port);
    expect_text(result.messages, port);
    expect_text(result.messages, "in use");
}

static void expect_clean_stop_on(int signal_number)
{
    process server = LISTENING(SERVER, "--report", "report.json");
    process client = START(CLIENT(server.address));
    process_await(&client, "joined");
    kill(server.id, signal_number);
    process_finish(&server, 0);
    expect_text(process_finish(&client, 0).messages, "shutting down");
    cr_expect_eq(json_file_number("report.json", "players_peak"), 1);
}

Test(server, sigint_tells_the_clients_and_writes_the_report)
{
    expect_clean_stop_on(SIGINT);
}

Test(server, sigterm_tells_the_clients_and_writes_the_report)
{
    expect_clean_stop_on(SIGTERM);
}

Test(server, a_stall_is_told_and_its_oldest_ticks_are_dropped)
{
    process server = LISTENING(SERVER, "--report", "report.json");
    process client = START(CLIENT(server.address));
    process_await(&client, "joined");
    kill(server.id, SIGSTOP);
    usleep(700000);
    kill(server.id, SIGCONT);
    expect_text(process_stop(&server).messages, "stalled");
    process_finish(&client, 0);
    cr_expect_gt(json_file_number("report.json", "late_ticks"), 0);
    cr_expect_gt(json_file_number("report.json", "dropped_ticks"), 0);
}

Test(server, a_full_server_tells_those_it_refuses_why)
{
    process server = LISTENING(SERVER, "--max-players", "2", "--bots", "1");
    process holder = START(CLIENT(server.address));
    process_await(&holder, "joined");

    expect_text(RUN(1, CLIENT(server.address), "--report", "client.json").messages, "full");
    cr_expect_eq(json_file_number("client.json", "refused"), 1);

    const char *messages = RUN(1, BOTS(server.address), "--count", "3", "--report", "bots.json").messages;
    const char *reason = strstr(messages, "full");
    cr_expect(reason != NULL && strstr(reason + 1, "full") == NULL, "not shown exactly once:\n%s", messages);
    cr_expect_eq(json_file_number("bots.json", "refused"), 3);
    cr_expect_eq(json_file_number("bots.json", "connected"), 0);

    process_stop(&holder);
    process_stop(&server);
}
