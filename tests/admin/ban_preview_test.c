/* That an action reaches whom it was meant for, and that an admin can know beforehand who that is. */
#include "admin/host.h"
#include "admin/relay.h"

#define ADMIN(exit_code, ...) RUN(exit_code, TOKEN_VARIABLE, CTL(&running), __VA_ARGS__)

TestSuite(ban_preview, .init = scratch_enter, .fini = scratch_remove);

static process join_from(const host *running, const char *source, const char *name)
{
    int playing = (int)api_number(running, "/v1/status", "players.playing");
    process client = START(CLIENT(relay_from(source, &running->server)), "--name", name);
    await_players(running, "playing", playing + 1);
    return client;
}

Test(ban_preview, a_ban_removes_exactly_those_whom_its_preview_named)
{
    host running = HOST("--bots", "1", "--set", "state_dir=state");
    process ann = join_from(&running, "127.0.0.2", "Ann");
    process bob = join_from(&running, "127.0.0.3", "Bob");
    process eve = join_from(&running, "127.0.0.2", "<i>\"Eve\"");

    static const char both[] =
        "{\"target\": \"127.0.0.2\", \"players\": [{\"id\": 1, \"generation\": 2, \"name\": \"Ann\"}, "
        "{\"id\": 3, \"generation\": 4, \"name\": \"<i>\\\"Eve\\\"\"}]}\n";
    cr_expect_str_eq(api(&running, 200, "GET /v1/players/3/ban?generation=4", ""), both);
    cr_expect_str_eq(ADMIN(0, "ban", "3", "--dry-run").data, both);
    cr_expect_str_eq(ADMIN(0, "ban-address", "127.0.0.2/32", "--dry-run").data, both);
    const char *everybody = api(&running, 200, "GET /v1/bans/preview?address=0.0.0.0%2F1", "");
    expect_text(everybody, "Bob");
    cr_expect_null(strstr(everybody, "house bot"));
    cr_expect_str_eq(ADMIN(0, "ban-identity", "a&b=c+d é", "--dry-run").data,
                     "{\"target\": \"a&b=c+d é\", \"players\": []}\n");
    cr_expect_str_eq(api(&running, 200, "GET /v1/bans", ""), "{\"bans\": []}\n");
    cr_expect_eq(api_number(&running, "/v1/status", "players.playing"), 3);

    cr_expect_eq(json_number(api(&running, 200, "POST /v1/players/3/ban", "{\"generation\": 4}"), "kicked"), 2);
    expect_text(process_finish(&ann, 1).messages, "banned");
    expect_text(process_finish(&eve, 1).messages, "banned");
    cr_expect_eq(api_number(&running, "/v1/status", "players.playing"), 1);
    ADMIN(0, "ban-address", "127.0.0.3");
    process_finish(&bob, 1);
    kill_outright(&running.server);

    running = HOST("--set", "state_dir=state");
    cr_expect_str_eq(ADMIN(0, "bans").data, "ID  ADDRESS    IDENTITY  EXPIRES_AT  NAME      REASON\n"
                                            "1   127.0.0.2  -         -           <i>\"Eve\"  \n"
                                            "2   127.0.0.3  -         -           Bob       \n");
    ADMIN(0, "unban", "2");
    expect_text(ADMIN(0, "log").data, "unbanned \"Bob\" as 127.0.0.3 (ban 2)\n");
    process_stop(&running.server);
}

Test(ban_preview, a_preview_is_refused_as_its_ban_would_be)
{
    host running = HOST("--bots", "1");
    expect_text(api(&running, 409, "GET /v1/players/0/ban", ""), "own bots");
    api(&running, 404, "GET /v1/players/1/ban", "");
    expect_text(api(&running, 400, "GET /v1/players/0/ban?generation=-1", ""), "whole number");
    expect_text(api(&running, 400, "GET /v1/bans/preview", ""), "either an address or an identity");
    expect_text(api(&running, 400, "GET /v1/bans/preview?address=127.0.0.2&identity=a", ""), "either");
    expect_text(api(&running, 400, "GET /v1/bans/preview?address=127.0.0", ""), "127.0.0");
    expect_text(api(&running, 400, "GET /v1/bans/preview?identity=a%1Bb", ""), "no control characters");
    process_stop(&running.server);
}

Test(ban_preview, a_request_for_a_player_who_left_spares_a_namesake_with_their_id)
{
    host running = PLAIN_HOST();
    process first = join_from(&running, "127.0.0.2", "Ann");
    cr_assert_eq(api_number(&running, "/v1/players", "players.0.generation"), 1);
    process_stop(&first);
    await_players(&running, "total", 0);
    process second = join_from(&running, "127.0.0.3", "Ann");

    static const char stale[] = "{\"name\": \"Ann\", \"generation\": 1}";
    expect_text(api(&running, 409, "POST /v1/players/0/kick", stale), "that player has left");
    api(&running, 409, "POST /v1/players/0/ban", stale);
    api(&running, 409, "POST /v1/players/0/knock-back", "{\"generation\": 1, \"impulse\": [0, 1, 0]}");
    api(&running, 409, "GET /v1/players/0/ban?generation=1", "");
    api(&running, 200, "POST /v1/players/0/kick", "{\"generation\": 2}");
    expect_text(process_finish(&second, 1).messages, "kicked");
    process_stop(&running.server);
}
