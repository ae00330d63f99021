#include "movers/scene.h"

#include <criterion/criterion.h>

static rig *match;
static rig_player *player;
static uint32_t wall;

/* The wall is 1 m thick, and comes from 10 m ahead of the player at 2 m/s. */
static void open_match(void)
{
    match = scene_open();
    player = rig_join(match, LOSSY_LINK);
    wall = scene_add_box((zeno_vec3){0, 2, 20}, (zeno_vec3){6, 4, 1});
    scene_shuttle(wall, (zeno_vec3){0, 0, 20}, 0, 10);
    rig_run(match, 1);
}

static void close_match(void)
{
    rig_destroy(match);
}

TestSuite(queries, .init = open_match, .fini = close_match);

static double face_z(void)
{
    return scene_drawn(player, wall).position.z + 0.5;
}

Test(queries, a_ray_and_a_preview_meet_a_mover_as_it_is_drawn)
{
    for (int frame = 0; frame < 20; frame++) {
        rig_run(match, 0.004);
        zeno_xyz hit;
        cr_assert(zeno_client_cast_ray(player->client, (zeno_xyz){0, 1, 30}, (zeno_xyz){0, 1, 0}, &hit));
        cr_assert_float_eq(hit.z, face_z(), 0.002);
    }
    zeno_client_flight flight;
    cr_assert(zeno_client_preview_arrow(player->client, DIRECT, (zeno_xyz){0, 1, 0}, &flight));
    double radius = (double)match->world->rules.arrows[DIRECT].radius;
    cr_expect_float_eq(zeno_curve_point(flight.curve, flight.end_t).z, face_z() + radius, 0.02);
}

Test(queries, an_own_arrow_stops_at_a_mover)
{
    zeno_client_fire(player->client, DIRECT, (zeno_xyz){0, 1, 0}, ZENO_CLIENT_NOBODY);
    double nearest = INFINITY;
    for (int frame = 0; frame < 200; frame++) {
        rig_run(match, 0.004);
        zeno_client_arrow arrow;
        if (zeno_client_get_arrows(player->client, &arrow, 1) > 0)
            nearest = fmin(nearest, arrow.position.z - face_z());
    }
    cr_expect(nearest > 0.0 && nearest < 0.5, "%.3f m", nearest);
}

Test(queries, footing_and_sweeps_meet_movers)
{
    uint32_t platform = scene_add_box((zeno_vec3){0, 1, 30}, (zeno_vec3){8, 2 * DECK_HEIGHT, 12});
    scene_put_on(player, platform, 0);
    rig_walk(player, 0, -1);
    rig_run(match, 1.2);
    zeno_client_footing footing;
    cr_assert(zeno_client_get_footing(player->client, &footing));
    cr_expect(footing.ground_in_reach);
    cr_expect_float_eq(footing.ground_point.y, 1 + DECK_HEIGHT, 0.01);
    cr_expect(footing.forward_blocked);
    cr_expect_float_eq(footing.forward_point.z, face_z(), 0.05);

    zeno_client_sweep sweeps[64];
    size_t count = zeno_client_get_sweeps(player->client, sweeps, 64);
    cr_assert(count > 0 && count <= 64);
    for (size_t i = 0; i < count; i++)
        cr_expect_gt(sweeps[i].to.z, face_z());
}
