/* Who keeps a place: an idle client gives way on a full server, and a spectator resumes as a player does. */
#include "fair_play/scene.h"

static void open_for(uint32_t places, float idle_timeout_seconds)
{
    rig_options options = rig_default_options();
    options.settings.max_players = places;
    options.settings.idle_timeout_seconds = idle_timeout_seconds;
    options.frame = 16 * ZENO_MILLISECOND;
    scene_open(options);
}

TestSuite(idle, .fini = scene_close);

Test(idle, after_two_minutes_the_idlest_gives_way_and_is_told_why)
{
    open_for(3, rig_default_options().settings.idle_timeout_seconds);
    rig_player *walker = JOIN(.address = 1);
    rig_player *watcher = JOIN(.address = 2, .spectates = true);
    rig_player *sleeper = JOIN(.address = 3);
    rig_walk(walker, 0.1f, 0);
    rig_run(scene, 118);
    cr_assert(scene_ended_with(JOIN(.address = 4), "full"));
    rig_run(scene, 5);
    cr_assert(scene_ended_with(JOIN(.address = 4, .is_refused = true), "token"));
    cr_assert(rig_state(watcher) == ZENO_CLIENT_PLAYING && rig_state(sleeper) == ZENO_CLIENT_PLAYING);

    cr_assert_eq(rig_state(JOIN(.address = 4)), ZENO_CLIENT_PLAYING);
    cr_assert(scene_ended_with(watcher, "idle for 120 s") && rig_state(sleeper) == ZENO_CLIENT_PLAYING);
    cr_assert(rig_on_server(JOIN(.address = 5))->body.alive && scene_ended_with(sleeper, "idle for 120 s"));
    cr_assert(scene_ended_with(JOIN(.address = 6), "full") && rig_state(walker) == ZENO_CLIENT_PLAYING);
}

Test(idle, looking_around_and_moving_a_camera_are_not_idleness)
{
    open_for(2, 2);
    rig_player *player = JOIN(.address = 1);
    rig_player *watcher = JOIN(.address = 2, .spectates = true);
    for (int i = 1; i <= 5; i++) {
        zeno_client_set_controls(player->client, &(zeno_client_controls){.yaw_degrees = (float)i});
        zeno_client_set_viewpoint(watcher->client, (zeno_xyz){i, 2, 0}, ZENO_CLIENT_NOBODY);
        rig_run(scene, 1);
    }
    cr_assert(scene_ended_with(JOIN(.address = 3), "full"));
}

Test(idle, nobody_goes_while_there_is_room)
{
    open_for(2, 1);
    rig_player *sleeper = JOIN(.address = 1);
    rig_run(scene, 3);
    cr_assert(rig_state(JOIN(.address = 2)) == ZENO_CLIENT_PLAYING && rig_state(sleeper) == ZENO_CLIENT_PLAYING);
}

Test(idle, a_timeout_of_zero_is_never)
{
    open_for(1, 0);
    JOIN(.address = 1);
    rig_run(scene, 125);
    cr_assert(scene_ended_with(JOIN(.address = 2), "full"));
}

Test(spectators, resume_after_a_cut_link_though_their_token_is_spent, .fini = scene_close)
{
    open_for(2, 120);
    rig_player *player = JOIN(.address = 1);
    rig_player *watcher = JOIN(.address = 2, .identity = "sam", .spectates = true);
    rig_set_link(watcher, (zeno_link_conditions){.loss_percent = 100});
    rig_run(scene, 7);
    rig_set_link(watcher, (zeno_link_conditions){0});
    rig_run(scene, 4);
    zeno_client_player view;
    cr_assert_eq(rig_state(watcher), ZENO_CLIENT_PLAYING, "%s", zeno_client_get_status(watcher->client).reason);
    cr_assert(zeno_match_count(scene->match)->resumes == 1 && rig_sees(watcher, player, &view));
}
