#include "base/random.h"
#include "controller/reference.h"
#include "sim/collision/capsule.h"

#include <criterion/criterion.h>

static zeno_vector random_vector(zeno_random *random, double reach)
{
    return (zeno_vector){(float)zeno_random_between(random, -reach, reach),
                         (float)zeno_random_between(random, -reach, reach),
                         (float)zeno_random_between(random, -reach, reach)};
}

/* Needles 60 m long, at every angle, that pass near `centre`. */
static scene *among_needles(zeno_random *random, zeno_vector centre, zeno_simd simd)
{
    scene *level = scene_empty();
    level->simd = simd;
    for (int i = 0; i < 150; i++) {
        zeno_vector middle = zeno_vector_add(centre, random_vector(random, 5));
        zeno_vector half = zeno_vector_scale(zeno_vector_direction(random_vector(random, 1), centre), 30);
        zeno_vector end = zeno_vector_add(middle, half);
        scene_add_triangle(level, zeno_vector_subtract(middle, half), end,
                           zeno_vector_add(end, random_vector(random, 0.5)));
    }
    scene_build(level);
    return level;
}

/* Prisms that hold everything leave only the boxes to go by. */
static void open_prisms(zeno_collision *collision)
{
    cr_assert_gt(collision->node_count - collision->thin_root, 8);
    for (uint32_t i = 0; i < collision->node_count - collision->thin_root; i++)
        collision->prisms[i] = (zeno_prism_block){0};
}

static zeno_position swept(const scene *level, zeno_block_cache *cache, zeno_position from, zeno_vector motion)
{
    zeno_nearby nearby;
    zeno_capsule capsule = {&nearby.list, 0.2f, 1.8f, NULL};
    zeno_nearby_gather(&nearby, level->collision, cache, from, zeno_capsule_bounds(&capsule, from), motion);
    zeno_capsule_sweep(&capsule, &from, motion);
    return from;
}

Test(thin_triangles, prisms_change_no_bit_of_a_sweep_or_a_cast)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        zeno_vector centre = seed < 2 ? (zeno_vector){0} : (zeno_vector){4000, -3000, 3900};
        zeno_simd simd = seed % 2 ? ZENO_SIMD_BEST : ZENO_SIMD_PORTABLE;
        zeno_random random = {seed};
        scene *boxed = among_needles(&(zeno_random){seed}, centre, simd);
        scene *level = among_needles(&random, centre, simd);
        open_prisms(boxed->collision);
        int hits = 0;
        for (int i = 0; i < 2000; i++) {
            zeno_position from =
                zeno_position_moved((zeno_position){centre.x, centre.y, centre.z}, random_vector(&random, 6));
            zeno_vector motion = random_vector(&random, i % 3 ? 0.3 : 3);
            cr_assert(zeno_position_equal(swept(level, &level->cache.triangles, from, motion),
                                          swept(boxed, NULL, from, motion)),
                      "seed %d, sweep %d", (int)seed, i);

            zeno_collision_hit hit = {0};
            zeno_collision_hit expected = {0};
            float radius = i % 2 ? 0.3f : 0;
            hits += zeno_collision_cast(level->collision, from, motion, radius, &hit);
            zeno_collision_cast(boxed->collision, from, motion, radius, &expected);
            cr_assert(hit.fraction == expected.fraction && hit.triangle == expected.triangle);
        }
        cr_assert_gt(hits, 100);
    }
}

Test(thin_triangles, a_search_on_diagonal_strips_lists_only_those_nearby)
{
    scene *level = scene_empty();
    for (int i = -500; i < 500; i++) {
        float x = 0.5f * (float)i;
        scene_add_quad(level, (zeno_vector){x - 90, 0, -90}, (zeno_vector){x + 90, 0, 90},
                       (zeno_vector){x + 90.5f, 0, 90}, (zeno_vector){x - 89.5f, 0, -90});
    }
    scene_build(level);
    zeno_bounds around = {{-0.2f, -1, -0.2f}, {0.2f, 1, 0.2f}};
    uint32_t triangles[64];
    uint32_t count =
        zeno_tree_list(level->collision, &(zeno_tree_query){.bounds = around, .reach = around}, triangles, 64);
    /* Two strips cross the box and the next two come close, while the boxes of 1,400 triangles meet it. */
    cr_assert(count >= 4 && count <= 8, "%u triangles", count);
}
