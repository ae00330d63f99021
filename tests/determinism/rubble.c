#include "determinism/rubble.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum {
    CELLS = 64,
    SIDE = CELLS + 1,
    SPAWN_COUNT = 32,
};

static const zeno_position MIDDLE = {3990.0, -1003.0, -4001.0};

typedef struct rubble {
    zeno_vector vertices[SIDE * SIDE];
    uint32_t indices[CELLS * CELLS][6];
    zeno_spawn spawns[SPAWN_COUNT];
} rubble;

static double offset_of_line(uint32_t line)
{
    double cells = (double)line - CELLS / 2.0;
    return cells * (0.1 + 0.0003 * cells * cells);
}

static zeno_vector vertex_at(uint32_t column, uint32_t row, zeno_random *random)
{
    double x = offset_of_line(column);
    double z = offset_of_line(row);
    double roughness = zeno_random_chance(random, 0.03) ? 0.6 : 0.06;
    double y = 0.02 * (x * x + z * z) + zeno_random_between(random, 0.0, roughness);
    return (zeno_vector){(float)(MIDDLE.x + x), (float)(MIDDLE.y + y), (float)(MIDDLE.z + z)};
}

zeno_map *rubble_create(zeno_error *error)
{
    rubble *parts = calloc(1, sizeof *parts);
    if (parts == NULL) {
        zeno_fail(error, "out of memory");
        return NULL;
    }
    zeno_random random = {1};
    for (uint32_t at = 0; at < SIDE * SIDE; at++)
        parts->vertices[at] = vertex_at(at % SIDE, at / SIDE, &random);
    for (uint32_t cell = 0; cell < CELLS * CELLS; cell++) {
        uint32_t at = cell + cell / CELLS;
        const uint32_t corners[] = {at, at + SIDE, at + 1, at + 1, at + SIDE, at + SIDE + 1};
        memcpy(parts->indices[cell], corners, sizeof corners);
    }
    for (uint32_t i = 0; i < SPAWN_COUNT; i++)
        parts->spawns[i].position = parts->vertices[zeno_random_below(&random, SIDE * SIDE)];

    zeno_triangle_mesh mesh = {parts->vertices, SIDE * SIDE, (const uint32_t *)parts->indices, 2 * CELLS * CELLS};
    zeno_map *map = zeno_map_create(&mesh, parts->spawns, SPAWN_COUNT, NULL, 0, error);
    free(parts);
    return map;
}
