#include "admin/host.h"
#include "end_to_end/sample_maps.h"

#include <math.h>

#define NAMED(running, name) CLIENT((running).server.address), "--name", name

TestSuite(api, .init = scratch_enter, .fini = scratch_remove);

static void expect_exact_play(const process *players, const char *report)
{
    process_stop(players);
    cr_expect_eq(json_file_number(report, "disconnected"), 0);
    cr_expect_gt(json_file_number(report, "predicted_ticks"), 0);
    cr_expect_eq(json_file_number(report, "corrections.unexplained"), 0);
}

Test(api, players_are_listed_and_their_addresses_need_the_token)
{
    host running = HOST("--bots", "1");
    process client = START(NAMED(running, "<b>\"Zoë\"\\"));
    await_players(&running, "playing", 1);

    const char *list = api(&running, 200, "GET /v1/players", "");
    expect_text(list, "\"id\": 0, \"name\": \"house bot 1\", \"state\": \"bot\"");
    expect_text(list, "\"id\": 1, \"name\": \"<b>\\\"Zoë\\\"\\\\\", \"state\": \"playing\"");
    expect_text(list, "\"address\": \"127.0.0.1\"");
    cr_expect_eq(json_number(list, "players.1.deaths"), 0);
    const char *without_token = http(&running, "GET /v1/players", "", "").body;
    expect_text(without_token, "Zoë");
    cr_expect_null(strstr(without_token, "127.0.0.1"));
    process_stop(&client);
    process_stop(&running.server);
}

Test(api, a_kicked_player_is_told_why_and_may_join_again)
{
    host running = PLAIN_HOST();
    process client = START(NAMED(running, "Ann"));
    await_players(&running, "playing", 1);

    expect_text(api(&running, 409, "POST /v1/players/0/kick", "{\"name\": \"Bob\"}"), "not \\\"Bob\\\"");
    api(&running, 200, "POST /v1/players/0/kick", "{\"name\": \"Ann\", \"reason\": \"100%s rude\"}");
    expect_text(process_finish(&client, 1).messages, "kicked: 100%s rude");
    await_players(&running, "total", 0);
    api(&running, 404, "POST /v1/players/0/kick", "");
    RUN(0, NAMED(running, "Ann"), "--duration", "0.1");
    expect_text(process_stop(&running.server).messages, "an admin at 127.0.0.1 kicked \"Ann\" (player 0)");
}

Test(api, a_player_who_is_away_can_be_kicked_and_a_house_bot_cannot)
{
    host running = HOST("--bots", "1", "--set", "timeout=2", "--set", "resume_grace=600");
    process client = START(NAMED(running, "Ann"));
    await_players(&running, "playing", 1);
    kill_outright(&client);
    await_players(&running, "away", 1);

    api(&running, 409, "POST /v1/players/0/kick", "");
    api(&running, 409, "POST /v1/players/0/ban", "");
    api(&running, 200, "POST /v1/players/1/kick", "");
    cr_expect_eq(api_number(&running, "/v1/status", "players.total"), 1);
    process_stop(&running.server);
}

Test(api, a_ban_removes_the_player_and_survives_a_crash_until_it_is_lifted)
{
    host running = HOST("--bots", "1", "--set", "state_dir=state");
    process client = START(NAMED(running, "Ann"));
    await_players(&running, "playing", 1);
    cr_expect_eq(json_number(api(&running, 200, "POST /v1/players/1/ban", "{\"reason\": \"aimbot\"}"), "kicked"), 1);
    expect_text(process_finish(&client, 1).messages, "banned: aimbot");
    kill_outright(&running.server);

    running = HOST("--set", "state_dir=state");
    expect_text(RUN(1, NAMED(running, "Ann")).messages, "aimbot");
    cr_expect_eq(metric(&running, "zeno_join_refusals_total{reason=\"banned\"}"), 1);
    expect_text(api(&running, 200, "GET /v1/bans", ""),
                "\"id\": 1, \"address\": \"127.0.0.1\", \"reason\": \"aimbot\"");
    api(&running, 200, "DELETE /v1/bans/1", "");
    api(&running, 404, "DELETE /v1/bans/1", "");
    RUN(0, NAMED(running, "Ann"), "--duration", "0.1");
    process_stop(&running.server);
}

Test(api, banning_a_player_with_a_token_spares_others_at_their_address)
{
    scratch_write("keys", RUN(0, "zeno-server", "token", "key", "signing.key").data);
    char server_key[65];
    snprintf(server_key, sizeof server_key, "%s", RUN(0, "zeno-server", "token", "server-key", "state").data);
    scratch_write("tokens", RUN(0, "zeno-server", "token", "mint", "--key", "signing.key", "--server-key", server_key,
                                "--player", "user", "--count", "2")
                                .data);
    host running = HOST("--set", "state_dir=state", "--set", "token_keys_file=keys");
    START(BOTS(running.server.address), "--count", "2", "--token-file", "tokens");
    await_players(&running, "playing", 2);

    const char *ban = api(&running, 200, "POST /v1/players/0/ban", "{\"seconds\": 600}");
    expect_text(ban, "\"identity\": \"user-");
    cr_expect_eq(json_number(ban, "expires_at") - json_number(ban, "created_at"), 600);
    cr_expect_eq(json_number(ban, "kicked"), 1);
    cr_expect_eq(api_number(&running, "/v1/status", "players.playing"), 1);
    process_stop(&running.server);
}

Test(api, a_knock_back_moves_the_player_and_their_client_can_explain_it)
{
    scratch_write("floor.json", "{" FLOOR_SHAPES ", \"spawns\": [[0, 0, 0]]}");
    host running = HOST("--map", "floor.json");
    process client = START(NAMED(running, "Ann"), "--report", "client.json");
    await_players(&running, "playing", 1);
    await_ticks(&running, 30);

    api(&running, 200, "POST /v1/players/0/knock-back", "{\"impulse\": [9, 3, 0], \"seconds\": 1}");
    await_number(&running, "/v1/players", "players.0.position.0", 5, INFINITY);
    cr_expect_gt(api_number(&running, "/v1/positions", "players.0.1"), 4.9);
    cr_expect_eq(api_number(&running, "/v1/positions", "players.0.2"), 0);
    expect_exact_play(&client, "client.json");
    cr_expect_eq(metric(&running, "zeno_events_total{type=\"knockback\"}"), 1);
    process_stop(&running.server);
}

Test(api, a_time_scale_of_zero_stops_everybody_but_not_the_ticks)
{
    host running = PLAIN_HOST();
    process bots = START(BOTS(running.server.address), "--count", "3", "--report", "bots.json");
    await_players(&running, "playing", 3);

    api(&running, 200, "PUT /v1/time-scale", "{\"scale\": 0}");
    await_number(&running, "/v1/status", "time_scale", 0, 0);
    double x = api_number(&running, "/v1/players", "players.0.position.0");
    double z = api_number(&running, "/v1/players", "players.0.position.2");
    await_ticks(&running, 30);
    cr_expect_eq(api_number(&running, "/v1/players", "players.0.position.0"), x);
    cr_expect_eq(api_number(&running, "/v1/players", "players.0.position.2"), z);
    api(&running, 200, "GET /healthz", "");

    api(&running, 200, "PUT /v1/time-scale", "{\"scale\": 0.25}");
    await_number(&running, "/v1/status", "time_scale", 0.25, 0.25);
    await_ticks(&running, 20);
    expect_exact_play(&bots, "bots.json");
    process_stop(&running.server);
}

Test(api, changed_rules_reach_the_world_and_leave_the_others_alone)
{
    host running = HOST("--set", "rules.movement.gravity=-5");
    process bots = START(BOTS(running.server.address), "--count", "3", "--report", "bots.json");
    await_players(&running, "playing", 3);

    api(&running, 200, "PATCH /v1/rules", "{\"movement\": {\"speed\": 9}, \"skills\": {\"slow\": null}}");
    const char *rules = api(&running, 200, "PATCH /v1/rules", "{\"match\": {\"health\": 250}}");
    cr_expect_eq(json_number(rules, "movement.speed"), 9);
    cr_expect_eq(json_number(rules, "movement.gravity"), -5);
    cr_expect_str_eq(api(&running, 200, "PATCH /v1/rules", rules), rules);
    await_ticks(&running, 90);
    process newcomer = START(NAMED(running, "Ann"));
    await_players(&running, "playing", 4);
    await_number(&running, "/v1/players", "players.3.health", 250, 250);
    expect_exact_play(&bots, "bots.json");
    process_stop(&newcomer);
    process_stop(&running.server);
}

Test(api, a_bad_body_is_explained_and_changes_nothing)
{
    static const char *const cases[][3] = {
        {"PATCH /v1/rules", "{\"movement\": {\"speed\": 9, \"max_slope\": 80}}",
         "max_slope is 80; it must be from 1 to 75"},
        {"PATCH /v1/rules", "{\"movement\": {\"speed\": 9, \"radius\": 2}}", "radius"},
        {"PATCH /v1/rules", "{\"movement\": {\"sped\": 9}}", "did you mean speed?"},
        {"PATCH /v1/rules", "{\"tick_rate\": 30}", "tick_rate"},
        {"PATCH /v1/rules", "[]", "must be an object"},
        {"PUT /v1/time-scale", "", "needs \\\"scale\\\""},
        {"PUT /v1/time-scale", "{\"scale\": 1e999}", "from 0 to 1"},
        {"PUT /v1/time-scale", "{\"scale\": \"0.5\"}", "is the text"},
        {"PUT /v1/time-scale", "{\"scale\": 0, \"scale\": 0}", "given twice"},
        {"PUT /v1/time-scale", "{\"scale\": 0} x", "error"},
        {"POST /v1/players/0/knock-back", "{\"impulse\": [1, 2]}", "a list of 3 numbers"},
        {"POST /v1/players/0/kick", "{\"reason\": \"a\\nb\"}", "no control characters"},
        {"POST /v1/bans", "{\"address\": \"192.0.2.300\"}", "192.0.2.300"},
        {"POST /v1/bans", "{\"address\": \"192.0.2.1\", \"seconds\": -1}", "seconds is -1"},
        {"POST /v1/bans", "", "address"},
        {"PUT /v1/drain", "{\"draining\": false, \"stop\": true}", "draining must be too"},
    };
    host running = HOST("--bots", "1");
    const char *rules = api(&running, 200, "GET /v1/rules", "");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++)
        expect_text(api(&running, 400, cases[i][0], cases[i][1]), cases[i][2]);
    cr_expect_str_eq(api(&running, 200, "GET /v1/rules", ""), rules);
    cr_expect_str_eq(api(&running, 200, "GET /v1/bans", ""), "{\"bans\": []}\n");
    cr_expect_eq(api_number(&running, "/v1/status", "base_time_scale"), 1);
    process_stop(&running.server);
}

Test(api, draining_keeps_the_players_and_refuses_newcomers_until_it_ends)
{
    host running = PLAIN_HOST();
    process holder = START(NAMED(running, "Ann"));
    await_players(&running, "playing", 1);

    cr_expect_eq(json_number(api(&running, 200, "PUT /v1/drain", ""), "clients"), 1);
    expect_text(RUN(1, NAMED(running, "Bob")).messages, "takes no new players");
    cr_expect_eq(metric(&running, "zeno_join_refusals_total{reason=\"draining\"}"), 1);
    cr_expect_eq(metric(&running, "zeno_draining"), 1);
    api(&running, 200, "GET /healthz", "");
    process_stop(&holder);
    await_players(&running, "total", 0);

    api(&running, 200, "PUT /v1/drain", "{\"draining\": false}");
    RUN(0, NAMED(running, "Bob"), "--duration", "0.1");
    process_stop(&running.server);
}

Test(api, a_drain_that_stops_waits_for_the_last_client_but_not_for_house_bots)
{
    host running = HOST("--bots", "2");
    process holder = START(NAMED(running, "Ann"));
    await_players(&running, "playing", 1);
    api(&running, 200, "PUT /v1/drain", "{\"stop\": true}");
    await_ticks(&running, 10);
    process_stop(&holder);
    expect_text(process_finish(&running.server, 0).messages, "stopping: the match has drained");
}

Test(api, the_status_shows_a_restart_and_the_time_scale_that_was_asked_for)
{
    host running = PLAIN_HOST();
    double started = api_number(&running, "/v1/status", "started");
    api(&running, 200, "PUT /v1/time-scale", "{\"scale\": 0.5}");
    await_number(&running, "/v1/status", "base_time_scale", 0.5, 0.5);
    cr_expect_eq(api_number(&running, "/v1/status", "started"), started);
    process_stop(&running.server);

    running = PLAIN_HOST();
    cr_expect_neq(api_number(&running, "/v1/status", "started"), started);
    process_stop(&running.server);
}
