/* Nothing else that a client is sent says where a hidden player is. Each test ends by showing that it would have been
 * sent otherwise. */
#include "unseen/yard.h"

static void reveal_enemy(const yard *scene)
{
    cr_assert(stage.game->reveal(stage.game, rig_id(scene->enemy), ZENO_GAME_EVERYBODY, 100));
    rig_run(scene->rig, 0.5);
}

Test(leaks, a_homing_shot_at_a_hidden_player_is_refused)
{
    yard scene = yard_open(yard_options(0), CLEAR_LINK);
    zeno_client_fire(scene.viewer->client, HOMING, (zeno_xyz){0}, rig_id(scene.enemy));
    rig_run(scene.rig, 0.5);
    cr_assert_eq(scene.viewer->events[ZENO_CLIENT_EVENT_SHOT_REFUSED], 1);
    cr_assert_eq(scene.rig->world->arrows_fired, 0);
    reveal_enemy(&scene);
    zeno_client_fire(scene.viewer->client, HOMING, (zeno_xyz){0}, rig_id(scene.enemy));
    rig_run(scene.rig, 0.5);
    cr_assert_eq(scene.rig->world->arrows_fired, 1);
    rig_destroy(scene.rig);
}

Test(leaks, respawns_and_actions_are_withheld)
{
    yard scene = yard_open(yard_options(0), CLEAR_LINK);
    for (uint64_t is_shown = 0; is_shown < 2; is_shown++) {
        uint64_t respawns = scene.viewer->events[ZENO_CLIENT_EVENT_RESPAWN];
        stage.game->spawn(stage.game, rig_id(scene.enemy), (zeno_game_xyz){22, 0, -12}, 0);
        rig_run(scene.rig, 0.3);
        zeno_client_set_buttons(scene.enemy->client, WAVE);
        zeno_client_set_buttons(scene.enemy->client, 0);
        rig_run(scene.rig, 0.3);
        uint64_t actions = 0;
        for (zeno_game_event event = {.size = sizeof event}; zeno_client_next_game_event(scene.viewer->client, &event);)
            actions += event.type == ZENO_GAME_EVENT_ACTION;
        cr_assert_eq(actions, is_shown);
        cr_assert_eq(scene.viewer->events[ZENO_CLIENT_EVENT_RESPAWN] - respawns, is_shown);
        reveal_enemy(&scene);
    }
    rig_destroy(scene.rig);
}

static void fire_at_enemy(const yard *scene, const char *arrow)
{
    zeno_position feet = rig_on_server(scene->enemy)->body.character.position;
    zeno_game_shot shot = {arrow, ZENO_GAME_NOBODY, {feet.x + 8, 1, feet.z}, {feet.x, 1, feet.z}, rig_id(scene->enemy)};
    cr_assert(stage.game->fire(stage.game, &shot));
}

Test(leaks, an_arrow_neither_homes_on_a_hidden_player_nor_is_seen_to_hit_them)
{
    yard scene = yard_open(yard_options(0), CLEAR_LINK);
    for (uint64_t is_shown = 0; is_shown < 2; is_shown++) {
        fire_at_enemy(&scene, "homing");
        rig_run(scene.rig, 1);
        cr_assert_eq(zeno_client_get_arrows(scene.viewer->client, NULL, 0), is_shown);
        rig_run(scene.rig, 3.5);
        fire_at_enemy(&scene, "direct");
        rig_run(scene.rig, 1.5);
        cr_assert_eq(scene.enemy->events[ZENO_CLIENT_EVENT_ARROW_HIT], 2 + 2 * is_shown);
        cr_assert_eq(scene.viewer->events[ZENO_CLIENT_EVENT_ARROW_HIT], 2 * is_shown);
        cr_assert_eq(scene.viewer->events[ZENO_CLIENT_EVENT_ARROW_EXPIRED], 1);
        reveal_enemy(&scene);
    }
    rig_destroy(scene.rig);
}

Test(leaks, what_a_hidden_player_carries_is_withheld_even_if_seen_by_all)
{
    yard scene = yard_open(yard_options(0), POOR_LINK);
    zeno_entity flag = stage_entity_at(20, 1, -10);
    flag.seen_by_all = true;
    stage_add(&flag);
    rig_run(scene.rig, 1);
    for (int round = 0; round < 3; round++) {
        cr_assert(stage_draws(scene.viewer, flag.id, NULL));
        flag.carrier = rig_id(scene.enemy);
        stage_change(&flag, 0);
        rig_run(scene.rig, 1);
        cr_assert_not(stage_draws(scene.viewer, flag.id, NULL));
        rig_place(scene.enemy, 0, 0, 20);
        rig_run(scene.rig, 1);
        cr_assert(stage_draws(scene.viewer, flag.id, NULL));
        rig_place(scene.enemy, 20, 0, -10);
        rig_run(scene.rig, 1);
        cr_assert_not(stage_draws(scene.viewer, flag.id, NULL));
        flag.carrier = ZENO_NO_CARRIER;
        stage_change(&flag, 0);
        rig_run(scene.rig, 1);
    }
    rig_destroy(scene.rig);
}
