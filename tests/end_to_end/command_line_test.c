#include "end_to_end/json_query.h"
#include "end_to_end/process.h"
#include "end_to_end/sample_maps.h"

TestSuite(command_line, .init = scratch_enter, .fini = scratch_remove);

static void expect_bad_input(process running, const char *message)
{
    outcome result = process_finish(&running, 2);
    expect_text(result.messages, message);
    cr_expect_str_empty(result.data);
}

Test(command_line, every_program_has_help_and_a_version)
{
    static const char *const programs[] = {"zeno-server", "zeno-client", "zeno-bots"};
    for (size_t i = 0; i < 3; i++) {
        expect_text(RUN(0, programs[i], "--help").data, "--report FILE");
        expect_text(RUN(0, programs[i], "--version").data, ZENO_VERSION);
    }
}

Test(command_line, the_server_names_a_bad_flag_and_what_would_do)
{
    expect_bad_input(START(SERVER, "--max-player", "8"), "did you mean --max-players?");
    expect_bad_input(START(SERVER, "--port", "70000"), "from 0 to 65535");
    expect_bad_input(START(SERVER, "--set", "rules.movement.max_slope=80"), "from 1 to 75");
    expect_bad_input(START(SERVER, "--set", "rules.movement.sped=6"), "speed");
    expect_bad_input(START(SERVER, "--set", "speed"), "KEY=VALUE");
    expect_bad_input(START(SERVER, "--bots", "9", "--max-players", "8"), "max_players");
    expect_bad_input(START(SERVER, "--duration", "-1"), "--duration is -1");
    expect_bad_input(START("zeno-server", "simulte", "a.json"), "did you mean simulate?");
    expect_bad_input(START("zeno-server", "check"), "FILE is missing");
}

Test(command_line, the_server_names_the_file_and_line_of_a_bad_config)
{
    scratch_write("range.json", "{\n\"rules\": {\"movement\": {\n\"max_slope\": 80}}}");
    scratch_write("typo.json", "{\n\"max_plyers\": 8}");
    expect_bad_input(START(SERVER, "--config", "range.json"),
                     "range.json:3: rules.movement.max_slope is 80; it must be from 1 to 75");
    expect_bad_input(START(SERVER, "--config", "typo.json"), "typo.json:2:");
    expect_bad_input(START("zeno-server", "check", "typo.json"), "max_players");
    expect_bad_input(START(SERVER, "--config", "missing.json"), "missing.json");
}

Test(command_line, a_map_with_no_spawns_is_valid_but_cannot_be_served)
{
    scratch_write("floor.json", FLOOR_WITHOUT_SPAWNS);
    expect_text(RUN(0, "zeno-server", "check", "floor.json").messages, "no spawn points");
    expect_bad_input(START(SERVER, "--map", "floor.json"), "floor.json: the map has no spawn points");
}

Test(command_line, a_report_that_would_be_lost_or_do_harm_is_refused_before_the_run)
{
    const char *address = silent_address();
    scratch_write("server.json", "{}");
    expect_bad_input(START(SERVER, "--report", "no/report.json"), "no/report.json: cannot be written");
    expect_bad_input(START(CLIENT(address), "--report", "no/report.json"), "no/report.json: cannot be written");
    expect_bad_input(START(CLIENT(address), "--trace", "no/trace.jsonl"), "no/trace.jsonl: cannot be written");
    expect_bad_input(START(BOTS(address), "--report", "no/report.json"), "no/report.json: cannot be written");
    expect_bad_input(START(SERVER, "--config", "server.json", "--report", "server.json"), "also uses that file");
    cr_assert_str_eq(scratch_read("server.json"), "{}");
}

Test(command_line, the_clients_name_bad_input)
{
    const char *address = silent_address();
    scratch_write("script.json", "[{\"tick\": 1,\n\"jmup\": true}]");
    expect_bad_input(START("DISPLAY=", "WAYLAND_DISPLAY=", "SDL_VIDEODRIVER=", "zeno-client", "--connect", address),
                     "use --headless");
    expect_bad_input(START(CLIENT(address), "--script", "script.json"), "script.json:2:");
    expect_bad_input(START(CLIENT(address), "--loss", "101"), "from 0 to 100");
    expect_bad_input(START(BOTS(address), "--behavior", "dance"), "idle, roam or brawl");
    expect_bad_input(START(BOTS(address), "--count", "0"), "--count is 0");
}

Test(command_line, settings_come_from_the_file_then_the_environment_then_the_last_flag)
{
    scratch_write("server.json", "{\"max_players\": 8, \"tick_rate\": 30, \"bots\": 1}");
    const char *settings = RUN(0, "ZENO_TICK_RATE=40", "ZENO_BOTS=2", "zeno-server", "check", "server.json", "--bots",
                               "3", "--set", "bots=4", "--set=rules.movement.speed=6")
                               .data;
    cr_expect_eq(json_number(settings, "port"), 7777);
    cr_expect_eq(json_number(settings, "max_players"), 8);
    cr_expect_eq(json_number(settings, "tick_rate"), 40);
    cr_expect_eq(json_number(settings, "bots"), 4);
    cr_expect_eq(json_number(settings, "rules.movement.speed"), 6);

    scratch_write("printed.json", settings);
    cr_expect_str_eq(RUN(0, "zeno-server", "check", "printed.json").data, settings);
}

Test(command_line, simulate_prints_the_start_and_each_tick)
{
    scratch_write("walk.json", "{\"ticks\": 60, \"map\": " FLOOR_WITHOUT_SPAWNS ","
                               " \"players\": [{\"position\": [0, 0, 0]}],"
                               " \"script\": [{\"tick\": 1, \"player\": 0, \"move\": [1, 0]}]}");
    const char *trace = RUN(0, "zeno-server", "simulate", "walk.json").data;
    cr_assert_eq(count_lines(trace), 61);
    cr_expect_eq(json_number(skip_lines(trace, 60), "tick"), 60);
    cr_expect_float_eq(json_number(skip_lines(trace, 60), "players.0.position.0"), 5.0, 0.001);

    scratch_write("bad.json", "{\"ticks\": -1}");
    expect_bad_input(START("zeno-server", "simulate", "bad.json"), "bad.json:1:");
}
