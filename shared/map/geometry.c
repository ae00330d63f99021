#include "map/geometry.h"

#include <assert.h>
#include <stdlib.h>

/* Bit 0 of a corner's number is its side along X, bit 1 along Y, bit 2 along Z. Anticlockwise from outside. */
static const uint32_t BOX_TRIANGLES[ZENO_BOX_TRIANGLES][3] = {
    {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}, {0, 1, 5}, {0, 5, 4},
    {2, 6, 7}, {2, 7, 3}, {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6},
};

/* Returns NULL when out of memory, leaving the items as they were. */
static void *grown(void *items, uint32_t *capacity, uint32_t needed, size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    uint32_t larger = needed + *capacity + 1;
    items = realloc(items, larger * item_size);
    if (items)
        *capacity = larger;
    return items;
}

bool zeno_geometry_reserve(zeno_geometry *geometry, uint32_t vertices, uint32_t triangles, zeno_error *error)
{
    if (vertices > ZENO_MAP_MOST_VERTICES - geometry->vertex_count ||
        triangles > ZENO_MAP_MOST_TRIANGLES - geometry->triangle_count)
        return zeno_fail(error, "a map holds at most %d vertices and %d triangles", ZENO_MAP_MOST_VERTICES,
                         ZENO_MAP_MOST_TRIANGLES);
    zeno_vector *points =
        grown(geometry->vertices, &geometry->vertex_capacity, geometry->vertex_count + vertices, sizeof *points);
    if (points)
        geometry->vertices = points;
    uint32_t *indices = grown(geometry->indices, &geometry->triangle_capacity, geometry->triangle_count + triangles,
                              3 * sizeof *indices);
    if (indices)
        geometry->indices = indices;
    return (points && indices) || zeno_fail(error, "out of memory");
}

void zeno_geometry_add_vertex(zeno_geometry *geometry, zeno_position position)
{
    assert(geometry->vertex_count < geometry->vertex_capacity);
    /* Adding 0 turns -0 into 0, so that equal shapes have equal bytes. */
    geometry->vertices[geometry->vertex_count++] =
        (zeno_vector){(float)position.x + 0.0f, (float)position.y + 0.0f, (float)position.z + 0.0f};
}

void zeno_geometry_add_triangle(zeno_geometry *geometry, uint32_t first, const uint32_t corners[3])
{
    assert(geometry->triangle_count < geometry->triangle_capacity);
    for (uint32_t i = 0; i < 3; i++)
        geometry->indices[3 * geometry->triangle_count + i] = first + corners[i];
    geometry->triangle_count++;
}

void zeno_geometry_add_box(zeno_geometry *geometry, const zeno_box *box)
{
    uint32_t first = geometry->vertex_count;
    for (uint32_t corner = 0; corner < ZENO_BOX_VERTICES; corner++) {
        zeno_position offset = {box->size.x * (corner & 1 ? 0.5 : -0.5), box->size.y * (corner & 2 ? 0.5 : -0.5),
                                box->size.z * (corner & 4 ? 0.5 : -0.5)};
        offset = zeno_rotated(offset, box->rotation_degrees);
        zeno_geometry_add_vertex(
            geometry, (zeno_position){box->center.x + offset.x, box->center.y + offset.y, box->center.z + offset.z});
    }
    for (size_t i = 0; i < ZENO_BOX_TRIANGLES; i++)
        zeno_geometry_add_triangle(geometry, first, BOX_TRIANGLES[i]);
}

zeno_triangle_mesh zeno_geometry_mesh(const zeno_geometry *geometry)
{
    return (zeno_triangle_mesh){geometry->vertices, geometry->vertex_count, geometry->indices,
                                geometry->triangle_count};
}

void zeno_geometry_free(zeno_geometry *geometry)
{
    free(geometry->vertices);
    free(geometry->indices);
    *geometry = (zeno_geometry){0};
}

/* Turns (a, b) from the first axis toward the second: whole quarters by swapping, and the rest, at most 45 degrees, by
 * Taylor series that are as precise there as a double is. */
static void turn(double *a, double *b, double degrees)
{
    if (degrees == 0.0)
        return;
    double quarters = floor(degrees / 90.0 + 0.5);
    double radians = (degrees - 90.0 * quarters) * (M_PI / 180.0);
    double sine = 1.0;
    double cosine = 1.0;
    for (int power = 18; power > 0; power -= 2) {
        sine = 1.0 - sine * radians * radians / (power * (power + 1));
        cosine = 1.0 - cosine * radians * radians / (power * (power - 1));
    }
    sine *= radians;

    double turned[2] = {*a * cosine - *b * sine, *a * sine + *b * cosine};
    uint64_t quarter = (uint64_t)(int64_t)quarters % 4;
    const double cycle[4] = {turned[0], -turned[1], -turned[0], turned[1]};
    *a = cycle[quarter];
    *b = cycle[(quarter + 3) % 4];
}

zeno_position zeno_rotated(zeno_position point, zeno_position degrees)
{
    turn(&point.y, &point.z, degrees.x);
    turn(&point.z, &point.x, degrees.y);
    turn(&point.x, &point.y, degrees.z);
    return point;
}
