#include "admin/host.h"
#include "admin/relay.h"
#include "admin/stats/activity_log.h"

#include <time.h>

TestSuite(activity_log, .init = scratch_enter, .fini = scratch_remove);

static void await_entry(const host *running, const char *text)
{
    for (time_t deadline = time(NULL) + 60; strstr(api(running, 200, "GET /v1/log", ""), text) == NULL;
         await_ticks(running, 1))
        cr_assert_lt(time(NULL), deadline, "the log never had %s", text);
}

Test(activity_log, tells_of_joins_leaves_and_admin_actions_with_their_outcomes)
{
    time_t began = time(NULL);
    host running = HOST("--bots", "1");
    process client = START(CLIENT(relay_from("127.0.0.2", &running.server)), "--name", "<b>\"%s\"");
    await_players(&running, "playing", 1);
    api(&running, 200, "POST /v1/players/1/kick", "");
    process_finish(&client, 1);
    await_entry(&running, "\"kind\": \"leave\"");
    api(&running, 400, "PUT /v1/map", "{\"path\": \"absent.json\"}");
    api(&running, 200, "PUT /v1/map", "{\"path\": \"\"}");
    api(&running, 200, "POST /v1/reload", "");

    static const char *const lines[] = {
        "KIND   TEXT",
        "join   \"<b>\"%s\"\" (player 1) joined from 127.0.0.2",
        "admin  an admin at 127.0.0.1 kicked \"<b>\"%s\"\" (player 1)",
        "leave  \"<b>\"%s\"\" (player 1) left",
        "admin  an admin at 127.0.0.1 asked for the map \"absent.json\"",
        "admin  the map did not change: absent.json: cannot open it",
        "admin  an admin at 127.0.0.1 asked for the map \"\"",
        "admin  the map is now the built-in arena",
        "admin  an admin at 127.0.0.1 asked for a reload",
        "admin  the settings were reloaded",
    };
    const char *table = RUN(0, TOKEN_VARIABLE, CTL(&running), "log").data;
    cr_assert_eq(count_lines(table), sizeof lines / sizeof lines[0], "%s", table);
    for (size_t i = 0; i < sizeof lines / sizeof lines[0]; i++) {
        const char *kind = skip_lines(table, i) + strlen("NUMBER  2000-01-01T00:00:00Z  ");
        cr_expect_eq(strncmp(kind, lines[i], strlen(lines[i])), 0, "line %zu of:\n%s", i, table);
    }
    const char *latest = RUN(0, TOKEN_VARIABLE, CTL(&running), "log", "--after", "8", "--json").data;
    cr_expect_eq(json_number(latest, "entries.0.number"), 9);
    cr_expect(json_number(latest, "entries.0.time") >= (double)began &&
              json_number(latest, "entries.0.time") <= (double)time(NULL));
    cr_expect_str_eq(api(&running, 200, "GET /v1/log?after=9", ""), "{\"entries\": []}\n");
    cr_expect_str_eq(api(&running, 200, "GET /v1/log?after=999999", ""), "{\"entries\": []}\n");
    expect_text(api(&running, 400, "GET /v1/log?after=soon", ""), "whole number");
    process_stop(&running.server);
}

Test(activity_log, keeps_only_the_latest_500_entries)
{
    host running = PLAIN_HOST();
    for (int i = 0; i < 510; i++)
        api(&running, 200, "PUT /v1/drain", "");
    const char *log = api(&running, 200, "GET /v1/log?after=3", "");
    cr_expect_eq(json_number(log, "entries.0.number"), 11);
    cr_expect_eq(json_number(log, "entries.499.number"), 510);
    process_stop(&running.server);
}

Test(activity_log, control_characters_and_a_cut_character_become_question_marks)
{
    static zeno_activity_log log;
    zeno_activity_log_add(&log, "admin", "%s", "a\x1b[2J\nb\xff");
    cr_expect_str_eq(log.entries[1].text, "a?[2J?b?");
    zeno_activity_log_add(&log, "admin", "%*s", ZENO_ACTIVITY_TEXT_CAPACITY, "é");
    cr_expect_str_eq(log.entries[2].text + ZENO_ACTIVITY_TEXT_CAPACITY - 3, " ?");
}
