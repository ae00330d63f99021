#include "match/visibility/lattice.h"

#include "base/min_max.h"
#include "sim/collision/bounds.h"
#include "sim/collision/tree.h"

#include <string.h>

enum {
    LAST = ZENO_LATTICE_SIDE - 1
};

/* In spacings. Triangles are this much larger, so that no line slips between two that meet. */
#define OVERLAP 0.002

/* A triangle seen along one axis, in spacings from the cube's corner. */
typedef struct projection {
    double u[3], v[3], depth[3];
    double area; /* doubled, and signed */
} projection;

static double least_of(const double values[3])
{
    return ZENO_MIN(values[0], ZENO_MIN(values[1], values[2])) - OVERLAP;
}

static double most_of(const double values[3])
{
    return ZENO_MAX(values[0], ZENO_MAX(values[1], values[2])) + OVERLAP;
}

/* Narrows a span of u to where the line at `v` is inside the triangle. */
static void clip_span(const projection *flat, double v, double *first, double *last)
{
    double sign = flat->area > 0.0 ? 1.0 : -1.0;
    for (size_t i = 0; i < 3; i++) {
        double along_u = sign * (flat->u[(i + 1) % 3] - flat->u[i]);
        double along_v = sign * (flat->v[(i + 1) % 3] - flat->v[i]);
        double room = along_u * (v - flat->v[i]) + OVERLAP * (fabs(along_u) + fabs(along_v));
        if (along_v > 0.0)
            *last = ZENO_MIN(*last, flat->u[i] + room / along_v);
        else if (along_v < 0.0)
            *first = ZENO_MAX(*first, flat->u[i] + room / along_v);
    }
}

static void cut_along(zeno_lattice *lattice, size_t axis, const projection *flat)
{
    const double *u = flat->u, *v = flat->v, *depth = flat->depth;
    double slope_u = ((depth[1] - depth[0]) * (v[2] - v[0]) - (depth[2] - depth[0]) * (v[1] - v[0])) / flat->area;
    double slope_v = ((depth[2] - depth[0]) * (u[1] - u[0]) - (depth[1] - depth[0]) * (u[2] - u[0])) / flat->area;
    double nearest = ZENO_MAX(least_of(depth), 0.0);
    double furthest = ZENO_MIN(most_of(depth), LAST);
    int last_line = (int)floor(ZENO_MIN(most_of(v), LAST));
    for (int line = (int)ceil(ZENO_MAX(least_of(v), 0.0)); line <= last_line; line++) {
        double first = ZENO_MAX(least_of(u), 0.0);
        double last = ZENO_MIN(most_of(u), LAST);
        clip_span(flat, line, &first, &last);
        if (first > last)
            continue;
        for (int column = (int)ceil(first); column <= (int)last; column++) {
            double at = depth[0] + slope_u * (column - u[0]) + slope_v * (line - v[0]);
            if (at < nearest || at >= furthest)
                continue;
            uint32_t point[3];
            point[axis] = (uint32_t)at;
            point[(axis + 1) % 3] = (uint32_t)column;
            point[(axis + 2) % 3] = (uint32_t)line;
            lattice->cuts[axis][zeno_lattice_row(point[1], point[2])] |= UINT64_C(1) << point[0];
        }
    }
}

static void cut(zeno_lattice *lattice, const zeno_triangle *triangle, zeno_position corner)
{
    double by_axis[3][3];
    for (size_t i = 0; i < 3; i++) {
        by_axis[0][i] = ((double)triangle->corners[i].x - corner.x) / ZENO_LATTICE_SPACING;
        by_axis[1][i] = ((double)triangle->corners[i].y - corner.y) / ZENO_LATTICE_SPACING;
        by_axis[2][i] = ((double)triangle->corners[i].z - corner.z) / ZENO_LATTICE_SPACING;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        projection flat;
        memcpy(flat.depth, by_axis[axis], sizeof flat.depth);
        memcpy(flat.u, by_axis[(axis + 1) % 3], sizeof flat.u);
        memcpy(flat.v, by_axis[(axis + 2) % 3], sizeof flat.v);
        flat.area =
            (flat.u[1] - flat.u[0]) * (flat.v[2] - flat.v[0]) - (flat.u[2] - flat.u[0]) * (flat.v[1] - flat.v[0]);
        if (fabs(flat.area) > 1e-9)
            cut_along(lattice, axis, &flat);
    }
}

uint32_t zeno_lattice_component(zeno_lattice *lattice, uint32_t row, uint32_t x)
{
    uint32_t run = lattice->first_runs[row];
    for (uint64_t before = lattice->cuts[0][row] & ~(UINT64_MAX << x); before != 0; before &= before - 1)
        run++;
    uint32_t *parents = lattice->parents;
    while (parents[run] != run)
        run = parents[run] = parents[parents[run]];
    return run;
}

static void join_rows(zeno_lattice *lattice, size_t axis, uint32_t row, uint32_t next_row)
{
    uint64_t cuts = lattice->cuts[0][row] | lattice->cuts[0][next_row];
    for (uint64_t open = ~lattice->cuts[axis][row]; open != 0;) {
        uint32_t x = (uint32_t)__builtin_ctzll(open);
        uint32_t one = zeno_lattice_component(lattice, row, x);
        uint32_t other = zeno_lattice_component(lattice, next_row, x);
        lattice->parents[ZENO_MAX(one, other)] = ZENO_MIN(one, other);
        open &= ~zeno_lattice_run(cuts, x);
    }
}

/* Most rows are cut just as the one below is, and wholly joined to it, so they share its runs. */
static bool repeats_row_below(const zeno_lattice *lattice, uint32_t row)
{
    return row % ZENO_LATTICE_SIDE > 0 && lattice->cuts[0][row] == lattice->cuts[0][row - 1] &&
           lattice->cuts[1][row - 1] == 0;
}

static void join_runs(zeno_lattice *lattice)
{
    lattice->run_count = 0;
    for (uint32_t row = 0; row < ZENO_LATTICE_ROWS; row++) {
        bool repeats = repeats_row_below(lattice, row);
        if (repeats) {
            lattice->first_runs[row] = lattice->first_runs[row - 1];
        } else {
            lattice->first_runs[row] = lattice->run_count;
            for (uint64_t ends = lattice->cuts[0][row] | UINT64_C(1) << LAST; ends != 0;
                 ends &= ends - 1, lattice->run_count++)
                lattice->parents[lattice->run_count] = lattice->run_count;
            if (row % ZENO_LATTICE_SIDE > 0)
                join_rows(lattice, 1, row - 1, row);
        }
        uint32_t behind = row - ZENO_LATTICE_SIDE;
        if (row >= ZENO_LATTICE_SIDE && !(repeats && repeats_row_below(lattice, behind) &&
                                          lattice->cuts[2][behind] == lattice->cuts[2][behind - 1]))
            join_rows(lattice, 2, behind, row);
    }
}

uint32_t zeno_lattice_build(zeno_lattice *lattice, const zeno_collision *map, zeno_position corner)
{
    const float side = (float)(LAST * ZENO_LATTICE_SPACING);
    zeno_vector least = zeno_position_offset((zeno_position){0}, corner);
    zeno_bounds bounds = zeno_bounds_grown(
        (zeno_bounds){least, zeno_vector_add(least, (zeno_vector){side, side, side})}, (float)ZENO_LATTICE_SPACING);
    zeno_tree_search search;
    zeno_tree_search_start(&search, map, (zeno_tree_query){.bounds = bounds, .reach = bounds});
    uint32_t count = 0;
    for (uint32_t triangle; zeno_tree_search_next(&search, &triangle, 1) == 1; count++) {
        if (count == 0)
            memset(lattice, 0, offsetof(zeno_lattice, first_runs));
        cut(lattice, &map->triangles[triangle], corner);
        zeno_lattice_close_cracks(lattice, map, triangle, corner);
    }
    if (count > 0)
        join_runs(lattice);
    return count;
}
