#include "end_to_end/json_query.h"
#include "web_port/host.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define WITH_PAGE SERVER, "--set", "web_root=page"

static void make_page(void)
{
    scratch_enter();
    mkdir("page", 0700);
    mkdir("page/assets", 0700);
    mkdir("page/.git", 0700);
    scratch_write("page/index.html", "<p>the page</p>");
    scratch_write("page/assets/main.js", "plain script");
    scratch_write("page/zeno.wasm", "former");
    pid_t gzip;
    char *arguments[] = {"gzip", "--keep", "page/assets/main.js", "page/zeno.wasm", NULL};
    cr_assert_eq(posix_spawnp(&gzip, "gzip", NULL, NULL, arguments, environ), 0);
    waitpid(gzip, NULL, 0);
    scratch_write("page/zeno.wasm", "module"); /* which leaves its .gz out of date */
    scratch_write("page/.git/config", "hush");
    scratch_write("secret", "hush");
    cr_assert_eq(symlink("../secret", "page/link"), 0);
}

TestSuite(site, .init = make_page, .fini = scratch_remove);

/* The whole reply, which lasts until the next call, and is empty if the connection was refused. Closes the socket. */
static const char *ask_on(int socket, const char *request, const char *headers)
{
    static char text[8192];
    int length = snprintf(text, sizeof text, "%s HTTP/1.0\r\n%s\r\n", request, headers);
    send(socket, text, (size_t)length, MSG_NOSIGNAL);
    ssize_t size = recv(socket, text, sizeof text - 1, MSG_WAITALL);
    text[size > 0 ? size : 0] = '\0';
    close(socket);
    return text;
}

static const char *ask(const web_host *host, const char *request, const char *headers)
{
    return ask_on(web_host_dial(host, SOCK_STREAM, 1), request, headers);
}

static bool is_closed_by_server(int socket)
{
    ssize_t size = recv(socket, &(char){0}, 1, 0);
    return size == 0 || (size < 0 && errno == ECONNRESET);
}

Test(site, connect_json_matches_the_link_and_follows_a_reload)
{
    scratch_write("server.json", "{\"name\": \"a \\\"b\\\"\"}");
    web_host host = WEB_HOST(SERVER, "--config", "server.json");
    const char *reply = ask(&host, "GET /connect.json", "");
    expect_text(reply, "Access-Control-Allow-Origin: *\r\n");
    expect_text(reply, "\"a \\\"b\\\"\"");
    expect_text(reply, host.fingerprint);
    expect_text(reply, host.key);
    expect_text(reply, ZENO_VERSION);
    cr_expect_eq(json_number(strchr(reply, '{'), "port"), host.port);
    expect_text(ask(&host, "GET /", ""), "This server has no page");

    scratch_write("server.json", "{\"name\": \"renamed\"}");
    kill(host.server.id, SIGHUP);
    for (int tries = 0; strstr(ask(&host, "GET /connect.json", ""), "renamed") == NULL; tries++) {
        cr_assert_lt(tries, 6000);
        usleep(10000);
    }
    process_stop(&host.server);
}

Test(site, connect_json_gives_the_port_that_the_visitor_used)
{
    web_host host = WEB_HOST(SERVER);
    cr_expect_eq(json_number(strchr(ask(&host, "GET /connect.json", "Host: node:7123\r\n"), '{'), "port"), 7123);
    static const char *const portless[] = {"Host: node\r\n", "Host: node:70000\r\n", "Host: [::1]\r\n", "Host: a:\r\n"};
    for (size_t i = 0; i < sizeof portless / sizeof portless[0]; i++)
        cr_expect_eq(json_number(strchr(ask(&host, "GET /connect.json", portless[i]), '{'), "port"), host.port);
    process_stop(&host.server);
}

Test(site, a_link_lasts_as_long_as_the_state_directory)
{
    web_host first = WEB_HOST(SERVER, "--set", "state_dir=state");
    process_stop(&first.server);
    web_host again = WEB_HOST(SERVER, "--set", "state_dir=state");
    web_host other = WEB_HOST(SERVER);
    cr_expect_str_eq(again.fingerprint, first.fingerprint);
    cr_expect_str_neq(other.fingerprint, first.fingerprint);
}

Test(site, files_come_from_memory_with_their_types_and_compressed_if_wished)
{
    web_host host = WEB_HOST(WITH_PAGE);
    cr_assert_eq(rename("page", "gone"), 0);
    const char *reply = ask(&host, "GET /?from=friend", "");
    expect_text(reply, "\r\n\r\n<p>the page</p>");
    expect_text(reply, "Content-Type: text/html");
    expect_text(reply, "Content-Security-Policy: default-src 'self'; script-src 'self' 'wasm-unsafe-eval';");
    expect_text(ask(&host, "GET /zeno.wasm", "Accept-Encoding: gzip\r\n"), "Content-Type: application/wasm");
    expect_text(ask(&host, "GET /zeno.wasm", "Accept-Encoding: gzip\r\n"), "\r\n\r\nmodule");
    cr_expect_null(strstr(ask(&host, "HEAD /zeno.wasm", ""), "module"));
    expect_text(ask(&host, "GET /assets/main.js", ""), "plain script");
    expect_text(ask(&host, "GET /assets/main.js", "Accept-Encoding: gzip;q=0\r\n"), "plain script");

    reply = ask(&host, "GET /assets/main.js", "Accept-Encoding: br, gzip\r\n");
    expect_text(reply, "\r\n\r\n\x1F\x8B");
    expect_text(reply, "Content-Encoding: gzip");
    expect_text(reply, "Content-Type: text/javascript");
    char headers[128];
    snprintf(headers, sizeof headers, "If-None-Match: %.34s\r\nAccept-Encoding: gzip\r\n", strchr(reply, '"'));
    reply = ask(&host, "GET /assets/main.js", headers);
    expect_text(reply, " 304 ");
    cr_expect_null(strstr(reply, "\x1F\x8B"));
    expect_text(ask(&host, "GET /zeno.wasm", headers), "module");
    process_stop(&host.server);
}

Test(site, nothing_but_the_page_is_served)
{
    web_host host = WEB_HOST(WITH_PAGE);
    static const char *const requests[] = {
        "GET /../secret", "GET /%2e%2e/secret", "GET /assets/../../secret", "GET ../secret", "GET /link",
        "GET /assets/",   "GET /.git/config",   "GET /v1/status",           "GET /metrics",  "GET %00",
    };
    for (size_t i = 0; i < sizeof requests / sizeof requests[0]; i++)
        expect_text(ask(&host, requests[i], ""), " 404 ");
    expect_text(ask(&host, "PUT /index.html", "Content-Length: 1000000000\r\n"), " 405 ");
    process_stop(&host.server);
}

Test(site, one_address_gets_32_connections_and_idle_ones_are_closed)
{
    web_host host = WEB_HOST(WITH_PAGE, "--set", "exempt_addresses=");
    int held[32];
    for (size_t i = 0; i < 32; i++)
        held[i] = web_host_dial(&host, SOCK_STREAM, 2);
    cr_expect_str_empty(ask_on(web_host_dial(&host, SOCK_STREAM, 2), "GET /", ""));
    expect_text(ask(&host, "GET /", ""), "the page");
    expect_text(ask_on(held[31], "GET /", ""), "the page");
    cr_expect(is_closed_by_server(held[0]));
    process_stop(&host.server);
}

Test(site, the_oldest_connection_makes_way_when_256_are_open)
{
    web_host host = WEB_HOST(WITH_PAGE);
    int held[300];
    for (size_t i = 0; i < 300; i++)
        held[i] = web_host_dial(&host, SOCK_STREAM, 1);
    expect_text(ask(&host, "GET /", ""), "the page");
    cr_expect_str_empty(ask_on(held[40], "GET /", ""));
    expect_text(ask_on(held[50], "GET /", ""), "the page");
    process_stop(&host.server);
}

Test(site, bad_settings_are_refused_by_the_server_and_by_check)
{
    static const char *const cases[][2] = {
        {"web_root=missing", "web_root: missing: No such file"},
        {"web_root=.", "must be a folder with an index.html"},
        {"web_root=secret", "must be a folder with an index.html"},
        {"port=7790", "web_port and port are both 7790"},
        {"admin_port=7790", "web_port and admin_port are both 7790"},
    };
    scratch_write("server.json", "{\"web_port\": 7790}");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        expect_text(RUN(2, SERVER, "--config", "server.json", "--set", cases[i][0]).messages, cases[i][1]);
        expect_text(RUN(2, "zeno-server", "check", "server.json", "--set", cases[i][0]).messages, cases[i][1]);
    }
    RUN(0, "zeno-server", "check", "server.json", "--set", "web_root=page");
}

Test(site, a_port_that_is_taken_is_named)
{
    web_host host = WEB_HOST(SERVER);
    expect_text(RUN(1, SERVER, "--web-port", strchr(host.address, ':') + 1).messages,
                "web_port: cannot listen on TCP 127.0.0.1:");
    process_stop(&host.server);
}

Test(site, with_no_web_port_there_is_no_link_and_web_root_is_not_read)
{
    outcome served = RUN(0, SERVER, "--set", "web_root=missing", "--duration", "0.1");
    expect_text(served.messages, "to join: ");
    cr_expect_null(strstr(served.messages, "browser"));
}
