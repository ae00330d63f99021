#include "rig/rig.h"

#include <criterion/criterion.h>
#include <string.h>

static const zeno_link_conditions PERFECT = {0};

static void assert_ended(const rig_player *player, zeno_client_end end, const char *words)
{
    zeno_client_status status = zeno_client_get_status(player->client);
    cr_assert_eq(status.end, end, "it ended with: %s", status.reason);
    cr_assert_not_null(strstr(status.reason, words), "it ended with: %s", status.reason);
}

Test(joining, a_client_needs_only_an_address_to_get_the_map_and_the_rules)
{
    rig_options options = rig_default_options();
    options.map = rig_floor_with(&(zeno_box){.center = {30, 1, 0}, .size = {2, 2, 200}}, 1);
    options.settings.rules.movement.speed = 6.0f;
    strcpy(options.settings.name, "Paradox");
    rig *rig = rig_create(&options);
    rig_player *player = rig_join(rig, (zeno_link_conditions){.latency_ms = 80, .loss_percent = 20});
    cr_assert_str_eq(zeno_client_get_status(player->client).server_name, "Paradox");

    rig_walk(player, 1, 0);
    rig_run(rig, 1);
    cr_assert_float_eq(rig_self(player).player.velocity.x, 6.0, 1e-4);
    rig_run(rig, 8);
    cr_assert_float_eq(rig_self(player).exact_position.x, 29.0 - 0.2, 0.003);
    cr_assert_eq(rig_self(player).exact_position.x, rig_on_server(player)->body.character.position.x);
    rig_destroy(rig);
}

Test(joining, players_see_each_others_names_and_learn_of_joins_and_leaves)
{
    rig *rig = rig_create(NULL);
    rig_player *first = rig_join(rig, PERFECT);
    rig_player *second = rig_join(rig, PERFECT);
    rig_run(rig, 0.5);
    zeno_client_player view;
    cr_assert(rig_sees(first, second, &view));
    cr_assert_str_eq(view.name, "client 2");
    cr_assert_eq(view.health, 100);
    cr_assert_leq(rig_distance(view.position, rig_self(second).exact_position), 0.01);
    cr_assert_eq(first->events[ZENO_CLIENT_EVENT_JOIN], 2);

    zeno_client_leave(second->client);
    rig_run(rig, 0.2);
    cr_assert_not(rig_sees(first, second, &view));
    cr_assert_eq(first->events[ZENO_CLIENT_EVENT_LEAVE], 1);
    cr_assert_eq(zeno_match_count(rig->match)->players, 1);
    rig_destroy(rig);
}

Test(joining, a_full_server_says_so)
{
    rig_options options = rig_default_options();
    options.settings.max_players = 2;
    options.settings.bots = 1;
    rig *rig = rig_create(&options);
    rig_join(rig, PERFECT);
    rig_player *late = rig_connect(rig, (zeno_link_conditions){.latency_ms = 50}, NULL);
    rig_run(rig, 1);
    assert_ended(late, ZENO_CLIENT_END_REFUSED, "the server is full (max_players is 2)");
    rig_destroy(rig);
}

static void keep_farewell(void *context, zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)peer;
    (void)channel;
    cr_assert(zeno_session_message_read(context, bytes, size));
}

Test(joining, a_client_of_another_simulation_version_is_told_both_versions)
{
    rig *rig = rig_create(NULL);
    zeno_transport *link = zeno_simulated_connect(rig->network, &PERFECT);
    zeno_session_message answer = {0};
    zeno_transport_handler handler = {.context = &answer, .received = keep_farewell};
    const uint8_t hello[] = {ZENO_MESSAGE_HELLO, ZENO_PROTOCOL_VERSION, 0, 77, 0};
    bool sent = false;
    for (int i = 0; i < 50; i++) {
        rig_run(rig, 0.02);
        zeno_transport_poll(link, rig->now, &handler);
        sent = sent || zeno_transport_send(link, 0, ZENO_CHANNEL_RELIABLE, hello, sizeof hello);
        zeno_transport_flush(link, rig->now);
    }
    cr_assert(answer.type == ZENO_MESSAGE_FAREWELL && answer.farewell.reason == ZENO_FAREWELL_REFUSED);
    cr_assert_not_null(strstr(answer.farewell.text, "simulation version"));
    cr_assert_not_null(strstr(answer.farewell.text, "and 77"));
    cr_assert_eq(zeno_match_count(rig->match)->players_peak, 0);
    zeno_transport_destroy(link);
    rig_destroy(rig);
}

Test(joining, an_unreachable_server_is_reported_within_five_seconds)
{
    rig *rig = rig_create(NULL);
    rig_player *player = rig_connect(rig, (zeno_link_conditions){.loss_percent = 100}, NULL);
    rig_run(rig, 4.5);
    assert_ended(player, ZENO_CLIENT_END_UNREACHABLE, "no answer from");
    rig_destroy(rig);
}

Test(joining, a_server_that_stops_tells_its_clients)
{
    rig *rig = rig_create(NULL);
    rig_player *player = rig_join(rig, (zeno_link_conditions){.latency_ms = 100});
    zeno_match_stop(rig->match);
    rig_run(rig, 0.5);
    assert_ended(player, ZENO_CLIENT_END_SERVER_STOPPED, "shutting down");
    rig_destroy(rig);
}
