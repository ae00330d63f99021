#include "match/networks.h"

typedef struct motion_watch {
    const rig_player *viewer;
    const rig_player *seen;
    zeno_client_player last;
    int frames;
    int uneven_frames;
    double longest_step;
    double lag_ticks;
} motion_watch;

static void watch_motion(rig *rig)
{
    motion_watch *watch = rig->context;
    zeno_client_player now;
    cr_assert(rig_sees(watch->viewer, watch->seen, &now));
    if (watch->frames++ > 0) {
        double step = rig_distance(now.position, watch->last.position);
        watch->longest_step = fmax(watch->longest_step, step);
        watch->uneven_frames += fabs(step / ((double)rig->options.frame / ZENO_SECOND) - 5.0) > 1.5;
        cr_assert_gt(now.drawn_tick, watch->last.drawn_tick);
    }
    watch->lag_ticks += ((double)rig->world->tick - now.drawn_tick - watch->lag_ticks) / watch->frames;
    watch->last = now;
}

static void circle(rig_player *player)
{
    double angle = (double)rig_self(player).tick / 60.0;
    rig_walk(player, (float)cos(angle), (float)sin(angle));
}

static motion_watch watch_circling(rig_options options, zeno_link_conditions link, double distance)
{
    options.settings.max_players = 72;
    rig *rig = rig_create(&options);
    motion_watch watch = {.viewer = join_at(rig, link, 100, 100), .seen = join_at(rig, LINK(0), 100 + distance, 100)};
    rig->players[1].before_tick = circle;
    for (int i = 0; i < 70; i++)
        rig_connect(rig, LINK(0), &(zeno_client_options){.name = "", .server = ""});
    rig_run(rig, 1);
    for (size_t i = 2; i < rig->player_count; i++)
        rig_place(&rig->players[i], 70, 0, 100);
    rig_run(rig, 4);
    rig->context = &watch;
    rig->after_frame = watch_motion;
    rig_run(rig, 12);
    rig_destroy(rig);
    return watch;
}

/* At 5 m/s a frame is 18.5 mm. */
TestOnBothNetworks(remotes, move_smoothly_with_a_delay_that_fits_the_link_and_their_update_rate)
{
    zeno_link_conditions poor = {.latency_ms = 150, .jitter_ms = 60, .loss_percent = 5};
    motion_watch near = watch_circling(options, LINK(.latency_ms = 150), 0);
    motion_watch far = watch_circling(options, LINK(.latency_ms = 150), 35);
    motion_watch near_on_poor = watch_circling(options, poor, 0);
    motion_watch far_on_poor = watch_circling(options, poor, 35);

    cr_assert_eq(near.uneven_frames + far.uneven_frames, 0, "%d, %d", near.uneven_frames, far.uneven_frames);
    cr_assert_leq(near_on_poor.uneven_frames, near_on_poor.frames / 100, "%d", near_on_poor.uneven_frames);
    cr_assert_leq(far_on_poor.uneven_frames, far_on_poor.frames / 20, "%d", far_on_poor.uneven_frames);
    cr_assert_leq(fmax(near_on_poor.longest_step, far_on_poor.longest_step), 0.06, "%f", far_on_poor.longest_step);

    cr_assert_leq(near.lag_ticks, 4.5 + 2 + 1.5, "half the round trip, a snapshot and a little: %f", near.lag_ticks);
    cr_assert_geq(far.lag_ticks, near.lag_ticks + 7.0, "%f", far.lag_ticks);
    cr_assert_geq(near_on_poor.lag_ticks, near.lag_ticks + 2.0, "%f", near_on_poor.lag_ticks);
}

static void assert_at_either_end(rig *rig)
{
    zeno_client_player seen;
    cr_assert(rig_sees(&rig->players[0], &rig->players[1], &seen));
    zeno_xyz own = rig_self(&rig->players[1]).player.position;
    cr_assert(fabs(seen.position.x - 3.0) < 0.02 || fabs(seen.position.x - 6.0) < 0.02, "%f", seen.position.x);
    cr_assert(fabs(own.x - 3.0) < 0.02 || fabs(own.x - 6.0) < 0.02, "%f", own.x);
}

TestOnBothNetworks(remotes, a_respawn_does_not_slide)
{
    rig *rig = rig_create(&options);
    zeno_link_conditions link = {.latency_ms = 100, .jitter_ms = 20, .loss_percent = 20};
    join_at(rig, link, 0, 0);
    rig_player *mover = join_at(rig, link, 3, 0);
    rig->after_frame = assert_at_either_end;
    for (int i = 0; i < 9; i++) {
        zeno_command respawn = {ZENO_COMMAND_RESPAWN, rig_id(mover), ZENO_NO_PLAYER,
                                .position = {i % 2 == 0 ? 6 : 3, 0, 0}};
        cr_assert(zeno_match_command(rig->match, &respawn));
        rig_run(rig, 1);
    }
    zeno_client_player seen;
    cr_assert(rig_sees(&rig->players[0], mover, &seen) && seen.position.x > 5.9);
    rig_destroy(rig);
}

TestOnBothNetworks(remotes, a_correction_moves_the_state_at_once_and_the_picture_gradually)
{
    rig *rig = rig_create(&options);
    rig_player *player = join_at(rig, LINK(.latency_ms = 200), 0, 0);
    rig_knock_back(player, (zeno_vector){6, 3, 0}, 0.5f);
    for (int frame = 0; frame < 100 && rig_all_corrections(player) == 0; frame++)
        rig_run(rig, 0.0037);
    cr_assert_gt(rig_self(player).exact_position.x, 1.1);
    cr_assert_lt(rig_self(player).player.position.x, 0.1);
    rig_run(rig, 2);
    cr_assert_lt(rig_distance(rig_self(player).player.position, rig_self(player).exact_position), 1e-4);
    cr_assert_eq(rig_all_corrections(player), 1, "the offset never reaches the state");
    rig_destroy(rig);
}

TestOnBothNetworks(remotes, come_into_view_at_the_view_distance_and_leave_it_further_out)
{
    rig *rig = rig_create(&options);
    zeno_link_conditions link = {.latency_ms = 100, .loss_percent = 20};
    rig_player *viewer = join_at(rig, link, 100, 100);
    rig_player *other = join_at(rig, link, 0, 0);
    const struct {
        double distance;
        bool seen;
    } steps[] = {{51, false}, {49, true}, {52, true}, {53, false}, {51, false}, {10, true}, {190, false}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        rig_place(other, 100 - steps[i].distance, 0, 100);
        rig_run(rig, 2.2);
        zeno_client_player seen;
        cr_assert_eq(rig_sees(viewer, other, &seen), steps[i].seen, "step %zu", i);
    }
    rig_destroy(rig);
}
