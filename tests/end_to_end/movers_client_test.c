#include "end_to_end/json_query.h"
#include "end_to_end/process.h"

#include <math.h>
#include <stdio.h>

TestSuite(movers_client, .init = scratch_enter, .fini = scratch_remove);

Test(movers_client, a_turntable_turns_a_script_and_the_trace_shows_movers_and_bubbles)
{
    scratch_write(
        "map.json",
        "{\"shapes\": [{\"box\": {\"center\": [0, -2, 0], \"size\": [90, 1, 90]}}], \"spawns\": [[2, 0.5, 0]],"
        "\"entities\": [{\"sphere\": 6, \"position\": [9, 0, 0], \"time_scale\": 0.5}],"
        "\"movers\": [{\"name\": \"table\", \"shapes\": [{\"box\": {\"size\": [8, 1, 8]}}], \"repeat\": true,"
        " \"path\": [{\"seconds\": 0, \"position\": [0, 0, 0]},"
        "  {\"seconds\": 6, \"position\": [0, 0, 0], \"yaw\": 360}]}]}");
    scratch_write("script.json", "[{\"tick\": 1, \"yaw\": 10}, {\"tick\": 150, \"jump\": true}]");
    process server = LISTENING(SERVER, "--map", "map.json");
    RUN(0, CLIENT(server.address), "--script", "script.json", "--trace", "trace.jsonl");
    process_stop(&server);

    const char *trace = scratch_read("trace.jsonl");
    const char *early = skip_lines(trace, 60);
    const char *late = skip_lines(trace, 120);
    double ticks = json_number(late, "server_tick") - json_number(early, "server_tick");
    double turn = json_number(late, "players.0.yaw") - json_number(early, "players.0.yaw");
    cr_expect_float_eq(remainder(turn - ticks, 360), 0, 20, "the table turns a degree a tick");
    cr_expect_neq(json_number(late, "players.0.mount"), 0);
    expect_text(late, "\"solid\": true");
    expect_text(late, "\"bubble\": {\"radius\": 3, \"time_scale\": 0.5");

    const char *aloft = strstr(late, "\"grounded\": false");
    cr_assert_not_null(aloft);
    const char *mount = strstr(aloft, "\"mount\"");
    cr_expect(mount == NULL || mount > strchr(aloft, '\n'));
}

Test(movers_client, check_warns_of_paths_that_cannot_repeat_and_of_a_spawn_in_stopped_time)
{
#define MOVER(name, more)                                                                        \
    "{\"name\": \"" name "\", \"shapes\": [{\"box\": {\"size\": [1, 1, 1]}}], \"repeat\": true," \
    " \"path\": [{\"seconds\": 0, \"position\": [0, 0, 0]}" more "]}"
#define THEN(x, yaw) ", {\"seconds\": 1, \"position\": [" #x ", 0, 0], \"yaw\": " #yaw "}"
    scratch_write("map.json",
                  "{\"spawns\": [[0, 0, 0], [20, 0, 0]], \"entities\": ["
                  "{\"name\": \"ice\", \"sphere\": 30, \"position\": [0, 0, 0], \"time_scale\": 0},"
                  "{\"name\": \"tar\", \"sphere\": 6, \"position\": [20, 0, 0], \"time_scale\": 0.5}],"
                  "\"shapes\": [{\"box\": {\"size\": [1, 1, 1]}}], \"movers\": [" MOVER("one", "") "," MOVER(
                      "open", THEN(1, 0)) "," MOVER("half", THEN(0, 180)) "," MOVER("whole", THEN(0, 360)) "]}");
    const char *messages = RUN(0, "zeno-server", "check", "map.json").messages;
    expect_text(messages, "\"one\" has only one point");
    expect_text(messages, "\"open\" does not end where it began");
    expect_text(messages, "\"half\" does not end where it began");
    expect_text(messages, "the spawn at [0, 0, 0] is inside the bubble \"ice\"");
    cr_expect_eq(count_lines(messages), 4, "%s", messages);
}
