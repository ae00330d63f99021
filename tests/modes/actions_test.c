/* Each action, as clients see it, and the cause that its correction is given. */
#include "modes/puppet.h"

static zeno_game *game;
static rig_player *first;
static rig_player *second;

static void open_with_two(void)
{
    game = puppet_open(NULL);
    first = puppet_join();
    second = puppet_join();
}

TestSuite(actions, .init = open_with_two, .fini = puppet_close);

static void assert_one_correction(zeno_correction_cause cause)
{
    cr_assert_eq(rig_corrections(first, cause), 1);
    cr_assert_eq(rig_all_corrections(first), 1);
}

static zeno_client_player first_as_seen(void)
{
    zeno_client_player view;
    cr_assert(rig_sees(second, first, &view));
    return view;
}

Test(actions, damage_and_healing_stay_between_death_and_full_health)
{
    cr_assert(game->damage(game, 0, 70, 1) && game->heal(game, 0, 20));
    puppet_expect(1, "");
    cr_assert(rig_self(first).player.health == 50 && first_as_seen().health == 50);
    cr_assert(game->heal(game, 0, INT32_MAX));
    puppet_expect(1, "");
    cr_assert(rig_self(first).player.health == 100 && rig_all_corrections(first) == 0);
    cr_assert(game->damage(game, 0, 100, 1) && game->heal(game, 0, 20));
    puppet_expect(1, "death 0 by 1; ");
    cr_assert_eq(rig_self(first).player.health, 0);
    assert_one_correction(ZENO_CORRECTION_RESPAWN);
}

Test(actions, the_killed_return_where_the_mode_chooses)
{
    cr_assert(game->kill(game, 0, NOBODY));
    puppet_expect(1, "death 0 by -1; ");
    cr_assert(game->spawn(game, 0, XYZ(3, 0, 4), 1e30));
    rig_run(puppet.rig, 1);
    cr_assert(rig_self(first).player.alive && rig_self(first).player.health == 100);
    cr_assert_lt(rig_distance(first_as_seen().position, (zeno_xyz){3, 0, 4}), 0.05);
    cr_assert(rig_corrections(first, ZENO_CORRECTION_RESPAWN) == 2 && rig_all_corrections(first) == 2);
}

Test(actions, a_knockback_throws)
{
    cr_assert(game->knock_back(game, 0, XYZ(0, 4, 6), 0.5, 1));
    rig_run(puppet.rig, 2);
    cr_assert(rig_self(first).exact_position.z > 2 && first->events[ZENO_CLIENT_EVENT_KNOCKBACK] == 1);
    assert_one_correction(ZENO_CORRECTION_KNOCKBACK);
}

Test(actions, a_stun_takes_control_away_for_its_time)
{
    cr_assert(game->stun(game, 0, 2));
    rig_run(puppet.rig, 0.5);
    rig_walk(first, 0, 1);
    rig_run(puppet.rig, 1);
    cr_assert(rig_self(first).player.out_of_control && rig_self(first).exact_position.z == 0);
    rig_run(puppet.rig, 1);
    cr_assert_gt(rig_self(first).exact_position.z, 1);
    assert_one_correction(ZENO_CORRECTION_KNOCKBACK);
}

Test(actions, a_teleport_sets_place_and_velocity)
{
    cr_assert(game->teleport(game, 0, XYZ(-20, 50, 5), XYZ(0, 30, 0)));
    rig_run(puppet.rig, 0.5);
    zeno_xyz position = rig_self(first).exact_position;
    cr_assert(position.x == -20 && position.y > 55 && position.z == 5);
    assert_one_correction(ZENO_CORRECTION_RESPAWN);
}

Test(actions, a_speed_holds_through_a_death_and_setting_it_again_costs_nothing)
{
    cr_assert(game->set_speed(game, 0, 2));
    rig_walk(first, 0, 1);
    rig_run(puppet.rig, 1);
    cr_assert_float_eq(rig_self(first).player.velocity.z, 10, 1e-3);
    assert_one_correction(ZENO_CORRECTION_RULES);

    cr_assert(game->set_speed(game, 0, 2) && game->kill(game, 0, NOBODY) && game->spawn(game, 0, XYZ(0), 0));
    rig_run_to_tick(puppet.rig, puppet.rig->world->tick + 1);
    cr_assert_eq(puppet.rig->world->applied_count, 2);
    rig_run(puppet.rig, 1);
    cr_assert_float_eq(rig_self(first).player.velocity.z, 10, 1e-3);
}

Test(actions, a_time_effect_is_announced_in_time_and_may_exempt_its_caster)
{
    rig_walk(first, 0, 1);
    cr_assert(game->start_time_effect(game, "stop", 1));
    rig_run(puppet.rig, 1);
    cr_assert(rig_self(first).time_scale == 0 && rig_self(second).time_scale == 1);
    rig_run(puppet.rig, 2);
    cr_assert(rig_self(first).time_scale == 1 && rig_all_corrections(first) == 0);
}

Test(actions, teams_scores_and_fields_reach_every_client_and_a_latecomer)
{
    cr_assert(game->set_team(game, 0, 255) && game->set_score(game, 0, -5) && game->add_score(game, 0, 2));
    cr_assert(game->set_field(game, 0, 3, INT32_MIN) && game->set_match_field(game, 7, INT32_MAX));
    rig_run(puppet.rig, 1);
    second = puppet_join();
    zeno_client_player views[] = {rig_self(first).player, first_as_seen()};
    for (int i = 0; i < 2; i++) {
        cr_assert(views[i].team == 255 && views[i].score == -3 && views[i].fields[3] == INT32_MIN);
        cr_assert_eq(zeno_client_get_match_field((i == 0 ? first : second)->client, 7), INT32_MAX);
    }
    cr_assert(puppet_view(0).team == 255 && puppet_view(0).score == -3 && puppet_view(0).fields[3] == INT32_MIN);
    cr_assert_eq(rig_all_corrections(first), 0);
}

Test(actions, a_shot_is_its_shooters_and_heeds_no_cooldown)
{
    zeno_game_shot shot = {"direct", 0, .target = {10, 1.35, 0}};
    cr_assert(game->fire(game, &shot) && game->fire(game, &shot));
    puppet_expect(1, "hit 1 by 0 with direct; hit 1 by 0 with direct; ");
    cr_assert(rig_self(second).player.health == 60 && rig_on_server(first)->arrow_cooldowns[DIRECT] == 0);
    cr_assert(first->events[ZENO_CLIENT_EVENT_ARROW_FIRED] == 2 && second->events[ZENO_CLIENT_EVENT_ARROW_FIRED] == 2);
}

Test(actions, a_shot_from_a_point_homes_on_a_player)
{
    cr_assert(game->fire(game, &(zeno_game_shot){"homing", NOBODY, {5, 8, 20}, .target_player = 1}));
    rig_walk(second, 1, 0);
    puppet_expect(4, "hit 1 by -1 with homing; ");
    cr_assert_eq(first->events[ZENO_CLIENT_EVENT_ARROW_HIT], 1);
}

Test(actions, clients_draw_a_modes_arrow_where_the_server_has_it_and_on_an_inputs_curve)
{
    const zeno_world *world = puppet.rig->world;
    zeno_client_fire(first->client, LOB, (zeno_xyz){0, 0, 20}, ZENO_CLIENT_NOBODY);
    cr_assert(game->fire(game, &(zeno_game_shot){"lob", 0, .target = {0, 0, 20}}));
    rig_run(puppet.rig, 1);
    const zeno_arrow *ordered = &world->arrows[world->flying[0]];
    for (int point = 0; point < 3; point++) {
        zeno_position pressed = world->arrows[world->flying[1]].curve.points[point];
        cr_assert_eq(zeno_vector_length(zeno_position_offset(ordered->curve.points[point], pressed)), 0);
    }

    zeno_client_arrow drawn[2];
    cr_assert_eq(zeno_client_get_arrows(first->client, drawn, 2), 2);
    cr_assert_eq(zeno_client_get_arrows(second->client, drawn, 2), 2);
    double ticks_flown = (double)ordered->flown / ZENO_FULL_SPEED - ((double)world->tick - drawn[0].drawn_tick);
    cr_assert_float_eq(drawn[0].t, ticks_flown / 180, 1e-6);
}

Test(actions, cleared_arrows_vanish_and_hit_nobody)
{
    cr_assert(game->fire(game, &(zeno_game_shot){"lob", 0, .target = {10, 1, 0}}));
    rig_run(puppet.rig, 1);
    cr_assert(game->clear_arrows(game));
    rig_run(puppet.rig, 0.5);
    cr_assert_eq(zeno_client_get_arrows(second->client, NULL, 0), 0);
    puppet_expect(3, "");
}

Test(actions, a_new_round_clears_arrows_scores_and_deaths_but_not_teams)
{
    game->set_score(game, 0, 9);
    game->set_team(game, 0, 2);
    game->kill(game, 1, NOBODY);
    game->fire(game, &(zeno_game_shot){"lob", 0, .target = {10, 1, 0}});
    puppet_expect(1, "death 1 by -1; ");
    cr_assert(game->restart_round(game));
    puppet_expect(0.5, "round with score 0; ");
    cr_assert(first_as_seen().score == 0 && first_as_seen().team == 2 && puppet_view(1).deaths == 0);
    cr_assert_eq(zeno_client_get_arrows(second->client, NULL, 0), 0);
}
