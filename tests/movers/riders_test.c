#include "movers/scene.h"

#include <criterion/criterion.h>

#define FRAME_SECONDS 0.0037

static rig *match;
static rig_player *rider, *viewer;
static uint32_t platform;

static void open_ride_with(rig_options options, zeno_vec3 way, double turn_degrees, double seconds)
{
    match = rig_create(&options);
    platform = scene_add_platform();
    scene_shuttle(platform, way, turn_degrees, seconds);
    rider = rig_join(match, LOSSY_LINK);
    viewer = rig_join(match, LOSSY_LINK);
    rig_place(viewer, 0, 0, 10);
    scene_put_on(rider, platform, 2);
}

static void open_ride(zeno_vec3 way, double turn_degrees, double seconds)
{
    open_ride_with(scene_options(), way, turn_degrees, seconds);
}

static void close_match(void)
{
    rig_destroy(match);
}

TestSuite(riders, .fini = close_match);

static void expect_standing(const rig_player *watcher, double most_metres)
{
    double slip = scene_worst_slip(watcher, rider, platform, 10);
    cr_expect_lt(slip, most_metres, "off by %.4f m", slip);
}

Test(riders, another_client_draws_a_rider_on_the_mover)
{
    open_ride((zeno_vec3){6, 4, 0}, 180, 2);
    expect_standing(viewer, 0.02);
    for (const rig_player *watcher = rider; watcher <= viewer; watcher++) {
        zeno_client_player_details details = {.size = sizeof details};
        cr_assert(zeno_client_get_details(watcher->client, rig_id(rider), &details));
        cr_expect_eq(details.mount, platform);
    }
}

Test(riders, the_local_rider_is_on_the_mover_even_as_it_turns_back_between_two_ticks)
{
    open_ride((zeno_vec3){10, 4, 0}, 0, 1.008);
    expect_standing(rider, 0.002);
}

Test(riders, a_freeze_and_slow_motion_leave_a_rider_on_the_mover)
{
    open_ride((zeno_vec3){6, 4, 0}, 180, 2);
    for (uint32_t skill = FREEZE; skill <= SLOW; skill++) {
        zeno_client_cast(viewer->client, skill);
        expect_standing(viewer, 0.02);
        rig_run(match, 10);
    }
    cr_expect_eq(viewer->events[ZENO_CLIENT_EVENT_TIME_EFFECT_END], 3);
}

Test(riders, a_spectator_draws_a_rider_on_the_mover)
{
    open_ride((zeno_vec3){6, 4, 0}, 180, 2);
    zeno_client_options options = zeno_client_default_options();
    options.spectate = true;
    rig_player *spectator = rig_connect(match, LOSSY_LINK, &options);
    rig_run(match, 4);
    expect_standing(spectator, 0.02);
}

Test(riders, a_far_rider_who_is_seldom_updated_is_on_the_mover)
{
    rig_options options = scene_options();
    options.settings.snapshot_bytes = 200;
    open_ride_with(options, (zeno_vec3){6, 4, 0}, 180, 2);
    rig_place(viewer, 0, 0, 45);
    zeno_client_set_controls(viewer->client, &(zeno_client_controls){.yaw_degrees = 180});
    for (int i = 0; i < 60; i++)
        rig_connect(match, LOSSY_LINK, NULL);
    rig_run(match, 3);
    for (size_t i = 2; i < match->player_count; i++)
        rig_place(&match->players[i], (double)i - 30, 0, 20);
    rig_run(match, 3);
    cr_assert_gt(viewer->client->view->remotes.by_id[rig_id(rider)]->usual_gap, 4);
    expect_standing(viewer, 0.02);
}

Test(riders, a_jump_on_a_ferry_is_drawn_straight_up)
{
    open_ride((zeno_vec3){40, 0, 0}, 0, 8);
    zeno_xyz start = scene_seen_on(viewer, rider, platform);
    rig_jump(rider);
    double highest = 0.0;
    for (int frame = 0; frame < 600; frame++) {
        rig_run(match, FRAME_SECONDS);
        zeno_xyz seen = scene_seen_on(viewer, rider, platform);
        cr_assert_float_eq(seen.x, start.x, 0.05);
        highest = fmax(highest, seen.y - start.y);
    }
    cr_expect_gt(highest, 0.5);
}

Test(riders, boarding_and_leaving_are_drawn_without_a_jump)
{
    open_ride((zeno_vec3){0, 0, 3}, 0, 1);
    zeno_xyz last = scene_seen(viewer, rider).position;
    for (int trip = 0; trip < 10; trip++) {
        rig_walk(rider, trip % 2 == 0 ? 1 : -1, 0);
        for (int frame = 0; frame < 324; frame++) {
            rig_run(match, FRAME_SECONDS);
            zeno_xyz seen = scene_seen(viewer, rider).position;
            cr_assert_lt(rig_distance(seen, last), 15 * FRAME_SECONDS, "%.3f m", rig_distance(seen, last));
            last = seen;
        }
        cr_assert_eq(rig_on_server(rider)->body.character.riding, trip % 2 == 1);
    }
}

static void turn_with_the_mover(rig_player *player)
{
    float yaw_degrees = (float)fmod(zeno_client_get_turn(player->client), 360.0);
    zeno_client_set_controls(player->client, &(zeno_client_controls){.yaw_degrees = yaw_degrees});
}

Test(riders, a_rider_and_what_they_carry_turn_with_the_mover)
{
    open_ride((zeno_vec3){0}, 180, 2);
    rider->before_tick = turn_with_the_mover;
    zeno_entity flag = zeno_entity_default();
    flag.carrier = rig_id(rider);
    flag.offset.y = 2;
    uint32_t id = scene_game->add_entity(scene_game, &flag);
    rig_run(match, 2);
    double own = (double)scene_seen(rider, rider).yaw_degrees - scene_drawn(rider, platform).yaw_degrees;
    zeno_client_player seen = scene_seen(viewer, rider);
    cr_expect_float_eq(remainder((double)seen.yaw_degrees - scene_drawn(viewer, platform).yaw_degrees - own, 360), 0,
                       5);
    zeno_vec3 carried = scene_drawn(viewer, id).position;
    cr_expect_lt(rig_distance((zeno_xyz){carried.x, carried.y - 2, carried.z}, seen.position), 0.001);
}

static void shoot_at_rider(rig_player *shooter)
{
    zeno_xyz aim = scene_seen(shooter, rider).position;
    aim.y += 1;
    zeno_client_fire(shooter->client, DIRECT, aim, ZENO_CLIENT_NOBODY);
    shooter->before_tick = NULL;
}

Test(riders, a_compensated_arrow_hits_a_walking_rider_where_they_were_seen)
{
    rig_options options = scene_options();
    zeno_arrow_rules *direct = &options.settings.rules.arrows[DIRECT];
    direct->damage = 0;
    direct->knockback = direct->stun_seconds = 0.0f;
    direct->speed = 5000;
    options.settings.rules.match.max_rewind_seconds = 0.5f;
    match = rig_create(&options);
    platform = scene_add_platform();
    scene_shuttle(platform, (zeno_vec3){10, 0, 0}, 0, 2);
    rider = rig_join(match, LOSSY_LINK);
    viewer = rig_join(match, LOSSY_LINK);
    scene_put_on(rider, platform, -2);
    for (int shot = 0; shot < 20; shot++) {
        rig_walk(rider, shot % 2 == 0 ? 0.6f : -0.6f, 0);
        rig_run(match, 0.7);
        viewer->before_tick = shoot_at_rider;
        rig_run(match, 0.6);
        cr_assert_eq(viewer->events[ZENO_CLIENT_EVENT_ARROW_HIT], (uint64_t)shot + 1, "shot %d", shot);
        cr_assert_eq(viewer->latest[ZENO_CLIENT_EVENT_ARROW_HIT].event.player, rig_id(rider));
    }
}

static zeno_xyz seen_on_tick[1024];

static void note_rider(rig_player *watcher)
{
    seen_on_tick[rig_self(watcher).tick % 1024] = scene_seen(watcher, rider).position;
}

/* The rays go along z, and the mover along x. */
static void expect_rays_to_meet_the_rider(int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        rig_run_to_tick(match, match->world->tick + 1);
        zeno_xyz seen = seen_on_tick[match->world->tick % 1024];
        zeno_game_query ray = zeno_game_default_query();
        ray.from = (zeno_game_xyz){seen.x, seen.y + 1, 9};
        ray.to = (zeno_game_xyz){seen.x, seen.y + 1, -9};
        ray.as_seen_by = rig_id(viewer);
        zeno_game_contact contact = {.size = sizeof contact};
        cr_assert(scene_game->sweep(scene_game, &ray, &contact), "tick %d", tick);
        cr_assert_eq(contact.player, rig_id(rider));
    }
}

Test(riders, a_ray_as_seen_by_a_client_meets_a_rider_where_they_were_seen)
{
    open_ride((zeno_vec3){10, 0, 0}, 0, 2);
    viewer->after_tick = note_rider;
    rig_run(match, 1);
    expect_rays_to_meet_the_rider(300);
}

Test(riders, a_ray_meets_a_player_where_they_were_seen_while_they_board_or_leave)
{
    open_ride((zeno_vec3){3, 0, 0}, 0, 1);
    zeno_client_set_buttons(viewer->client, 1); /* for a fresh rewind with every input */
    viewer->after_tick = note_rider;
    rig_run(match, 1);
    for (int trip = 0; trip < 6; trip++) {
        rig_walk(rider, 0, trip % 2 == 0 ? -1 : 1);
        expect_rays_to_meet_the_rider(90);
        cr_assert_eq(rig_on_server(rider)->body.character.riding, trip % 2 == 1);
    }
}

Test(riders, a_change_of_mount_comes_with_the_record_though_profiles_are_scarce)
{
    open_ride((zeno_vec3){0}, 0, 2);
    for (int i = 0; i < 14; i++) {
        int row = i / 7;
        rig_place(rig_join(match, (zeno_link_conditions){0}), i % 7 * 1.1 - 3.3, 0, 5.0 + 1.5 * row);
    }
    rig_run(match, 1);
    for (size_t i = 2; i < match->player_count; i++) {
        zeno_position place = rig_on_server(&match->players[i])->body.character.position;
        rig_place(&match->players[i], place.x, DECK_HEIGHT + 0.05, place.z - 4);
    }
    int riders_seen = 0;
    for (int frame = 0; frame < 300; frame++) {
        rig_run(match, FRAME_SECONDS);
        for (size_t i = 2; i < match->player_count; i++) {
            const zeno_remote_sample *last =
                zeno_remote_sample_back(viewer->client->view->remotes.by_id[rig_id(&match->players[i])], 0);
            bool stands_on_deck = last->record.grounded && zeno_record_position(&last->record).y > DECK_HEIGHT / 2;
            cr_assert(!stands_on_deck || last->body.mount == platform);
            riders_seen += stands_on_deck;
        }
    }
    cr_expect_gt(riders_seen, 14 * 100);
}
