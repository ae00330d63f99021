/* The step, as a client at 150 ms predicts it. */
#include "examples/field.h"

TestSuite(moves, .init = field_open_duel, .fini = field_close);

static const double TWO_TICKS = 2.0 / 60;

static double speed_of(const rig_player *player)
{
    zeno_xyz velocity = rig_self(player).player.velocity;
    return hypot(velocity.x, velocity.z);
}

Test(moves, a_dash_crouch_class_and_shot_act_at_once_and_are_never_corrected)
{
    uint64_t corrections = rig_all_corrections(red);
    zeno_client_set_controls(red->client, &(zeno_client_controls){.move_z = 1, .run = true});
    rig_run(field, 0.2);
    double running = speed_of(red);
    zeno_client_set_buttons(red->client, DASH | CROUCH | FIRE | CHANGE_CLASS);
    rig_run(field, TWO_TICKS);
    cr_expect_geq(speed_of(red), 2 * running);
    cr_expect_lt(field_details(red).height, 1.3f);
    cr_expect(field_details(red).vars[CLASS] == HEAVY && field_details(red).vars[ROUNDS_SPENT] == 1);
    zeno_client_set_buttons(red->client, 0);
    rig_run(field, 2);
    cr_expect(field_details(red).height > 2 && field_details(red).radius > 0.45f);
    cr_expect_eq(rig_all_corrections(red), corrections);
}

Test(moves, from_a_standstill_a_dash_follows_the_look_and_then_cools_down)
{
    zeno_xyz start = rig_self(red).exact_position;
    zeno_client_set_controls(red->client, &(zeno_client_controls){.yaw_degrees = 180});
    field_tap(red, DASH);
    field_tap(red, DASH);
    cr_expect_lt(rig_distance(rig_self(red).exact_position, (zeno_xyz){start.x, 0, start.z + 22 * 0.2}), 0.4);
}

Test(moves, every_spawn_has_ten_metres_clear_towards_z)
{
    const zeno_map *map = field->options.map;
    for (uint32_t i = 0; i < map->spawn_count; i++) {
        zeno_vector at = map->spawns[i].position;
        field_put(red, at.x, at.y, at.z);
        rig_walk(red, 0, 1);
        rig_run(field, 2);
        rig_walk(red, 0, 0);
        cr_expect_lt(rig_distance(rig_self(red).exact_position, (zeno_xyz){at.x, 0, at.z + 12}), 0.3);
        rig_run(field, 0.3);
    }
}

Test(moves, the_crawl_way_takes_only_those_who_crouch_and_keeps_them_low)
{
    field_put(red, -7, 0, 0);
    rig_walk(red, 1, 0);
    rig_run(field, 1);
    cr_expect_lt(rig_self(red).exact_position.x, -5);
    zeno_client_set_buttons(red->client, CROUCH);
    rig_run(field, 1);
    zeno_client_set_buttons(red->client, 0);
    rig_run(field, 1);
    cr_expect(field_details(red).height < 1.3f && speed_of(red) < 4);
    rig_run(field, 2);
    cr_expect(rig_self(red).exact_position.x > 5 && field_details(red).height == 1.8f);
}

/* Runs east or west onto the pad at x, z, and keeps the key down until it has landed. */
static zeno_xyz ride_pad(double x, double z, float direction)
{
    field_put(red, x - 2 * direction, 0, z);
    uint64_t corrections = rig_all_corrections(red);
    zeno_client_set_controls(red->client, &(zeno_client_controls){.move_x = direction, .run = true});
    rig_run(field, 0.5);
    cr_assert_not(rig_self(red).player.grounded);
    for (int i = 0; i < 300 && !rig_self(red).player.grounded; i++)
        rig_run(field, 0.01);
    rig_walk(red, 0, 0);
    rig_run(field, 0.5);
    cr_expect_eq(rig_all_corrections(red), corrections);
    return rig_self(red).exact_position;
}

Test(moves, pads_throw_a_player_onto_the_roof_and_the_flags_platforms_with_no_correction)
{
    for (int side = -1; side <= 1; side += 2) {
        cr_expect_float_eq(ride_pad(13 * side, -4.5, (float)-side).y, 4, 0.01);
        zeno_xyz landing = ride_pad(13 * side, 17.5, (float)side);
        cr_expect_lt(rig_distance(landing, (zeno_xyz){28 * side, 1.5, 0}), 4, "it lands at %g, %g, %g", landing.x,
                     landing.y, landing.z);
    }
}
