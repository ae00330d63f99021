#include "end_to_end/json_query.h"
#include "end_to_end/process.h"

#include <stdio.h>

TestSuite(simulate_movers, .init = scratch_enter, .fini = scratch_remove);

/* Player 0 stands on a turntable, 1 under a press, and 2 in a bubble. */
static outcome simulate(const char *mode)
{
    char text[2048];
    snprintf(text, sizeof text,
             "{'ticks': 60, 'mode': '%s', 'map': {'shapes': [{'box': {'center': [0, -0.5, 0], 'size': [90, 1, 90]}}],"
             "'movers': [{'name': 'table', 'shapes': [{'box': {'center': [0, 0.5, 0], 'size': [6, 1, 6]}}],"
             "  'path': [{'seconds': 0.5, 'position': [0, 0, 0]}, {'seconds': 1, 'position': [0, 0, 0], 'yaw': 90}]},"
             " {'name': 'press', 'shapes': [{'box': {'center': [0, 0.5, 0], 'size': [6, 1, 6]}}],"
             "  'path': [{'seconds': 0, 'position': [20, 3, 0]}, {'seconds': 1, 'position': [20, 0, 0]}]}],"
             "'entities': [{'name': 'tar', 'sphere': 6, 'position': [-20, 0, 0], 'time_scale': 0.5}]},"
             "'players': [{'position': [0, 1, -2], 'yaw': 10}, {'position': [20, 0, 0]}, {'position': [-20, 0, 0]},"
             " {'position': [0, 1, 2], 'team': 3}],"
             "'script': [{'tick': 1, 'player': 2, 'move': [1, 0]}, {'tick': 55, 'player': 3, 'jump': true}]}",
             mode);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\''))
        *quote = '"';
    scratch_write("a.json", text);
    return RUN(0, "zeno-server", "simulate", "a.json");
}

Test(simulate_movers, a_maps_movers_and_bubbles_act_and_are_traced_with_a_mode_and_with_none)
{
    for (int has_mode = 0; has_mode <= 1; has_mode++) {
        outcome result = simulate(has_mode ? "free_for_all" : "none");
        const char *last = skip_lines(result.data, 60);
        cr_expect_float_eq(json_number(last, "players.0.position.0"), -2, 0.01);
        cr_expect_float_eq(json_number(last, "players.0.yaw"), 10 + 87, 0.01, "the last tick's turn is yet to come");
        cr_expect_float_eq(json_number(last, "players.2.position.0"), -17.5, 0.01);
        expect_text(last, "\"name\": \"table\", \"position\": [0, 0, 0], \"yaw\": 90");
        expect_text(last, "\"solid\": true");
        expect_text(last, "\"radius\": 3, \"time_scale\": 0.5}");
        cr_expect_neq(json_number(last, "players.0.mount"), 0);
        cr_expect_eq(json_number(last, "players.3.team"), 3);
        cr_expect_neq(json_number(skip_lines(result.data, 54), "players.3.mount"), 0);
        cr_expect_null(strstr(strstr(last, "\"jumping\": true"), "\"mount\""));
        expect_text(result.data, "{\"type\": \"crushed\", \"player\": 1, \"entity\": ");
        cr_expect_eq(json_number(last, "players.1.health"), has_mode ? 0 : 100);
    }
}
