#include "match/networks.h"

enum {
    BYSTANDERS = 40,
    REMEMBERED_TICKS = 256,
};

/* The viewer stands at the origin and looks along -z. The subject starts 30 m along x. */
static struct {
    rig *rig;
    rig_player *viewer;
    rig_player *subject;
    zeno_position truth[REMEMBERED_TICKS];
    zeno_tick heard_tick;
    int records, frames, frames_over_15_cm;
    double worst_error, ticks_behind;
} scene;

static const zeno_remote_sample *last_sample(void)
{
    const zeno_remote *remote = zeno_remotes_find(&scene.viewer->client->view->remotes, rig_id(scene.subject));
    cr_assert_not_null(remote);
    return zeno_remote_sample_back(remote, 0);
}

static void remember_truth(rig *match)
{
    scene.truth[match->world->tick % REMEMBERED_TICKS] = rig_on_server(scene.subject)->body.character.position;
}

static void watch_subject(rig *match)
{
    zeno_client_player seen;
    cr_assert(rig_sees(scene.viewer, scene.subject, &seen));
    zeno_tick before = (zeno_tick)seen.drawn_tick;
    zeno_position truth =
        zeno_position_between(scene.truth[before % REMEMBERED_TICKS], scene.truth[(before + 1) % REMEMBERED_TICKS],
                              seen.drawn_tick - (double)before);
    double error = rig_distance(seen.position, zeno_xyz_of(truth));
    scene.worst_error = fmax(scene.worst_error, error);
    scene.frames_over_15_cm += error > 0.15;
    scene.frames++;
    scene.ticks_behind = (double)match->world->tick - seen.drawn_tick;
    scene.records += last_sample()->tick != scene.heard_tick;
    scene.heard_tick = last_sample()->tick;
}

static void watch_for(double seconds)
{
    scene.records = scene.frames = scene.frames_over_15_cm = 0;
    scene.worst_error = 0.0;
    scene.heard_tick = last_sample()->tick;
    scene.rig->after_frame = watch_subject;
    rig_run(scene.rig, seconds);
    scene.rig->after_frame = NULL;
}

static void open_scene(rig_options options, zeno_link_conditions link)
{
    options.frame = 15100001;
    scene.rig = rig_create(&options);
    scene.viewer = rig_join(scene.rig, link);
    scene.subject = rig_join(scene.rig, LINK(0));
    scene.rig->after_tick = remember_truth;
    for (int i = 0; i < BYSTANDERS; i++)
        rig_connect(scene.rig, LINK(0), &(zeno_client_options){.name = "", .server = ""});
    rig_run(scene.rig, 1);
    for (size_t i = 0; i < scene.rig->player_count; i++)
        rig_place(&scene.rig->players[i], i == 0 ? 0 : i == 1 ? 30 : -30, 0, 0);
    rig_run(scene.rig, 3);
}

/* Not everybody fits in its snapshots. */
static rig_options tight_options(void)
{
    rig_options options = rig_default_options();
    options.settings.snapshot_bytes = 300;
    return options;
}

static void close_scene(void)
{
    rig_destroy(scene.rig);
}

TestSuite(following, .fini = close_scene);

Test(following, when_everybody_fits_far_players_are_in_every_snapshot_with_the_least_delay)
{
    open_scene(rig_default_options(), LINK(0));
    rig_walk(scene.subject, 0, 1);
    watch_for(2);
    cr_assert_geq(scene.records, 59);
    cr_assert_leq(scene.ticks_behind, 4);
    cr_assert_leq(scene.worst_error, 0.05);
}

Test(following, a_straight_walk_costs_only_the_refresh)
{
    open_scene(tight_options(), LINK(0));
    rig_walk(scene.subject, 0, 1);
    rig_run(scene.rig, 0.5);
    watch_for(3);
    cr_assert_eq(scene.records, 4);
    cr_assert_leq(scene.worst_error, 0.08, "%f", scene.worst_error);
    cr_assert_leq(scene.ticks_behind, 12);
}

Test(following, a_corner_takes_one_record_and_a_jump_two)
{
    open_scene(tight_options(), LINK(0));
    rig_walk(scene.subject, 0, 1);
    rig_run(scene.rig, 0.3);
    rig_walk(scene.subject, 0, -1);
    watch_for(0.6);
    cr_assert_eq(scene.records, 1);
    cr_assert_leq(scene.worst_error, 0.08, "%f", scene.worst_error);

    rig_jump(scene.subject);
    watch_for(1.4);
    cr_assert_leq(scene.records, 3, "a refresh may fall in the flight");
    cr_assert_leq(scene.worst_error, 0.1, "%f", scene.worst_error);
}

Test(following, a_walker_is_drawn_on_the_steps_between_records)
{
    zeno_box steps[6];
    for (int i = 0; i < 6; i++)
        steps[i] = (zeno_box){.center = {30, 0, 12 + 1.5 * i}, .size = {4, 0.4 * (i + 1), 20}};
    rig_options options = tight_options();
    options.map = rig_floor_with(steps, 6);
    open_scene(options, LINK(0));
    rig_walk(scene.subject, 0, 1);
    watch_for(3);
    cr_assert_float_eq(rig_on_server(scene.subject)->body.character.position.y, 1.2, 0.02);
    cr_assert_leq(scene.frames_over_15_cm, scene.frames / 10, "%d", scene.frames_over_15_cm);
    cr_assert_leq(scene.worst_error, 0.3, "%f", scene.worst_error);
}

Test(following, a_lost_course_is_sent_again_before_the_refresh)
{
    open_scene(tight_options(), LINK(0));
    rig_set_link(scene.viewer, LINK(.loss_percent = 100));
    rig_walk(scene.subject, 0, 1);
    rig_run(scene.rig, 0.2);
    cr_assert_not(last_sample()->record.moving);
    rig_set_link(scene.viewer, LINK(0));
    rig_run(scene.rig, 0.2);
    cr_assert_float_eq(last_sample()->course.velocity.z, 5, 0.1);
}

Test(following, whoever_is_near_the_crosshair_is_in_every_snapshot)
{
    open_scene(tight_options(), LINK(0));
    zeno_client_set_controls(scene.viewer->client, &(zeno_client_controls){.yaw_degrees = 278});
    rig_run(scene.rig, 0.5);
    watch_for(1);
    cr_assert_geq(scene.records, 29);

    zeno_client_set_controls(scene.viewer->client, &(zeno_client_controls){.yaw_degrees = 300});
    rig_run(scene.rig, 0.5);
    watch_for(1);
    cr_assert_leq(scene.records, 2);
}

Test(following, a_change_of_profile_does_not_wait_for_the_refresh)
{
    open_scene(tight_options(), LINK(0));
    for (int32_t score = 1; score < 8; score++) {
        scene.rig->world->players[rig_id(scene.subject)].score = score;
        rig_run(scene.rig, 0.25);
        zeno_client_player seen;
        cr_assert(rig_sees(scene.viewer, scene.subject, &seen));
        cr_assert_eq(seen.score, score);
    }
}

Test(following, a_frozen_player_hangs_exactly_where_they_are)
{
    open_scene(tight_options(), LINK(0));
    rig_give_brain(scene.subject, ZENO_BEHAVIOR_ROAM);
    rig_run(scene.rig, 1.3);
    zeno_client_cast(scene.viewer->client, FREEZE);
    for (int frame = 0; rig_on_server(scene.subject)->scale != 0; frame++) {
        cr_assert_lt(frame, 300);
        rig_run(scene.rig, 0.016);
    }
    rig_run(scene.rig, 0.22);
    watch_for(0.5);
    cr_assert_eq(rig_on_server(scene.subject)->scale, 0);
    cr_assert_leq(scene.worst_error, 0.01, "%f", scene.worst_error);
}

Test(following, a_roamer_is_drawn_within_15_cm_nearly_always_on_a_lossy_link)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        if (scene.rig != NULL)
            close_scene();
        rig_options options = tight_options();
        options.seed = seed;
        options.settings.view_distance = 80.0f;
        open_scene(options, LINK(.latency_ms = 30, .loss_percent = 5));
        rig_give_brain(scene.subject, ZENO_BEHAVIOR_ROAM);
        watch_for(10);
        cr_assert_leq(scene.frames_over_15_cm, scene.frames / 50, "seed %d: %d", (int)seed, scene.frames_over_15_cm);
    }
}
