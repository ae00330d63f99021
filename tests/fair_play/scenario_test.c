#include "program/scratch_folder.h"
#include "scenario/scenario.h"

#include <criterion/criterion.h>
#include <string.h>

static zeno_error error;

/* Player 0 shoots player 1 on tick 3, just after their respawn; `count` stuns fall on player 2 on that tick. */
static char *trace_of(int count, int protection_seconds)
{
    FILE *file = fopen("scenario.json", "w");
    fprintf(file,
            "{\"ticks\": 3, \"rules\": {\"match\": {\"spawn_protection\": %d}},"
            "\"map\": {\"shapes\": [{\"box\": {\"center\": [0, -0.5, 0], \"size\": [40, 1, 40]}}]},"
            "\"players\": [{\"position\": [0, 0, 0]}, {\"position\": [0.7, 0, 0]}, {\"position\": [9, 0, 0]}],"
            "\"script\": ["
            "{\"tick\": 1, \"player\": 1, \"command\": {\"type\": \"respawn\", \"position\": [0.7, 0, 0]}},"
            "{\"tick\": 3, \"player\": 0, \"fire\": {\"arrow\": \"direct\", \"target_player\": 1}}",
            protection_seconds);
    for (int i = 0; i < count; i++)
        fputs(", {\"tick\": 3, \"player\": 2, \"stun\": 1}", file);
    fputs("]}", file);
    fclose(file);

    static char text[1 << 16];
    FILE *trace = fmemopen(text, sizeof text, "w");
    bool ran = zeno_scenario_simulate("scenario.json", trace, &error);
    fclose(trace);
    return ran ? text : NULL;
}

TestSuite(scenario, .init = scratch_enter, .fini = scratch_remove);

Test(scenario, a_tick_full_of_commands_still_has_room_for_a_hit_and_one_more_is_refused)
{
    const char *trace = trace_of(25624, 0);
    cr_assert_not_null(trace, "%s", error.message);
    cr_assert(strstr(trace, "\"health\": 80") != NULL && strstr(trace, "vetoed") == NULL, "%s", trace);
    cr_assert_null(trace_of(25625, 0));
    cr_assert_str_eq(error.message,
                     "scenario.json: script[25626] is one command too many on tick 3; a tick takes at most 25624");
}

Test(scenario, the_trace_shows_a_hit_that_did_not_count)
{
    const char *trace = trace_of(0, 1);
    cr_assert_not_null(trace, "%s", error.message);
    cr_assert_not_null(strstr(trace, "\"player\": 1, \"owner\": 0, \"reason\": \"vetoed\""), "%s", trace);
}
