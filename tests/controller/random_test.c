/* Seeded play in closed rooms full of awkward geometry. */
#include "base/random.h"
#include "controller/reference.h"

#include <criterion/criterion.h>

enum {
    ROOM_COUNT = 12
};

static const float ROOM_REACH = 5;

static zeno_vector random_vector(zeno_random *random, double reach)
{
    zeno_vector vector;
    vector.x = (float)zeno_random_between(random, -reach, reach);
    vector.y = (float)zeno_random_between(random, -reach, reach);
    vector.z = (float)zeno_random_between(random, -reach, reach);
    return vector;
}

static zeno_vector room_centre(uint64_t seed)
{
    return seed % 2 ? (zeno_vector){3980, -3000, -3980} : (zeno_vector){0};
}

static void add_clutter(scene *level, zeno_random *random, zeno_vector at, int kind)
{
    zeno_vector first = random_vector(random, 2);
    zeno_vector second = random_vector(random, 2);
    if (kind == 0) {
        scene_add_box(level, at, zeno_vector_add_scaled(at, first, 0.7f));
    } else if (kind == 1) {
        zeno_vector tip = zeno_vector_add_scaled(at, first, 5);
        scene_add_triangle(level, zeno_vector_subtract(at, first), tip, zeno_vector_add_scaled(at, second, 0.001f));
    } else if (kind == 2) {
        scene_add_triangle(level, at, at, zeno_vector_add(at, first));
    } else {
        scene_add_triangle(level, at, zeno_vector_add(at, first), zeno_vector_add(at, second));
    }
}

/* More triangles in one spot than any list holds. */
static void add_fine_mound(scene *level, zeno_vector top)
{
    zeno_vector last = zeno_vector_add(top, (zeno_vector){1, -0.5f, 0});
    for (int degrees = 1; degrees <= 360; degrees++) {
        zeno_vector next =
            zeno_vector_add(top, (zeno_vector){(float)cos(radians(degrees)), -0.5f, (float)sin(radians(degrees))});
        scene_add_triangle(level, top, last, next);
        last = next;
    }
}

static scene *cluttered_room(uint64_t seed, zeno_simd simd)
{
    zeno_random random = {seed};
    zeno_vector centre = room_centre(seed);
    zeno_vector reach = {ROOM_REACH, ROOM_REACH, ROOM_REACH};
    scene *level = scene_empty();
    level->simd = simd;
    level->rules.radius = seed % 3 ? 0.2f : 0.45f;
    level->rules.ground_acceleration = level->rules.air_acceleration = seed % 5 ? 0 : 30;
    scene_add_box(level, zeno_vector_subtract(centre, reach), zeno_vector_add(centre, reach));
    for (int i = 0; i < 48; i++) {
        zeno_vector at = random_vector(&random, ROOM_REACH);
        at.y = 0.2f * at.y - 4.5f;
        add_clutter(level, &random, zeno_vector_add(centre, at), i % 8);
    }
    if (seed % 6 == 1)
        add_fine_mound(level, zeno_vector_add(centre, (zeno_vector){3, -4.5f, 3}));
    scene_place(level, centre.x, centre.y + 2, centre.z);
    return level;
}

static void play(scene *level, zeno_random *random, zeno_move_input *input)
{
    static const double KNOCKS[] = {3, 10, 200, 5000};
    static const zeno_time_scale SCALES[] = {1, 10000, 250000, 1000000, 1000000, 1000000, 1000000, 1000000};
    if (zeno_random_chance(random, 0.03)) {
        zeno_vector wish = random_vector(random, 1.2);
        *input = wish.y < -0.8f ? IDLE : (zeno_move_input){.x = wish.x, .z = wish.z, .run = wish.y > 0};
        level->scale = SCALES[zeno_random_below(random, 8)];
    }
    if (zeno_random_chance(random, 0.005)) {
        zeno_vector impulse = random_vector(random, KNOCKS[zeno_random_below(random, 4)]);
        scene_knock(level, impulse.x, impulse.y, impulse.z, 0.3f);
    }
    input->jump = zeno_random_chance(random, 0.02);
}

static void assert_same_play(zeno_simd other_simd, bool other_is_cold)
{
    for (uint64_t seed = 0; seed < ROOM_COUNT; seed++) {
        scene *levels[] = {cluttered_room(seed, ZENO_SIMD_BEST), cluttered_room(seed, other_simd)};
        zeno_random randoms[] = {{seed}, {seed}};
        zeno_move_input inputs[] = {IDLE, IDLE};
        for (int tick = 0; tick < 3000; tick++) {
            if (other_is_cold)
                levels[1]->cache = (zeno_move_cache){0};
            for (int i = 0; i < 2; i++) {
                play(levels[i], &randoms[i], &inputs[i]);
                scene_run(levels[i], inputs[i], 1);
            }
            if (!characters_equal(&levels[0]->player, &levels[1]->player))
                cr_assert_fail("seed %d differs on tick %d", (int)seed, tick);
        }
    }
}

Test(determinism, simd_and_portable_paths_give_the_same_bits)
{
    if (!zeno_simd_is_available(ZENO_SIMD_AVX2))
        cr_skip_test("this processor has only the portable path");
    assert_same_play(ZENO_SIMD_PORTABLE, false);
}

Test(determinism, warm_and_cold_caches_give_the_same_bits)
{
    assert_same_play(ZENO_SIMD_BEST, true);
}

static const char *fault_after_step(const scene *level, const zeno_character *before, zeno_vector centre)
{
    const zeno_character *after = &level->player;
    zeno_position lower = zeno_position_moved(after->position, (zeno_vector){.y = level->rules.radius});
    zeno_position upper =
        zeno_position_moved(after->position, (zeno_vector){.y = level->rules.height - level->rules.radius});
    if (reference_distance(level, lower, upper, level->rules.radius) < level->rules.radius)
        return "inside geometry";
    if (!(fmax(fmax(fabs(lower.x - centre.x), fabs(lower.y - centre.y)), fabs(lower.z - centre.z)) < ROOM_REACH))
        return "outside the room";
    double fastest = zeno_vector_length(before->velocity) * 1.00001 + 9.81 / 60 + 1e-5;
    return before->control_loss > 0 && zeno_vector_length(after->velocity) > fastest ? "faster than before" : NULL;
}

Test(soak, random_play_never_enters_geometry_leaves_the_room_or_gains_speed)
{
    for (uint64_t seed = 0; seed < ROOM_COUNT; seed++) {
        scene *level = cluttered_room(seed, ZENO_SIMD_BEST);
        zeno_random random = {seed + 1000};
        zeno_move_input input = IDLE;
        for (int tick = 0; tick < 1500; tick++) {
            play(level, &random, &input);
            zeno_character before = level->player;
            scene_run(level, input, 1);
            const char *fault = fault_after_step(level, &before, room_centre(seed));
            if (fault != NULL)
                cr_assert_fail("seed %d, tick %d: %s", (int)seed, tick, fault);
        }
    }
}

Test(soak, a_player_left_alone_comes_to_rest_on_something)
{
    for (uint64_t seed = 0; seed < ROOM_COUNT; seed++) {
        scene *level = cluttered_room(seed, ZENO_SIMD_BEST);
        zeno_random random = {seed + 2000};
        zeno_move_input input = IDLE;
        for (int round = 0; round < 40; round++) {
            for (int tick = 0; tick < 100; tick++) {
                play(level, &random, &input);
                scene_run(level, input, 1);
            }
            level->scale = ZENO_FULL_SPEED;
            level->player.velocity = zeno_vector_no_longer_than(level->player.velocity, 10);
            scene_run(level, IDLE, 600);
            zeno_character resting = level->player;
            scene_run(level, IDLE, 1);
            cr_assert(resting.grounded && characters_equal(&resting, &level->player), "seed %d, round %d", (int)seed,
                      round);
        }
    }
}

Test(casts, they_stop_where_the_reference_first_touches)
{
    for (uint64_t seed = 2; seed < 4; seed++) {
        scene *level = cluttered_room(seed, seed % 2 ? ZENO_SIMD_BEST : ZENO_SIMD_PORTABLE);
        zeno_random random = {seed};
        zeno_vector centre = room_centre(seed);
        for (int i = 0; i < 300; i++) {
            zeno_position from =
                zeno_position_moved((zeno_position){centre.x, centre.y + 3, centre.z}, random_vector(&random, 1));
            zeno_vector motion = random_vector(&random, 4);
            motion.y -= 6;
            float radius = i % 2 ? 0.3f : 0;
            zeno_collision_hit hit = {.fraction = 1};
            bool touched = zeno_collision_cast(level->collision, from, motion, radius, &hit);
            zeno_position end = zeno_position_moved(from, zeno_vector_scale(motion, hit.fraction));
            cr_assert_eq(reference_distance(level, end, end, 1) < radius + 1e-4, touched);
            if (radius > 0 && hit.fraction > 0)
                cr_assert_gt(reference_distance(level, from, end, 1), radius - 1e-4);
        }
    }
}

Test(casts, a_ray_along_a_seam_hits_the_lower_triangle_and_an_empty_map_nothing)
{
    scene *level = scene_with_floor();
    zeno_collision_hit hit;
    cr_assert(zeno_collision_cast(level->collision, (zeno_position){7, -1, 7}, (zeno_vector){0, 4, 0}, 0, &hit));
    assert_near(hit.fraction, 0.25, 1e-6);
    assert_near(hit.normal.y, -1, 1e-6);
    cr_assert_eq(hit.triangle, 0);

    scene *empty = scene_empty();
    scene_place(empty, 0, 0, 0);
    cr_assert(!zeno_collision_cast(empty->collision, (zeno_position){0}, (zeno_vector){1, 0, 0}, 1, &hit));
}
