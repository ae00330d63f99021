#include "admin/host.h"
#include "admin/sidecar.h"
#include "agones/agones.h"
#include "program/clocks.h"

#include <stdlib.h>
#include <unistd.h>

#define COUNT(clients) "PATCH /v1beta1/counters/players {\"count\": \"" #clients "\", \"capacity\": \"8\"}"
#define GAME_SERVER(variable) variable, TOKEN_VARIABLE, ADMIN_SERVER, "--max-players", "10", "--bots", "2"

static void clean_up(void)
{
    sidecar_stop();
    scratch_remove();
}

TestSuite(agones, .init = scratch_enter, .fini = clean_up);

Test(agones, a_server_is_ready_counts_its_clients_and_shuts_down_when_its_allocated_match_empties)
{
    const char *variable = sidecar_reserve();
    host running = host_await(START(GAME_SERVER(variable)));
    process_await(&running.server, "the sidecar does not answer");
    sidecar_start("Scheduled", true);
    sidecar_await("POST /ready {}", 1);

    process visitor = START(CLIENT(running.server.address));
    sidecar_await(COUNT(1), 1);
    process_stop(&visitor);
    sidecar_await(COUNT(0), 2);
    sidecar_set_state("Allocated");
    process_await(&running.server, "Agones: allocated");
    await_ticks(&running, 40);
    cr_expect_eq(sidecar_count("/shutdown"), 0, "a visit before the allocation is not the match");

    process bots = START(BOTS(running.server.address), "--count", "3");
    sidecar_await(COUNT(3), 1);
    sidecar_await("POST /health {}", 2);
    process_stop(&bots);
    sidecar_await("POST /shutdown {}", 1);
    expect_text(RUN(1, CLIENT(running.server.address)).messages, "takes no new players");
    expect_text(process_stop(&running.server).messages, "the last player has left");
    cr_expect(sidecar_count("/ready") == 1 && sidecar_count("/shutdown") == 1);
}

Test(agones, an_allocated_server_is_not_offered_again_and_gives_up_if_nobody_comes)
{
    const char *variable = sidecar_reserve();
    sidecar_start("Allocated", true);
    host running = host_await(START(GAME_SERVER(variable), "--set", "allocation_timeout=1"));
    sidecar_await("POST /shutdown {}", 1);
    expect_text(process_stop(&running.server).messages, "nobody came");
    cr_expect_eq(sidecar_count("/ready"), 0);
}

Test(agones, a_fleet_with_no_counter_still_works_and_a_drained_server_leaves_it)
{
    const char *variable = sidecar_reserve();
    sidecar_start("Scheduled", false);
    host running = host_await(START(GAME_SERVER(variable)));
    sidecar_await("POST /ready {}", 1);
    api(&running, 200, "PUT /v1/drain", "");
    sidecar_await("POST /shutdown {}", 1);
    expect_text(process_stop(&running.server).messages, "/v1beta1/counters/players got status 500");
}

Test(agones, a_server_that_stops_by_itself_says_so)
{
    const char *variable = sidecar_reserve();
    sidecar_start("Scheduled", true);
    RUN(0, GAME_SERVER(variable), "--duration", "0.1");
    sidecar_await("POST /shutdown {}", 1);
}

Test(agones, health_is_reported_only_while_the_match_ticks)
{
    uint16_t port = (uint16_t)strtol(strchr(sidecar_reserve(), '=') + 1, NULL, 10);
    sidecar_start("Scheduled", true);
    zeno_error error;
    zeno_agones *agones = zeno_agones_open(&(zeno_agones_options){.port = port, .capacity = 8}, &error);
    zeno_agones_note_tick(agones, 0, false, zeno_clock_now() - 2 * ZENO_SECOND);
    sidecar_await("POST /ready {}", 1);
    cr_expect_eq(sidecar_count("/health"), 0);
    for (int tick = 0; tick < 3000 && sidecar_count("/health") == 0; tick++) {
        zeno_agones_note_tick(agones, 0, false, zeno_clock_now());
        usleep(20000);
    }
    cr_expect_gt(sidecar_count("/health"), 0);
    zeno_agones_close(agones);
}

Test(agones, a_bad_port_is_named)
{
    expect_text(RUN(2, "AGONES_SDK_HTTP_PORT=http", SERVER).messages, "AGONES_SDK_HTTP_PORT is http");
}
