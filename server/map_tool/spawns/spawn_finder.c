#include "map_tool/spawns/spawn_finder.h"

#include "map_tool/progress/progress.h"
#include "map_tool/spawns/walk_grid.h"
#include "sim/angle.h"

#include <stdlib.h>

#define LEAST_GAP_METRES 2.0f
#define LEAST_LEVEL_SQUARE_METRES 64.0
#define LEAST_ENCLOSED_SHARE 0.2 /* of a map with no backdrop */
#define OPEN_VIEW_METRES 8.0f

enum {
    MOST_MARGIN = 3, /* in footholds */
    FACINGS = 24,
};

/* What the search knows of one foothold. */
typedef struct prospect {
    double worth;
    bool between_walls;
    double region_worth; /* summed at the foothold that names the region */
    uint32_t margin;     /* 0 outside the chosen ground, 1 on its edge, and 1 more for each step inward */
    float gap_metres;    /* to the nearest spawn */
} prospect;

/* Worth is how likely it is that players were meant to stand there. A roof has no walls around it, and the top of a
 * ceiling is the back of a triangle. Returns the share of the footholds that lie between walls. */
static double appraise(const zeno_ground *ground, const zeno_walk_grid *grid, prospect *prospects)
{
    double enclosed = 0.0;
    for (uint32_t i = 0; i < grid->count; i++) {
        zeno_progress_report("choosing spawns", (double)i / grid->count);
        zeno_enclosure around = zeno_enclosure_at(ground, grid->footholds[i].position);
        prospects[i].worth = (1.0 + 16.0 * around.blocked_share * around.blocked_share) *
                             (grid->footholds[i].on_back ? 0.25 : 1.0) * (around.buried ? 0.001 : 1.0);
        prospects[i].between_walls = around.between_walls;
        enclosed += around.between_walls;
    }
    return enclosed / grid->count;
}

/* Gives a margin of 1 to the footholds of the best region, or to those of them between walls, and returns how many. */
static uint32_t choose_ground(const zeno_walk_grid *grid, bool only_between_walls, prospect *prospects)
{
    uint32_t best = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        uint32_t region = grid->footholds[i].region;
        prospects[i].region_worth = 0.0;
        prospects[i].margin = prospects[i].between_walls || !only_between_walls;
        prospects[region].region_worth += prospects[i].margin * prospects[i].worth;
        if (prospects[region].region_worth > prospects[best].region_worth)
            best = region;
    }
    uint32_t size = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        prospects[i].margin &= grid->footholds[i].region == best;
        size += prospects[i].margin;
    }
    return size;
}

/* Returns the size of the chosen ground, which is 0 if a level on a backdrop proves too small to play in. */
static uint32_t choose_level(const zeno_ground *ground, const zeno_walk_grid *grid, bool on_backdrop,
                             prospect *prospects)
{
    if (appraise(ground, grid, prospects) < LEAST_ENCLOSED_SHARE || on_backdrop) {
        uint32_t size = choose_ground(grid, true, prospects);
        if (size * grid->spacing_metres * grid->spacing_metres >= LEAST_LEVEL_SQUARE_METRES)
            return size;
    }
    return on_backdrop ? 0 : choose_ground(grid, false, prospects);
}

static bool is_surrounded(const zeno_foothold *foothold, const prospect *prospects, uint32_t margin)
{
    for (int side = 0; side < ZENO_FOOTHOLD_SIDES; side++)
        if (foothold->neighbours[side] == ZENO_NO_FOOTHOLD || prospects[foothold->neighbours[side]].margin < margin)
            return false;
    return true;
}

/* Returns the widest margin that still leaves a fifth of the chosen ground. */
static uint32_t measure_margins(const zeno_walk_grid *grid, uint32_t size, prospect *prospects)
{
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

static zeno_position middle_of(const zeno_walk_grid *grid, const prospect *prospects)
{
    zeno_position middle = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < grid->count; i++)
        if (prospects[i].margin > 0)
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
        float score = zeno_ground_look(ground, zeno_ground_eye(ground, feet), ahead, OPEN_VIEW_METRES).metres +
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

static uint32_t spread(const zeno_ground *ground, const zeno_walk_grid *grid, prospect *prospects, uint32_t size,
                       uint32_t wanted, zeno_spawn *spawns)
{
    uint32_t margin = measure_margins(grid, size, prospects);
    zeno_position middle = middle_of(grid, prospects);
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

/* `level` is NULL to search the whole map. */
static bool search(const zeno_ground *ground, const zeno_rectangle *level, uint32_t wanted, zeno_spawn *spawns,
                   uint32_t *count, zeno_error *error)
{
    const zeno_rectangle everywhere = {-HUGE_VAL, HUGE_VAL, -HUGE_VAL, HUGE_VAL};
    zeno_walk_grid grid;
    if (!zeno_walk_grid_survey(&grid, ground, level != NULL ? *level : everywhere, error))
        return false;
    prospect *prospects = calloc(grid.count + 1, sizeof *prospects);
    bool allocated = prospects != NULL;
    uint32_t size = allocated && grid.count > 0 ? choose_level(ground, &grid, level != NULL, prospects) : 0;
    *count = size > 0 ? spread(ground, &grid, prospects, size, wanted, spawns) : 0;
    free(prospects);
    free(grid.footholds);
    return allocated || zeno_fail(error, "out of memory");
}

bool zeno_spawns_find(const zeno_ground *ground, uint32_t wanted, zeno_spawn *spawns, uint32_t *count,
                      zeno_error *error)
{
    *count = 0;
    zeno_rectangle level;
    if (zeno_enclosure_find_level(ground, &level) && !search(ground, &level, wanted, spawns, count, error))
        return false;
    return *count > 0 || search(ground, NULL, wanted, spawns, count, error);
}
