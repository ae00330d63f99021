/* What a mode hears and reads. */
#include "modes/puppet.h"

TestSuite(hooks, .fini = puppet_close);

static void shoot(rig_player *shooter, double x)
{
    zeno_client_fire(shooter->client, DIRECT, (zeno_xyz){x, 1.35, 0}, ZENO_CLIENT_NOBODY);
}

Test(hooks, a_join_and_a_leave_are_heard_once_and_a_resume_not_at_all)
{
    zeno_game *game = puppet_open(NULL);
    rig_player *player = rig_join(puppet.rig, LINK(0));
    puppet_expect(1, "join 0; ");
    rig_change_address(player, LINK(0));
    puppet_expect(8, "");
    cr_assert_eq(zeno_match_count(puppet.rig->match)->resumes, 1);
    cr_assert_eq(game->get_info(game).player_count, 1);
    zeno_client_leave(player->client);
    puppet_expect(1, "leave 0, client 1; ");
    cr_assert_eq(game->get_info(game).player_count, 0);
    puppet_close();
    cr_assert_eq(puppet.states, 0);
}

Test(hooks, ticks_go_on_in_a_freeze_and_game_time_does_not)
{
    zeno_game *game = puppet_open(NULL);
    game->start_time_effect(game, "freeze", NOBODY);
    rig_run_to_tick(puppet.rig, 300);
    zeno_game_info info = game->get_info(game);
    cr_assert(puppet.ticks == 300 && info.tick == 300 && info.tick_rate == 60 && info.max_players == 64);
    cr_assert_eq(info.time, game->duration(game, 3));
}

Test(hooks, a_hit_counts_unless_it_is_vetoed)
{
    puppet_open(NULL);
    rig_player *shooter = puppet_join();
    rig_player *victim = puppet_join();
    puppet.vetoes = true;
    shoot(shooter, 10);
    puppet_expect(1, "hit 1 by 0 with direct; ");
    cr_assert(rig_self(victim).player.health == 100 && rig_all_corrections(victim) == 0);
    cr_assert(puppet.hit.damage == 20 && puppet.hit.direction.x > 0.99 && fabs(puppet.hit.position.x - 10) < 0.6);

    puppet.vetoes = false;
    shoot(shooter, 10);
    puppet_expect(1, "hit 1 by 0 with direct; ");
    cr_assert(rig_self(victim).player.health == 80 && rig_corrections(victim, ZENO_CORRECTION_KNOCKBACK) == 1);
}

Test(hooks, a_death_names_the_killer_and_lasts_until_the_mode_spawns_them)
{
    rig_options options = rig_default_options();
    options.settings.rules.match.health = 20;
    puppet_open(&options);
    rig_player *shooter = puppet_join();
    rig_player *victim = puppet_join();
    shoot(shooter, 10);
    puppet_expect(10, "hit 1 by 0 with direct; death 1 by 0; ");
    cr_assert(!rig_self(victim).player.alive && puppet_view(1).deaths == 1 && puppet_view(0).score == 0);
}

Test(hooks, a_vetoed_cast_is_refused_and_starts_no_cooldown)
{
    puppet_open(NULL);
    rig_player *caster = puppet_join();
    puppet.vetoes = true;
    zeno_client_cast(caster->client, SLOW);
    puppet_expect(1, "0 casts slow; ");
    cr_assert_eq(caster->events[ZENO_CLIENT_EVENT_CAST_REFUSED], 1);
    cr_assert_eq(zeno_match_count(puppet.rig->match)->refusals[ZENO_REFUSAL_VETOED], 1);
    cr_assert_eq(rig_self(caster).time_scale, 1.0);

    puppet.vetoes = false;
    zeno_client_cast(caster->client, SLOW);
    puppet_expect(1, "0 casts slow; ");
    cr_assert_eq(rig_self(caster).time_scale, 0.25);
    assert_all_explained(caster);
}

Test(hooks, a_cast_that_the_rules_refuse_is_not_heard)
{
    zeno_game *game = puppet_open(NULL);
    rig_player *caster = puppet_join();
    game->stun(game, 0, 5);
    zeno_client_cast(caster->client, SLOW);
    puppet_expect(1, "");
    cr_assert_eq(zeno_match_count(puppet.rig->match)->refusals[ZENO_REFUSAL_CANNOT_ACT], 1);
}

Test(hooks, a_mode_may_catch_those_who_fall)
{
    zeno_game *game = puppet_open(NULL);
    rig_player *player = puppet_join();
    game->teleport(game, 0, XYZ(300, 0, 0), XYZ(0));
    puppet_expect(5, "fell 0; ");
    cr_assert(rig_self(player).player.alive && rig_self(player).exact_position.x == 0);
}

Test(hooks, with_no_hook_a_fall_is_a_death)
{
    zeno_mode mode = PUPPET;
    mode.fell = NULL;
    rig_options options = rig_default_options();
    options.mode = &mode;
    puppet.rig = rig_create(&options);
    puppet_join();
    puppet.game->teleport(puppet.game, 0, XYZ(300, 0, 0), XYZ(0));
    puppet_expect(5, "death 0 by -1; ");
}

Test(hooks, a_mode_reads_a_players_token_id_buttons_and_look)
{
    rig_options options = rig_default_options();
    options.authorizer = PUPPET_DOORKEEPER;
    options.settings.bots = 1;
    puppet_open(&options);
    puppet.vetoes = true;
    rig_player *player = puppet_join_as("account-17", false);
    zeno_client_controls controls = {.move_z = 1, .yaw_degrees = 90, .pitch_degrees = -45, .buttons = 0xA};
    zeno_client_set_controls(player->client, &controls);
    rig_run(puppet.rig, 1);

    zeno_game_player view = puppet_view(1);
    cr_assert_str_eq(view.token_id, "account-17");
    cr_assert_str_eq(view.name, "client 1");
    cr_assert(view.buttons == 0xA && view.alive && view.grounded && !view.is_bot && view.health == 100);
    cr_assert(fabs(view.yaw_degrees - 90) < 0.1 && fabs(view.pitch_degrees + 45) < 0.1);
    cr_assert(view.position.x == 10 && view.position.z > 3 && fabs(view.velocity.z - 5) < 1e-3);
    cr_assert(puppet_view(0).is_bot && puppet_view(0).token_id[0] == '\0');
}

Test(hooks, a_mode_reads_the_maps_markers_and_spawns_and_the_rules)
{
    static const zeno_vector vertices[] = {{0, 0, 0}, {9, 0, 0}, {0, 0, 9}};
    static const uint32_t indices[] = {0, 2, 1};
    static const zeno_spawn spawn = {{1, 0, 2}, 30};
    static const zeno_marker markers[] = {{"base", {1, 2, 3}, 0}, {"flag", {4, 5, 6}, 90}, {"flag", {7, 8, 9}, 0}};
    zeno_error error;
    rig_options options = rig_default_options();
    options.map = zeno_map_create(&(zeno_triangle_mesh){vertices, 3, indices, 1}, &spawn, 1, markers, 3, &error);
    options.settings.rules.match.respawn_seconds = 7;
    zeno_game *game = puppet_open(&options);

    zeno_game_place place;
    cr_assert(game->get_info(game).marker_count == 3 && game->get_info(game).spawn_count == 1);
    cr_assert(game->find_marker(game, "flag", &place) && place.position.y == 5 && place.yaw_degrees == 90);
    cr_assert(game->get_marker(game, 2, &place) && place.position.z == 9 && strcmp(place.name, "flag") == 0);
    cr_assert(game->get_spawn(game, 0, &place) && place.position.z == 2 && place.yaw_degrees == 30);
    cr_assert(!game->get_marker(game, 3, &place) && !game->get_spawn(game, 1, &place));
    cr_assert(!game->find_marker(game, "fla", &place) && place.position.z == 0 && place.name[0] == '\0');
    cr_assert_eq(game->get_rule(game, "rules.match.respawn_delay"), 7);
}

/* As bits. */
static uint32_t players_near(zeno_game_xyz center, double radius)
{
    zeno_game_neighbour found[8];
    uint32_t players = 0;
    for (size_t count = puppet.game->find_players(puppet.game, center, radius, found, 8); count > 0; count--)
        players += 1U << found[count - 1].player;
    return players;
}

Test(hooks, nearby_players_are_the_living_within_a_sphere_and_those_just_spawned)
{
    zeno_game *game = puppet_open(NULL);
    for (int i = 0; i < 4; i++)
        puppet_join();
    game->kill(game, 2, NOBODY);
    rig_run(puppet.rig, 0.1);
    cr_assert_eq(players_near(XYZ(15, 0, 0), 15.1), 1 + 2 + 8);
    cr_assert_eq(players_near(XYZ(8, 0, 8), 9), 2);
    cr_assert_eq(players_near(XYZ(0), INFINITY), 1 + 2 + 8);
    zeno_game_neighbour one;
    cr_assert_eq(game->find_players(game, XYZ(0), 100, &one, 1), 1);
    cr_assert_eq(one.position.x, 10.0 * one.player);

    game->spawn(game, 0, XYZ(50, 0, 0), 0);
    game->spawn(game, 2, XYZ(51, 0, 0), 0);
    cr_assert(players_near(XYZ(50, 0, 0), 5) == 1 + 4 && players_near(XYZ(0), 5) == 0);
}
