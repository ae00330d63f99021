#include "match/networks.h"

/* The default wind-up is 250 ms. */
static const zeno_link_conditions UNDER_WIND_UP = {.latency_ms = 150};

static const zeno_time_effect *latest_effect(const rig *rig)
{
    const zeno_timeline *timeline = &rig->world->timeline;
    cr_assert_gt(timeline->effect_count, 0);
    return &timeline->effects[timeline->effect_count - 1];
}

static void jump_and_run(rig_player *player)
{
    zeno_client_set_controls(player->client, &(zeno_client_controls){.move_x = 1, .run = true});
    zeno_client_jump(player->client);
}

static void assert_uncorrected(const rig *rig)
{
    for (size_t i = 0; i < rig->player_count; i++) {
        if (rig->players[i].client != NULL)
            cr_assert_eq(rig_all_corrections(&rig->players[i]), 0, "player %zu", i);
    }
}

TestOnBothNetworks(time_skills, each_starts_and_ends_in_mid_jump_with_no_correction_for_anyone)
{
    for (uint32_t round = 0; round < 12; round++) {
        uint32_t skill = round % 3;
        options.frame += 171717;
        rig *rig = rig_create(&options);
        rig_player *caster = join_at(rig, UNDER_WIND_UP, 0, 0);
        rig_player *victim = join_at(rig, UNDER_WIND_UP, 0, 5);
        rig_run(rig, round * 0.007);
        jump_and_run(caster);
        jump_and_run(victim);
        zeno_client_cast(caster->client, skill);
        rig_run(rig, 0.7);
        cr_assert_not(rig_self(victim).player.grounded);
        cr_assert_eq(rig_self(victim).time_scale, skill == SLOW ? 0.25 : 0.0);
        cr_assert_eq(rig_self(caster).time_scale, skill == STOP ? 1.0 : rig_self(victim).time_scale);
        rig_run(rig, 4);
        cr_assert(rig_self(victim).player.grounded);
        cr_assert(victim->events[ZENO_CLIENT_EVENT_TIME_EFFECT_START] == 1 &&
                  victim->events[ZENO_CLIENT_EVENT_TIME_EFFECT_END] == 1);
        assert_uncorrected(rig);
        rig_destroy(rig);
    }
}

TestOnBothNetworks(time_skills, on_a_slower_link_the_late_news_is_one_correction_and_blamed_on_the_time_scale)
{
    rig *rig = rig_create(&options);
    rig_player *caster = join_at(rig, LINK(0), 0, 0);
    rig_player *victim = join_at(rig, LINK(.latency_ms = 400), 0, 5);
    rig_walk(victim, 1, 0);
    zeno_client_cast(caster->client, FREEZE);
    rig_run(rig, 4);
    cr_assert_eq(rig_corrections(victim, ZENO_CORRECTION_TIME_SCALE), 1);
    cr_assert_eq(rig_all_corrections(victim), 1);
    rig_destroy(rig);
}

Test(time_skills, snapshots_alone_announce_a_freeze_in_time)
{
    rig *rig = rig_create(NULL);
    rig_player *caster = join_at(rig, LINK(.latency_ms = 100), 0, 0);
    rig_player *victim = join_at(rig, LINK(.latency_ms = 100), 0, 5);
    zeno_simulated_hold_reliable(caster->link, 400 * ZENO_MILLISECOND);
    zeno_simulated_hold_reliable(victim->link, 400 * ZENO_MILLISECOND);
    jump_and_run(caster);
    jump_and_run(victim);
    zeno_client_fire(caster->client, LOB, (zeno_xyz){-30, 0, 0}, ZENO_CLIENT_NOBODY);
    zeno_client_cast(caster->client, FREEZE);
    rig_run(rig, 4);
    cr_assert_eq(server_events(rig, ZENO_EVENT_TIME_EFFECT_END), 1);
    assert_uncorrected(rig);
    rig_destroy(rig);
}

/* The first and the last tick at which something was drawn standing still. */
typedef struct stillness {
    zeno_xyz place;
    double tick;
    double from, to;
} stillness;

static void note_position(stillness *still, zeno_xyz place, double tick)
{
    if (rig_distance(place, still->place) < 1e-9) {
        still->from = still->from == 0.0 ? still->tick : still->from;
        still->to = tick;
    }
    still->place = place;
    still->tick = tick;
}

static void watch_stillness(rig *rig)
{
    stillness *still = rig->context;
    const rig_player *viewer = &rig->players[0];
    zeno_client_player seen = rig_self(viewer).player;
    note_position(&still[0], seen.position, seen.drawn_tick);
    for (size_t i = 1; i <= 2; i++) {
        cr_assert(rig_sees(viewer, &rig->players[i], &seen));
        note_position(&still[i], seen.position, seen.drawn_tick);
    }
    zeno_client_arrow arrow;
    if (zeno_client_get_arrows(viewer->client, &arrow, 1) == 1)
        note_position(&still[3], arrow.position, arrow.drawn_tick);
}

TestOnBothNetworks(time_skills, near_and_far_players_and_arrows_stand_still_for_the_same_ticks_as_the_local_player)
{
    options.settings.bots = 0;
    rig *rig = rig_create(&options);
    const double places[] = {0, 5, 40};
    for (size_t i = 0; i < 3; i++)
        join_at(rig, LINK(.latency_ms = 100), 0, places[i]);
    /* Enough bystanders that the far player has to take turns. */
    for (int i = 0; i < 45; i++)
        rig_connect(rig, LINK(0), &(zeno_client_options){.name = "", .server = ""});
    rig_run(rig, 1);
    for (size_t i = 3; i < rig->player_count; i++)
        rig_place(&rig->players[i], 10, 0, -30);
    for (size_t i = 0; i < 3; i++)
        rig_walk(&rig->players[i], 1, 0);
    rig_run(rig, 2);

    stillness still[4] = {0};
    rig->context = still;
    rig->after_frame = watch_stillness;
    zeno_client_fire(rig->players[1].client, LOB, (zeno_xyz){40, 0, 20}, ZENO_CLIENT_NOBODY);
    zeno_client_cast(rig->players[1].client, FREEZE);
    rig_run(rig, 3);
    const zeno_time_effect *freeze = latest_effect(rig);
    for (size_t i = 0; i < 4; i++) {
        cr_assert_float_eq(still[i].from, (double)freeze->start - 1.0, 0.3, "%zu stopped at %.2f, not %d", i,
                           still[i].from, (int)freeze->start - 1);
        cr_assert_float_eq(still[i].to, (double)freeze->end - 1.0, 0.3, "%zu went on at %.2f, not %d", i, still[i].to,
                           (int)freeze->end - 1);
    }
    rig_destroy(rig);
}

static void assert_caster_runs_evenly(rig *rig)
{
    zeno_client_player *last = rig->context;
    zeno_client_player seen;
    cr_assert(rig_sees(&rig->players[1], &rig->players[0], &seen));
    double speed = (seen.position.x - last->position.x) / ((double)rig->options.frame / ZENO_SECOND);
    cr_assert(last->drawn_tick == 0.0 || fabs(speed - 7.5) < 0.75, "%.2f m/s", speed);
    *last = seen;
}

TestOnBothNetworks(time_skills, the_frozen_see_an_exempt_caster_run_on_smoothly)
{
    rig *rig = rig_create(&options);
    rig_player *caster = join_at(rig, LINK(.latency_ms = 100), -15, 0);
    rig_player *victim = join_at(rig, LINK(.latency_ms = 100), 0, 3);
    zeno_client_set_controls(caster->client, &(zeno_client_controls){.move_x = 1, .run = true});
    rig_run(rig, 0.5);
    zeno_client_player last = {0};
    rig->context = &last;
    rig->after_frame = assert_caster_runs_evenly;
    zeno_client_cast(caster->client, STOP);
    rig_run(rig, 1);
    cr_assert_eq(rig_self(victim).time_scale, 0.0);
    rig_run(rig, 2);
    rig_destroy(rig);
}

TestOnBothNetworks(time_skills, overlapping_effects_are_predicted_for_each_player)
{
    options.settings.rules.time.global_cooldown_seconds = 0.0f;
    rig *rig = rig_create(&options);
    for (int i = 0; i < 3; i++)
        join_at(rig, UNDER_WIND_UP, 0, 3 * i);
    for (int i = 0; i < 3; i++)
        rig_walk(&rig->players[i], 1, 0);
    zeno_client_cast(rig->players[0].client, SLOW);
    rig_run(rig, 0.5);
    zeno_client_cast(rig->players[1].client, STOP);
    rig_run(rig, 1);
    cr_assert_eq(rig_self(&rig->players[0]).time_scale, 0.0);
    cr_assert_eq(rig_self(&rig->players[1]).time_scale, 0.25);
    rig_run(rig, 1.5);
    cr_assert_eq(rig_self(&rig->players[2]).time_scale, 0.25);
    rig_run(rig, 2);
    cr_assert_eq(rig->players[2].events[ZENO_CLIENT_EVENT_TIME_EFFECT_END], 2);
    assert_uncorrected(rig);
    rig_destroy(rig);
}

TestOnBothNetworks(time_skills, whoever_joins_in_place_of_a_caster_who_left_is_frozen_until_the_end)
{
    rig *rig = rig_create(&options);
    rig_player *caster = join_at(rig, LINK(0), 0, 0);
    rig_player *victim = join_at(rig, UNDER_WIND_UP, 0, 5);
    rig_walk(victim, 1, 0);
    zeno_client_cast(caster->client, STOP);
    rig_run(rig, 0.4);
    zeno_player_id id = rig_id(caster);
    zeno_client_leave(caster->client);
    rig_run(rig, 0.1);
    rig_remove(caster);

    rig_player *newcomer = rig_join(rig, LINK(.latency_ms = 50));
    rig_walk(newcomer, 1, 0);
    cr_assert_eq(rig_id(newcomer), id);
    cr_assert_eq(rig_self(newcomer).time_scale, 0.0);
    double x = rig_self(newcomer).exact_position.x;
    rig_run_to_tick(rig, latest_effect(rig)->end + 59);
    cr_assert_eq(latest_effect(rig)->end - latest_effect(rig)->start, 120);
    cr_assert_float_eq(rig_on_server(newcomer)->body.character.position.x, x + 5.0, 1e-3);
    cr_assert_eq(newcomer->events[ZENO_CLIENT_EVENT_TIME_EFFECT_START], 1);
    assert_uncorrected(rig);
    rig_destroy(rig);
}
