#include "match/networks.h"

typedef struct press_count {
    zeno_random random;
    bool pressing;
    int made[ZENO_PRESS_TYPE_COUNT];
    int applied[ZENO_PRESS_TYPE_COUNT];
} press_count;

static void press_at_random(rig_player *player)
{
    press_count *count = player->rig->context;
    if (count->pressing && zeno_random_chance(&count->random, 0.2)) {
        zeno_client_jump(player->client);
        count->made[ZENO_PRESS_JUMP]++;
    }
    if (count->pressing && zeno_random_chance(&count->random, 0.1)) {
        /* Each shot carries its own serial number, so that one applied twice cannot hide one that was lost. */
        zeno_client_fire(player->client, LOB, (zeno_xyz){count->made[ZENO_PRESS_FIRE]++, 50, 0}, ZENO_CLIENT_NOBODY);
    }
    if (count->pressing && zeno_random_chance(&count->random, 0.05)) {
        zeno_client_cast(player->client, SLOW);
        count->made[ZENO_PRESS_CAST]++;
    }
    if (count->pressing && zeno_random_chance(&count->random, 0.1)) {
        zeno_client_set_buttons(player->client, 1U << count->made[ZENO_PRESS_BUTTONS]++ % ZENO_STEP_BUTTONS);
        zeno_client_set_buttons(player->client, 0);
    }
}

static void count_applied(rig *rig)
{
    press_count *count = rig->context;
    const zeno_input *input = &rig_on_server(&rig->players[0])->input;
    count->applied[ZENO_PRESS_JUMP] += input->move.jump;
    count->applied[ZENO_PRESS_BUTTONS] += __builtin_popcount(input->pressed);
    count->applied[ZENO_PRESS_CAST] += input->cast;
    if (input->fire)
        cr_assert_eq(input->shot.target.x, count->applied[ZENO_PRESS_FIRE]++);
}

TestOnBothNetworks(inputs, no_press_is_lost_or_applied_twice)
{
    options.settings.rules.arrows[LOB].cooldown_seconds = 0.0f;
    rig *rig = rig_create(&options);
    zeno_link_conditions link = {.jitter_ms = 60, .loss_percent = 25, .burst_length = 4, .duplicate_percent = 20};
    rig_player *player = join_at(rig, LINK(.latency_ms = 80), 0, 0);
    press_count count = {.random = {5}, .pressing = true};
    rig->context = &count;
    rig->after_tick = count_applied;
    player->before_tick = press_at_random;
    for (int i = 0; i < 20; i++) {
        link.latency_ms = i % 2 == 0 ? 300 : 80;
        rig_set_link(player, link);
        rig_run(rig, 3);
    }
    count.pressing = false;
    rig_run(rig, 2);

    cr_assert_gt(zeno_match_count(rig->match)->inputs_missed, 100, "the link was meant to make inputs late");
    for (int type = 0; type < ZENO_PRESS_TYPE_COUNT; type++) {
        cr_assert_gt(count.made[type], 100);
        cr_assert_eq(count.applied[type], count.made[type], "%d of %d", count.applied[type], count.made[type]);
    }
    assert_all_explained(player);
    rig_destroy(rig);
}

TestOnBothNetworks(inputs, a_client_whose_clock_runs_fast_or_slow_gains_no_distance)
{
    const double rates[] = {0.3, 0.9, 1.1, 2.0, 10.0};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        rig *rig = rig_create(&options);
        rig_player *player = join_at(rig, LINK(.latency_ms = 40), 0, 0);
        player->clock_rate = rates[i];
        rig_walk(player, 1, 0);
        rig_run_to_tick(rig, rig->world->tick + 600);
        double distance = rig_on_server(player)->body.character.position.x;
        cr_assert(distance > 25.0 && distance <= 50.0, "%.3f m at %.1f times the speed", distance, rates[i]);
        assert_all_explained(player);
        rig_destroy(rig);
    }
}

static void send_by_hand(rig_player *player, zeno_input_message *message)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    zeno_stream stream = zeno_stream_writer(bytes, sizeof bytes);
    zeno_code_input_message(&stream, message, 0);
    cr_assert(zeno_transport_send(player->link, 0, ZENO_CHANNEL_UNRELIABLE, bytes, zeno_stream_size(&stream)));
    zeno_transport_flush(player->link, player->local_time);
}

TestOnBothNetworks(inputs, a_flood_of_inputs_from_the_future_gains_no_distance)
{
    rig *rig = rig_create(&options);
    rig_player *player = join_at(rig, LINK(0), 0, 0);
    player->stalled_until = INT64_MAX;
    rig_run(rig, 0.2);
    zeno_input_message message = {.has_ack = true, .input_count = ZENO_MOST_INPUTS_SENT};
    for (size_t i = 0; i < ZENO_MOST_INPUTS_SENT; i++)
        message.inputs[i].move = (zeno_packed_move){511, 511, false};
    for (int tick = 0; tick < 120; tick++) {
        message.ack_tick = message.verified_tick = rig->world->tick;
        for (zeno_tick ahead = 30; ahead <= 330; ahead += 100) {
            message.newest_tick = rig->world->tick + ahead;
            send_by_hand(player, &message);
        }
        rig_run_to_tick(rig, rig->world->tick + 1);
    }
    zeno_position end = rig_on_server(player)->body.character.position;
    cr_assert(hypot(end.x, end.z) > 9.0 && hypot(end.x, end.z) <= 10.0001, "%f", hypot(end.x, end.z));
    cr_assert_geq(zeno_match_count(rig->match)->messages_refused, 100, "330 ticks ahead is past the window");
    rig_destroy(rig);
}

static void keep_rewind(rig *rig)
{
    const zeno_input *input = &rig_on_server(&rig->players[0])->input;
    if (input->fire)
        *(double *)rig->context = (double)input->shot.rewind / ZENO_REWIND_STEPS / 60.0;
}

static double rewind_granted(rig_options options, double latency_ms, bool lies)
{
    options.settings.rules.match.max_rewind_seconds = 1.0f;
    rig *rig = rig_create(&options);
    rig_player *player = join_at(rig, LINK(.latency_ms = latency_ms), 0, 0);
    double granted = -1.0;
    rig->context = &granted;
    rig->after_tick = keep_rewind;
    zeno_client_fire(player->client, DIRECT, (zeno_xyz){10, 1, 0}, ZENO_CLIENT_NOBODY);
    if (lies)
        player->client->input.pressed[ZENO_PRESS_FIRE].rewind = 60 * ZENO_REWIND_STEPS;
    rig_run(rig, 1);
    rig_destroy(rig);
    return granted;
}

/* Besides the round trip, the server allows five snapshots and 0.1 s of interpolation, and some ticks of waiting. */
TestOnBothNetworks(inputs, a_shot_cannot_claim_more_rewind_than_the_measured_delay)
{
    for (int ms = 0; ms <= 400; ms += 200) {
        double honest = rewind_granted(options, ms, false);
        double lying = rewind_granted(options, ms, true);
        cr_assert(honest > ms / 1000.0 && honest < ms / 1000.0 + 0.12, "%f", honest);
        cr_assert_leq(lying, ms / 1000.0 + 5.0 / 30 + 0.1 + 5.0 / 60, "%f", lying);
    }
}

TestOnBothNetworks(inputs, a_shove_while_inputs_are_missing_is_applied_once_and_kept)
{
    options.settings.rules.movement.knockback_friction = 8.0f;
    rig *rig = rig_create(&options);
    zeno_link_conditions link = {.latency_ms = 250, .loss_percent = 10};
    rig_player *victim = join_at(rig, link, 0, 0);
    rig_walk(victim, 1, 0);
    rig_run(rig, 1);
    rig_set_link(victim, LINK(.latency_ms = 250, .loss_percent = 100));
    rig_run(rig, 0.3);
    rig_walk(victim, -1, 0);
    uint64_t missed = zeno_match_count(rig->match)->inputs_missed;
    rig_knock_back(victim, (zeno_vector){0, 4, 6}, 0.5f);
    rig_run(rig, 0.1);
    cr_assert_gt(zeno_match_count(rig->match)->inputs_missed, missed);
    rig_set_link(victim, link);
    rig_run(rig, 3);

    /* Half a second in the air at 6 m/s, on the server and in every replay since. */
    cr_assert_float_eq(rig_on_server(victim)->body.character.position.z, 3.0, 0.11);
    cr_assert_eq(rig_self(victim).exact_position.z, rig_on_server(victim)->body.character.position.z);
    cr_assert_eq(victim->events[ZENO_CLIENT_EVENT_KNOCKBACK], 1);
    assert_all_explained(victim);
    rig_destroy(rig);
}
