#include "bench/terrain.h"

#include <stdlib.h>
#include <string.h>

double zeno_terrain_height(double x, double z)
{
    return 2.0 * sin(x / 9.0) * cos(z / 7.0) + 0.5 * sin(x / 2.3 + z / 3.1);
}

/* The indices follow the vertices in one allocation. */
zeno_triangle_mesh zeno_terrain_create_over(uint32_t cells, uint32_t metres)
{
    uint32_t side = cells + 1;
    zeno_triangle_mesh mesh = {.vertex_count = side * side, .triangle_count = 2 * cells * cells};
    void *memory = malloc(mesh.vertex_count * sizeof(zeno_vector) + mesh.triangle_count * sizeof(uint32_t[3]));
    if (memory == NULL)
        return (zeno_triangle_mesh){0};
    zeno_vector *vertices = memory;
    uint32_t *indices = (uint32_t *)(vertices + mesh.vertex_count);
    mesh.vertices = vertices;
    mesh.indices = indices;

    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            double x = (double)column * metres / cells;
            double z = (double)row * metres / cells;
            uint32_t at = row * side + column;
            vertices[at] = (zeno_vector){(float)x, (float)zeno_terrain_height(x, z), (float)z};
            if (row < cells && column < cells) {
                const uint32_t cell[] = {at, at + side, at + 1, at + 1, at + side, at + side + 1};
                memcpy(indices, cell, sizeof cell);
                indices += 6;
            }
        }
    }
    return mesh;
}

zeno_triangle_mesh zeno_terrain_create(uint32_t cells)
{
    return zeno_terrain_create_over(cells, ZENO_TERRAIN_METRES);
}

void zeno_terrain_destroy(zeno_triangle_mesh *mesh)
{
    /* A mesh shows its vertices as const, though these are ours. */
    void *memory;
    memcpy(&memory, &mesh->vertices, sizeof memory);
    free(memory);
    *mesh = (zeno_triangle_mesh){0};
}
