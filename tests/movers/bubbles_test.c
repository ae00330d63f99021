#include "movers/scene.h"

#include <criterion/criterion.h>

static rig *match;
static rig_player *archer, *viewer;

static void open_match(void)
{
    rig_options options = scene_options();
    zeno_skill_rules *stop = &options.settings.rules.skills[STOP];
    stop->radius = 4;
    stop->duration_seconds = 1;
    stop->cooldown_seconds = 10;
    match = rig_create(&options);
    archer = rig_join(match, LOSSY_LINK);
    viewer = rig_join(match, LOSSY_LINK);
    rig_run(match, 1);
}

static void close_match(void)
{
    rig_destroy(match);
}

TestSuite(bubbles, .init = open_match, .fini = close_match);

static zeno_client_arrow drawn_arrow(const rig_player *player)
{
    zeno_client_arrow arrow;
    cr_assert_eq(zeno_client_get_arrows(player->client, &arrow, 1), 1);
    return arrow;
}

static void shoot(void)
{
    zeno_client_fire(archer->client, DIRECT, (zeno_xyz){0, 1.35, -10}, ZENO_CLIENT_NOBODY);
}

static void expect_as_on_server(const rig_player *player)
{
    cr_assert_eq(match->world->flying_count, 1);
    zeno_xyz truth = zeno_xyz_of(match->world->arrows[match->world->flying[0]].position);
    double error = rig_distance(drawn_arrow(player).position, truth);
    cr_assert_lt(error, 0.02, "off by %.3f m", error);
}

Test(bubbles, an_arrow_hangs_at_the_rim_and_flies_on)
{
    scene_add_bubble((zeno_vec3){0, 1.35, 15}, 5, 0, 9);
    rig_run(match, 1);
    shoot();
    rig_run(match, 1);
    for (int frame = 0; frame < 600; frame++) {
        rig_run(match, 0.01);
        expect_as_on_server(archer);
        expect_as_on_server(viewer);
    }
    cr_expect_float_eq(drawn_arrow(viewer).position.z, 20, 0.1);
    rig_run(match, 1.35);
    cr_expect_lt(drawn_arrow(archer).position.z, 15);
    cr_expect_lt(drawn_arrow(viewer).position.z, 15);
}

Test(bubbles, a_slowed_arrow_is_drawn_where_the_server_has_it_on_that_tick)
{
    scene_add_bubble((zeno_vec3){0, 1.35, 15}, 3, 0.2, ZENO_FOR_EVER);
    rig_run(match, 1);
    shoot();
    static double truths[1024];
    zeno_client_arrow seen[400];
    size_t count = 0;
    for (int tick = 0; tick < 200; tick++) {
        rig_run_to_tick(match, match->world->tick + 1);
        if (match->world->flying_count > 0)
            truths[match->world->tick] = match->world->arrows[match->world->flying[0]].position.z;
        count += zeno_client_get_arrows(archer->client, &seen[count], 1);
        count += zeno_client_get_arrows(viewer->client, &seen[count], 1);
    }
    cr_assert_gt(count, 150);
    for (const zeno_client_arrow *arrow = seen; arrow < seen + count; arrow++) {
        const double *truth = &truths[(int)arrow->drawn_tick];
        if (truth[0] != 0.0 && truth[1] != 0.0)
            cr_assert_float_eq(arrow->position.z, truth[0] + (truth[1] - truth[0]) * fmod(arrow->drawn_tick, 1), 0.02);
    }
}

Test(bubbles, an_arrow_hangs_until_the_tick_on_which_its_bubble_is_removed)
{
    uint32_t bubble = scene_add_bubble((zeno_vec3){0, 1.35, 15}, 5, 0, ZENO_FOR_EVER);
    shoot();
    rig_run(match, 2);
    zeno_tick last_held = match->world->tick;
    cr_assert(scene_game->remove_entity(scene_game, bubble));
    rig_run(match, 0.4);
    zeno_client_arrow arrow = drawn_arrow(viewer);
    double seconds = (arrow.drawn_tick - (double)last_held) / match->world->rules.tick_rate;
    cr_expect_float_eq(arrow.position.z, 20 - seconds * (double)match->world->rules.arrows[DIRECT].speed, 0.1);
}

Test(bubbles, a_homing_arrow_does_not_leap_when_it_is_let_go)
{
    rig_place(viewer, 0, 0, 10);
    scene_add_bubble((zeno_vec3){0, 2, 20}, 4, 0, 4);
    rig_run(match, 1);
    zeno_client_fire(archer->client, HOMING, (zeno_xyz){0}, rig_id(viewer));
    rig_run(match, 1.5);
    rig_walk(viewer, 1, 0);
    zeno_xyz last[] = {drawn_arrow(archer).position, drawn_arrow(viewer).position};
    for (int frame = 0; frame < 800; frame++) {
        rig_run(match, 0.004);
        for (size_t i = 0; i < 2; i++) {
            if (zeno_client_get_arrows(match->players[i].client, NULL, 0) == 0)
                continue;
            zeno_xyz seen = drawn_arrow(&match->players[i]).position;
            cr_assert_lt(rig_distance(seen, last[i]), 0.6, "%.2f m", rig_distance(seen, last[i]));
            last[i] = seen;
        }
    }
    cr_expect_gt(last[1].x, 5);
    cr_expect_eq(viewer->events[ZENO_CLIENT_EVENT_KNOCKBACK], 1);
}

Test(bubbles, an_own_arrow_goes_back_to_a_bubble_that_was_heard_of_late)
{
    shoot();
    rig_run(match, 0.25);
    scene_add_bubble((zeno_vec3){0, 1.35, 15}, 5, 0, ZENO_FOR_EVER);
    rig_run(match, 1);
    expect_as_on_server(archer);
}

Test(bubbles, an_arrow_that_is_first_heard_of_while_it_hangs_is_drawn_there)
{
    scene_add_bubble((zeno_vec3){0, 1.35, 15}, 5, 0, ZENO_FOR_EVER);
    shoot();
    rig_run(match, 2);
    rig_player *newcomer = rig_connect(match, LOSSY_LINK, NULL);
    int frames_seen = 0;
    for (int frame = 0; frame < 1000; frame++) {
        rig_run(match, 0.004);
        if (zeno_client_get_arrows(newcomer->client, NULL, 0) > 0) {
            expect_as_on_server(newcomer);
            frames_seen++;
        }
    }
    cr_expect_gt(frames_seen, 500);
}

Test(bubbles, a_held_player_is_not_extrapolated)
{
    scene_add_bubble((zeno_vec3){0, 0, 20}, 5, 0, ZENO_FOR_EVER);
    rig_walk(archer, 0, -1);
    const zeno_remote *remote = viewer->client->view->remotes.by_id[rig_id(archer)];
    for (int frame = 0; zeno_record_position(&zeno_remote_sample_back(remote, 0)->record).z > 25.0; frame++) {
        cr_assert_lt(frame, 1000);
        rig_run(match, 0.004);
    }
    const zeno_remotes *remotes = &viewer->client->view->remotes;
    zeno_remote with_no_more_records = *remote;
    rig_run(match, 0.5);
    zeno_xyz seen = zeno_xyz_of(zeno_remote_pose(remotes, &with_no_more_records).position);
    cr_expect_lt(rig_distance(seen, zeno_xyz_of(rig_on_server(archer)->body.character.position)), 0.02);
}

static double seconds_until_ready(const rig_player *player, uint32_t skill)
{
    zeno_client_ability ability;
    cr_assert(zeno_client_get_skill(player->client, skill, &ability));
    return ability.seconds_until_ready;
}

Test(bubbles, a_bubble_skill_has_only_its_own_cooldown_and_is_no_global_effect)
{
    zeno_client_cast(viewer->client, SLOW);
    rig_run(match, 1);
    cr_assert_gt(seconds_until_ready(archer, FREEZE), 0);
    cr_assert_eq(seconds_until_ready(archer, STOP), 0);
    zeno_client_cast(archer->client, STOP);
    rig_run(match, 0.05);
    for (int frame = 0; frame < 200; frame++) {
        rig_run(match, 0.004);
        cr_assert_gt(seconds_until_ready(archer, STOP), 0);
    }
    cr_expect_eq(zeno_client_get_effects(archer->client, NULL, 0), 1);
    rig_run(match, 5);
    cr_expect_float_eq(seconds_until_ready(archer, STOP), 10 - 5.85, 0.1);
    cr_expect_eq(seconds_until_ready(viewer, STOP), 0);
    cr_expect_eq(archer->events[ZENO_CLIENT_EVENT_TIME_EFFECT_START], 1);
}
