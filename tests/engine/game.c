#include "engine/game.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

process game_start_server(unsigned crates)
{
    FILE *map = fopen("map.json", "we");
    cr_assert_not_null(map);
    fputs("{\"spawns\": [[0, 0, 0], [6, 0, 0], [0, 0, 6], [6, 0, 6]], \"shapes\": [", map);
    for (unsigned i = 0; i < crates; i++)
        fprintf(map, "{\"box\": {\"center\": [%u, 0, %u], \"size\": [1, 1, 1]}},", 200 + i % 50 * 2, i / 50 * 2);
    fputs("{\"box\": {\"center\": [0, -0.5, 0], \"size\": [200, 1, 200]}}]}", map);
    cr_assert_eq(fclose(map), 0);
    return LISTENING(SERVER, "--map", "map.json", "--step", DELICATE_STEP, "--bots", "2");
}

void game_connect(game *self, const process *server, zeno_client_options options)
{
    options.server = server->address;
    *self = (game){.client = zeno_client_connect_with_step(&options, zeno_step_load(DELICATE_STEP, NULL, 0))};
}

void game_play(game *self, uint64_t ticks)
{
    uint64_t last = self->tick + ticks;
    for (time_t deadline = time(NULL) + 60; self->tick < last && time(NULL) < deadline; usleep(4000)) {
        zeno_client_set_controls(self->client, &(zeno_client_controls){.move_x = 0.7f, .move_z = -0.3f, .run = true});
        zeno_client_fire(self->client, 0, (zeno_xyz){3.3, 0.1, 9.7}, ZENO_CLIENT_NOBODY);
        zeno_client_update(self->client);
        if (zeno_client_get_status(self->client).state == ZENO_CLIENT_ENDED)
            return;
        self->tick = zeno_client_get_statistics(self->client).snapshots;
    }
}

void game_finish(game *self, uint64_t least_ticks)
{
    cr_assert_geq(self->tick, least_ticks, "%s", zeno_client_get_status(self->client).reason);
    zeno_client_statistics statistics = zeno_client_get_statistics(self->client);
    cr_assert_gt(statistics.predicted_ticks, 0);
    cr_assert_eq(statistics.corrections[ZENO_CORRECTION_UNEXPLAINED], 0);
    zeno_client_destroy(self->client);
}
