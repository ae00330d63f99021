#include "map_tool/spawns/spawn_finder.h"

#include "map_tool/spawns/walk_grid.h"
#include "sim/angle.h"

#include <stdlib.h>

#define LEAST_GAP_METRES 2.0f
#define WALL_SEARCH_METRES 200.0f
#define OPEN_VIEW_METRES 8.0f

enum {
    MOST_MARGIN = 3, /* in footholds */
    FACINGS = 24,
};

/* What the search knows of one foothold. */
typedef struct prospect {
    double region_worth; /* summed at the foothold that names the region */
    uint32_t margin;     /* 0 outside the chosen region, 1 on its edge, and 1 more for each step inward */
    float gap_metres;    /* to the nearest spawn */
} prospect;

static zeno_position eye_above(const zeno_ground *ground, zeno_position feet)
{
    feet.y += (double)(ground->movement.rules.height - ground->movement.rules.radius);
    return feet;
}

/* How likely it is that players were meant to stand here. A roof has no walls around it, the top of a ceiling is the
 * back of a triangle, and from within a solid only backs are seen. */
static double worth_of(const zeno_ground *ground, const zeno_foothold *foothold)
{
    static const zeno_vector sides[ZENO_FOOTHOLD_SIDES] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    zeno_position eye = eye_above(ground, foothold->position);
    bool buried = zeno_ground_look(ground, eye, (zeno_vector){0, 1, 0}, WALL_SEARCH_METRES).from_behind;
    double walls = 0.0;
    for (int i = 0; i < ZENO_FOOTHOLD_SIDES; i++) {
        zeno_sight sight = zeno_ground_look(ground, eye, sides[i], WALL_SEARCH_METRES);
        walls += sight.blocked;
        buried &= sight.from_behind;
    }
    return (1.0 + walls * walls) * (foothold->on_back ? 0.25 : 1.0) * (buried ? 0.001 : 1.0);
}

static uint32_t choose_region(const zeno_ground *ground, const zeno_walk_grid *grid, prospect *prospects)
{
    uint32_t best = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        uint32_t region = grid->footholds[i].region;
        prospects[region].region_worth += worth_of(ground, &grid->footholds[i]);
        if (prospects[region].region_worth > prospects[best].region_worth)
            best = region;
    }
    return best;
}

static bool is_surrounded(const zeno_foothold *foothold, const prospect *prospects, uint32_t margin)
{
    for (int side = 0; side < ZENO_FOOTHOLD_SIDES; side++)
        if (foothold->neighbours[side] == ZENO_NO_FOOTHOLD || prospects[foothold->neighbours[side]].margin < margin)
            return false;
    return true;
}

/* Returns the widest margin that still leaves a fifth of the region. */
static uint32_t measure_margins(const zeno_walk_grid *grid, uint32_t region, prospect *prospects)
{
    uint32_t size = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        prospects[i].margin = grid->footholds[i].region == region;
        size += prospects[i].margin;
    }
    for (uint32_t margin = 1; margin < MOST_MARGIN; margin++) {
        uint32_t left = 0;
        for (uint32_t i = 0; i < grid->count; i++) {
            if (prospects[i].margin == margin && is_surrounded(&grid->footholds[i], prospects, margin)) {
                prospects[i].margin++;
                left++;
            }
        }
        if (5 * left < size)
            return margin;
    }
    return MOST_MARGIN;
}

static zeno_position middle_of(const zeno_walk_grid *grid, uint32_t region)
{
    zeno_position middle = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < grid->count; i++)
        if (grid->footholds[i].region == region)
            middle = zeno_position_between(middle, grid->footholds[i].position, 1.0 / ++count);
    return middle;
}

/* Of the open views, the one most nearly toward the middle: the view off the map's edge is open too. */
static zeno_spawn spawn_at(const zeno_ground *ground, zeno_position feet, zeno_position middle)
{
    zeno_vector inward = zeno_vector_direction(zeno_position_offset(feet, middle), (zeno_vector){0});
    zeno_spawn spawn = {.position = zeno_position_offset((zeno_position){0}, feet)};
    float best = -HUGE_VALF;
    for (int i = 0; i < FACINGS; i++) {
        float yaw = (float)i * (360.0f / FACINGS);
        zeno_vector ahead = zeno_look_direction(yaw, 0.0f);
        float score = zeno_ground_look(ground, eye_above(ground, feet), ahead, OPEN_VIEW_METRES).metres +
                      2.0f * zeno_vector_dot(ahead, inward);
        if (score > best) {
            best = score;
            spawn.yaw_degrees = yaw;
        }
    }
    return spawn;
}

/* Returns the prospect that is now farthest from every spawn. */
static uint32_t narrow_gaps(const zeno_walk_grid *grid, prospect *prospects, zeno_position spawn)
{
    uint32_t farthest = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        float metres = zeno_vector_length(zeno_position_offset(spawn, grid->footholds[i].position));
        prospects[i].gap_metres = fminf(prospects[i].gap_metres, metres);
        if (prospects[i].gap_metres > prospects[farthest].gap_metres)
            farthest = i;
    }
    return farthest;
}

static uint32_t spread(const zeno_ground *ground, const zeno_walk_grid *grid, prospect *prospects, uint32_t wanted,
                       zeno_spawn *spawns)
{
    uint32_t region = choose_region(ground, grid, prospects);
    uint32_t margin = measure_margins(grid, region, prospects);
    zeno_position middle = middle_of(grid, region);
    uint32_t next = 0;
    float nearest = HUGE_VALF;
    for (uint32_t i = 0; i < grid->count; i++) {
        if (prospects[i].margin < margin)
            continue;
        prospects[i].gap_metres = HUGE_VALF;
        float metres = zeno_vector_length(zeno_position_offset(middle, grid->footholds[i].position));
        next = metres < nearest ? i : next;
        nearest = fminf(nearest, metres);
    }

    uint32_t count = 0;
    while (count < wanted && prospects[next].gap_metres >= LEAST_GAP_METRES) {
        spawns[count++] = spawn_at(ground, grid->footholds[next].position, middle);
        next = narrow_gaps(grid, prospects, grid->footholds[next].position);
    }
    return count;
}

bool zeno_spawns_find(const zeno_ground *ground, uint32_t wanted, zeno_spawn *spawns, uint32_t *count,
                      zeno_error *error)
{
    zeno_walk_grid grid;
    if (!zeno_walk_grid_survey(&grid, ground, error))
        return false;
    prospect *prospects = calloc(grid.count + 1, sizeof *prospects);
    bool allocated = prospects != NULL;
    *count = allocated && grid.count > 0 ? spread(ground, &grid, prospects, wanted, spawns) : 0;
    free(prospects);
    free(grid.footholds);
    return allocated || zeno_fail(error, "out of memory");
}
