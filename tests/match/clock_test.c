#include "match/networks.h"

static double buffer_ticks(const rig_player *player)
{
    return zeno_client_get_statistics(player->client).input_buffer_ticks;
}

static uint64_t inputs_missed(const rig *rig)
{
    return zeno_match_count(rig->match)->inputs_missed;
}

/* Settled: no input is late, and none waits for more than a few ticks. */
static void assert_settled_for(rig_player *player, int seconds)
{
    uint64_t missed = inputs_missed(player->rig);
    for (int i = 0; i < 10 * seconds; i++) {
        cr_assert(buffer_ticks(player) >= 0.5 && buffer_ticks(player) <= 3.5, "%.2f ticks after %.1f s",
                  buffer_ticks(player), i / 10.0);
        rig_run(player->rig, 0.1);
    }
    cr_assert_eq(inputs_missed(player->rig), missed);
}

TestOnBothNetworks(clock, the_buffer_settles_within_two_seconds_of_joining)
{
    const double latencies[] = {0, 30, 150, 400};
    for (size_t i = 0; i < sizeof latencies / sizeof *latencies; i++) {
        rig *rig = rig_create(&options);
        rig_player *player = rig_join(rig, LINK(.latency_ms = latencies[i]));
        rig_run(rig, 2);
        assert_settled_for(player, 3);
        rig_destroy(rig);
    }
}

static void assert_gentle(rig *rig)
{
    double *last = rig->context;
    double now = rig_self(&rig->players[0]).player.drawn_tick;
    double speed = (now - *last) / (60.0 * (double)rig->options.frame / ZENO_SECOND);
    cr_assert(*last == 0.0 || (speed > 0.87 && speed < 1.13), "the clock ran at %.3f", speed);
    *last = now;
}

TestOnBothNetworks(clock, the_buffer_follows_a_step_in_latency_gently_and_within_two_seconds)
{
    rig *rig = rig_create(&options);
    rig_player *player = join_at(rig, LINK(.latency_ms = 30), 0, 0);
    rig_give_brain(player, ZENO_BEHAVIOR_ROAM);
    double last = 0.0;
    rig->context = &last;
    rig->after_frame = assert_gentle;
    for (int i = 0; i < 6; i++) {
        rig_set_link(player, LINK(.latency_ms = i % 2 == 0 ? 250 : 30));
        rig_run(rig, 2);
        assert_settled_for(player, 2);
    }
    assert_all_explained(player);
    cr_assert_eq(rig_corrections(player, ZENO_CORRECTION_RESYNC), 0);
    rig_destroy(rig);
}

TestOnBothNetworks(clock, each_client_gets_the_buffer_that_its_own_jitter_needs)
{
    rig *rig = rig_create(&options);
    rig_player *steady = rig_join(rig, LINK(.latency_ms = 200));
    rig_player *jittery = rig_join(rig, LINK(.latency_ms = 200, .jitter_ms = 120));
    rig_run(rig, 3);
    uint64_t missed = inputs_missed(rig);
    double extra_ticks = 0.0;
    for (int i = 0; i < 300; i++) {
        rig_run(rig, 0.1);
        extra_ticks += (buffer_ticks(jittery) - buffer_ticks(steady)) / 300;
    }
    cr_assert(extra_ticks > 2.0 && extra_ticks < 8.0, "%.2f", extra_ticks);
    cr_assert_leq(inputs_missed(rig) - missed, 2);
    rig_destroy(rig);
}

/* Left alone, a tenth of a percent would add up to 11 ticks here. */
TestOnBothNetworks(clock, drift_either_way_is_followed)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        rig *rig = rig_create(&options);
        rig_player *player = rig_join(rig, LINK(.latency_ms = 80));
        player->clock_rate = 1.0 + sign * 0.001;
        rig_run(rig, 2);
        assert_settled_for(player, 180);
        rig_destroy(rig);
    }
}

typedef struct pace_watch {
    double server_x;
    double drawn_x[27]; /* a tenth of a second of frames */
    size_t frames;
    double fastest_drawn;
} pace_watch;

static void watch_server_pace(rig *rig)
{
    pace_watch *watch = rig->context;
    double x = rig_on_server(&rig->players[0])->body.character.position.x;
    cr_assert_leq(x - watch->server_x, 5.0 / 60 + 1e-6);
    watch->server_x = x;
}

static void watch_drawn_pace(rig *rig)
{
    pace_watch *watch = rig->context;
    const rig_player *player = &rig->players[0];
    if (rig->now < player->stalled_until)
        return;
    double *earlier = &watch->drawn_x[watch->frames++ % 27];
    double x = rig_self(player).player.position.x;
    if (watch->frames > 27)
        watch->fastest_drawn = fmax(watch->fastest_drawn, fabs(x - *earlier) / 0.1);
    *earlier = x;
}

typedef enum stall {
    SERVER_STALLS,
    CLIENT_STALLS,
    LINK_STALLS
} stall;

static void walk_through_stall(rig_options options, stall kind, double most_drawn_speed)
{
    rig *rig = rig_create(&options);
    rig_player *player = join_at(rig, LINK(.latency_ms = 100), 0, 0);
    pace_watch watch = {0};
    rig->context = &watch;
    rig->after_tick = watch_server_pace;
    rig->after_frame = watch_drawn_pace;
    rig_walk(player, 1, 0);
    rig_run(rig, 1);

    rig->stalled_until = kind == SERVER_STALLS ? rig->now + 3 * ZENO_SECOND : 0;
    player->stalled_until = kind == CLIENT_STALLS ? rig->now + 3 * ZENO_SECOND : 0;
    rig_set_link(player, LINK(.latency_ms = 100, .loss_percent = kind == LINK_STALLS ? 100 : 0));
    rig_run(rig, 3);
    rig_set_link(player, LINK(.latency_ms = 100));
    rig_run(rig, 2.5);

    assert_settled_for(player, 2);
    assert_all_explained(player);
    cr_assert_eq(zeno_client_get_statistics(player->client).resumes, 0);
    cr_assert_leq(watch.fastest_drawn, most_drawn_speed, "%.1f m/s", watch.fastest_drawn);
    cr_assert_float_eq(rig_self(player).player.velocity.x, 5.0, 1e-4);
    rig_destroy(rig);
}

TestOnBothNetworks(clock, a_stalled_server_is_waited_for)
{
    walk_through_stall(options, SERVER_STALLS, 5.7);
}

/* The server walked on for half a second, so 2.5 m are eased in; the three seconds missed are never walked. */
TestOnBothNetworks(clock, a_stalled_client_does_not_make_up_for_lost_time)
{
    walk_through_stall(options, CLIENT_STALLS, 15.0);
}

TestOnBothNetworks(clock, nor_does_one_whose_link_stalled)
{
    walk_through_stall(options, LINK_STALLS, 15.0);
}

TestOnBothNetworks(clock, the_time_scale_does_not_move_either_sides_clock)
{
    rig *rig = rig_create(&options);
    rig_player *player = join_at(rig, LINK(.latency_ms = 100), 0, 0);
    rig_give_brain(player, ZENO_BEHAVIOR_ROAM);
    const struct {
        int32_t scale;
        int seconds;
    } phases[] = {{ZENO_FULL_SPEED / 4, 60}, {0, 10}, {ZENO_FULL_SPEED, 3}};
    for (size_t i = 0; i < sizeof phases / sizeof *phases; i++) {
        zeno_command command = {ZENO_COMMAND_TIME_SCALE, ZENO_NO_PLAYER, ZENO_NO_PLAYER, phases[i].scale,
                                .amount = 0.25f};
        cr_assert(zeno_match_command(rig->match, &command));
        assert_settled_for(player, phases[i].seconds);
        cr_assert_eq(rig_self(player).time_scale, (double)phases[i].scale / ZENO_FULL_SPEED);
    }
    cr_assert_eq(rig_all_corrections(player), 0);
    rig_destroy(rig);
}
