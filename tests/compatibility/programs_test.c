/* Programs that are built against 0.1's headers, as this file is, play on today's libraries and server. */
#include "compatibility/release.h"

#include <zeno/client.h>

#include <unistd.h>

static const char HILL_CONFIG[] = RELEASE_FOLDER "/examples/king_of_the_hill/server.json";

TestSuite(programs, .init = release_enter, .fini = scratch_remove);

static void win_a_round(const process *server)
{
    cr_expect_str_eq(RUN(0, OLD_PROGRAM("hill-client"), server->address).data, "you are red\nround over: red wins\n");
    expect_text(process_stop(server).messages, "the game mode is \"king_of_the_hill\"");
}

Test(programs, the_example_client_wins_a_round_of_the_example_mode)
{
    process server = LISTENING(SERVER, "--config", HILL_CONFIG, "--mode", MODE);
    win_a_round(&server);
}

Test(programs, and_of_the_mode_linked_into_a_server)
{
    scratch_write("quick.json", "{\"hill\": \"hill\", \"seconds_to_win\": 1}");
    process server = LISTENING(OLD_SERVER("hill-server"), "--config", HILL_CONFIG, "--mode-config", "quick.json");
    win_a_round(&server);
}

static zeno_client *join(const process *server, const char *name)
{
    zeno_client_options options = zeno_client_default_options();
    options.server = server->address;
    options.name = name;
    return zeno_client_connect(&options);
}

static zeno_client_player self_of(const zeno_client *client)
{
    zeno_client_self self = {0};
    zeno_client_get_self(client, &self);
    return self.player;
}

/* Updates both clients until the first has the event. On a busy machine a press can come too late to count, so `act`
 * is repeated. */
static zeno_client_event play_until(zeno_client *const *clients, zeno_client_event_type type,
                                    void (*act)(zeno_client *client))
{
    zeno_client_event event = {0};
    for (int frame = 0; frame < 15000; frame++) {
        act(clients[0]);
        zeno_client_update(clients[0]);
        zeno_client_update(clients[1]);
        while (zeno_client_next_event(clients[0], &event)) {
            cr_assert_leq(event.type, ZENO_CLIENT_EVENT_CORRECTION, "0.1 has no event %d", event.type);
            cr_assert(event.type != ZENO_CLIENT_EVENT_CORRECTION || event.kind < ZENO_CORRECTION_UNEXPLAINED);
            if (event.type == type)
                return event;
        }
        usleep(4000);
    }
    cr_assert_fail("no %s came", zeno_client_event_name(type));
    return event;
}

static void walk_and_jump(zeno_client *client)
{
    zeno_client_set_controls(client, &(zeno_client_controls){.move_x = 0.3f, .yaw_degrees = 90});
    zeno_client_jump(client);
}

static void stand(zeno_client *client)
{
    zeno_client_set_controls(client, &(zeno_client_controls){.yaw_degrees = 90});
}

static void shoot(zeno_client *client)
{
    const uint32_t direct = 2;
    zeno_client_player other;
    if (zeno_client_get_others(client, &other, 1) == 1 && other.alive)
        zeno_client_fire(client, direct, (zeno_xyz){other.position.x, other.position.y + 1, other.position.z},
                         ZENO_CLIENT_NOBODY);
}

Test(programs, a_client_joins_moves_shoots_and_reads_what_happened)
{
    process server = LISTENING(SERVER, "--config", "server.json", "--bots", "0");
    zeno_client *const clients[] = {join(&server, "Ada"), join(&server, "Bob")};
    zeno_client *ada = clients[0];

    zeno_client_event death = play_until(clients, ZENO_CLIENT_EVENT_DEATH, shoot);
    cr_expect(strcmp(death.name, "Bob") == 0 && strcmp(death.other_name, "Ada") == 0);
    cr_expect_eq(death.other, self_of(ada).id);

    double start_x = self_of(ada).position.x;
    play_until(clients, ZENO_CLIENT_EVENT_JUMP, walk_and_jump);
    play_until(clients, ZENO_CLIENT_EVENT_LAND, walk_and_jump);
    cr_expect_gt(self_of(ada).position.x, start_x + 0.5);
    cr_expect_float_eq(self_of(ada).yaw_degrees, 90, 0.1);

    zeno_client_leave(clients[1]);
    cr_expect_str_eq(play_until(clients, ZENO_CLIENT_EVENT_LEAVE, stand).name, "Bob");
    zeno_client_status status = zeno_client_get_status(ada);
    cr_expect(status.state == ZENO_CLIENT_PLAYING && status.tick_rate == 30);
    cr_expect_str_eq(status.server_name, "Zoë's yard");
    cr_expect_eq(zeno_client_get_map(ada).triangle_count, 25);
    cr_expect_gt(zeno_client_get_statistics(ada).snapshots, 0);
    zeno_client_destroy(ada);
    zeno_client_destroy(clients[1]);
    process_stop(&server);
}
