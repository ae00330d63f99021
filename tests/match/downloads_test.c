#include "match/networks.h"

#include "library/platform/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The usual floor, and vertices that no triangle uses: all of the bytes, and none of the time to build a tree. */
static zeno_map *map_of_size(size_t megabytes)
{
    zeno_map *floor = rig_floor_with(NULL, 0);
    zeno_triangle_mesh mesh = floor->mesh;
    mesh.vertex_count = (uint32_t)(megabytes * 1024 * 1024 / sizeof(zeno_vector));
    zeno_vector *vertices = calloc(mesh.vertex_count, sizeof *vertices);
    cr_assert_not_null(vertices);
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        vertices[i] = i < floor->mesh.vertex_count ? floor->mesh.vertices[i] : (zeno_vector){(float)(i % 4001), 0, 0};
    mesh.vertices = vertices;
    zeno_error error;
    zeno_map *map = zeno_map_create(&mesh, floor->spawns, floor->spawn_count, NULL, 0, &error);
    cr_assert_not_null(map, "%s", error.message);
    free(vertices);
    zeno_map_destroy(floor);
    return map;
}

static rig_player *connect_with_store(rig *rig, zeno_link_conditions link, zeno_map_store *store)
{
    zeno_client_options options = zeno_client_default_options();
    options.maps = store;
    return rig_connect(rig, link, &options);
}

TestOnBothNetworks(downloads, a_32_mb_map_arrives_over_a_poor_link_while_sixteen_play_undisturbed)
{
    options.map = map_of_size(32);
    options.frame = 7900001;
    rig *rig = rig_create(&options);
    uint8_t *copy = memcpy(malloc(options.map->size), options.map->bytes, options.map->size);
    cr_assert_not_null(zeno_map_store_obtain(rig->maps, options.map->hash, &copy, options.map->size, false));
    for (int i = 0; i < 16; i++)
        rig_give_brain(rig_connect(rig, LINK(.latency_ms = 50), NULL), ZENO_BEHAVIOR_ROAM);
    rig_run(rig, 3);
    uint64_t missed = zeno_match_count(rig->match)->inputs_missed;

    zeno_map_store *store = zeno_map_store_create(NULL);
    rig_player *newcomer = connect_with_store(rig, LINK(.latency_ms = 150, .loss_percent = 2), store);
    uint64_t received = 0;
    int steps_of_progress = 0;
    for (int second = 0; second < 120 && rig_state(newcomer) < ZENO_CLIENT_PLAYING; second++) {
        cr_assert_eq(zeno_match_count(rig->match)->inputs_missed, missed);
        rig_run(rig, 1);
        zeno_client_status status = zeno_client_get_status(newcomer->client);
        cr_assert_geq(status.map_bytes_received, received);
        steps_of_progress += status.map_bytes_received > received;
        received = status.map_bytes_received;
    }
    assert_all_explained(newcomer);
    cr_assert_gt(steps_of_progress, 7);
    cr_assert_arr_eq(newcomer->client->session.map->hash, options.map->hash, ZENO_MAP_HASH_SIZE);
    for (int i = 0; i < 16; i++) {
        cr_assert_eq(rig_all_corrections(&rig->players[i]), 0);
        cr_assert_eq(zeno_client_get_statistics(rig->players[i].client).snapshots_lost, 0);
    }
    cr_assert_eq(zeno_match_count(rig->match)->resumes, 0);
    rig_remove(newcomer);
    zeno_map_store_destroy(store);
    rig_destroy(rig);
}

static uint64_t bytes_to_join(rig *rig, const char *directory)
{
    zeno_map_store *store = zeno_map_store_create(directory);
    rig_player *player = connect_with_store(rig, LINK(0), store);
    rig_run(rig, 2);
    assert_all_explained(player);
    uint64_t bytes = zeno_transport_count(player->link).bytes_received;
    rig_remove(player);
    zeno_map_store_destroy(store);
    return bytes;
}

Test(downloads, a_map_is_cached_by_its_hash_and_a_damaged_copy_is_fetched_again)
{
    char directory[] = "/tmp/zeno-cache-XXXXXX";
    cr_assert_not_null(mkdtemp(directory));
    rig_options options = rig_default_options();
    options.map = map_of_size(1);
    zeno_map_file_name name = zeno_map_file_name_of(options.map->hash);
    rig *rig = rig_create(&options);
    cr_assert_gt(bytes_to_join(rig, directory), 1000000);
    cr_assert_lt(bytes_to_join(rig, directory), 20000);

    cr_assert(zeno_platform_write_file(directory, name.text, options.map->bytes, options.map->size - 1));
    cr_assert_gt(bytes_to_join(rig, directory), 1000000);
    cr_assert_lt(bytes_to_join(rig, directory), 20000);

    zeno_platform_trim_directory(directory, name.text, 0);
    cr_assert_eq(rmdir(directory), 0, "the map was the only file");
    rig_destroy(rig);
}

Test(downloads, a_client_that_is_loading_the_next_map_is_not_counted_as_cut_off)
{
    rig *rig = rig_create(NULL);
    rig_player *player = rig_join(rig, LINK(.latency_ms = 200));
    rig_change_map(rig, rig_floor_with(&(zeno_box){.center = {50, 1, 50}, .size = {2, 2, 2}}, 1));
    rig_run(rig, 0.2);
    cr_assert_eq(rig_state(player), ZENO_CLIENT_DOWNLOADING);
    zeno_totals tally = {0};
    zeno_totals_add(&tally, &(zeno_client_watch){.joined = true}, player->client, true);
    cr_assert(tally.connected == 1 && tally.disconnected == 0);
    rig_destroy(rig);
}
