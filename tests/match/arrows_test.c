#include "match/networks.h"
#include "rig/marksman.h"

static size_t arrow_count(const rig_player *player)
{
    return zeno_client_get_arrows(player->client, NULL, 0);
}

static zeno_client_arrow only_arrow(const rig_player *player)
{
    zeno_client_arrow arrow;
    cr_assert_eq(zeno_client_get_arrows(player->client, &arrow, 1), 1);
    return arrow;
}

typedef struct flight_watch {
    zeno_client_arrow last;
    int frames;
    int confirmed_frames;
} flight_watch;

/* A lob of 20 m is never faster than 15 m/s. */
static void watch_own_lob(rig *rig)
{
    flight_watch *watch = rig->context;
    cr_assert_leq(arrow_count(&rig->players[0]), 1);
    if (arrow_count(&rig->players[0]) == 0)
        return;
    zeno_client_arrow arrow = only_arrow(&rig->players[0]);
    double frame_seconds = (double)rig->options.frame / ZENO_SECOND;
    if (watch->frames++ > 0) {
        cr_assert_eq(arrow.id, watch->last.id);
        cr_assert_float_eq(arrow.t - watch->last.t, frame_seconds / 3.0, frame_seconds / 3.0 * 0.13);
        cr_assert_leq(rig_distance(arrow.position, watch->last.position), 25.0 * frame_seconds);
    }
    watch->confirmed_frames += arrow.confirmed;
    watch->last = arrow;
}

static void lob_and_shove(rig_options options, int shove_ticks_after_shot)
{
    options.settings.rules.arrows[LOB].stun_seconds = 0.0f;
    rig *rig = rig_create(&options);
    rig_player *shooter = join_at(rig, LINK(.latency_ms = 200), 0, 0);
    flight_watch watch = {0};
    rig->context = &watch;
    rig->after_frame = watch_own_lob;
    zeno_tick shot_tick = rig_self(shooter).tick + 1;
    zeno_client_fire(shooter->client, LOB, (zeno_xyz){20, 1, 0}, ZENO_CLIENT_NOBODY);
    rig_run(rig, 1.3 / 60);
    cr_assert_not(only_arrow(shooter).confirmed);

    rig_run_to_tick(rig, shot_tick + shove_ticks_after_shot - 1);
    rig_knock_back(shooter, (zeno_vector){0, 2, 12}, shove_ticks_after_shot < 0 ? 0.05f : 0.5f);
    rig_run(rig, 4);
    cr_assert_gt(watch.confirmed_frames, 700);
    cr_assert_eq(watch.last.curve[0].z > 0.5, shove_ticks_after_shot < 0, "it starts where the server had the shooter");
    cr_assert_eq(shooter->events[ZENO_CLIENT_EVENT_ARROW_FIRED], 1);
    cr_assert_eq(shooter->events[ZENO_CLIENT_EVENT_ARROW_EXPIRED], 1);
    cr_assert_eq(rig_corrections(shooter, ZENO_CORRECTION_KNOCKBACK), 1);
    rig_destroy(rig);
}

TestOnBothNetworks(arrows, a_shove_just_after_a_shot_leaves_one_arrow_flying_evenly)
{
    lob_and_shove(options, 3);
}

TestOnBothNetworks(arrows, one_just_before_bends_the_predicted_curve_into_the_servers_without_a_jump)
{
    lob_and_shove(options, -4);
}

TestOnBothNetworks(arrows, a_shot_at_a_wall_half_a_metre_away_is_one_arrow_and_one_hit)
{
    options.map = rig_floor_with(&(zeno_box){.center = {31, 1.5, 0}, .size = {1, 3, 10}}, 1);
    rig *rig = rig_create(&options);
    rig_player *shooter = join_at(rig, LINK(.latency_ms = 200), 30, 0);
    rig_player *watcher = join_at(rig, LINK(.latency_ms = 200), 25, 3);
    zeno_client_fire(shooter->client, DIRECT, (zeno_xyz){50, 1.35, 0}, ZENO_CLIENT_NOBODY);
    for (int frame = 0; frame < 300; frame++) {
        rig_run(rig, 0.0037);
        if (arrow_count(shooter) > 0)
            cr_assert_leq(only_arrow(shooter).position.x, 30.5);
    }
    for (const rig_player *player = shooter; player <= watcher; player++) {
        cr_assert_eq(player->events[ZENO_CLIENT_EVENT_ARROW_FIRED], 1);
        cr_assert_eq(player->events[ZENO_CLIENT_EVENT_ARROW_HIT], 1);
        cr_assert_eq(player->client->view->arrows.count, 0);
    }
    rig_destroy(rig);
}

TestOnBothNetworks(arrows, a_refused_shot_vanishes_and_costs_no_cooldown)
{
    rig *rig = rig_create(&options);
    rig_player *shooter = join_at(rig, LINK(.latency_ms = 200), 0, 0);
    rig_knock_back(shooter, (zeno_vector){0}, 0.3f);
    zeno_client_fire(shooter->client, LOB, (zeno_xyz){20, 1, 0}, ZENO_CLIENT_NOBODY);
    rig_run(rig, 0.1);
    cr_assert_eq(arrow_count(shooter), 1);
    rig_run(rig, 0.3);
    cr_assert_eq(arrow_count(shooter), 0);
    cr_assert_eq(shooter->events[ZENO_CLIENT_EVENT_SHOT_REFUSED], 1);
    zeno_client_ability lob;
    cr_assert(zeno_client_get_arrow_kind(shooter->client, LOB, &lob) && lob.seconds_until_ready == 0.0);
    rig_destroy(rig);
}

static void assert_sees_the_servers_arrow(const rig_player *viewer, zeno_tick fired_tick, double tolerance)
{
    const zeno_world *world = viewer->rig->world;
    zeno_client_arrow arrow = only_arrow(viewer);
    cr_assert_float_eq(arrow.t, (arrow.drawn_tick - (double)fired_tick + 1.0) / 180.0, 1e-6);
    zeno_position truth = zeno_arrow_curve_point(&world->arrows[world->flying[0]].curve, arrow.t);
    cr_assert_leq(rig_distance(arrow.position, zeno_xyz_of(truth)), tolerance, "%f",
                  rig_distance(arrow.position, zeno_xyz_of(truth)));
}

TestOnBothNetworks(arrows, one_in_flight_is_seen_by_who_joins_and_by_who_comes_into_range)
{
    rig *rig = rig_create(&options);
    rig_player *shooter = join_at(rig, LINK(0), -20, 30);
    rig_player *traveller = join_at(rig, LINK(.latency_ms = 60), 150, 150);
    zeno_tick fired_tick = rig_self(shooter).tick + 1;
    zeno_client_fire(shooter->client, LOB, (zeno_xyz){20, 1, 30}, ZENO_CLIENT_NOBODY);
    rig_run(rig, 0.5);
    cr_assert_eq(arrow_count(traveller), 0);

    rig_place(traveller, 0, 0, 0);
    rig_player *newcomer = rig_join(rig, LINK(.latency_ms = 60));
    rig_run(rig, 0.4);
    assert_sees_the_servers_arrow(traveller, fired_tick, 0.001);
    assert_sees_the_servers_arrow(newcomer, fired_tick, 0.001);
    rig_destroy(rig);
}

TestOnBothNetworks(arrows, a_homing_one_is_steered_for_a_client_that_cannot_see_its_target)
{
    rig *rig = rig_create(&options);
    rig_player *shooter = join_at(rig, LINK(0), 0, 0);
    rig_player *target = join_at(rig, LINK(0), 40, 0);
    rig_player *far = join_at(rig, LINK(0), -15, 0);
    rig_player *near = join_at(rig, LINK(0), 35, 5);
    rig_walk(target, 0, 1);
    zeno_client_fire(shooter->client, HOMING, (zeno_xyz){0}, rig_id(target));
    rig_run(rig, 1.5);
    zeno_client_player unseen;
    cr_assert_not(rig_sees(far, target, &unseen));
    double truth = rig_on_server(target)->body.character.position.z;
    cr_assert_gt(truth, 7.0);
    cr_assert_float_eq(only_arrow(near).curve[2].z, truth, 0.5);
    cr_assert_float_eq(only_arrow(far).curve[2].z, truth, 2.5);
    rig_destroy(rig);
}

TestOnBothNetworks(arrows, a_direct_shot_led_by_what_the_shooter_sees_hits_only_thanks_to_the_rewind)
{
    zeno_link_conditions link = {.latency_ms = 150, .jitter_ms = 20, .loss_percent = 5};
    marksman_score with = marksman_shoot(options, link, 100);
    options.settings.rules.match.max_rewind_seconds = 0.0f;
    marksman_score without = marksman_shoot(options, link, 100);
    cr_assert_geq(with.hits, 99, "%u", with.hits);
    cr_assert_leq(without.hits, 2, "%u", without.hits);
}

TestOnBothNetworks(arrows, the_rewind_stops_at_its_limit)
{
    cr_assert_leq(marksman_shoot(options, LINK(.latency_ms = 500), 20).hits, 0);
    options.settings.rules.match.max_rewind_seconds = 0.8f;
    cr_assert_eq(marksman_shoot(options, LINK(.latency_ms = 500), 20).hits, 20);
}

static int32_t health_after_a_shot_at_a_ghost(rig_options options, bool respawns)
{
    rig *rig = rig_create(&options);
    rig_player *shooter = join_at(rig, LINK(.latency_ms = 300), 0, 0);
    rig_player *target = join_at(rig, LINK(0), 2, 0);
    zeno_command respawn = {ZENO_COMMAND_RESPAWN, rig_id(target), ZENO_NO_PLAYER, .position = {40, 0, 40}};
    if (respawns)
        cr_assert(zeno_match_command(rig->match, &respawn));
    else
        rig_knock_back(target, (zeno_vector){0, 3, 30}, 1.0f);
    zeno_client_fire(shooter->client, DIRECT, (zeno_xyz){2, 1.35, 0}, ZENO_CLIENT_NOBODY);
    rig_run(rig, 1);
    int32_t health = rig_on_server(target)->health;
    rig_destroy(rig);
    return health;
}

TestOnBothNetworks(arrows, the_rewind_never_crosses_a_respawn)
{
    cr_assert_eq(health_after_a_shot_at_a_ghost(options, false), 80);
    cr_assert_eq(health_after_a_shot_at_a_ghost(options, true), 100);
}
