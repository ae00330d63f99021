/* A change of map, as the mode and the clients live through it. */
#include "modes/puppet.h"

TestSuite(maps, .fini = puppet_close);

/* A wall stands `x` along from the first player. */
static zeno_map *walled_at(double x)
{
    return rig_floor_with(&(zeno_box){.center = {x + 0.5, 2, 0}, .size = {1, 4, 8}}, 1);
}

static void assert_is_stopped_at(rig_player *player, double x)
{
    rig_walk(player, 1, 0);
    rig_run(puppet.rig, 3);
    assert_all_explained(player);
    cr_assert_float_eq(rig_self(player).exact_position.x, x - puppet.rig->world->rules.movement.radius, 0.01);
}

TestOnBothNetworks(maps, everybody_keeps_their_id_and_joins_a_fresh_mode)
{
    zeno_game *game = puppet_open(&options);
    rig_player *player = puppet_join();
    rig_player *other = puppet_join();
    game->set_team(game, 1, 2);
    game->set_match_field(game, 0, 5);
    game->fire(game, &(zeno_game_shot){"lob", 0, .target = {10, 1, 0}});
    game->start_time_effect(game, "freeze", NOBODY);
    rig_run(puppet.rig, 0.5);

    rig_change_map(puppet.rig, walled_at(5));
    rig_run(puppet.rig, 1.5);
    cr_assert(strncmp(puppet.heard, "destroy; ", 9) == 0 &&
              strlen(puppet.heard) == strlen("destroy; join 0; join 1; "));
    cr_assert(puppet.states == 1 && puppet.game->get_info(puppet.game).map_number == 1);
    zeno_client_player view;
    cr_assert(rig_id(other) == 1 && rig_sees(player, other, &view) && view.team == 0);
    cr_assert_str_eq(view.name, "client 2");
    cr_assert(zeno_client_get_match_field(player->client, 0) == 0 && rig_self(player).time_scale == 1);
    cr_assert_eq(zeno_client_get_arrows(player->client, NULL, 0), 0);
    cr_assert_eq(zeno_client_get_status(player->client).map_serial, 2);
    assert_is_stopped_at(player, 5);

    zeno_client_jump(player->client);
    rig_run(puppet.rig, 1);
    cr_assert_eq(server_events(puppet.rig, ZENO_EVENT_JUMP), 1);
}

Test(maps, changes_in_quick_succession_leave_clients_on_the_last_map)
{
    for (uint64_t seed = 1; seed <= 30; seed++) {
        rig_options options = rig_default_options();
        options.seed = seed;
        puppet_open(&options);
        zeno_link_conditions link = {.latency_ms = 120, .jitter_ms = 40, .loss_percent = 5, .duplicate_percent = 5};
        rig_player *player = rig_join(puppet.rig, link);
        rig_give_brain(player, ZENO_BEHAVIOR_BRAWL);
        rig_player *newcomer = rig_connect(puppet.rig, link, NULL);
        zeno_random random = {seed};
        for (int change = 0; change < 8; change++) {
            rig_run(puppet.rig, zeno_random_between(&random, 0.0, 0.6));
            rig_change_map(puppet.rig, walled_at(20 + zeno_random_below(&random, 4)));
        }
        player->has_brain = false;
        rig_walk(player, 0, 0);
        rig_change_map(puppet.rig, walled_at(4));
        rig_run(puppet.rig, 4);
        assert_is_stopped_at(player, 4);
        assert_all_explained(newcomer);
        cr_assert(rig_self(newcomer).player.alive && zeno_match_count(puppet.rig->match)->resumes == 0);
        cr_assert_eq(zeno_match_count(puppet.rig->match)->messages_refused, 0, "seed %d", (int)seed);
        puppet_close();
    }
}

Test(maps, bots_spectators_and_those_who_are_away_come_along)
{
    rig_options options = rig_default_options();
    options.settings.bots = 1;
    options.settings.spectators = true;
    puppet_open(&options);
    puppet.vetoes = true;
    rig_player *away = puppet_join();
    rig_player *spectator = puppet_join_as("", true);
    rig_set_link(away, LINK(.loss_percent = 100));
    rig_run(puppet.rig, 7);

    rig_change_map(puppet.rig, walled_at(15));
    rig_run(puppet.rig, 1);
    cr_assert(puppet_view(0).alive && puppet.rig->world->present_count == 1);
    cr_assert_eq(zeno_client_get_others(spectator->client, NULL, 0), 1);
    rig_set_link(away, LINK(0));
    rig_run(puppet.rig, 4);
    cr_assert(rig_id(away) == 1 && zeno_match_count(puppet.rig->match)->resumes == 1);
    assert_is_stopped_at(away, 15);
}

Test(maps, the_hosts_rules_and_time_scale_outlast_a_change)
{
    puppet_open(NULL);
    rig_player *player = puppet_join();
    zeno_error error;
    cr_assert(zeno_match_set_time_scale(puppet.rig->match, 0.5f, &error));
    rig_run(puppet.rig, 1);
    zeno_rules rules = puppet.rig->world->rules;
    rules.movement.speed = 8;
    cr_assert(zeno_match_change_rules(puppet.rig->match, &rules, &error));
    rig_change_map(puppet.rig, walled_at(100));
    rig_walk(player, 1, 0);
    rig_run(puppet.rig, 3);
    cr_assert_float_eq(rig_self(player).player.velocity.x, 8, 1e-3);
    cr_assert_eq(rig_self(player).time_scale, 0.5);
    assert_all_explained(player);
}

Test(maps, a_modes_request_stands_until_it_is_met_or_denied)
{
    zeno_game *game = puppet_open(NULL);
    zeno_match *match = puppet.rig->match;
    char too_long[ZENO_PATH_CAPACITY + 1] = "";
    memset(too_long, 'x', ZENO_PATH_CAPACITY);
    cr_assert(!game->change_map(game, too_long) && zeno_match_wanted_map(match) == NULL);
    cr_assert(game->change_map(game, "a.zmap") && !game->change_map(game, "b.zmap"));
    cr_assert_str_eq(zeno_match_wanted_map(match), "a.zmap");
    zeno_match_deny_map(match, "no such file");
    puppet_expect(0, "map failed: no such file; ");
    cr_assert(game->change_map(game, "b.zmap"));
    rig_change_map(puppet.rig, walled_at(5));
    cr_assert_null(zeno_match_wanted_map(match));
}

Test(maps, one_that_the_mode_refuses_changes_nothing)
{
    puppet_open(NULL);
    rig_player *player = puppet_join();
    puppet.refuses_maps = true;
    zeno_map *map = walled_at(5);
    zeno_error error;
    cr_assert_not(zeno_match_change_map(puppet.rig->match, map, &error));
    cr_assert_str_eq(error.message, "the game mode \"puppet\" cannot start: not here?");
    zeno_map_destroy(map);
    rig_walk(player, 1, 0);
    puppet_expect(3, "");
    cr_assert(rig_self(player).exact_position.x > 10 && rig_all_corrections(player) == 0);
}
