#include "map_tool/spawns/walk_grid.h"

#include "map_tool/progress/progress.h"

#include <stdlib.h>

#define STRIDE_METRES 0.5
#define STRAY_METRES 0.05 /* how far from a foothold a player may end and still be on it */
#define STOREY_METRES 0.25

enum {
    WANTED_SAMPLES = 60000,
    MOST_SAMPLES = 8 * WANTED_SAMPLES,
};

static zeno_rectangle rectangle_within(const zeno_face *face, zeno_rectangle limit)
{
    const zeno_vector *at = face->corners;
    return (zeno_rectangle){fmax(limit.west, (double)fminf(at[0].x, fminf(at[1].x, at[2].x))),
                            fmin(limit.east, (double)fmaxf(at[0].x, fmaxf(at[1].x, at[2].x))),
                            fmax(limit.north, (double)fminf(at[0].z, fminf(at[1].z, at[2].z))),
                            fmin(limit.south, (double)fmaxf(at[0].z, fmaxf(at[1].z, at[2].z)))};
}

static double choose_spacing(const zeno_ground *ground, zeno_rectangle limit)
{
    double area = 0.0;
    for (uint32_t i = 0; i < ground->mesh->triangle_count; i++) {
        zeno_face face = zeno_ground_face(ground, i);
        zeno_rectangle part = rectangle_within(&face, limit);
        if (zeno_ground_is_level(ground, &face) && part.west < part.east && part.north < part.south)
            area += fmin((double)face.area, (part.east - part.west) * (part.south - part.north));
    }
    return STRIDE_METRES * fmax(1.0, ceil(sqrt(area / WANTED_SAMPLES) / STRIDE_METRES));
}

/* Lines run through the middles of squares, because walls and edges tend to stand on round coordinates. */
static double line_at(const zeno_walk_grid *grid, int32_t line)
{
    return (line + 0.5) * grid->spacing_metres;
}

static int32_t first_line_from(const zeno_walk_grid *grid, double metres)
{
    return (int32_t)ceil(metres / grid->spacing_metres - 0.5);
}

static bool stand_at(const zeno_ground *ground, zeno_position *position)
{
    const zeno_movement_rules *rules = &ground->movement.rules;
    zeno_position above = {position->x, position->y + 0.005, position->z};
    if (zeno_ground_look(ground, above, (zeno_vector){0.0f, 1.0f, 0.0f}, rules->height).blocked)
        return false;
    zeno_character player;
    zeno_character_teleport(&player, *position, (zeno_vector){0}, &ground->movement);
    zeno_vector shift = zeno_position_offset(*position, player.position);
    *position = player.position;
    return player.grounded && !player.on_steep_slope && fabsf(shift.y) < rules->radius &&
           (double)zeno_vector_length(zeno_vector_horizontal(shift)) < STRAY_METRES;
}

static void sample_row(zeno_walk_grid *grid, const zeno_ground *ground, const zeno_face *face, int32_t row)
{
    double z = line_at(grid, row);
    zeno_position west = {.x = HUGE_VAL};
    zeno_position east = {.x = -HUGE_VAL};
    for (int i = 0; i < 3; i++) {
        zeno_position from = zeno_position_moved((zeno_position){0}, face->corners[i]);
        zeno_position to = zeno_position_moved((zeno_position){0}, face->corners[(i + 1) % 3]);
        if ((from.z <= z) == (to.z <= z))
            continue;
        zeno_position crossing = zeno_position_between(from, to, (z - from.z) / (to.z - from.z));
        west = crossing.x < west.x ? crossing : west;
        east = crossing.x > east.x ? crossing : east;
    }
    if (west.x >= east.x)
        return;
    /* On a slope the round foot rests above the point under it. */
    double lift = (double)(ground->movement.rules.radius * (1.0f / fabsf(face->normal.y) - 1.0f));
    double last_x = fmin(east.x, grid->area.east);
    for (int32_t column = first_line_from(grid, fmax(west.x, grid->area.west)); line_at(grid, column) <= last_x;
         column++) {
        double x = line_at(grid, column);
        zeno_position position = {x, zeno_position_between(west, east, (x - west.x) / (east.x - west.x)).y + lift, z};
        if (grid->count < MOST_SAMPLES && stand_at(ground, &position))
            grid->footholds[grid->count++] =
                (zeno_foothold){.column = column, .row = row, .position = position, .on_back = face->normal.y < 0.0f};
    }
}

static void sample(zeno_walk_grid *grid, const zeno_ground *ground)
{
    for (uint32_t i = 0; i < ground->mesh->triangle_count; i++) {
        zeno_face face = zeno_ground_face(ground, i);
        if (!zeno_ground_is_level(ground, &face))
            continue;
        zeno_progress_report("finding ground for spawns", (double)i / ground->mesh->triangle_count);
        zeno_rectangle part = rectangle_within(&face, grid->area);
        for (int32_t row = first_line_from(grid, part.north); line_at(grid, row) < part.south; row++)
            sample_row(grid, ground, &face, row);
    }
}

static int compare_within(const zeno_foothold *a, const zeno_foothold *b, double metres)
{
    if (a->column != b->column)
        return a->column - b->column;
    if (a->row != b->row)
        return a->row - b->row;
    return (a->position.y > b->position.y + metres) - (a->position.y < b->position.y - metres);
}

static int compare_exactly(const void *a, const void *b)
{
    return compare_within(a, b, 0.0);
}

static int compare_storeys(const void *a, const void *b)
{
    return compare_within(a, b, STOREY_METRES);
}

static void sort_and_merge(zeno_walk_grid *grid)
{
    qsort(grid->footholds, grid->count, sizeof *grid->footholds, compare_exactly);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        zeno_foothold foothold = grid->footholds[i];
        if (kept > 0 && compare_storeys(&grid->footholds[kept - 1], &foothold) == 0) {
            grid->footholds[kept - 1].on_back &= foothold.on_back;
            continue;
        }
        for (int side = 0; side < ZENO_FOOTHOLD_SIDES; side++)
            foothold.neighbours[side] = ZENO_NO_FOOTHOLD;
        foothold.region = kept;
        grid->footholds[kept++] = foothold;
    }
    grid->count = kept;
}

/* Returns the foothold that the walk ends on. */
static uint32_t walk(const zeno_walk_grid *grid, const zeno_ground *ground, uint32_t from, int side,
                     zeno_move_cache *cache)
{
    static const int32_t steps[ZENO_FOOTHOLD_SIDES][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const zeno_foothold *start = &grid->footholds[from];
    zeno_character player;
    zeno_character_teleport(&player, start->position, (zeno_vector){0}, &ground->movement);
    zeno_foothold goal = {.column = start->column + steps[side][0], .row = start->row + steps[side][1]};
    /* A slope shortens a stride, so there are some to spare. */
    for (int strides = 3 * (int)(grid->spacing_metres / STRIDE_METRES); strides >= 0 && player.grounded; strides--) {
        goal.position = (zeno_position){line_at(grid, goal.column), player.position.y, line_at(grid, goal.row)};
        zeno_vector way = zeno_position_offset(player.position, goal.position);
        if ((double)zeno_vector_length(way) < STRAY_METRES) {
            const zeno_foothold *end = bsearch(&goal, grid->footholds, grid->count, sizeof goal, compare_storeys);
            return end ? (uint32_t)(end - grid->footholds) : ZENO_NO_FOOTHOLD;
        }
        way = zeno_vector_no_longer_than(way, (float)STRIDE_METRES);
        zeno_character_push(&player, cache, way.x, way.z, &ground->movement);
    }
    return ZENO_NO_FOOTHOLD;
}

static uint32_t region_of(zeno_foothold *footholds, uint32_t index)
{
    while (footholds[index].region != index) {
        footholds[index].region = footholds[footholds[index].region].region;
        index = footholds[index].region;
    }
    return index;
}

static void join(zeno_walk_grid *grid, const zeno_ground *ground)
{
    zeno_foothold *footholds = grid->footholds;
    zeno_move_cache cache = {0};
    for (uint32_t from = 0; from < grid->count; from++) {
        zeno_progress_report("walking the ground", (double)from / grid->count);
        for (int side = 0, opposite = 2; side < 2; side++, opposite++) {
            uint32_t to = walk(grid, ground, from, side, &cache);
            if (to == ZENO_NO_FOOTHOLD || walk(grid, ground, to, opposite, &cache) != from)
                continue;
            footholds[from].neighbours[side] = to;
            footholds[to].neighbours[opposite] = from;
            uint32_t one = region_of(footholds, from);
            uint32_t other = region_of(footholds, to);
            footholds[one].region = footholds[other].region = one < other ? one : other;
        }
    }
    for (uint32_t i = 0; i < grid->count; i++)
        footholds[i].region = region_of(footholds, i);
}

bool zeno_walk_grid_survey(zeno_walk_grid *grid, const zeno_ground *ground, zeno_rectangle area, zeno_error *error)
{
    *grid = (zeno_walk_grid){area, choose_spacing(ground, area), calloc(MOST_SAMPLES, sizeof *grid->footholds), 0};
    if (!grid->footholds)
        return zeno_fail(error, "out of memory");
    sample(grid, ground);
    sort_and_merge(grid);
    join(grid, ground);
    return true;
}
