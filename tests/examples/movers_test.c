/* The map's lift, doors and bubble, as a client at 150 ms predicts them. */
#include "examples/field.h"

TestSuite(movers, .init = field_open_duel, .fini = field_close);

static void walk(rig_player *player, float x, float z, double seconds)
{
    rig_walk(player, x, z);
    rig_run(field, seconds);
    rig_walk(player, 0, 0);
}

static void await_lift(double height)
{
    for (int tenths = 0; fabs(field_entity(red, "lift").position.y - height) > 0.001; tenths++) {
        cr_assert_lt(tenths, 80);
        rig_run(field, 0.1);
    }
}

Test(movers, the_lift_takes_a_player_from_the_alley_to_the_roof_with_no_correction)
{
    field_put(red, 0, 0, -11.2);
    uint64_t corrections = rig_all_corrections(red);
    await_lift(0.1);
    walk(red, 0, 1, 0.5);
    await_lift(4);
    walk(red, 0, 1, 0.5);
    await_lift(0.1);
    cr_expect_lt(rig_distance(rig_self(red).exact_position, (zeno_xyz){0, 4, -5.2}), 0.3);
    cr_expect_eq(rig_all_corrections(red), corrections);
}

Test(movers, each_door_lets_only_its_own_team_through_with_no_correction)
{
    for (int attempt = 0; attempt < 4; attempt++) {
        rig_player *player = attempt % 2 == 0 ? red : blue;
        bool is_red_door = attempt < 2;
        field_put(player, is_red_door ? -29.6 : 29.6, 0, -10);
        uint64_t corrections = rig_all_corrections(player);
        walk(player, 0, 1, 2);
        rig_run(field, 0.5);
        double z = rig_self(player).exact_position.z;
        cr_expect(is_red_door == (player == red) ? z > -2 : fabs(z + 4.35) < 0.05, "attempt %d ends at %g", attempt, z);
        cr_expect_eq(rig_all_corrections(player), corrections);
    }
}

Test(movers, the_bubble_slows_a_walk_through_the_gate_with_no_correction)
{
    field_put(red, -5, 0, 13.5);
    uint64_t corrections = rig_all_corrections(red);
    walk(red, 1, 0, (3.29 + 6.71 / 0.4) / 6);
    rig_run(field, 0.5);
    cr_expect_float_eq(rig_self(red).exact_position.x, 5, 0.3);
    cr_expect_eq(rig_all_corrections(red), corrections);
}
