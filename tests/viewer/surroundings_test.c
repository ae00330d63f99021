/* What the client library offers for drawing and inspecting. */
#include "rig/rig.h"

#include <criterion/criterion.h>

static rig *match;
static rig_player *player;

/* The wall's near face is at x = 20. */
static void set_up(void)
{
    rig_options options = rig_default_options();
    options.map = rig_floor_with(&(zeno_box){.center = {21, 5, 0}, .size = {2, 10, 20}}, 1);
    match = rig_create(&options);
    player = rig_join(match, (zeno_link_conditions){.latency_ms = 40});
    rig_place(player, 15, 0, 0);
    rig_run(match, 1.0);
}

static void tear_down(void)
{
    rig_destroy(match);
}

TestSuite(surroundings, .init = set_up, .fini = tear_down);

static zeno_client_footing footing_now(void)
{
    zeno_client_footing footing;
    cr_assert(zeno_client_get_footing(player->client, &footing));
    return footing;
}

Test(surroundings, the_map_has_the_servers_triangles_and_spawn_points)
{
    zeno_client_map map = zeno_client_get_map(player->client);
    const zeno_triangle_mesh *mesh = &match->options.map->mesh;
    cr_assert_eq(map.triangle_count, 24);
    cr_assert_eq(map.vertex_count, mesh->vertex_count);
    cr_expect_arr_eq(map.vertices, mesh->vertices, sizeof(float[3]) * map.vertex_count);
    cr_expect_arr_eq(map.indices, mesh->indices, sizeof(uint32_t[3]) * map.triangle_count);

    zeno_client_spawn spawn;
    cr_assert(zeno_client_find_spawn(player->client, (zeno_xyz){3.9, 2, -5}, &spawn));
    cr_expect_eq(rig_distance(spawn.position, (zeno_xyz){3, 0, -6}), 0.0);
}

Test(surroundings, a_client_that_has_not_joined_has_nothing_to_show)
{
    const zeno_client *client = rig_connect(match, (zeno_link_conditions){0}, NULL)->client;
    zeno_client_flight flight;
    zeno_client_spawn spawn;
    cr_expect_eq(zeno_client_get_map(client).triangle_count, 0);
    cr_expect_eq(zeno_client_get_effects(client, NULL, 0), 0);
    cr_expect_eq(zeno_client_get_sweeps(client, NULL, 0), 0);
    cr_expect_not(zeno_client_preview_arrow(client, LOB, (zeno_xyz){0}, &flight));
    cr_expect_not(zeno_client_find_spawn(client, (zeno_xyz){0}, &spawn));
}

static void note_hit(rig_player *shooter, const zeno_client_event *event)
{
    if (event->type == ZENO_CLIENT_EVENT_ARROW_HIT)
        *(zeno_xyz *)shooter->context = event->position;
}

Test(surroundings, a_preview_ends_where_the_server_says_the_arrow_struck)
{
    zeno_xyz struck = {0};
    player->context = &struck;
    player->on_event = note_hit;
    zeno_random random = {7};
    for (int shot = 0; shot < 10; shot++) {
        uint32_t kind = shot % 2 == 0 ? LOB : DIRECT;
        zeno_xyz target = {zeno_random_between(&random, 23, 35), 1, zeno_random_between(&random, -8, 8)};
        zeno_client_flight flight;
        cr_assert(zeno_client_preview_arrow(player->client, kind, target, &flight));
        zeno_client_fire(player->client, kind, target, ZENO_CLIENT_NOBODY);
        rig_run(match, 3.5);
        cr_expect_lt(flight.end_t, 1.0);
        cr_expect_lt(rig_distance(zeno_curve_point(flight.curve, flight.end_t), struck), 0.06, "shot %d", shot);
    }
}

Test(surroundings, a_preview_keeps_to_the_range_and_refuses_nonsense)
{
    zeno_client_flight flight;
    cr_assert(zeno_client_preview_arrow(player->client, HOMING, (zeno_xyz){-900, 50, 0}, &flight));
    cr_expect(flight.homing);
    cr_expect_eq(flight.end_t, 1.0);
    cr_expect_float_eq(rig_distance(flight.curve[0], flight.curve[2]), 50.0, 1e-6);
    cr_expect_not(zeno_client_preview_arrow(player->client, 3, (zeno_xyz){0}, &flight));
    cr_expect_not(zeno_client_preview_arrow(player->client, LOB, (zeno_xyz){NAN, 0, 0}, &flight));
}

Test(surroundings, an_effect_is_told_in_its_wind_up_and_until_its_end)
{
    zeno_client_effect effect;
    zeno_client_cast(player->client, SLOW);
    rig_run(match, 0.18);
    cr_assert_eq(zeno_client_get_effects(player->client, &effect, 1), 1);
    cr_expect(effect.skill == SLOW && effect.caster == rig_id(player) && effect.time_scale == 0.25);
    cr_expect_gt(effect.seconds_until_start, 0.0);
    cr_expect_float_eq(effect.seconds_until_end - effect.seconds_until_start, 3.0, 1e-9);

    rig_run(match, 1.07);
    cr_assert_eq(zeno_client_get_effects(player->client, &effect, 1), 1);
    cr_expect_eq(effect.seconds_until_start, 0.0);
    cr_expect_float_eq(effect.seconds_until_end, 2.0, 0.05);
    rig_run(match, 2.1);
    cr_expect_eq(zeno_client_get_effects(player->client, &effect, 1), 0);
}

Test(surroundings, contacts_lie_on_the_floor_and_the_wall)
{
    cr_expect_not(footing_now().forward_blocked);
    rig_walk(player, 1, 0);
    rig_run(match, 2.0);
    zeno_client_footing footing = footing_now();
    cr_assert(footing.forward_blocked && footing.ground_in_reach);
    cr_expect_float_eq(footing.forward_point.x, 20.0, 1e-3);
    cr_expect_float_eq(footing.forward_normal.x, -1.0, 1e-3);
    cr_expect_lt(rig_distance(footing.ground_point, (zeno_xyz){19.8, 0, 0}), 0.01);

    rig_place(player, 0, 30, 0);
    rig_run(match, 0.3);
    cr_expect_not(footing_now().ground_in_reach);
}

Test(surroundings, the_first_sweep_of_a_walk_is_one_ticks_travel)
{
    rig_walk(player, -1, 0);
    rig_run(match, 1.0);
    zeno_client_sweep sweep;
    cr_assert_geq(zeno_client_get_sweeps(player->client, &sweep, 1), 1);
    cr_expect_float_eq(sweep.from.x - sweep.to.x, 5.0 / 60.0, 1e-4);
    cr_expect_lt(rig_distance(sweep.to, rig_self(player).exact_position), 1e-3);
}
