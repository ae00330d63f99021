#include "bench/server/ground.h"

#include "base/random.h"
#include "bench/terrain.h"
#include "map/geometry.h"

#include <string.h>

enum {
    FENCE_SIDES = 4
};

static const double MIDDLE = ZENO_TERRAIN_METRES / 2.0;
static const double PEN_METRES = 14.0;

static bool add_terrain(zeno_geometry *geometry, zeno_error *error)
{
    zeno_triangle_mesh terrain = zeno_terrain_create(ZENO_TERRAIN_METRES);
    bool has_room = (terrain.triangle_count > 0 || zeno_fail(error, "out of memory")) &&
                    zeno_geometry_reserve(geometry, terrain.vertex_count + FENCE_SIDES * ZENO_BOX_VERTICES,
                                          terrain.triangle_count + FENCE_SIDES * ZENO_BOX_TRIANGLES, error);
    if (has_room) {
        memcpy(geometry->vertices, terrain.vertices, terrain.vertex_count * sizeof *terrain.vertices);
        memcpy(geometry->indices, terrain.indices, (size_t)terrain.triangle_count * 3 * sizeof *terrain.indices);
        geometry->vertex_count = terrain.vertex_count;
        geometry->triangle_count = terrain.triangle_count;
    }
    zeno_terrain_destroy(&terrain);
    return has_room;
}

static void add_fence(zeno_geometry *geometry)
{
    for (int side = -1; side <= 1; side += 2) {
        double across = MIDDLE + side * (PEN_METRES + 1.0) / 2.0;
        zeno_geometry_add_box(geometry, &(zeno_box){.center = {across, 0, MIDDLE}, .size = {1, 40, PEN_METRES + 2}});
        zeno_geometry_add_box(geometry, &(zeno_box){.center = {MIDDLE, 0, across}, .size = {PEN_METRES + 2, 40, 1}});
    }
}

static void add_decks(zeno_geometry *geometry)
{
    for (int deck = 0; deck < 2; deck++)
        zeno_geometry_add_box(
            geometry, &(zeno_box){.center = {MIDDLE, GROUND_DECK_HEIGHT - 0.1, MIDDLE + deck * GROUND_RANGE_METRES},
                                  .size = {16, 0.2, 2}});
}

zeno_map *ground_create(ground_kind kind, zeno_error *error)
{
    static zeno_spawn spawns[ZENO_MAP_MOST_SPAWNS];
    zeno_random random = {1};
    double reach = kind == GROUND_PEN ? PEN_METRES / 2.0 - 0.5 : MIDDLE - 3.0;
    for (size_t i = 0; i < ZENO_MAP_MOST_SPAWNS; i++) {
        double x = MIDDLE + zeno_random_between(&random, -reach, reach);
        double z = MIDDLE + zeno_random_between(&random, -reach, reach);
        spawns[i] = (zeno_spawn){.position = {(float)x, (float)(zeno_terrain_height(x, z) + 0.2), (float)z}};
    }

    zeno_geometry geometry = {0};
    zeno_map *map = NULL;
    if (add_terrain(&geometry, error)) {
        if (kind == GROUND_PEN)
            add_fence(&geometry);
        if (kind == GROUND_RANGE)
            add_decks(&geometry);
        zeno_triangle_mesh mesh = zeno_geometry_mesh(&geometry);
        map = zeno_map_create(&mesh, spawns, ZENO_MAP_MOST_SPAWNS, NULL, 0, error);
    }
    zeno_geometry_free(&geometry);
    return map;
}
