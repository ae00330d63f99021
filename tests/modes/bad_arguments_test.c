/* A mistake in a mode is refused, and harms neither the server nor its clients. */
#include "modes/puppet.h"

static zeno_game *game;
static rig_player *player;

static void open_with_one(void)
{
    game = puppet_open(NULL);
    player = puppet_join();
}

TestSuite(bad_arguments, .init = open_with_one, .fini = puppet_close);

Test(bad_arguments, an_absent_player_is_refused_even_if_the_id_wraps_to_a_present_one)
{
    const uint32_t ids[] = {1, 64, 4096, 65535, 65536, 1U << 31, ZENO_GAME_EVERYBODY, NOBODY};
    for (size_t i = 0; i < sizeof ids / sizeof *ids; i++) {
        uint32_t id = ids[i];
        zeno_game_player view;
        cr_assert(!game->get_player(game, id, &view) && !view.alive && view.name[0] == '\0');
        cr_assert(!game->damage(game, id, 1, 0) && !game->heal(game, id, 1) && !game->kill(game, id, 0));
        cr_assert(!game->knock_back(game, id, XYZ(1, 0, 0), 1, 0) && !game->stun(game, id, 1));
        cr_assert(!game->teleport(game, id, XYZ(0), XYZ(0)) && !game->spawn(game, id, XYZ(0), 0));
        cr_assert(!game->set_speed(game, id, 1) && !game->set_team(game, id, 1) && !game->set_field(game, id, 0, 1));
        cr_assert(!game->set_score(game, id, 1) && !game->add_score(game, id, 1));
        cr_assert(!game->fire(game, &(zeno_game_shot){"homing", 0, .target_player = id}));
        cr_assert(id == NOBODY || !game->fire(game, &(zeno_game_shot){"lob", .shooter = id}));
        cr_assert(id == NOBODY || !game->start_time_effect(game, "slow", id));
        cr_assert(id == ZENO_GAME_EVERYBODY || !game->send(game, id, "x", 1));
    }
    cr_assert_not(zeno_world_has_commands(puppet.rig->world));
}

Test(bad_arguments, numbers_out_of_range_are_refused)
{
    const double numbers[] = {NAN, INFINITY, -INFINITY, 1e300, -1e12};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        double bad = numbers[i];
        cr_assert(!game->knock_back(game, 0, XYZ(0, bad, 0), 1, 0) && !game->knock_back(game, 0, XYZ(0), bad, 0));
        cr_assert(!game->teleport(game, 0, XYZ(bad, 0, 0), XYZ(0)) && !game->teleport(game, 0, XYZ(0), XYZ(0, 0, bad)));
        cr_assert(!game->stun(game, 0, bad) && !game->set_speed(game, 0, bad));
        cr_assert(!game->spawn(game, 0, XYZ(0, 0, bad), 0) && (isfinite(bad) || !game->spawn(game, 0, XYZ(0), bad)));
        cr_assert(!game->fire(game, &(zeno_game_shot){"lob", 0, .target = {bad, 0, 0}}));
        cr_assert(!game->fire(game, &(zeno_game_shot){"lob", NOBODY, .from = {bad, 0, 0}}));
        cr_assert_eq(game->find_players(game, XYZ(bad, 0, 0), 1, &(zeno_game_neighbour){0}, 1), 0);
        cr_assert_eq(game->duration(game, bad), bad > 0 ? game->duration(game, 1e6) : 0);
    }
    cr_assert(!game->damage(game, 0, -1, 0) && !game->heal(game, 0, -1) && !game->set_speed(game, 0, 10.1));
    cr_assert(!game->set_team(game, 0, 256) && !game->set_field(game, 0, 4, 1) && !game->set_field(game, 0, 256, 1));
    cr_assert(!game->set_match_field(game, 8, 1) && !game->set_match_field(game, UINT32_MAX, 1));
    cr_assert_not(zeno_world_has_commands(puppet.rig->world));
}

Test(bad_arguments, null_pointers_and_unknown_names_are_refused)
{
    zeno_game_place place;
    cr_assert(!game->get_player(game, 0, NULL) && !game->get_spawn(game, 0, NULL) && !game->get_marker(game, 0, NULL));
    cr_assert(!game->find_marker(game, NULL, &place) && game->find_players(game, XYZ(0), 5, NULL, 4) == 0);
    cr_assert(isnan(game->get_rule(game, NULL)) && isnan(game->get_rule(game, "rules.match.luck")));
    cr_assert(!game->fire(game, NULL) && !game->fire(game, &(zeno_game_shot){0}));
    cr_assert(!game->fire(game, &(zeno_game_shot){.arrow = "rocket"}));
    cr_assert(!game->start_time_effect(game, NULL, 0) && !game->start_time_effect(game, "haste", 0));
    cr_assert(!game->send(game, 0, NULL, 1) && !game->send(game, 0, "", SIZE_MAX) && !game->change_map(game, NULL));
    cr_assert_not(zeno_world_has_commands(puppet.rig->world));
}

Test(bad_arguments, the_furthest_that_is_allowed_is_still_predicted)
{
    rig_player *other = puppet_join();
    rig_walk(player, 1, 0);
    cr_assert(game->set_speed(game, 0, 10) && game->knock_back(game, 0, XYZ(1e6, 1e6, -1e6), 1e6, 1));
    cr_assert(game->fire(game, &(zeno_game_shot){"direct", NOBODY, {1e6, -1e6, 1e6}, {-1e9, 1e9, 1e9}, NOBODY}));
    rig_run(puppet.rig, 1);
    for (int side = -1; side <= 1; side += 2) {
        cr_assert(game->spawn(game, 0, XYZ(side * 1e9, 1e9, side * -1e9), -1e300));
        cr_assert(game->fire(game, &(zeno_game_shot){"lob", 0, .target = {0}}));
        rig_run(puppet.rig, 1);
        cr_assert_gt(fabs(rig_self(player).exact_position.x), 0.99e9);
    }
    assert_all_explained(player);
    assert_all_explained(other);
}

Test(bad_arguments, a_flood_of_actions_fills_one_ticks_queue_and_no_more)
{
    zeno_game_shot shot = {"lob", 0, .target = {0, 0, 30}};
    uint32_t queued = 0;
    while (game->fire(game, &shot) && game->clear_arrows(game) && game->knock_back(game, 0, XYZ(0), 0, 0))
        cr_assert_lt(++queued, 10000);
    rig_run(puppet.rig, 2);
    cr_assert_eq(server_events(puppet.rig, ZENO_EVENT_ARROW_FIRED), puppet.rig->world->arrow_capacity);
    cr_assert_eq(server_events(puppet.rig, ZENO_EVENT_ARROW_EXPIRED), puppet.rig->world->arrow_capacity);
    cr_assert(game->fire(game, &shot));
    assert_all_explained(player);
}
