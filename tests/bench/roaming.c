#include "bench/roaming.h"

#include "base/random.h"

#include <time.h>

enum {
    TICKS_PER_HEADING = 60,
    TICKS_PER_JUMP = 120,
};

static const float START_HEIGHT = 0.5f;
static const float FALL_DEPTH = 20.0f;

typedef struct roaming {
    const crowd_engine *engine;
    void *crowd;
    const zeno_triangle_mesh *mesh;
    float lowest_y;
    zeno_random random;
    crowd_member members[CROWD_SIZE];
    roaming_result sums;
} roaming;

static double thread_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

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

static void spawn(roaming *run, uint32_t index)
{
    zeno_vector centre;
    while (!find_walkable_centre(run->mesh, zeno_random_below(&run->random, run->mesh->triangle_count), &centre))
        continue;
    crowd_member *member = &run->members[index];
    *member = (crowd_member){.x = centre.x, .y = centre.y + START_HEIGHT, .z = centre.z};
    turn(run, member);
    run->engine->place(run->crowd, index, member);
}

static void run_ticks(roaming *run, uint32_t first, uint32_t count)
{
    for (uint32_t tick = first; tick < first + count; tick++) {
        for (uint32_t i = 0; i < CROWD_SIZE; i++) {
            crowd_member *member = &run->members[i];
            if ((tick + i) % TICKS_PER_HEADING == 0)
                turn(run, member);
            member->jump = member->grounded && zeno_random_below(&run->random, TICKS_PER_JUMP) == 0;
            zeno_vector before = {member->x, 0.0f, member->z};
            run->engine->step(run->crowd, i, member);

            zeno_vector motion = zeno_vector_subtract((zeno_vector){member->x, 0.0f, member->z}, before);
            run->sums.mean_level_speed += (double)zeno_vector_length(motion) * CROWD_TICK_RATE;
            run->sums.grounded_share += member->grounded;
            if (member->y < run->lowest_y - FALL_DEPTH) {
                run->sums.respawns++;
                spawn(run, i);
            }
        }
    }
}

bool roaming_run(const crowd_engine *engine, const zeno_triangle_mesh *mesh, roaming_result *result)
{
    crowd_map map = {(const float *)mesh->vertices, mesh->vertex_count, mesh->indices, mesh->triangle_count};
    double start = thread_nanoseconds();
    roaming run = {.engine = engine, .crowd = engine->create(&map), .mesh = mesh, .lowest_y = INFINITY, .random = {1}};
    double set_up_nanoseconds = thread_nanoseconds() - start;
    if (run.crowd == NULL)
        return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        run.lowest_y = fminf(run.lowest_y, mesh->vertices[i].y);
    for (uint32_t i = 0; i < CROWD_SIZE; i++)
        spawn(&run, i);

    run_ticks(&run, 0, ROAMING_WARM_UP_TICKS);
    run.sums = (roaming_result){0};
    start = thread_nanoseconds();
    run_ticks(&run, ROAMING_WARM_UP_TICKS, ROAMING_TIMED_TICKS);
    const double steps = (double)ROAMING_TIMED_TICKS * CROWD_SIZE;
    *result = (roaming_result){
        .step_nanoseconds = (thread_nanoseconds() - start) / steps,
        .set_up_milliseconds = set_up_nanoseconds / 1e6,
        .grounded_share = run.sums.grounded_share / steps,
        .mean_level_speed = run.sums.mean_level_speed / steps,
        .respawns = run.sums.respawns,
    };
    engine->destroy(run.crowd);
    return true;
}
