/* Closes the cracks between the pieces of a level. One crack would join a whole cube to the void behind its walls. */
#include "match/visibility/lattice.h"

#include "base/min_max.h"
#include "sim/collision/bounds.h"
#include "sim/collision/tree.h"

static bool has_corner(const zeno_triangle *triangle, zeno_vector point)
{
    for (const zeno_vector *corner = triangle->corners; corner < triangle->corners + 3; corner++)
        if (corner->x == point.x && corner->y == point.y && corner->z == point.z)
            return true;
    return false;
}

static bool is_shared(const zeno_collision *map, uint32_t triangle, zeno_vector from, zeno_vector to)
{
    zeno_vector middle = zeno_vector_scale(zeno_vector_add(from, to), 0.5f);
    zeno_bounds bounds = zeno_bounds_grown((zeno_bounds){middle, middle}, 0.001f);
    zeno_tree_search search;
    zeno_tree_search_start(&search, map, (zeno_tree_query){.bounds = bounds, .reach = bounds});
    for (uint32_t other; zeno_tree_search_next(&search, &other, 1) == 1;)
        if (other != triangle && has_corner(&map->triangles[other], from) && has_corner(&map->triangles[other], to))
            return true;
    return false;
}

static void fill_point(zeno_lattice *lattice, uint32_t x, uint32_t y, uint32_t z)
{
    uint32_t row = zeno_lattice_row(y, z);
    uint64_t bit = UINT64_C(1) << x;
    lattice->filled[row] |= bit;
    lattice->cuts[0][row] |= bit | bit >> 1;
    lattice->cuts[1][row] |= bit;
    lattice->cuts[2][row] |= bit;
    lattice->cuts[1][row - (y > 0)] |= bit;
    lattice->cuts[2][row - (z > 0 ? ZENO_LATTICE_SIDE : 0)] |= bit;
}

/* `at` is in spacings from the cube's corner. */
static void fill_around(zeno_lattice *lattice, zeno_vector at)
{
    for (uint32_t corner = 0; corner < 8; corner++) {
        zeno_vector point = {floorf(at.x) + (float)(corner & 1), floorf(at.y) + (float)(corner >> 1 & 1),
                             floorf(at.z) + (float)(corner >> 2)};
        if (ZENO_MIN(point.x, ZENO_MIN(point.y, point.z)) >= 0.0f &&
            ZENO_MAX(point.x, ZENO_MAX(point.y, point.z)) < ZENO_LATTICE_SIDE &&
            zeno_vector_length(zeno_vector_subtract(point, at)) <= 1.0f)
            fill_point(lattice, (uint32_t)point.x, (uint32_t)point.y, (uint32_t)point.z);
    }
}

void zeno_lattice_close_cracks(zeno_lattice *lattice, const zeno_collision *map, uint32_t triangle,
                               zeno_position corner)
{
    const float per_metre = (float)(1.0 / ZENO_LATTICE_SPACING);
    const float half_side = 0.5f * ZENO_LATTICE_SIDE;
    for (size_t i = 0; i < 3; i++) {
        zeno_vector from = map->triangles[triangle].corners[i];
        zeno_vector to = map->triangles[triangle].corners[(i + 1) % 3];
        zeno_vector start =
            zeno_vector_scale(zeno_position_offset(corner, zeno_position_moved((zeno_position){0}, from)), per_metre);
        zeno_vector edge = zeno_vector_scale(zeno_vector_subtract(to, from), per_metre);
        zeno_vector along = zeno_vector_direction(edge, (zeno_vector){0});

        /* Only the stretch that passes the cube is walked, in half spacings. */
        float nearest =
            zeno_vector_dot(along, zeno_vector_subtract((zeno_vector){half_side, half_side, half_side}, start));
        int first = (int)(2.0f * ZENO_MAX(nearest - ZENO_LATTICE_SIDE, 0.0f));
        int last = (int)(2.0f * ZENO_MIN(nearest + ZENO_LATTICE_SIDE, zeno_vector_length(edge)));
        if (first > last || is_shared(map, triangle, from, to))
            continue;
        for (int step = first; step <= last; step++)
            fill_around(lattice, zeno_vector_add(start, zeno_vector_scale(along, 0.5f * (float)step)));
    }
}
