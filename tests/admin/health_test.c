#include "admin/admin.h"
#include "admin/host.h"
#include "transport/udp/udp.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

TestSuite(health, .init = scratch_enter, .fini = scratch_remove);

static int check_health(const host *port, uv_loop_t *events, zeno_admin *admin, const zeno_tick_report *ticking)
{
    int connection = http_begin(port, "GET /healthz", "", "");
    for (int turn = 0; turn < 60000 && poll(&(struct pollfd){connection, POLLRDHUP, 0}, 1, 1) == 0; turn++) {
        if (ticking != NULL)
            zeno_admin_note_tick(admin, ticking);
        uv_run(events, UV_RUN_NOWAIT);
    }
    return http_finish(connection).status;
}

static void close_handle(uv_handle_t *handle, void *context)
{
    (void)context;
    uv_close(handle, NULL);
}

Test(health, fails_when_the_port_is_served_but_nothing_ticks)
{
    zeno_error error;
    uv_loop_t events;
    uv_loop_init(&events);
    zeno_settings settings = zeno_settings_default();
    zeno_loaded_map *loaded = zeno_loaded_map_load("", &error);
    zeno_transport *transport = zeno_udp_listen(&(zeno_udp_listen_options){"127.0.0.1", .peer_capacity = 128}, &error);
    zeno_match *match = zeno_match_create(
        &(zeno_match_options){
            .settings = &settings, .map = loaded->map, .mode = zeno_free_for_all(), .transport = transport},
        &error);
    zeno_log_queue *log = zeno_log_queue_open(STDERR_FILENO, false, &error);
    zeno_admin *admin =
        zeno_admin_open(&(zeno_admin_options){&events, match, .log = log, .address = "127.0.0.1"}, &error);
    cr_assert_not_null(admin, "%s", error.message);
    host port;
    snprintf(port.port, sizeof port.port, "%u", zeno_admin_port(admin));

    cr_expect_eq(check_health(&port, &events, admin, &(zeno_tick_report){0}), 200);
    usleep(1100000);
    cr_expect_eq(check_health(&port, &events, admin, NULL), 503);
    cr_expect_eq(check_health(&port, &events, admin, &(zeno_tick_report){0}), 200);
    cr_expect_eq(check_health(&port, &events, admin, &(zeno_tick_report){.is_stopping = true}), 503);

    uv_walk(&events, close_handle, NULL);
    uv_run(&events, UV_RUN_DEFAULT);
    uv_loop_close(&events);
    zeno_admin_close(admin);
    zeno_log_queue_close(log);
    zeno_match_destroy(match);
    zeno_transport_destroy(transport);
    zeno_loaded_map_release(loaded, NULL);
}

Test(health, the_probe_fails_while_the_server_is_stuck)
{
    host running = PLAIN_HOST();
    RUN(0, "ZENO_ADMIN_TOKEN_FILE=not-needed", CTL(&running), "health");
    kill(running.server.id, SIGSTOP);
    expect_text(RUN(1, CTL(&running), "health", "--timeout", "0.3").messages, "timed out");
    kill(running.server.id, SIGCONT);
    await_ticks(&running, 1);
    RUN(0, CTL(&running), "health");
    process_stop(&running.server);
}
