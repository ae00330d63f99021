#include "admin/host.h"
#include "admin/http/port.h"
#include "base/random.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

TestSuite(http, .init = scratch_enter, .fini = scratch_remove);

Test(http, there_is_no_admin_port_unless_one_is_asked_for)
{
    cr_expect_null(strstr(RUN(0, SERVER, "--duration", "0.05").messages, "admin"));
}

Test(http, a_taken_port_and_a_bad_address_are_named)
{
    host running = PLAIN_HOST();
    const char *messages = RUN(1, SERVER, "--admin-port", running.port).messages;
    expect_text(messages, running.port);
    expect_text(messages, "in use");
    expect_text(RUN(2, ADMIN_SERVER, "--set", "admin_bind=127.0.0").messages, "admin_bind is \"127.0.0\"");
    process_stop(&running.server);
}

Test(http, a_wrong_path_or_method_is_told_what_would_do)
{
    host running = PLAIN_HOST();
    api(&running, 404, "GET /v1/nothing", "");
    api(&running, 404, "POST /v1/players/4294967296/kick", "");
    api(&running, 404, "POST /v1/players/65536/knock-back", "{\"impulse\": [0, 1, 0]}");
    expect_text(http(&running, "POST /v1/rules", BEARER, "").whole, "Allow: GET, PATCH");
    api(&running, 405, "GET /v1/drain", "");
    cr_expect_str_empty(api(&running, 200, "HEAD /healthz", ""));
    process_stop(&running.server);
}

Test(http, a_body_may_come_in_chunks_and_a_large_one_is_refused_unread)
{
    static char large[ZENO_HTTP_MOST_BODY_BYTES + 64];
    host running = PLAIN_HOST();
    const char *chunked = BEARER "Transfer-Encoding: chunked\r\n";
    cr_expect_eq(http(&running, "PUT /v1/time-scale", chunked, "5\r\n{\"sca\r\n7\r\nle\": 1}\r\n0\r\n\r\n").status,
                 200);
    cr_expect_eq(http(&running, "PATCH /v1/rules", BEARER "Content-Length: 9000000000\r\n", "").status, 413);
    snprintf(large, sizeof large, "%x\r\n%*s\r\n0\r\n\r\n", ZENO_HTTP_MOST_BODY_BYTES + 1,
             ZENO_HTTP_MOST_BODY_BYTES + 1, "{}");
    cr_expect_neq(http(&running, "PATCH /v1/rules", chunked, large).status, 200);
    snprintf(large, sizeof large, "%*s", ZENO_HTTP_MOST_BODY_BYTES, "{}");
    api(&running, 200, "PATCH /v1/rules", large);
    process_stop(&running.server);
}

Test(http, requests_on_one_connection_are_all_answered)
{
    host running = PLAIN_HOST();
    int connection = http_connect(&running);
    dprintf(connection, "GET /v1/players HTTP/1.1\r\nHost: localhost\r\n\r\n"
                        "GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    const char *both = http_finish(connection).whole;
    expect_text(both, "{\"players\": []}");
    expect_text(both, "\"status\": \"ok\"");
    process_stop(&running.server);
}

Test(http, stalled_clients_keep_out_neither_a_health_check_nor_a_stop)
{
    host running = PLAIN_HOST();
    int oldest = http_connect(&running);
    for (int i = 0; i < 4 * ZENO_HTTP_MOST_CONNECTIONS; i++)
        send(http_connect(&running), "GET /hea", 8, MSG_NOSIGNAL);
    RUN(0, CTL(&running), "--timeout", "20", "health");
    cr_expect_eq(http_finish(oldest).status, 0);
    process_stop(&running.server);
}

Test(http, a_crowd_of_slow_requests_is_served_and_those_who_hang_up_do_no_harm)
{
    host running = HOST("--max-players", "100", "--bots", "100");
    int patient[24];
    for (size_t i = 0; i < sizeof patient / sizeof patient[0]; i++) {
        patient[i] = http_begin(&running, "GET /v1/players", "", "");
        close(http_begin(&running, "GET /v1/positions", "", ""));
    }
    for (size_t i = 0; i < sizeof patient / sizeof patient[0]; i++)
        cr_expect_eq(json_number(http_finish(patient[i]).body, "players.99.id"), 99);
    for (int i = 0; i < 40; i++)
        http_begin(&running, "GET /v1/players", "", "");
    process_stop(&running.server);
}

Test(http, damaged_requests_do_no_harm)
{
    static const char sound[] = "PATCH /v1/rules HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n" BEARER
                                "Content-Length: 43\r\n\r\n{\"arrows\": {\"x\": {\"speed\": 9, \"arc\": 0.5}}}";
    host running = HOST("--bots", "2");
    zeno_random random = {.state = 8};
    for (int round = 0; round < 300; round++) {
        char damaged[sizeof sound];
        memcpy(damaged, sound, sizeof sound);
        for (int i = 0; i <= round % 3; i++)
            damaged[zeno_random_next(&random) % sizeof damaged] = (char)zeno_random_next(&random);
        int connection = http_connect(&running);
        send(connection, damaged, sizeof damaged - 1, MSG_NOSIGNAL);
        /* One that has lost its end gets no reply. */
        poll(&(struct pollfd){connection, POLLIN, 0}, 1, 50);
        close(connection);
    }
    await_ticks(&running, 5);
    process_stop(&running.server);
}
