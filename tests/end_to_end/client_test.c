#include "end_to_end/json_query.h"
#include "end_to_end/process.h"
#include "end_to_end/sample_maps.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

TestSuite(client, .init = scratch_enter, .fini = scratch_remove);

static void expect_every_report_key(const char *report)
{
    static const char *const keys[] = {
        "connected",
        "refused",
        "disconnected",
        "snapshots",
        "predicted_ticks",
        "down_bytes_per_client_second",
        "up_bytes_per_client_second",
        "rtt_ms.p50",
        "rtt_ms.p99",
        "visible_players_mean",
        "updates_per_second.within_15_m",
        "updates_per_second.beyond_15_m",
        "corrections.total",
        "corrections.late_input",
        "corrections.knockback",
        "corrections.contact",
        "corrections.time_scale",
        "corrections.respawn",
        "corrections.rules",
        "corrections.resync",
        "corrections.unexplained",
    };
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++)
        cr_expect_geq(json_number(report, keys[i]), 0, "%s", keys[i]);
}

static process serve_floor(void)
{
    scratch_write("floor.json", FLOOR_MAP);
    return LISTENING(SERVER, "--map", "floor.json", "--report", "server.json");
}

Test(client, plays_a_script_on_the_servers_map_and_leaves_a_second_after_it)
{
    scratch_write("script.json", "[{\"tick\": 1, \"move\": [1, 0]}, {\"tick\": 40, \"jump\": true},"
                                 " {\"tick\": 45, \"fire\": {\"arrow\": \"lob\", \"target\": [20, 0, 0]}},"
                                 " {\"tick\": 61, \"move\": [0, 0]}]");
    process server = serve_floor();
    RUN(0, CLIENT(server.address), "--name", "Ann \"A\"", "--script", "script.json", "--trace", "trace.jsonl",
        "--report", "report.json");
    process_stop(&server);

    const char *trace = scratch_read("trace.jsonl");
    const char *last = skip_lines(trace, count_lines(trace) - 1);
    cr_expect_geq(json_number(last, "tick"), 61 + 60);
    expect_text(last, "\"name\": \"Ann \\\"A\\\"\"");
    expect_text(trace, "\"type\": \"jump\"");
    expect_text(trace, "\"kind\": \"lob\"");

    expect_every_report_key(scratch_read("report.json"));
    cr_expect_eq(json_file_number("report.json", "connected"), 1);
    cr_expect_eq(json_file_number("report.json", "corrections.unexplained"), 0);
    cr_expect_gt(json_file_number("server.json", "inputs_received"), 0);
    cr_expect_eq(scratch_count_files("zeno/maps"), 1);
}

/* Whether a whole line of a trace that is still growing shows full walking speed, a metre along on the server. */
static bool has_walked(const char *path)
{
    FILE *file = fopen(path, "re");
    if (file == NULL)
        return false;
    bool found = false;
    double start = INFINITY;
    for (char line[8192]; !found && fgets(line, sizeof line, file) != NULL && strchr(line, '\n') != NULL;) {
        double x = json_number(line, "players.0.server_position.0");
        start = fmin(start, x);
        double speed = json_number(line, "players.0.velocity.0");
        cr_assert_leq(speed, 5.001);
        found = speed > 4.999 && x > start + 1.0;
    }
    fclose(file);
    return found;
}

/* Late inputs can put off the moment, so this waits for it and names no tick. */
Test(client, a_scripted_walk_reaches_full_speed_and_moves_the_player_on_the_server)
{
    scratch_write("script.json", "[{\"tick\": 1, \"move\": [1, 0]}]");
    process server = serve_floor();
    process client =
        START(CLIENT(server.address), "--script", "script.json", "--trace", "trace.jsonl", "--duration", "900");
    for (time_t deadline = time(NULL) + 90; !has_walked("trace.jsonl"); usleep(50000))
        cr_assert_lt(time(NULL), deadline, "the player never walked");
    process_stop(&client);
    process_stop(&server);
}

Test(client, a_skill_that_the_server_lacks_is_bad_input)
{
    scratch_write("script.json", "[{\"tick\": 500, \"skill\": \"frieze\"}]");
    process server = serve_floor();
    expect_text(RUN(2, CLIENT(server.address), "--script", "script.json").messages,
                "script.json: tick 500: the server has no skill \"frieze\"; it has freeze, stop, slow");
    process_stop(&server);
}

Test(client, an_unreachable_server_is_named_and_costs_no_earlier_trace)
{
    const char *address = silent_address();
    scratch_write("trace.jsonl", "earlier");
    process client = START(CLIENT(address), "--duration", "1", "--trace", "trace.jsonl");
    process bots = START(BOTS(address), "--duration", "1", "--count", "3", "--report", "report.json");
    expect_text(process_finish(&client, 1).messages, address);
    expect_text(process_finish(&bots, 1).messages, address);
    cr_expect_eq(json_file_number("report.json", "unreached"), 3);
    cr_expect_str_eq(scratch_read("trace.jsonl"), "earlier");
}

Test(client, a_server_that_vanishes_is_a_failure)
{
    process server = LISTENING(SERVER, "--set", "timeout=2", "--set", "resume_grace=0");
    process client = START(CLIENT(server.address), "--report", "report.json");
    process_await(&client, "joined");
    /* Suspended rather than killed, so that the port stays this test's own. */
    kill(server.id, SIGSTOP);
    process_finish(&client, 1);
    cr_expect_eq(json_file_number("report.json", "disconnected"), 1);
    kill(server.id, SIGCONT);
    process_stop(&server);
}

TestSuite(bots, .init = scratch_enter, .fini = scratch_remove);

Test(bots, a_brawl_over_a_bad_link_has_no_unexplained_correction)
{
    process server = serve_floor();
    outcome result = RUN(0, BOTS(server.address), "--count", "16", "--behavior", "brawl", "--latency", "100",
                         "--jitter", "20", "--loss", "5", "--duplicate", "2", "--duration", "8", "--report", "-");
    process_stop(&server);

    expect_every_report_key(result.data);
    expect_text(result.messages, "16 connected, 0 refused");
    cr_expect_eq(json_number(result.data, "disconnected"), 0);
    cr_expect_gt(json_number(result.data, "predicted_ticks"), 0);
    cr_expect_gt(json_number(result.data, "visible_players_mean"), 0);
    cr_expect_geq(json_number(result.data, "rtt_ms.p50"), 100 - 20);
    cr_expect_gt(json_number(result.data, "corrections.total"), 0);
    cr_expect_eq(json_number(result.data, "corrections.unexplained"), 0);
    cr_expect_gt(json_file_number("server.json", "knockbacks"), 0);
}

Test(bots, those_that_do_not_predict_still_find_targets_and_raise_their_own_file_limit)
{
    process server = serve_floor();
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){32, files.rlim_max});
    const char *report = RUN(0, BOTS(server.address), "--count", "40", "--behavior", "brawl", "--predict", "0",
                             "--duration", "4", "--report", "-")
                             .data;
    process_stop(&server);

    cr_expect_eq(json_number(report, "connected"), 40);
    cr_expect_eq(json_number(report, "predicted_ticks"), 0);
    cr_expect_gt(json_number(report, "snapshots"), 0);
    cr_expect_gt(json_file_number("server.json", "arrows_fired"), 0);
}

Test(client, bots_that_churn_are_replaced_and_none_counts_as_lost)
{
    process server = serve_floor();
    const char *report =
        RUN(0, BOTS(server.address), "--count", "4", "--churn", "20", "--duration", "3", "--report", "-").data;
    process_stop(&server);
    cr_expect_gt(json_number(report, "connected"), 4);
    cr_expect_eq(json_number(report, "refused") + json_number(report, "disconnected"), 0);
}

Test(client, a_search_for_capacity_prints_a_number_and_says_what_ended_it)
{
    process server = LISTENING(SERVER, "--max-players", "3", "--tick-rate", "10");
    outcome search = RUN(0, BOTS(server.address), "--find-capacity", "--count", "5", "--report", "report.json");
    process_stop(&server);
    cr_expect_str_eq(search.data, "3\n");
    expect_text(search.messages, "capacity     3 players, or more: the server let no more in; raise its max_players");
    cr_expect_eq(json_number(scratch_read("report.json"), "capacity.players"), 3);
}
