#include "end_to_end/game/libraries.h"
#include "end_to_end/json_query.h"
#include "end_to_end/process.h"
#include "end_to_end/sample_maps.h"

#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static void enter(void)
{
    scratch_enter();
    scratch_write("floor.json", FLOOR_MAP);
    mkdir("out", 0700);
}

TestSuite(game_client, .init = enter, .fini = scratch_remove);

#define GAME_SERVER SERVER, "--map", "floor.json", MODE

Test(game_client, a_wrong_or_missing_step_is_refused_with_both_identities_and_the_flag)
{
    process server = LISTENING(GAME_SERVER, STEP("sound"));
    expect_text(RUN(1, CLIENT(server.address)).messages,
                "the step \"tally\" (same), and the client has no step; give --step FILE");
    expect_text(RUN(1, BOTS(server.address), "--count", "2", STEP("renamed")).messages,
                "the step \"tally\" (same), and the client has the step \"score\" (same); give --step FILE");
    expect_text(RUN(2, CLIENT(server.address), "--step", "gone.so").messages, "gone.so");
    expect_text(RUN(2, BOTS(server.address), "--step", "gone.so").messages, "gone.so");
    process_stop(&server);

    server = LISTENING(GAME_SERVER);
    expect_text(RUN(1, CLIENT(server.address), STEP("sound")).messages, "(same); leave out --step");
    process_stop(&server);
}

/* A busy machine can put off any moment, so this waits for the text in a trace that is still growing. */
static void await_in_trace(const char *text)
{
    for (time_t deadline = time(NULL) + 90;; usleep(50000)) {
        FILE *file = fopen("trace.jsonl", "re");
        bool found = false;
        for (char line[16384]; file != NULL && !found && fgets(line, sizeof line, file) != NULL;)
            found = strstr(line, text) != NULL;
        if (file != NULL)
            fclose(file);
        if (found)
            return;
        cr_assert_lt(time(NULL), deadline, "the trace never had %s", text);
    }
}

Test(game_client, a_script_plays_the_game_and_the_trace_shows_it)
{
    scratch_write("script.json",
                  "[{\"tick\": 60, \"buttons\": 3}, {\"tick\": 60, \"buttons\": 2},"
                  " {\"tick\": 70, \"chat\": \"hello\", \"message\": \"hi\"},"
                  " {\"tick\": 100, \"message\": \"again\"}, {\"tick\": 130, \"message\": \"and again\"}]");
    process server = LISTENING(GAME_SERVER, STEP("sound"), "--bots", "1");
    process client = START(CLIENT(server.address), STEP("sound"), "--name", "Ann", "--script", "script.json", "--trace",
                           "trace.jsonl", "--report", "-", "--duration", "900");
    await_in_trace("\"action\": 0, \"name\": \"dash\"");
    await_in_trace("\"name\": \"Ann\", \"text\": \"hello\"");
    await_in_trace("\"status\": \"Heard\"");
    await_in_trace("\"status\": \"Warm-up\"");
    await_in_trace("\"kind\": 7, \"name\": \"the \\\"carpet\\\"\", \"position\": [2, 0, 0], \"yaw\": 30");
    await_in_trace("\"height\": 1, ");
    await_in_trace("\"vars\": [0, 0, 0, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], \"known_vars\": 8}");
    await_in_trace(", 9, 0], \"known_vars\": 65535");
    const char *report = process_stop(&client).data;
    process_stop(&server);
    cr_expect_gt(json_number(report, "corrections.var"), 0);
    cr_expect_leq(json_number(report, "corrections.var"), json_number(report, "corrections.rules"));

    const char *trace = scratch_read("trace.jsonl");
    const char *last = skip_lines(trace, count_lines(trace) - 1);
    cr_expect_eq(json_number(last, "players.0.vars.4"), 3);
    cr_expect_gt(json_number(last, "players.0.radius"), 0);
    cr_expect_gt(json_number(last, "players.0.drawn_tick"), 0);
}

Test(game_client, brawling_bots_press_buttons_and_have_no_unexplained_correction)
{
    process server = LISTENING(GAME_SERVER, STEP("sound"));
    process bots = START(BOTS(server.address), STEP("sound"), "--count", "4", "--behavior", "brawl", "--latency", "60",
                         "--loss", "5", "--report", "-");
    process watcher = START(CLIENT(server.address), "--spectate", "--trace", "trace.jsonl");
    await_in_trace("\"type\": \"action\"");
    await_in_trace("\"height\": 1, ");
    process_stop(&watcher);
    const char *report = process_stop(&bots).data;
    process_stop(&server);

    cr_expect_gt(json_number(report, "predicted_ticks"), 0);
    cr_expect_eq(json_number(report, "corrections.unexplained"), 0);
    cr_expect_leq(json_number(report, "corrections.entity"), json_number(report, "corrections.contact"));
}

Test(game_client, a_victims_report_counts_the_hits_that_it_foresaw)
{
    scratch_write("wide.json", "{\"shapes\": [{\"box\": {\"center\": [0, -0.5, 0], \"size\": [900, 1, 900]}}],"
                               " \"spawns\": [[0, 0, 0], [12, 0, 0]]}");
    FILE *script = fopen("script.json", "we");
    for (int tick = 30; tick < 6000; tick += 30)
        fprintf(script, "%c{\"tick\": %d, \"fire\": {\"arrow\": \"lob\", \"target_player\": 0}}",
                tick == 30 ? '[' : ',', tick);
    fputc(']', script);
    fclose(script);
    process server = LISTENING(SERVER, "--map", "wide.json");
    process victim = START(CLIENT(server.address), "--trace", "trace.jsonl", "--report", "-");
    await_in_trace("\"self\": 0");
    process shooter = START(CLIENT(server.address), "--script", "script.json");
    await_in_trace("\"type\": \"death\"");
    const char *report = process_stop(&victim).data;
    process_stop(&shooter);
    process_stop(&server);
    cr_expect_gt(json_number(report, "foreseen_hits"), 0);
    cr_expect_lt(json_number(report, "false_hits"), json_number(report, "foreseen_hits"));
}

/* Stops the client once it has written a scenario, and gives its path. */
static void await_reproduction(const process *client, const char *field, char path[64])
{
    process_await(client, " --step STEP");
    const char *messages = process_stop(client).messages;
    const char *report = strstr(messages, "unexplained correction on tick");
    cr_assert_not_null(report, "%s", messages);
    expect_text(report, field);
    cr_assert_eq(sscanf(strstr(report, "simulate "), "simulate %63s", path), 1);
}

Test(game_client, a_step_that_reads_a_global_is_named_by_the_client_and_by_its_scenario)
{
    process server = LISTENING(GAME_SERVER, STEP("global"), "--bots", "1");
    process client = START(CLIENT(server.address), STEP("global"), "--reproduce", "out");
    char path[64];
    await_reproduction(&client, "vars[2] (dice) is ", path);
    process_stop(&server);
    const char *messages = RUN(1, "zeno-server", "simulate", path, STEP("global")).messages;
    expect_text(messages, "expected: vars[2] (dice) is ");
    expect_text(messages, " here, not the server's ");
}

Test(game_client, the_scenario_of_a_client_with_another_step_passes_with_the_servers)
{
    FILE *script = fopen("script.json", "we");
    fputs("[{\"tick\": 1, \"move\": [0.3, 0.1], \"yaw\": 200}", script);
    for (int tick = 60; tick < 6000; tick += 10)
        fprintf(script, ", {\"tick\": %d, \"buttons\": %d}", tick, tick % 20 == 0 ? 4 | 2 | 1 : 0);
    fputc(']', script);
    fclose(script);
    process server = LISTENING(GAME_SERVER, STEP("sound"), "--set", "rules.step.price=3");
    process client =
        START(CLIENT(server.address), STEP("miscounting"), "--script", "script.json", "--reproduce", "out");
    char path[64];
    await_reproduction(&client, "vars[1] (debt) is -", path);
    process_stop(&server);

    expect_text(scratch_read(path), "\"touching\": [{\"id\"");
    RUN(0, "zeno-server", "simulate", path, STEP("sound"));
    expect_text(RUN(1, "zeno-server", "simulate", path, STEP("miscounting")).messages, "expected: vars[1] (debt) is -");
}
