/* A game that plays on a real server through the public functions. Only the first and the last function assert, so the
 * others may run on any thread. */
#ifndef ZENO_TESTS_ENGINE_GAME_H
#define ZENO_TESTS_ENGINE_GAME_H

#include "end_to_end/process.h"

#include <zeno/client.h>

typedef struct game {
    zeno_client *client;
    uint64_t tick; /* counts snapshots */
} game;

/* With the delicate step and two bots, on a floor with this many crates far off. */
process game_start_server(unsigned crates);

void game_connect(game *self, const process *server, zeno_client_options options);

/* Runs and shoots for this many ticks, unless the session ends or a minute passes. */
void game_play(game *self, uint64_t ticks);

/* Checks that it has played exactly, and destroys its client. */
void game_finish(game *self, uint64_t least_ticks);

#endif
