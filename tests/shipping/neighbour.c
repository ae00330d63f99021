/* A game that has an ENet of its own, with its own allocator, and joins a Zeno server. The two must not meet. */
#include <enet/enet.h>
#include <zeno/client.h>

#include <stdio.h>
#include <stdlib.h>

static unsigned allocations;

static void *count_allocation(size_t size)
{
    allocations++;
    return malloc(size);
}

static int fail(const char *reason)
{
    fprintf(stderr, "%s\n", reason);
    return EXIT_FAILURE;
}

static bool join(const char *server, ENetHost *own_host)
{
    zeno_client_options options = zeno_client_default_options();
    options.server = server;
    zeno_client *client = zeno_client_connect(&options);
    zeno_client_self self = {0};
    while (!self.player.alive && zeno_client_get_status(client).state != ZENO_CLIENT_ENDED) {
        zeno_client_update(client);
        zeno_client_get_self(client, &self);
        enet_host_service(own_host, &(ENetEvent){0}, 4);
    }
    zeno_client_destroy(client);
    return self.player.alive;
}

int main(int count, char **arguments)
{
    if (count != 2)
        return fail("usage: neighbour HOST:PORT");
    ENetAddress address = {0};
    enet_initialize_with_callbacks(ENET_VERSION, &(ENetCallbacks){.malloc = count_allocation, .free = free});
    enet_address_set_host_ip(&address, "127.0.0.1");
    ENetHost *host = enet_host_create(&address, 1, 1, 0, 0);
    if (host == NULL)
        return fail("the game's own host cannot be made");

    allocations = 0;
    if (!join(arguments[1], host))
        return fail("the client did not join");
    if (allocations > 0)
        return fail("ENet is shared: the library used the game's allocator");
    enet_packet_destroy(enet_packet_create("own", 3, 0));
    if (allocations == 0)
        return fail("ENet is shared: the library replaced the game's allocator");
    enet_host_destroy(host);
    return EXIT_SUCCESS;
}
