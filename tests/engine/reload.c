/* zeno-reload LIBRARY SERVER [STEP]
 *
 * Loads the client library, uses it and unloads it, again and again as an editor does, in a game's floating-point mode.
 * Every other round plays; the rest unload while the map is loading. It fails if the library stays loaded, or if the
 * process holds more and more. It is a plain program that links nothing of Zeno's, so that it can try any build. */
#include "game_float_mode.h"
#include "system.h"

#include <zeno/client.h>

#include <stdio.h>
#include <stdlib.h>

#define CALL(name) ((__typeof__(&(name)))system_find(library, #name))

enum {
    /* The system's libraries and the allocator's caches fill up at first. */
    WARMING_ROUNDS = 4,
    ROUNDS = 12,
    TICKS_PLAYED = 15,
    MOST_WAITS = 60000,
    /* The allocator's caches count as held, and go on filling. */
    MOST_HEAP_GROWTH_BYTES = 64 * 1024,
};

typedef struct editor {
    const char *library_path;
    const char *server;
    const char *step_path;
    unsigned long long float_mode;
    uint64_t tick;
    unsigned loads_abandoned;
} editor;

static void require(bool holds, const char *complaint)
{
    if (holds)
        return;
    fprintf(stderr, "zeno-reload: %s\n", complaint);
    exit(EXIT_FAILURE);
}

static void after_tick(void *context, zeno_client *client, uint64_t tick)
{
    (void)client;
    editor *self = context;
    self->tick = tick;
    require(game_read_float_mode() == self->float_mode, "a callback ran in another floating-point mode");
}

static zeno_client *connect_client(editor *self, void *library)
{
    char message[512] = "";
    const zeno_step *step = self->step_path ? CALL(zeno_step_load)(self->step_path, message, sizeof message) : NULL;
    require(message[0] == '\0', message);
    zeno_client_options options = CALL(zeno_client_default_options)();
    options.server = self->server;
    options.context = self;
    options.after_tick = after_tick;
    zeno_client *client = CALL(zeno_client_connect_with_step)(&options, step);
    require(client != NULL, "out of memory");
    CALL(zeno_client_set_controls)(client, &(zeno_client_controls){.move_x = 0.6f, .move_z = 0.3f});
    return client;
}

static void use(editor *self, void *library, bool plays)
{
    zeno_client *client = connect_client(self, library);
    self->tick = 0;
    for (int waits = 0; self->tick < TICKS_PLAYED; waits++) {
        system_sleep_ms(1);
        CALL(zeno_client_update)(client);
        zeno_client_status status = CALL(zeno_client_get_status)(client);
        require(status.state != ZENO_CLIENT_ENDED, status.reason);
        require(waits < MOST_WAITS, "the client never played");
        if (!plays && status.state == ZENO_CLIENT_DOWNLOADING && status.map_bytes_received == status.map_bytes) {
            self->loads_abandoned++;
            break;
        }
    }
    require(CALL(zeno_client_get_statistics)(client).corrections[ZENO_CORRECTION_UNEXPLAINED] == 0,
            "a correction was unexplained");
    CALL(zeno_client_leave)(client);
    CALL(zeno_client_free)(client);
    require(game_read_float_mode() == self->float_mode, "the library changed the floating-point mode");
}

static void run_round(editor *self, bool plays)
{
    void *library = system_load(self->library_path);
    require(library != NULL, "the library did not load");
    require(system_is_loaded(self->library_path), "cannot tell whether the library is loaded");
    game_set_float_mode(ODDEST_FLOAT_MODE);
    self->float_mode = game_read_float_mode();
    use(self, library, plays);
    game_set_float_mode(DEFAULT_FLOAT_MODE);

    /* On Windows, a thread that is loading a map keeps the library until it ends. */
    system_unload(library);
    for (int waits = 0; system_is_loaded(self->library_path); waits++) {
        require(waits < MOST_WAITS, "the library stayed loaded");
        system_sleep_ms(1);
    }
}

int main(int count, char **arguments)
{
    if (count != 3 && count != 4) {
        fputs("usage: zeno-reload LIBRARY SERVER [STEP]\n", stderr);
        return 2;
    }
    editor self = {.library_path = arguments[1], .server = arguments[2], .step_path = arguments[3]};
    system_holdings before = {0};
    for (int round = 0; round < ROUNDS; round++) {
        if (round == WARMING_ROUNDS)
            before = system_count_holdings();
        run_round(&self, round % 2 == 1);
    }
    system_holdings after = system_count_holdings();
    printf("%d rounds; maps left loading: %u; heap bytes %zu to %zu; handles %zu to %zu; images %zu to %zu\n", ROUNDS,
           self.loads_abandoned, before.heap_bytes, after.heap_bytes, before.handles, after.handles, before.images,
           after.images);
    require(after.heap_bytes <= before.heap_bytes + MOST_HEAP_GROWTH_BYTES, "the heap grows");
    require(after.handles <= before.handles, "handles are left open");
    require(after.images <= before.images, "libraries are left loaded");
    return EXIT_SUCCESS;
}
