#include "bench/floors.h"

#include "bench/terrain.h"
#include "map_tool/model/polygon.h"

#include <stdlib.h>

static const double RADIUS = 100.0;
static const double SIDE = 177.0; /* of a square with the disc's area */

static zeno_vector *add_triangle(zeno_vector *next, zeno_position a, zeno_position b, zeno_position c)
{
    *next++ = zeno_position_offset((zeno_position){0}, a);
    *next++ = zeno_position_offset((zeno_position){0}, b);
    *next++ = zeno_position_offset((zeno_position){0}, c);
    return next;
}

static zeno_position on_rim(uint32_t corner, uint32_t corners)
{
    double angle = 2.0 * M_PI * (corner % corners) / corners;
    return (zeno_position){RADIUS * cos(angle), 0.0, -RADIUS * sin(angle)};
}

static zeno_position in_square(double across, double down, double angle)
{
    double x = (across - 0.5) * SIDE;
    double z = (down - 0.5) * SIDE;
    return (zeno_position){x * cos(angle) - z * sin(angle), 0.0, x * sin(angle) + z * cos(angle)};
}

static zeno_vector *add_cells(zeno_vector *next, uint32_t columns, uint32_t rows, double angle)
{
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            double west = (double)column / columns;
            double east = (column + 1.0) / columns;
            double north = (double)row / rows;
            double south = (row + 1.0) / rows;
            zeno_position south_west = in_square(west, south, angle);
            zeno_position north_east = in_square(east, north, angle);
            next = add_triangle(next, in_square(west, north, angle), south_west, north_east);
            next = add_triangle(next, north_east, south_west, in_square(east, south, angle));
        }
    }
    return next;
}

static zeno_vector *add_polygon(zeno_vector *next, uint32_t corners)
{
    static zeno_polygon polygon;
    polygon.count = corners;
    polygon.next = 1;
    for (uint32_t i = 0; i < corners; i++)
        polygon.corners[i] = on_rim(i, corners);
    while (polygon.count >= 3) {
        zeno_position triangle[3];
        zeno_polygon_clip(&polygon, triangle);
        next = add_triangle(next, triangle[0], triangle[1], triangle[2]);
    }
    return next;
}

static zeno_vector *add_floor(zeno_vector *next, floor_cut cut, uint32_t count)
{
    uint32_t cells = (uint32_t)sqrt(count / 2.0);
    if (cut == FLOOR_GRID)
        return add_cells(next, cells, cells, 0.0);
    if (cut == FLOOR_STRIPS)
        return add_cells(next, count / 2, 1, M_PI / 4.0);
    if (cut == FLOOR_POLYGON)
        return add_polygon(next, count);
    zeno_position hub = cut == FLOOR_CORNER_FAN ? on_rim(0, count) : (zeno_position){0};
    uint32_t skipped = cut == FLOOR_CORNER_FAN;
    for (uint32_t i = skipped; i < count - skipped; i++)
        next = add_triangle(next, hub, on_rim(i, count), on_rim(i + 1, count));
    return next;
}

/* The indices follow the vertices in one allocation, as a terrain's do. */
zeno_triangle_mesh floor_create(floor_cut cut, uint32_t triangles)
{
    zeno_vector *vertices = malloc(3 * (size_t)triangles * (sizeof(zeno_vector) + sizeof(uint32_t)));
    if (vertices == NULL)
        return (zeno_triangle_mesh){0};
    uint32_t count = (uint32_t)(add_floor(vertices, cut, triangles) - vertices);
    uint32_t *indices = (uint32_t *)(vertices + count);
    for (uint32_t i = 0; i < count; i++)
        indices[i] = i;
    return (zeno_triangle_mesh){vertices, count, indices, count / 3};
}

void floor_destroy(zeno_triangle_mesh *mesh)
{
    zeno_terrain_destroy(mesh);
}
