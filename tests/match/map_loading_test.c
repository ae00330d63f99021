/* The loader's thread. Each test holds it up for as long as it likes, by making the cached file a named pipe. */
#include "match/networks.h"

#include "library/platform/platform.h"
#include "program/scratch_folder.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static rig *match;
static zeno_map_file_name file;

static void set_up(void)
{
    scratch_enter();
    match = rig_create(NULL);
    zeno_map_store_destroy(match->maps);
    match->maps = zeno_map_store_create(".");
    file = zeno_map_file_name_of(match->options.map->hash);
    cr_assert_eq(mkfifo(file.text, 0600), 0);
}

static void tear_down(void)
{
    rig_destroy(match);
    scratch_remove();
}

TestSuite(map_loading, .init = set_up, .fini = tear_down, .timeout = 120);

static rig_player *start_loading(void)
{
    rig_player *player = rig_connect(match, LINK(.latency_ms = 40), NULL);
    player->client->session.loads_in_background = true;
    rig_run(match, 1);
    cr_assert_eq(player->client->session.phase, ZENO_PHASE_LOADING);
    return player;
}

static void feed_loader(size_t size)
{
    int pipe = open(file.text, O_WRONLY);
    cr_assert(unlink(file.text) == 0 && write(pipe, match->options.map->bytes, size) == (ssize_t)size);
    close(pipe);
}

static void await_play(const rig_player *player)
{
    while (rig_state(player) < ZENO_CLIENT_PLAYING) {
        const zeno_stored_map *stored = player->client->session.stored_map;
        if (zeno_stored_map_is_loading(stored))
            zeno_clock_sleep(ZENO_MILLISECOND);
        else
            rig_run(match, 0.002);
    }
    assert_all_explained(player);
}

Test(map_loading, clients_share_one_slow_load_and_stay_connected_through_it)
{
    rig_player *quitter = start_loading();
    rig_player *first = start_loading();
    rig_player *second = start_loading();
    rig_remove(quitter);
    rig_run(match, 30);
    cr_assert_eq(rig_state(first), ZENO_CLIENT_CONNECTING);
    feed_loader(match->options.map->size);
    await_play(first);
    await_play(second);
    cr_assert_eq(first->client->session.map, second->client->session.map);
    cr_assert_eq(first->client->session.downloaded_bytes + second->client->session.downloaded_bytes, 0);
    cr_assert(first->last_log_line[0] == '\0' && zeno_match_count(match->match)->resumes == 0);
}

Test(map_loading, a_damaged_file_is_downloaded_and_cached_again)
{
    rig_player *first = start_loading();
    rig_player *second = start_loading();
    feed_loader(100);
    await_play(first);
    await_play(second);
    cr_assert_eq(first->client->session.map, second->client->session.map);
    struct stat status;
    cr_assert(stat(file.text, &status) == 0 && (size_t)status.st_size == match->options.map->size);
}

Test(map_loading, a_change_of_map_does_not_wait_for_the_load_of_the_last)
{
    rig_player *player = start_loading();
    rig_change_map(match, rig_floor_with(&(zeno_box){.center = {50, 1, 50}, .size = {2, 2, 2}}, 1));
    rig_run(match, 0.2);
    await_play(player);
    cr_assert_arr_eq(player->client->session.map->hash, match->options.map->hash, ZENO_MAP_HASH_SIZE);
    feed_loader(0);
}

Test(map_loading, a_client_and_its_store_are_destroyed_without_waiting_for_the_load)
{
    rig_remove(start_loading());
    zeno_map_store_destroy(match->maps);
    match->maps = NULL;
    feed_loader(match->options.map->size);
    assert_all_explained(rig_join(match, LINK(0)));
}
