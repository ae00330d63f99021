/* Who is hidden, and when that starts and ends. */
#include "unseen/yard.h"

Test(hiding, a_wall_hides_only_when_the_setting_is_on)
{
    cr_assert_not(zeno_settings_default().hide_unseen);
    for (int is_on = 0; is_on < 2; is_on++) {
        rig_options options = yard_options(0);
        options.settings.hide_unseen = is_on;
        yard scene = yard_open(options, CLEAR_LINK);
        cr_assert_eq(is_listed(scene.viewer, scene.enemy), !is_on);
        cr_assert_eq(is_listed(scene.enemy, scene.viewer), !is_on);
        rig_destroy(scene.rig);
    }
}

Test(hiding, is_announced_and_ended_long_before_silence_would_tell_even_with_loss)
{
    yard scene = yard_open(yard_options(0), (zeno_link_conditions){.latency_ms = 50, .loss_percent = 20});
    for (int round = 0; round < 20; round++) {
        rig_place(scene.enemy, -10, 0, 30);
        rig_run(scene.rig, 0.3);
        cr_assert(is_listed(scene.viewer, scene.enemy));
        rig_place(scene.enemy, 20, 0, -10);
        rig_run(scene.rig, 0.4);
        cr_assert_not(is_listed(scene.viewer, scene.enemy));
    }
    rig_destroy(scene.rig);
}

Test(hiding, spares_teammates_and_those_within_hearing)
{
    yard scene = yard_open(yard_options(0), CLEAR_LINK);
    stage.game->set_team(stage.game, rig_id(scene.viewer), 3);
    stage.game->set_team(stage.game, rig_id(scene.enemy), 3);
    rig_run(scene.rig, 0.2);
    cr_assert(is_listed(scene.viewer, scene.enemy));
    stage.game->set_team(stage.game, rig_id(scene.enemy), 4);
    rig_run(scene.rig, 0.5);
    cr_assert_not(is_listed(scene.viewer, scene.enemy));

    rig_place(scene.viewer, 20, 0, 5);
    rig_place(scene.enemy, 20, 0, -4.9);
    rig_run(scene.rig, 0.2);
    cr_assert(is_listed(scene.viewer, scene.enemy));
    rig_place(scene.enemy, 20, 0, -7);
    rig_run(scene.rig, 0.2);
    cr_assert_not(is_listed(scene.viewer, scene.enemy));
    rig_destroy(scene.rig);
}

Test(hiding, a_mode_reveals_a_player_to_one_or_to_all_for_a_time)
{
    yard scene = yard_open(yard_options(0), CLEAR_LINK);
    rig_player *other = rig_join(scene.rig, CLEAR_LINK);
    rig_place(other, 25, 0, 10);
    zeno_game *game = stage.game;
    cr_assert(game->reveal(game, rig_id(scene.enemy), rig_id(scene.viewer), 1));
    rig_run(scene.rig, 0.9);
    cr_assert(is_listed(scene.viewer, scene.enemy));
    cr_assert_not(is_listed(other, scene.enemy) || is_listed(scene.enemy, scene.viewer));
    rig_run(scene.rig, 0.3);
    cr_assert_not(is_listed(scene.viewer, scene.enemy));

    cr_assert(game->reveal(game, rig_id(scene.enemy), ZENO_GAME_EVERYBODY, 100));
    rig_run(scene.rig, 0.2);
    cr_assert(is_listed(scene.viewer, scene.enemy) && is_listed(other, scene.enemy));
    cr_assert(game->reveal(game, rig_id(scene.enemy), ZENO_GAME_EVERYBODY, 0));
    rig_run(scene.rig, 0.2);
    cr_assert_not(is_listed(scene.viewer, scene.enemy) || is_listed(other, scene.enemy));

    cr_assert_not(game->reveal(game, 40, ZENO_GAME_EVERYBODY, 1) || game->reveal(game, 0, 70000, 1));
    cr_assert_not(game->reveal(game, 0, 1, -1) || game->reveal(game, 0, 1, NAN));
    rig_destroy(scene.rig);
}

Test(hiding, a_spectator_is_sent_everybody)
{
    yard scene = yard_open(yard_options(0), CLEAR_LINK);
    rig_player *spectator = stage_spectate(scene.rig, CLEAR_LINK);
    rig_run(scene.rig, 1);
    cr_assert(is_listed(spectator, scene.viewer) && is_listed(spectator, scene.enemy));
    rig_destroy(scene.rig);
}

Test(hiding, nobody_is_late_through_a_door_that_vanishes)
{
    yard scene = yard_open(yard_options(3), POOR_LINK);
    zeno_entity door = stage_entity_at(0, 20, 0);
    door.shape = ZENO_SHAPE_BOX;
    door.extent = (zeno_vec3){4, 40, 1};
    door.solid = true;
    stage_add(&door);
    rig_place(scene.viewer, 0, 0, 15);
    rig_place(scene.enemy, 0, 0, -15);
    rig_run(scene.rig, 2);
    cr_assert(stage.game->remove_entity(stage.game, door.id));
    cr_assert(is_listed(scene.viewer, scene.enemy));
    rig_destroy(scene.rig);
}

Test(hiding, a_longer_camera_a_higher_speed_and_a_slower_link_each_see_further_round_a_corner)
{
    for (int change = 0; change < 4; change++) {
        rig_options options = yard_options(0);
        options.settings.camera_distance = change == 1 ? 20 : 0;
        options.settings.reveal_speed = change == 2 ? 100 : 15;
        yard scene = yard_open(options, (zeno_link_conditions){.latency_ms = change == 3 ? 700 : 100});
        rig_place(scene.viewer, 50, 0, 3);
        rig_place(scene.enemy, 50, 0, -30);
        rig_run(scene.rig, 3);
        cr_assert_eq(is_listed(scene.viewer, scene.enemy), change != 0, "change %d", change);
        rig_destroy(scene.rig);
    }
}

Test(hiding, a_new_map_brings_its_own_walls)
{
    yard scene = yard_open(yard_options(0), CLEAR_LINK);
    for (int has_wall = 0; has_wall < 2; has_wall++) {
        rig_change_map(scene.rig, has_wall ? yard_options(0).map : rig_floor_with(NULL, 0));
        rig_run(scene.rig, 2);
        rig_place(scene.viewer, 20, 0, 10);
        rig_place(scene.enemy, 20, 0, -10);
        rig_run(scene.rig, 1);
        cr_assert_eq(is_listed(scene.viewer, scene.enemy), !has_wall);
    }
    rig_destroy(scene.rig);
}
