#include "movers/scene.h"

#include <criterion/criterion.h>

static rig *match;
static rig_player *rider;
static uint32_t platform;
static uint64_t corrections_before;

static void board(void)
{
    scene_put_on(rider, platform, 2);
    corrections_before = scene_corrections(rider);
}

static void open_with_platform(void)
{
    match = scene_open();
    platform = scene_add_platform();
    rider = rig_join(match, LOSSY_LINK);
}

static void close_match(void)
{
    for (size_t i = 0; i < match->player_count; i++)
        cr_expect_eq(rig_corrections(&match->players[i], ZENO_CORRECTION_UNEXPLAINED), 0, "%s",
                     match->players[i].last_log_line);
    rig_destroy(match);
}

TestSuite(prediction, .init = open_with_platform);

static const zeno_character *truth(void)
{
    return &rig_on_server(rider)->body.character;
}

static void expect_no_correction(void)
{
    cr_expect_eq(scene_corrections(rider), corrections_before, "%d corrections, the last of kind %u",
                 (int)(scene_corrections(rider) - corrections_before),
                 rider->latest[ZENO_CLIENT_EVENT_CORRECTION].event.kind);
    close_match();
}

static void expect_only_entity_corrections(void)
{
    rig_run(match, 2);
    zeno_client_game_corrections game = {.size = sizeof game};
    zeno_client_get_game_corrections(rider->client, &game);
    cr_expect_gt(game.entity, 0);
    cr_expect_eq(scene_corrections(rider) - corrections_before, game.entity);
    cr_expect_eq(rider->client->prediction.verified_tick, rider->client->snapshot_tick);
    close_match();
}

static void send_up(double wait_seconds, double height)
{
    zeno_path_point points[] = {{wait_seconds, {0, 0, 0}, 0, false}, {wait_seconds + 1, {0, height, 0}, 0, false}};
    size_t first = wait_seconds > 0.0 ? 0 : 1;
    cr_assert(scene_game->move_entity(scene_game, platform, points + first, 2 - first, false));
}

Test(prediction, riding_and_jumping_on_a_turning_lift_correct_nothing)
{
    scene_shuttle(platform, (zeno_vec3){0, 4, 0}, 180, 4);
    scene_put_on(rider, platform, 0.5);
    corrections_before = scene_corrections(rider);
    for (int jump = 0; jump < 8; jump++) {
        rig_jump(rider);
        rig_run(match, 2.5);
    }
    cr_expect_eq(truth()->mount, platform);
    cr_expect_eq(rider->events[ZENO_CLIENT_EVENT_JUMP], 8);
    cr_expect_gt(zeno_client_get_turn(rider->client), 360);
    expect_no_correction();
}

Test(prediction, leaving_and_boarding_correct_nothing)
{
    scene_shuttle(platform, (zeno_vec3){0, 0, 2}, 0, 1);
    board();
    for (int trip = 0; trip < 10; trip++) {
        rig_walk(rider, trip % 2 == 0 ? 1 : -1, 0);
        rig_run(match, 1.2);
        cr_assert_eq(truth()->mount, trip % 2 == 0 ? ZENO_NO_ENTITY : platform);
    }
    expect_no_correction();
}

Test(prediction, being_pushed_corrects_nothing)
{
    rig_run(match, 1);
    corrections_before = scene_corrections(rider);
    scene_shuttle(scene_add_box((zeno_vec3){-4, 1.5, 30}, (zeno_vec3){1, 3, 6}), (zeno_vec3){12, 0, 0}, 0, 4);
    rig_run(match, 6);
    cr_expect_gt(truth()->position.x, 8.5);
    expect_no_correction();
}

Test(prediction, a_freeze_and_slow_motion_on_a_mover_correct_nothing)
{
    scene_shuttle(platform, (zeno_vec3){5, 5, 0}, 180, 3);
    board();
    for (uint32_t skill = FREEZE; skill <= SLOW; skill++) {
        zeno_client_cast(rider->client, skill);
        cr_expect_lt(scene_worst_slip(rider, rider, platform, 20), 0.002);
    }
    cr_expect_eq(rider->events[ZENO_CLIENT_EVENT_TIME_EFFECT_END], 3);
    expect_no_correction();
}

static zeno_time_scale predicted_scales[1024];
static int rim_crossings;

static void note_scale(rig_player *player)
{
    predicted_scales[rig_self(player).tick % 1024] = zeno_prediction_newest(&player->client->prediction)->scale;
}

static void compare_scale(rig *rig)
{
    zeno_tick tick = rig->world->tick;
    cr_assert_eq(rig_on_server(rider)->scale, predicted_scales[tick % 1024]);
    rim_crossings += predicted_scales[tick % 1024] != predicted_scales[(tick - 1) % 1024];
}

Test(prediction, a_bubble_is_entered_and_left_on_the_tick)
{
    scene_add_bubble((zeno_vec3){10, 0, 30}, 2, 0.25, ZENO_FOR_EVER);
    rider->after_tick = note_scale;
    rig_walk(rider, 1, 0);
    rig_run(match, 1);
    corrections_before = scene_corrections(rider);
    match->after_tick = compare_scale;
    rig_run(match, 6);
    cr_expect_eq(rim_crossings, 2);
    expect_no_correction();
}

Test(prediction, a_mover_that_vanishes_under_a_held_rider_leaves_nothing_unexplained)
{
    scene_add_box((zeno_vec3){20, 1, 0}, (zeno_vec3){1, 1, 1});
    board();
    scene_add_bubble((zeno_vec3){2, 0, 0}, 8, 0, 3);
    rig_run(match, 1);
    cr_assert_eq(truth()->mount, platform);
    cr_assert(scene_game->remove_entity(scene_game, platform));
    rig_run(match, 4);
    cr_expect_eq(truth()->mount, ZENO_NO_ENTITY);
    close_match();
}

Test(prediction, a_late_joiner_rides_after_time_has_been_stopped)
{
    scene_shuttle(platform, (zeno_vec3){5, 5, 0}, 180, 3);
    zeno_client_cast(rider->client, FREEZE);
    rig_run(match, 15);
    cr_assert_eq(rider->events[ZENO_CLIENT_EVENT_TIME_EFFECT_END], 1);
    rider = rig_join(match, LOSSY_LINK);
    board();
    cr_expect_lt(scene_worst_slip(rider, rider, platform, 5), 0.002);
    expect_no_correction();
}

Test(prediction, a_rider_resumes_on_the_mover)
{
    scene_shuttle(platform, (zeno_vec3){5, 5, 0}, 180, 3);
    board();
    rig_change_address(rider, LOSSY_LINK);
    rig_run(match, 12);
    cr_assert_eq(zeno_client_get_statistics(rider->client).resumes, 1);
    corrections_before = scene_corrections(rider);
    cr_expect_lt(scene_worst_slip(rider, rider, platform, 5), 0.002);
    expect_no_correction();
}

Test(prediction, a_new_map_has_its_own_movers_and_time)
{
    scene_shuttle(platform, (zeno_vec3){5, 5, 0}, 180, 3);
    board();
    rig_change_map(match, rig_floor_with(&(zeno_box){.center = {50, 1, 50}, .size = {2, 2, 2}}, 1));
    platform = scene_add_platform();
    scene_shuttle(platform, (zeno_vec3){0, 3, 4}, 0, 2);
    rig_run(match, 4);
    board();
    cr_expect_lt(scene_worst_slip(rider, rider, platform, 5), 0.002);
    expect_no_correction();
}

Test(prediction, a_mover_that_waits_first_corrects_nothing)
{
    board();
    send_up(0.5, 3);
    rig_run(match, 3);
    cr_expect_float_eq(truth()->position.y, 3 + DECK_HEIGHT, 0.02);
    expect_no_correction();
}

Test(prediction, a_mover_that_is_sent_at_once_is_an_entity_correction)
{
    board();
    send_up(0, 3);
    expect_only_entity_corrections();
}

Test(prediction, a_mover_that_is_sent_again_and_again_is_an_entity_correction)
{
    board();
    for (int i = 0; i < 40; i++) {
        send_up(0, 1 + i % 5);
        rig_run_to_tick(match, match->world->tick + 1 + i % 7);
    }
    expect_only_entity_corrections();
}

Test(prediction, a_mover_that_is_removed_is_an_entity_correction)
{
    scene_shuttle(platform, (zeno_vec3){0, 10, 0}, 0, 5);
    board();
    cr_assert(scene_game->remove_entity(scene_game, platform));
    expect_only_entity_corrections();
}

Test(prediction, a_mover_that_is_teleported_is_an_entity_correction)
{
    board();
    zeno_entity moved = scene_drawn(rider, platform);
    moved.position.x += 20;
    cr_assert(scene_game->change_entity(scene_game, &moved, 0));
    expect_only_entity_corrections();
}

static void *create_with_movers(zeno_game *game)
{
    scene_game = game;
    for (int i = 0; i < 25; i++) {
        zeno_vec3 centre = {i % 5 * 7 - 15.5, 0, (i - i % 5) * 1.4 - 15.5};
        uint32_t box = scene_add_box(centre, (zeno_vec3){4, i % 4 == 0 ? 4 : 0.4, i % 4 == 0 ? 1 : 4});
        scene_shuttle(box, (zeno_vec3){i % 3 * 2, i % 2 * 2, 1}, i % 3 == 0 ? 180 : 0, 2 + i % 3);
    }
    return zeno_free_for_all()->create(game);
}

Test(prediction, a_brawl_among_movers_and_bubbles_has_nothing_unexplained)
{
    close_match();
    zeno_mode mode = *zeno_free_for_all();
    mode.create = create_with_movers;
    rig_options options = rig_default_options();
    options.mode = &mode;
    options.settings.rules.skills[STOP].radius = options.settings.rules.skills[SLOW].radius = 5;
    match = rig_create(&options);
    for (int i = 0; i < 12; i++)
        rig_give_brain(rig_connect(match, LOSSY_LINK, NULL), ZENO_BEHAVIOR_BRAWL);
    int riding = 0, slowed = 0;
    for (int second = 0; second < 60; second++) {
        rig_run(match, 1);
        for (size_t i = 0; i < match->player_count; i++) {
            const zeno_player *player = rig_on_server(&match->players[i]);
            riding += player->body.character.riding;
            slowed += player->scale < match->world->scale;
        }
    }
    cr_expect_gt(riding, 10);
    cr_expect_gt(slowed, 10);
    close_match();
}
