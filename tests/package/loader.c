/* Uses the client library as an engine's FFI does, through dlopen alone: joins a server, and unloads it again.
 * The program has a use of its own for ENet, which must still work afterwards. */
#include <zeno/client.h>

#include <dlfcn.h>
#include <enet/enet.h>
#include <stdio.h>
#include <threads.h>

#define FOUND(library, name) ((__typeof__(&(name)))dlsym(library, #name))

static bool join(const char *path, const char *server)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        fprintf(stderr, "%s\n", dlerror());
        return false;
    }
    zeno_client_options options = FOUND(library, zeno_client_default_options)();
    options.server = server;
    zeno_client *client = FOUND(library, zeno_client_connect)(&options);
    zeno_client_self self = {0};
    while (!self.player.alive && FOUND(library, zeno_client_get_status)(client).state != ZENO_CLIENT_ENDED) {
        FOUND(library, zeno_client_update)(client);
        FOUND(library, zeno_client_get_self)(client, &self);
        thrd_sleep(&(struct timespec){.tv_nsec = 4000000}, NULL);
    }
    FOUND(library, zeno_client_destroy)(client);
    return dlclose(library) == 0 && self.player.alive;
}

int main(int count, char **arguments)
{
    for (int round = 0; round < 2; round++)
        if (count != 3 || !join(arguments[1], arguments[2]))
            return 1;
    enet_packet_destroy(enet_packet_create("own", 3, 0));
    return 0;
}
