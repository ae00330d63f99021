/* These say most under ThreadSanitizer. */
#include "engine/game.h"

#include <zeno/replay.h>

#include <pthread.h>

enum {
    THREADS = 4,
    TICKS = 40
};

typedef struct worker {
    pthread_t thread;
    game game;
    size_t players_replayed;
} worker;

static process server;
static zeno_map_store *maps;
static worker workers[THREADS];

TestSuite(threads, .init = scratch_enter, .fini = scratch_remove, .timeout = 300);

static void run_on_new_threads(void *(*run)(void *context))
{
    for (size_t i = 0; i < THREADS; i++)
        cr_assert_eq(pthread_create(&workers[i].thread, NULL, run, &workers[i]), 0);
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
}

static void *play(void *context)
{
    game_play(&((worker *)context)->game, TICKS);
    return NULL;
}

static void *join_and_play(void *context)
{
    worker *self = context;
    zeno_client_options options = zeno_client_default_options();
    options.maps = maps;
    options.link.latency_ms = (double)((self - workers) % 2 * 30);
    game_connect(&self->game, &server, options);
    return play(self);
}

static void *destroy_and_join(void *context)
{
    zeno_client_destroy(((worker *)context)->game.client);
    return join_and_play(context);
}

Test(threads, clients_play_at_once_on_one_map_and_move_between_threads)
{
    server = game_start_server(100);
    maps = zeno_map_store_create("cache");
    run_on_new_threads(join_and_play);
    run_on_new_threads(destroy_and_join);
    run_on_new_threads(play);

    zeno_client_map first = zeno_client_get_map(workers[0].game.client);
    cr_assert_gt(first.triangle_count, 0);
    for (size_t i = 0; i < THREADS; i++) {
        cr_assert_eq(zeno_client_get_map(workers[i].game.client).vertices, first.vertices);
        game_finish(&workers[i].game, 2 * (uint64_t)TICKS);
    }
    zeno_map_store_destroy(maps);
    process_stop(&server);
}

static void *watch(void *context)
{
    zeno_replay_error error;
    zeno_replay *replay = zeno_replay_open(RECORDINGS "/game-track.zrec", &error);
    if (replay != NULL) {
        zeno_replay_advance(replay, 1.0);
        ((worker *)context)->players_replayed = zeno_replay_get_players(replay, NULL, 0);
    }
    zeno_replay_close(replay);
    return NULL;
}

Test(threads, replays_play_at_once)
{
    run_on_new_threads(watch);
    for (size_t i = 0; i < THREADS; i++)
        cr_assert(workers[i].players_replayed > 0 && workers[i].players_replayed == workers[0].players_replayed);
}
