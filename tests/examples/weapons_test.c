/* The gun, the grenade and health. A wall 2.6 m high stands from x = 17 to 18 and z = -2.5 to 2.5. */
#include "examples/field.h"

TestSuite(weapons, .init = field_open_duel, .fini = field_close);

static void aim_at_blue(rig_player *shooter)
{
    zeno_client_player seen;
    cr_assert(rig_sees(shooter, blue, &seen));
    seen.position.y += 1;
    zeno_client_controls controls = field_aim(shooter, seen.position);
    zeno_client_set_controls(shooter->client, &controls);
}

static void face_off(double blue_x)
{
    field_put(red, 9, 0, 0);
    field_put(blue, blue_x, 0, 0);
    red->before_tick = aim_at_blue;
}

static void throw_at(double x, double y, double z)
{
    zeno_client_fire(red->client, LOB, (zeno_xyz){x, y, z}, ZENO_CLIENT_NOBODY);
    rig_run(field, 2);
}

Test(weapons, the_gun_hits_a_running_target_where_the_shooter_saw_them)
{
    face_off(15);
    zeno_client_set_controls(blue->client, &(zeno_client_controls){.move_z = 1, .run = true});
    rig_run(field, 0.35);
    field_tap(red, FIRE);
    cr_expect_eq(field_health(blue), 88);
}

Test(weapons, a_wall_stops_a_bullet)
{
    face_off(22);
    field_tap(red, FIRE);
    cr_expect(field_details(red).vars[ROUNDS_SPENT] == 1 && field_health(blue) == 100);
}

Test(weapons, a_heavy_hits_harder_and_takes_less)
{
    face_off(15);
    field_tap(red, CHANGE_CLASS);
    field_tap(red, FIRE);
    cr_expect_eq(field_health(blue), 65);
    field_tap(blue, CHANGE_CLASS);
    field_tap(red, FIRE);
    cr_expect_eq(field_health(blue), 65 - 23);
}

Test(weapons, an_empty_gun_reloads_and_a_kill_scores)
{
    face_off(15);
    uint64_t corrections = rig_all_corrections(red);
    zeno_client_set_buttons(red->client, FIRE);
    rig_run(field, 2.8);
    cr_expect_eq(field_details(red).vars[ROUNDS_SPENT], 12);
    cr_expect(!rig_self(blue).player.alive && rig_self(red).player.score == 1);
    zeno_client_set_buttons(red->client, 0);
    rig_run(field, 0.6);
    cr_expect_eq(field_details(red).vars[ROUNDS_SPENT], 0);
    cr_expect_eq(rig_all_corrections(red), corrections);
}

Test(weapons, splash_hurts_and_shoves_the_enemy_but_not_through_a_wall)
{
    face_off(18.5);
    throw_at(16.5, 0, 0);
    cr_expect_eq(field_health(blue), 100);
    field_put(blue, 15, 0, 2);
    throw_at(15, 0, 0);
    cr_expect(field_health(blue) > 60 && field_health(blue) < 80, "%d", field_health(blue));
    cr_expect_gt(rig_self(blue).exact_position.z, 2.5);
}

Test(weapons, bullets_and_grenades_pass_a_teammate)
{
    rig_player *friend = rig_join(field, (zeno_link_conditions){0});
    rig_run(field, 1);
    field_put(friend, 10, 0, 0);
    face_off(15);
    field_tap(red, FIRE);
    throw_at(15, 1, 0);
    cr_expect_eq(field_health(friend), 100);
    cr_expect(field_health(blue) >= 100 - 12 - 10 - 50 && field_health(blue) < 100 - 12 - 50, "%d", field_health(blue));
}

Test(weapons, health_is_taken_only_by_the_hurt_and_comes_back_after_12_seconds)
{
    zeno_entity pack;
    field_put(blue, 19.5, 0, 0);
    cr_expect(field_sees(red, "blue_health", &pack));
    face_off(15);
    field_tap(red, FIRE);
    cr_assert_eq(field_health(blue), 88);
    field_put(blue, 19.5, 0, 0);
    cr_expect_eq(field_health(blue), 100);
    rig_run(field, 11);
    cr_expect_not(field_sees(red, "blue_health", &pack));
    rig_run(field, 1);
    cr_expect(field_sees(red, "blue_health", &pack));
}
