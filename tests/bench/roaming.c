#include "bench/roaming.h"

#include "base/random.h"
#include "bench/stopwatch.h"

#include <stdlib.h>

enum {
    TICKS_PER_HEADING = 60,
    TICKS_PER_JUMP = 120,
};

static const float START_HEIGHT = 0.5f;
static const float FALL_DEPTH = 20.0f;

struct roaming {
    const crowd_engine *engine;
    void *crowd;
    const zeno_triangle_mesh *mesh;
    roaming_drop drop;
    float largest_area; /* of a triangle */
    float lowest_y;
    zeno_random random;
    crowd_member members[CROWD_SIZE];
    uint32_t ticks;
    roaming_result sums;
};

static bool find_walkable_centre(const zeno_triangle_mesh *mesh, size_t triangle, zeno_vector *centre)
{
    zeno_vector a = mesh->vertices[mesh->indices[3 * triangle]];
    zeno_vector b = mesh->vertices[mesh->indices[3 * triangle + 1]];
    zeno_vector c = mesh->vertices[mesh->indices[3 * triangle + 2]];
    zeno_vector normal = zeno_vector_cross(zeno_vector_subtract(b, a), zeno_vector_subtract(c, a));
    *centre = zeno_vector_scale(zeno_vector_add(zeno_vector_add(a, b), c), 1.0f / 3.0f);
    return normal.y > zeno_vector_length(normal) * cosf(CROWD_MAX_SLOPE_DEGREES * (float)M_PI / 180.0f);
}

bool roaming_has_ground(const zeno_triangle_mesh *mesh)
{
    zeno_vector centre;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        if (find_walkable_centre(mesh, i, &centre))
            return true;
    return false;
}

static void turn(roaming *run, crowd_member *member)
{
    float angle = (float)zeno_random_between(&run->random, 0.0, 2.0 * M_PI);
    member->heading_x = cosf(angle);
    member->heading_z = sinf(angle);
}

typedef struct triangle_sides {
    zeno_vector corner, first, second;
} triangle_sides;

static triangle_sides sides_of(const zeno_triangle_mesh *mesh, size_t triangle)
{
    const uint32_t *indices = mesh->indices + 3 * triangle;
    zeno_vector corner = mesh->vertices[indices[0]];
    return (triangle_sides){corner, zeno_vector_subtract(mesh->vertices[indices[1]], corner),
                            zeno_vector_subtract(mesh->vertices[indices[2]], corner)};
}

static float area_of(triangle_sides sides)
{
    return zeno_vector_length(zeno_vector_cross(sides.first, sides.second)) / 2.0f;
}

/* One try, which may fail. */
static bool find_place(roaming *run, zeno_vector *place)
{
    uint32_t triangle = zeno_random_below(&run->random, run->mesh->triangle_count);
    if (run->drop == ROAMING_BY_TRIANGLE)
        return find_walkable_centre(run->mesh, triangle, place);
    triangle_sides sides = sides_of(run->mesh, triangle);
    if (zeno_random_between(&run->random, 0.0, (double)run->largest_area) > (double)area_of(sides))
        return false;
    float first = (float)zeno_random_between(&run->random, 0.0, 1.0);
    float second = (float)zeno_random_between(&run->random, 0.0, 1.0);
    *place = zeno_vector_add(
        sides.corner, zeno_vector_add(zeno_vector_scale(sides.first, first), zeno_vector_scale(sides.second, second)));
    return first + second <= 1.0f;
}

static void spawn(roaming *run, uint32_t index)
{
    zeno_vector centre;
    while (!find_place(run, &centre))
        continue;
    crowd_member *member = &run->members[index];
    *member = (crowd_member){.x = centre.x, .y = centre.y + START_HEIGHT, .z = centre.z};
    turn(run, member);
    run->engine->place(run->crowd, index, member);
}

static void run_ticks(roaming *run, uint32_t count)
{
    for (uint32_t end = run->ticks + count; run->ticks < end; run->ticks++) {
        for (uint32_t i = 0; i < CROWD_SIZE; i++) {
            crowd_member *member = &run->members[i];
            if ((run->ticks + i) % TICKS_PER_HEADING == 0)
                turn(run, member);
            member->jump = member->grounded && zeno_random_below(&run->random, TICKS_PER_JUMP) == 0;
            zeno_vector before = {member->x, 0.0f, member->z};
            run->engine->step(run->crowd, i, member);

            zeno_vector motion = zeno_vector_subtract((zeno_vector){member->x, 0.0f, member->z}, before);
            run->sums.mean_level_speed += (double)zeno_vector_length(motion) * CROWD_TICK_RATE;
            run->sums.grounded_share += member->grounded;
            run->sums.riding_share += member->riding;
            if (member->y < run->lowest_y - FALL_DEPTH) {
                run->sums.respawns++;
                spawn(run, i);
            }
        }
    }
}

roaming *roaming_start(const crowd_engine *engine, const zeno_triangle_mesh *mesh, roaming_drop drop)
{
    crowd_map map = {(const float *)mesh->vertices, mesh->vertex_count, mesh->indices, mesh->triangle_count};
    roaming *run = malloc(sizeof *run);
    if (run == NULL)
        return NULL;
    double start = stopwatch_nanoseconds();
    *run = (roaming){.engine = engine,
                     .crowd = engine->create(&map),
                     .mesh = mesh,
                     .drop = drop,
                     .lowest_y = INFINITY,
                     .random = {1}};
    double set_up_nanoseconds = stopwatch_nanoseconds() - start;
    if (run->crowd == NULL) {
        free(run);
        return NULL;
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        run->lowest_y = fminf(run->lowest_y, mesh->vertices[i].y);
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        run->largest_area = fmaxf(run->largest_area, area_of(sides_of(mesh, i)));
    for (uint32_t i = 0; i < CROWD_SIZE; i++)
        spawn(run, i);

    run_ticks(run, ROAMING_WARM_UP_TICKS);
    run->sums = (roaming_result){.set_up_milliseconds = set_up_nanoseconds / 1e6};
    return run;
}

double roaming_advance(roaming *run, uint32_t ticks)
{
    double start = stopwatch_nanoseconds();
    run_ticks(run, ticks);
    return (stopwatch_nanoseconds() - start) / ((double)ticks * CROWD_SIZE);
}

roaming_result roaming_finish(roaming *run)
{
    double steps = (double)(run->ticks - ROAMING_WARM_UP_TICKS) * CROWD_SIZE;
    roaming_result result = run->sums;
    result.grounded_share /= steps;
    result.riding_share /= steps;
    result.mean_level_speed /= steps;
    run->engine->destroy(run->crowd);
    free(run);
    return result;
}
