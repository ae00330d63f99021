/* The example and the tutorial's game, served and joined by the real programs from a folder that is not theirs. */
#include "end_to_end/json_query.h"
#include "end_to_end/process.h"

TestSuite(programs, .init = scratch_enter, .fini = scratch_remove);

/* Plays the script, and returns the last line of the client's trace. */
static const char *play(const process *server, const char *step, const char *script)
{
    scratch_write("script.json", script);
    RUN(0, CLIENT(server->address), "--step", step, "--script", "script.json", "--trace", "trace.jsonl");
    const char *trace = scratch_read("trace.jsonl");
    process_stop(server);
    return skip_lines(trace, count_lines(trace) - 1);
}

Test(programs, a_client_crouches_in_capture_the_flag)
{
    process server = LISTENING(SERVER, "--config", GAME_SOURCES "/server.json", "--mode", GAME_BUILD "/mode.so",
                               "--step", GAME_BUILD "/step.so");
    const char *end = play(&server, GAME_BUILD "/step.so", "[{\"tick\": 1, \"buttons\": 2}, {\"tick\": 120}]");
    cr_expect_float_eq(json_number(end, "players.0.height"), 0.99, 0.001);
}

Test(programs, a_client_charges_a_leap_in_the_tutorials_game)
{
    process server = LISTENING(SERVER, "--config", TUTORIAL "/server.json");
    const char *end = play(&server, TUTORIAL "/build/step.so", "[{\"tick\": 1, \"buttons\": 1}, {\"tick\": 120}]");
    cr_expect_gt(json_number(end, "players.0.vars.0"), 0);
}

Test(programs, capture_the_flag_refuses_a_map_without_flags)
{
    expect_text(RUN(2, SERVER, "--mode", GAME_BUILD "/mode.so").messages, "the map needs two flags");
}
