#include "admin/host.h"
#include "end_to_end/sample_maps.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(reload, .init = scratch_enter, .fini = scratch_remove);

static host host_with_config(const char *config)
{
    scratch_write("server.json", config);
    return HOST("--config", "server.json", "--set", "rules.movement.gravity=-5");
}

Test(reload, sighup_takes_the_new_settings_keeps_the_flags_and_drops_nobody)
{
    host running = host_with_config("{\"name\": \"Before\", \"rules\": {\"movement\": {\"jump_speed\": 6}}}");
    process bots = START(BOTS(running.server.address), "--count", "2", "--report", "bots.json");
    await_players(&running, "playing", 2);

    scratch_write("server.json", "\xEF\xBB\xBF{\r\n// tonight\r\n\"name\": \"After\",\r\n"
                                 "\"rules\": {\"movement\": {\"speed\": 7, \"gravity\": -1,}},}\r\n");
    kill(running.server.id, SIGHUP);
    process_await(&running.server, "reloaded the settings");
    expect_text(api(&running, 200, "GET /v1/status", ""), "\"name\": \"After\"");
    cr_expect_eq(api_number(&running, "/v1/rules", "movement.speed"), 7);
    cr_expect_eq(api_number(&running, "/v1/rules", "movement.gravity"), -5);
    cr_expect_eq(api_number(&running, "/v1/rules", "movement.jump_speed"), 4.2);

    await_ticks(&running, 60);
    process_stop(&bots);
    cr_expect_eq(json_file_number("bots.json", "disconnected"), 0);
    cr_expect_eq(json_file_number("bots.json", "corrections.unexplained"), 0);
    process_stop(&running.server);
}

Test(reload, a_bad_file_is_explained_and_none_of_it_is_taken)
{
    static const char *const cases[][2] = {
        {"{\"name\": \"After\",\n\"name\": \"Again\"}", "server.json:2: name is given twice"},
        {"{\"name\": \"After\",\n\n\"max_players\": \"8\"}", "server.json:3: max_players is the text"},
        {"{\"name\": \"After\"", "server.json:1:"},
        {"", "server.json"},
        {"{\"name\": \"After\", \"map\": \"absent.json\"}", "absent.json: cannot open it"},
        {"{\"name\": \"After\", \"password_file\": \"absent\"}", "absent"},
        {"{\"name\": \"After\", \"password_file\": \"pipe\"}", "pipe: only an ordinary file"},
        {"{\"name\": \"After\", \"admin_token_file\": \"absent\"}", "absent"},
        {"{\"name\": \"After\", \"mode\": \"absent.so\"}", "absent.so: cannot open it"},
        {"{\"name\": \"After\", \"mode\": \"server.json\"}", "server.json: "},
        {"{\"name\": \"After\", \"mode_config\": \"absent.json\"}", "absent.json: cannot open it"},
        {"{\"name\": \"After\", \"admin_bind\": \"here\"}", "admin_bind is"},
        {"{\"name\": \"After\", \"bots\": 65}", "bots is 65"},
    };
    cr_assert_eq(mkfifo("pipe", 0600), 0);
    host running = host_with_config("{\"name\": \"Before\"}");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        scratch_write("server.json", cases[i][0]);
        expect_text(api(&running, 400, "POST /v1/reload", ""), cases[i][1]);
    }
    unlink("server.json");
    kill(running.server.id, SIGHUP);
    process_await(&running.server, "error: cannot reload, so the settings stay as they were: server.json: cannot open");
    expect_text(api(&running, 200, "GET /v1/status", ""), "\"name\": \"Before\"");
    process_stop(&running.server);
}

Test(reload, what_takes_a_restart_is_named_each_time_and_the_rest_is_taken)
{
    host running = host_with_config("{}");
    scratch_write("server.json",
                  "{\"name\": \"After\", \"tick_rate\": 30, \"max_players\": 8, \"record\": \"a.zrec\"}");
    api(&running, 200, "POST /v1/reload", "");
    api(&running, 200, "POST /v1/reload", "");
    const char *status = api(&running, 200, "GET /v1/status", "");
    expect_text(status, "\"name\": \"After\"");
    cr_expect(json_number(status, "tick_rate") == 60 && json_number(status, "max_players") == 64);

    process_stop(&running.server);
    const char *after_the_first = process_await(&running.server, "reloaded the settings");
    expect_text(after_the_first, "warning: tick_rate has changed, which takes a restart");
    expect_text(after_the_first, "warning: max_players has changed");
    expect_text(after_the_first, "warning: record has changed");
}

Test(reload, the_map_changes_only_when_the_config_names_another)
{
    scratch_write("first.json", FLOOR_MAP);
    scratch_write("second.json", FLOOR_MAP);
    host running = host_with_config("{\"map\": \"first.json\"}");
    api(&running, 200, "PUT /v1/map", "{\"path\": \"\"}");
    api(&running, 200, "POST /v1/reload", "");
    expect_text(api(&running, 200, "GET /v1/status", ""), "\"name\": \"arena\"");

    scratch_write("server.json", "{\"map\": \"second.json\"}");
    for (int i = 0; i < 20; i++)
        kill(running.server.id, SIGHUP);
    process_await(&running.server, "the map is now second.json");
    cr_expect_null(strstr(process_stop(&running.server).messages, "error"));
}

Test(reload, secrets_are_read_again)
{
    scratch_write("token", TOKEN);
    host running = host_with_config("{\"admin_token_file\": \"token\"}");
    scratch_write("token", "the-token-that-replaces-it");
    scratch_write("password", "correct horse");
    scratch_write("server.json", "{\"admin_token_file\": \"token\", \"password_file\": \"password\"}");
    api(&running, 200, "POST /v1/reload", "");
    api(&running, 401, "GET /v1/bans", "");
    RUN(0, CTL(&running), "--config", "server.json", "bans");
    expect_text(RUN(1, CLIENT(running.server.address)).messages, "password");
    process_stop(&running.server);
}

Test(reload, a_file_that_has_gone_or_a_bad_map_keeps_even_the_secrets_as_they_were)
{
    scratch_write("token", TOKEN);
    scratch_write("floor.json", FLOOR_MAP);
    host running = host_with_config("{\"admin_token_file\": \"token\", \"map\": \"floor.json\"}");
    scratch_write("token", "the-token-that-replaces-it");
    scratch_write("password", "correct horse");
    scratch_write("bad.json", "junk");
    scratch_write("server.json",
                  "{\"admin_token_file\": \"token\", \"password_file\": \"password\", \"map\": \"bad.json\"}");
    expect_text(api(&running, 400, "POST /v1/reload", ""), "bad.json");
    unlink("floor.json");
    scratch_write("server.json",
                  "{\"admin_token_file\": \"token\", \"password_file\": \"password\", \"map\": \"floor.json\"}");
    expect_text(api(&running, 400, "POST /v1/reload", ""), "floor.json: cannot open it");
    api(&running, 200, "GET /v1/bans", "");
    RUN(0, CLIENT(running.server.address), "--duration", "0.1");
    process_stop(&running.server);
}
