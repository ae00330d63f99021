#include "admin/host.h"

#include <sys/stat.h>

TestSuite(guard, .init = scratch_enter, .fini = scratch_remove);

static const char *const CHANGES[] = {
    "POST /v1/players/0/kick",
    "POST /v1/players/0/ban",
    "POST /v1/players/0/knock-back",
    "POST /v1/bans",
    "DELETE /v1/bans/1",
    "PATCH /v1/rules",
    "PUT /v1/time-scale",
    "PUT /v1/map",
    "PUT /v1/drain",
    "POST /v1/reload",
    "GET /v1/bans",
    "GET /v1/bans/preview?address=127.0.0.1",
    "GET /v1/players/0/ban",
    "GET /v1/log",
};

static const char *const READINGS[] = {
    "GET /v1/status", "GET /v1/ticks", "GET /v1/players",  "GET /v1/positions",    "GET /v1/rules",
    "GET /v1/map",    "GET /v1/maps",  "GET /v1/entities", "GET /v1/rules/schema",
};

#define EXPECT_ALL(running, lines, headers, status) \
    expect_all(running, lines, sizeof(lines) / sizeof(lines)[0], headers, status)

static void expect_all(const host *running, const char *const *lines, size_t count, const char *headers, int status)
{
    for (size_t i = 0; i < count; i++) {
        reply answer = http(running, lines[i], headers, "");
        cr_expect_eq(answer.status, status, "%s with %s gave:\n%.400s", lines[i], headers, answer.whole);
        cr_expect_null(strcasestr(answer.whole, "Access-Control-Allow"));
    }
}

Test(guard, every_change_needs_the_whole_token_on_loopback_too)
{
    static const char *const attempts[] = {
        "",
        "Authorization: Bearer \r\n",
        "Authorization: Bearer 0123456789-abcdefghi\r\n",
        "Authorization: Bearer 0123456789-abcdefghijk\r\n",
        "Authorization: Basic 0123456789-abcdefghij\r\n",
        "Cookie: token=0123456789-abcdefghij\r\n",
    };
    host running = PLAIN_HOST();
    for (size_t i = 0; i < sizeof attempts / sizeof attempts[0]; i++)
        EXPECT_ALL(&running, CHANGES, attempts[i], 401);
    expect_text(http(&running, "PUT /v1/drain?token=" TOKEN, "", "").whole, "WWW-Authenticate: Bearer");
    cr_expect_eq(api_number(&running, "/v1/status", "draining"), 0);
    cr_expect_eq(metric(&running, "zeno_refused_admin_requests_total"), 6 * 14 + 1);
    cr_expect_null(strstr(process_stop(&running.server).messages, "0123456789-"));
}

Test(guard, a_server_with_no_token_takes_no_change_and_says_what_would_do)
{
    host running = host_await(START(ADMIN_SERVER));
    EXPECT_ALL(&running, CHANGES, "Authorization: Bearer \r\n", 403);
    EXPECT_ALL(&running, READINGS, "", 200);
    expect_text(api(&running, 403, "PUT /v1/drain", ""), "admin_token_file");
    process_stop(&running.server);
}

Test(guard, a_page_from_elsewhere_is_refused_even_with_the_token)
{
    host running = PLAIN_HOST();
    EXPECT_ALL(&running, CHANGES, BEARER "Origin: http://example.test\r\n", 403);
    EXPECT_ALL(&running, CHANGES, BEARER "Origin: null\r\n", 403);
    EXPECT_ALL(&running, READINGS, "Origin: http://127.0.0.1:1\r\n", 403);
    reply preflight = http(&running, "OPTIONS /v1/drain", "Origin: http://example.test\r\n", "");
    cr_expect_eq(preflight.status, 405);
    cr_expect_null(strcasestr(preflight.whole, "Access-Control-Allow"));
    expect_text(http(&running, "GET /", "", "").whole, "frame-ancestors 'none'");
    cr_expect_eq(http(&running, "PUT /v1/drain", BEARER "Host: zeno.test\r\nOrigin: https://zeno.test\r\n", "").status,
                 200);
    process_stop(&running.server);
}

Test(guard, a_name_that_was_rebound_to_loopback_reads_nothing)
{
    host running = PLAIN_HOST();
    EXPECT_ALL(&running, READINGS, "Host: example.test\r\nOrigin: http://example.test\r\n", 401);
    EXPECT_ALL(&running, READINGS, "Host: 127.0.0.1.example.test\r\n", 401);
    EXPECT_ALL(&running, READINGS, "Host: localhost.example.test:7778\r\n", 401);
    cr_expect_eq(http(&running, "GET /metrics", "Host: example.test\r\n", "").status, 401);
    EXPECT_ALL(&running, READINGS, "Host: localhost:7778\r\n", 200);
    EXPECT_ALL(&running, READINGS, BEARER "Host: zeno.test\r\n", 200);
    process_stop(&running.server);
}

Test(guard, a_proxy_on_this_machine_does_not_make_its_clients_local)
{
    host running = PLAIN_HOST();
    EXPECT_ALL(&running, READINGS, "X-Forwarded-For: 192.0.2.1\r\n", 401);
    EXPECT_ALL(&running, READINGS, "Forwarded: for=192.0.2.1\r\n", 401);
    process_stop(&running.server);
}

Test(guard, a_token_is_made_once_and_kept_private_in_state_dir)
{
    host running = host_await(START(ADMIN_SERVER, "--set", "state_dir=state"));
    const char *token = scratch_read("state/admin-token");
    char start[17];
    snprintf(start, sizeof start, "%s", token);
    struct stat status = {0};
    stat("state/admin-token", &status);
    cr_expect_eq(status.st_mode & 0777, 0600);
    cr_expect_eq(strlen(token), 49);
    cr_expect_null(strstr(process_stop(&running.server).messages, start));

    scratch_write("copy", token);
    running = host_await(START(ADMIN_SERVER, "--set", "state_dir=state"));
    RUN(0, CTL(&running), "--token-file", "copy", "drain");
    process_stop(&running.server);
}

Test(guard, a_token_file_reads_as_an_editor_saved_it_and_beats_the_variable)
{
    scratch_write("token", "\xEF\xBB\xBF" TOKEN "\r\n\r\n");
    host running =
        host_await(START("ZENO_ADMIN_TOKEN=another-token-altogether", ADMIN_SERVER, "--set", "admin_token_file=token"));
    api(&running, 200, "PUT /v1/drain", "");
    process_stop(&running.server);
}

Test(guard, a_weak_or_missing_token_is_refused_at_the_start_without_being_shown)
{
    const char *messages = RUN(2, "ZENO_ADMIN_TOKEN=hunter2", ADMIN_SERVER).messages;
    expect_text(messages, "ZENO_ADMIN_TOKEN: an admin token must be 16 to 256");
    cr_expect_null(strstr(messages, "hunter2"));
    scratch_write("empty", "\n");
    expect_text(RUN(2, ADMIN_SERVER, "--set", "admin_token_file=empty").messages, "empty: an admin token must be");
    scratch_write("server.json", "{\"admin_port\": 0, \"admin_token_file\": \"absent\"}");
    expect_text(RUN(2, "zeno-server", "check", "server.json").messages, "absent: cannot open it");
}
