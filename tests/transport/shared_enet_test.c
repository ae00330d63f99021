/* A game may use the same copy of ENet, whose clock and allocator belong to the whole process. */
#include "transport/rig.h"

#include "base/random.h"
#include "transport/udp/endpoint.h"

#include <criterion/criterion.h>
#include <stdlib.h>

TestSuite(shared_enet, .fini = rig_clear);

Test(shared_enet, the_games_clock_is_left_alone)
{
    const enet_uint32 start_ms = 2000000000;
    enet_time_set(start_ms);
    rig_listen(RIG_UDP, 1);
    rig_join((zeno_link_conditions){0});
    rig_run(100);
    cr_assert_lt(enet_time_get() - start_ms, 600000);
}

static void set_clock_at_random(void)
{
    static zeno_random times = {7};
    enet_time_set((enet_uint32)zeno_random_next(&times));
}

static uint64_t datagrams_for_a_stream(party *client)
{
    uint64_t before = zeno_transport_count(client->transport).datagrams_sent;
    for (int step = 0; step < 100; step++) {
        cr_assert(rig_send(client, 0, ZENO_CHANNEL_RELIABLE, 30));
        rig_run(RIG_STEP_MS);
    }
    rig_run(500);
    return zeno_transport_count(client->transport).datagrams_sent - before;
}

Test(shared_enet, a_game_that_sets_the_clock_changes_no_resend_or_round_trip)
{
    rig_listen(RIG_UDP, 1);
    the.between = set_clock_at_random;
    party *client = rig_join((zeno_link_conditions){.latency_ms = 100});
    rig_run(500);
    cr_assert_leq(datagrams_for_a_stream(client), 105);
    cr_assert_float_eq(((zeno_endpoint *)client->transport)->host->peers->roundTripTime, 110, 30);

    rig_set_conditions(client, (zeno_link_conditions){.latency_ms = 100, .loss_percent = 20});
    cr_assert_gt(datagrams_for_a_stream(client), 100);
    rig_run(10000);
    cr_assert_eq(the.server.received[ZENO_CHANNEL_RELIABLE], 200);
    cr_assert_eq(client->ends + the.server.ends, 0);
}

static size_t allocations;

static void *count_allocation(size_t size)
{
    allocations++;
    return malloc(size);
}

Test(shared_enet, a_connection_leaves_the_games_allocator_in_place)
{
    ENetCallbacks callbacks = {.malloc = count_allocation, .free = free};
    cr_assert_eq(enet_initialize_with_callbacks(ENET_VERSION, &callbacks), 0);
    zeno_error error;
    /* It sends nothing before its first poll or flush. */
    zeno_transport *connection = zeno_transport_connect(&(zeno_connect_options){.server = "127.0.0.1"}, &error);
    cr_assert_not_null(connection, "%s", error.message);
    zeno_transport_destroy(connection);
    allocations = 0;
    enet_packet_destroy(enet_packet_create("own", 3, 0));
    cr_assert_gt(allocations, 0);
}
