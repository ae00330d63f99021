#include "rig/rig.h"

#include <criterion/criterion.h>
#include <string.h>

static const zeno_link_conditions LINK = {.latency_ms = 60, .jitter_ms = 5};

static rig *match;

static void tear_down(void)
{
    rig_destroy(match);
}

TestSuite(spectating, .fini = tear_down);

static rig_player *watch(void)
{
    zeno_client_options options = zeno_client_default_options();
    options.spectate = true;
    rig_player *spectator = rig_connect(match, LINK, &options);
    rig_run(match, 2.0);
    return spectator;
}

static bool sees(const rig_player *viewer, const rig_player *seen)
{
    zeno_client_player view;
    return rig_sees(viewer, seen, &view);
}

Test(spectating, a_spectator_sees_players_and_is_not_seen)
{
    match = rig_create(NULL);
    rig_player *player = rig_join(match, LINK);
    rig_place(player, 5, 0, -3);
    rig_player *spectator = watch();

    zeno_client_player view;
    cr_assert(rig_sees(spectator, player, &view));
    cr_expect_lt(rig_distance(view.position, (zeno_xyz){5, 0, -3}), 0.05);
    cr_expect_str_eq(view.name, "client 1");
    cr_expect_eq(zeno_client_get_others(player->client, NULL, 0), 0);
    cr_expect_eq(match->world->present_count, 1);
    cr_expect_eq(player->events[ZENO_CLIENT_EVENT_JOIN], 1, "only their own");
}

Test(spectating, controls_and_presses_do_nothing)
{
    match = rig_create(NULL);
    rig_player *spectator = watch();
    rig_walk(spectator, 1, 0);
    rig_jump(spectator);
    zeno_client_fire(spectator->client, LOB, (zeno_xyz){10, 0, 0}, ZENO_CLIENT_NOBODY);
    zeno_client_cast(spectator->client, FREEZE);
    rig_run(match, 1.0);

    cr_expect_eq(rig_state(spectator), ZENO_CLIENT_PLAYING);
    cr_expect_eq(match->world->scale, ZENO_FULL_SPEED);
    cr_expect_eq(zeno_match_count(match->match)->events[ZENO_EVENT_ARROW_FIRED], 0);
    cr_expect_eq(rig_all_corrections(spectator), 0);
    cr_expect_not(zeno_client_send_message(spectator->client, "hello", 5));
}

Test(spectating, the_view_goes_with_the_viewpoint_or_the_followed_player)
{
    match = rig_create(NULL);
    rig_player *east = rig_join(match, LINK);
    rig_player *west = rig_join(match, LINK);
    rig_place(east, 180, 0, 0);
    rig_place(west, -180, 0, 0);
    rig_player *spectator = watch();
    zeno_client_set_viewpoint(spectator->client, (zeno_xyz){170, 10, 0}, ZENO_CLIENT_NOBODY);
    rig_run(match, 3.0);
    cr_expect(sees(spectator, east) && !sees(spectator, west));

    zeno_client_set_viewpoint(spectator->client, (zeno_xyz){170, 10, 0}, rig_id(west));
    rig_run(match, 3.0);
    cr_expect(sees(spectator, west) && !sees(spectator, east));

    rig_place(west, 0, 0, 180);
    rig_run(match, 3.0);
    zeno_client_player view;
    cr_assert(rig_sees(spectator, west, &view));
    cr_expect_lt(rig_distance(view.position, (zeno_xyz){0, 0, 180}), 0.05);

    zeno_client_leave(west->client);
    rig_run(match, 3.0);
    cr_expect_eq(rig_state(spectator), ZENO_CLIENT_PLAYING);
    cr_expect_eq(zeno_client_get_others(spectator->client, NULL, 0), 0);
}

Test(spectating, a_spectator_sees_an_arrow_hang_in_a_freeze)
{
    match = rig_create(NULL);
    rig_player *player = rig_join(match, LINK);
    rig_player *spectator = watch();
    zeno_client_fire(player->client, LOB, (zeno_xyz){10, 0, 0}, ZENO_CLIENT_NOBODY);
    zeno_client_cast(player->client, FREEZE);
    rig_run(match, 1.0);

    zeno_client_arrow before;
    zeno_client_arrow after;
    cr_assert_eq(zeno_client_get_arrows(spectator->client, &before, 1), 1);
    rig_run(match, 0.5);
    cr_assert_eq(zeno_client_get_arrows(spectator->client, &after, 1), 1);
    cr_expect_gt(before.t, 0.0);
    cr_expect_eq(after.t, before.t);
    cr_expect_eq(rig_self(spectator).world_time_scale, 0.0);
}

Test(spectating, the_scores_rank_players_who_are_out_of_view_and_no_spectator)
{
    match = rig_create(NULL);
    rig_player *victim = rig_join(match, LINK);
    rig_player *archer = rig_join(match, LINK);
    rig_place(victim, 180, 0, 0);
    rig_place(archer, 180, 0, 10);
    rig_player *spectator = watch();
    for (int shot = 0; shot < 20 && rig_self(victim).player.alive; shot++) {
        zeno_client_fire(archer->client, HOMING, (zeno_xyz){0}, rig_id(victim));
        rig_run(match, 2.1);
    }

    zeno_client_scores scores;
    zeno_client_get_scores(spectator->client, &scores);
    rig_run(match, 0.4);
    zeno_client_get_scores(spectator->client, &scores);
    cr_assert_not(sees(spectator, archer));
    cr_assert_eq(scores.count, 2);
    cr_expect_eq(scores.player_count, 2);
    cr_expect_str_eq(scores.rows[0].name, "client 2");
    cr_expect_eq(scores.rows[0].score, 1);
    cr_expect_eq(scores.rows[1].deaths, 1);
}

Test(spectating, a_server_may_take_no_spectators)
{
    rig_options options = rig_default_options();
    options.settings.spectators = false;
    match = rig_create(&options);
    zeno_client_status status = zeno_client_get_status(watch()->client);
    cr_expect_eq(status.end, ZENO_CLIENT_END_REFUSED);
    cr_expect_not_null(strstr(status.reason, "no spectators"), "%s", status.reason);
}

Test(spectating, a_spectator_resumes_after_a_cut_link_and_still_follows_their_player)
{
    match = rig_create(NULL);
    rig_player *player = rig_join(match, LINK);
    rig_place(player, 190, 0, 190);
    rig_player *spectator = watch();
    zeno_client_set_viewpoint(spectator->client, (zeno_xyz){0}, rig_id(player));
    rig_run(match, 1.0);
    zeno_player_id id = rig_id(spectator);

    rig_set_link(spectator, (zeno_link_conditions){.loss_percent = 100});
    for (int i = 0; i < 300 && rig_state(spectator) == ZENO_CLIENT_PLAYING; i++)
        rig_run(match, 0.1);
    rig_run(match, 1.0);
    cr_assert_eq(rig_state(spectator), ZENO_CLIENT_RECONNECTING);
    rig_set_link(spectator, LINK);
    rig_run(match, 4.0);
    cr_assert(rig_state(spectator) == ZENO_CLIENT_PLAYING && rig_id(spectator) == id);
    cr_assert_eq(zeno_client_get_statistics(spectator->client).resumes, 1);
    cr_assert(sees(spectator, player));
}
