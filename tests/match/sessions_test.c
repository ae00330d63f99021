#include "match/networks.h"

static void give_score(rig_player *player, int32_t score)
{
    zeno_command command = {ZENO_COMMAND_ADD_SCORE, rig_id(player), ZENO_NO_PLAYER, .number = score};
    cr_assert(zeno_match_command(player->rig->match, &command));
}

static void assert_same_player_is_back(rig_player *player, const rig_player *observer, uint64_t resumes)
{
    assert_all_explained(player);
    zeno_client_self self = rig_self(player);
    cr_assert(self.player.id == 1 && self.player.score == 7);
    cr_assert_float_eq(self.exact_position.x, 20.0, 1e-9);
    cr_assert_eq(zeno_client_get_statistics(player->client).resumes, resumes);
    cr_assert_eq(zeno_match_count(player->rig->match)->players, 2);
    cr_assert_eq(zeno_client_get_others(observer->client, NULL, 0), 1);
    cr_assert_eq(observer->events[ZENO_CLIENT_EVENT_LEAVE], 0);

    uint64_t jumps = server_events(player->rig, ZENO_EVENT_JUMP);
    zeno_client_jump(player->client);
    rig_run(player->rig, 1.5);
    cr_assert_eq(server_events(player->rig, ZENO_EVENT_JUMP), jumps + 1);
}

TestOnBothNetworks(sessions, after_eight_seconds_without_a_link_the_same_player_is_back_in_a_full_server)
{
    options.settings.max_players = 2;
    rig *rig = rig_create(&options);
    rig_player *observer = join_at(rig, LINK(0), 0, 0);
    rig_player *player = join_at(rig, LINK(.latency_ms = 100), 20, 0);
    give_score(player, 7);
    for (uint64_t round = 1; round <= 2; round++) {
        rig_set_link(player, LINK(.loss_percent = 100));
        rig_run(rig, 8);
        cr_assert_eq(rig_state(player), ZENO_CLIENT_RECONNECTING);
        rig_set_link(player, LINK(.latency_ms = 100));
        rig_run(rig, 3);
        assert_same_player_is_back(player, observer, round);
    }
    rig_destroy(rig);
}

/* The old connection is still open on the server when the new one arrives. */
TestOnBothNetworks(sessions, and_from_a_new_port)
{
    options.settings.max_players = 2;
    rig *rig = rig_create(&options);
    rig_player *observer = join_at(rig, LINK(0), 0, 0);
    rig_player *player = join_at(rig, LINK(.latency_ms = 100), 20, 0);
    give_score(player, 7);
    player->client->session.welcome.timeout_ms = 1000;
    rig_change_address(player, LINK(.latency_ms = 100));
    rig_run(rig, 3);
    assert_same_player_is_back(player, observer, 1);
    rig_destroy(rig);
}

TestOnBothNetworks(sessions, a_wrong_secret_gets_a_new_player_and_leaves_the_old_one_alone)
{
    rig *rig = rig_create(&options);
    rig_player *player = join_at(rig, LINK(0), 20, 0);
    give_score(player, 7);
    player->client->session.welcome.resume_secret[3] ^= 1;
    rig_change_address(player, LINK(0));
    rig_run(rig, 7);
    cr_assert(rig_self(player).player.id == 1 && rig_self(player).player.score == 0);
    cr_assert_eq(rig->world->players[0].score, 7);
    rig_destroy(rig);
}

TestOnBothNetworks(sessions, both_sides_give_up_in_the_end)
{
    options.settings.resume_grace_seconds = 10.0f;
    rig *rig = rig_create(&options);
    rig_player *player = join_at(rig, LINK(0), 0, 0);
    rig_set_link(player, LINK(.loss_percent = 100));
    rig_run(rig, 14.5);
    cr_assert_eq(zeno_client_get_status(player->client).end, ZENO_CLIENT_END_LOST);
    cr_assert_eq(rig->world->present_count, 1);
    rig_run(rig, 1);
    cr_assert_eq(rig->world->present_count, 0);
    rig_destroy(rig);
}

Test(sessions, snapshots_flow_and_name_a_newcomer_while_the_join_event_is_lost_three_times)
{
    rig *rig = rig_create(NULL);
    rig_player *viewer = join_at(rig, LINK(.latency_ms = 100), 0, 0);
    zeno_simulated_drop_reliable(viewer->link, 3);
    rig_player *newcomer = rig_join(rig, LINK(0));
    rig_run(rig, 0.1);
    zeno_client_player seen;
    cr_assert(rig_sees(viewer, newcomer, &seen));
    cr_assert_str_eq(seen.name, "client 2");
    cr_assert_eq(viewer->events[ZENO_CLIENT_EVENT_JOIN], 1, "only its own so far");
    rig_run(rig, 4);
    cr_assert_eq(viewer->events[ZENO_CLIENT_EVENT_JOIN], 2);
    cr_assert_eq(zeno_client_get_statistics(viewer->client).snapshots_lost, 0);
    rig_destroy(rig);
}

static void note_rules_tick(rig_player *player, const zeno_client_event *event)
{
    if (event->type == ZENO_CLIENT_EVENT_RULES)
        *(zeno_tick *)player->context = event->tick;
}

TestOnBothNetworks(sessions, new_rules_hold_from_one_announced_tick_on_both_sides)
{
    rig *rig = rig_create(&options);
    rig_player *player = join_at(rig, LINK(.latency_ms = 200, .loss_percent = 10), 0, 0);
    rig_player *distant = join_at(rig, LINK(.latency_ms = 700), 0, 5);
    zeno_tick announced = 0;
    player->context = &announced;
    player->on_event = note_rules_tick;
    rig_walk(player, 1, 0);
    rig_walk(distant, 1, 0);
    rig_run(rig, 1);

    zeno_rules rules = rig->world->rules;
    rules.movement.speed = 8.0f;
    zeno_error error;
    cr_assert(zeno_match_change_rules(rig->match, &rules, &error));
    rig_player *newcomer = rig_connect(rig, LINK(0), NULL);
    rig_walk(newcomer, 1, 0);
    while (rig_on_server(player)->body.character.velocity.x < 8.0f)
        rig_run_to_tick(rig, rig->world->tick + 1);
    cr_assert_eq(announced, rig->world->tick);
    rig_run(rig, 2);
    cr_assert_eq(rig_all_corrections(player) + rig_all_corrections(newcomer), 0);
    cr_assert_eq(rig_self(newcomer).player.velocity.x, 8.0);
    cr_assert(rig_corrections(distant, ZENO_CORRECTION_RULES) == 1 && rig_all_corrections(distant) == 1);
    rig_destroy(rig);
}

/* 140,000 ticks, with the low 16 bits of the tick wrapping twice and, the second time round, all 32. */
Test(sessions, counters_wrap_unnoticed)
{
    const zeno_tick starts[] = {0, (INT64_C(1) << 32) - 65536};
    for (size_t i = 0; i < 2; i++) {
        rig_options options = rig_default_options();
        options.start_tick = starts[i];
        options.frame = 7900001;
        options.over_udp = i == 1;
        rig *rig = rig_create(&options);
        rig_player *player = join_at(rig, LINK(.latency_ms = 100), 0, 0);
        rig_player *victim = join_at(rig, LINK(.latency_ms = 100), 20, 0);
        player->before_tick = rig_jump;
        rig_run_to_tick(rig, starts[i] + 65536 - 60);
        zeno_client_fire(player->client, HOMING, (zeno_xyz){0}, rig_id(victim));
        zeno_client_cast(player->client, FREEZE);
        rig_run_to_tick(rig, starts[i] + 65536);
        cr_assert(rig_self(victim).time_scale == 0.0 && zeno_client_get_arrows(victim->client, NULL, 0) == 1);
        rig_run_to_tick(rig, starts[i] + 70000);
        cr_assert_eq(rig_self(victim).player.health, 85);

        rig_player *newcomer = rig_join(rig, LINK(.latency_ms = 100));
        rig_give_brain(newcomer, ZENO_BEHAVIOR_ROAM);
        rig_run(rig, 2);
        uint64_t missed = zeno_match_count(rig->match)->inputs_missed;
        rig_run_to_tick(rig, starts[i] + 140000);
        cr_assert_eq(zeno_match_count(rig->match)->inputs_missed, missed);
        cr_assert_eq(rig_all_corrections(player) + rig_all_corrections(newcomer), 0);
        cr_assert(rig_all_corrections(victim) == 0 && victim->events[ZENO_CLIENT_EVENT_KNOCKBACK] == 1);
        cr_assert_leq(zeno_client_get_statistics(player->client).input_buffer_ticks, 2.5);
        cr_assert_eq(zeno_client_get_statistics(player->client).snapshots_lost, 0);
        rig_destroy(rig);
    }
}
