/* Status texts, chat and spectators' messages. */
#include "entities/stage.h"

#include <stdio.h>
#include <string.h>

static char notes[1024];

static void note_status(void *context, zeno_player_id to, const char *text)
{
    (void)context;
    (void)snprintf(strchr(notes, '\0'), 64, "[status %d %s]", to == ZENO_NO_PLAYER ? -1 : to, text);
}

static void note_said(void *context, zeno_player_id from, const char *name, const char *text)
{
    (void)context;
    (void)snprintf(strchr(notes, '\0'), 64, "[said %d %s: %s]", from == ZENO_NO_PLAYER ? -1 : from, name, text);
}

static rig *open_observed(void)
{
    rig_options options = stage_options();
    options.observer = (zeno_observer){.status = note_status, .said = note_said};
    return rig_create(&options);
}

static void expect_texts(const rig_player *player, const char *match, const char *own)
{
    cr_assert_str_eq(zeno_client_get_match_text(player->client), match);
    cr_assert_str_eq(zeno_client_get_own_text(player->client), own);
}

static void set_first_status(void)
{
    cr_assert(stage.game->set_status(stage.game, ZENO_GAME_EVERYBODY, stage.refuses_map ? "refused" : "warm-up"));
}

Test(statuses, reach_late_joiners_and_end_with_the_slot_and_the_map)
{
    stage.on_create = set_first_status;
    rig *rig = open_observed();
    rig_player *first = rig_join(rig, POOR_LINK);
    rig_player *spectator = stage_spectate(rig, POOR_LINK);
    cr_assert(stage.game->set_status(stage.game, rig_id(first), "3 lives"));
    cr_assert(stage.game->set_status(stage.game, rig_id(first), "3 lives"));
    cr_assert(stage.game->set_status(stage.game, rig_id(spectator), "watching"));
    cr_assert_not(stage.game->set_status(stage.game, 9, "nobody"));
    rig_run(rig, 1);
    expect_texts(first, "warm-up", "3 lives");
    expect_texts(spectator, "warm-up", "watching");
    cr_assert_str_eq(notes, "[status -1 warm-up][status 0 3 lives]");

    zeno_error error;
    stage.refuses_map = true;
    cr_assert_not(zeno_match_change_map(rig->match, rig->options.map, &error));
    stage.refuses_map = false;
    zeno_client_leave(first->client);
    rig_run(rig, 2);
    rig_player *second = rig_join(rig, POOR_LINK);
    cr_assert_eq(rig_id(second), rig_id(first));
    rig_run(rig, 1);
    expect_texts(second, "warm-up", "");

    stage.game->set_status(stage.game, rig_id(second), "1 life");
    rig_change_address(second, POOR_LINK);
    rig_run(rig, 10);
    expect_texts(second, "warm-up", "1 life");
    stage.on_create = NULL;
    rig_change_map(rig, rig_floor_with(NULL, 0));
    rig_run(rig, 3);
    expect_texts(second, "", "");
    expect_texts(spectator, "", "");
    rig_destroy(rig);
}

static bool counts_ticks;

static void set_long_status(void)
{
    char text[ZENO_GAME_MOST_TEXT_BYTES + 1];
    (void)snprintf(text, sizeof text, "%200d", counts_ticks ? (int)stage.game->get_info(stage.game).tick : 0);
    stage.game->set_status(stage.game, ZENO_GAME_EVERYBODY, text);
}

static double bytes_in_a_second(const rig_player *player)
{
    rig_run(player->rig, 1);
    uint64_t before = zeno_client_get_statistics(player->client).bytes_received;
    rig_run(player->rig, 1);
    return (double)(zeno_client_get_statistics(player->client).bytes_received - before);
}

Test(statuses, cost_nothing_unchanged_and_go_at_most_ten_times_a_second)
{
    rig *rig = stage_open();
    rig_player *player = rig_join(rig, CLEAR_LINK);
    double idle = bytes_in_a_second(player);
    stage.on_tick = set_long_status;
    cr_assert_lt(bytes_in_a_second(player), idle + 100);
    counts_ticks = true;
    cr_assert_float_eq(bytes_in_a_second(player) - idle, 10 * 220, 300);
    cr_assert_eq(strlen(zeno_client_get_match_text(player->client)), ZENO_CLIENT_MOST_TEXT_BYTES);
    rig_destroy(rig);
}

static void pass_chat_on(void *state, zeno_game *game, const zeno_game_sender *sender, const char *text)
{
    (void)state;
    if (sender->is_spectator)
        game->say(game, ZENO_GAME_NOBODY, sender->id, "spectators keep quiet");
    else
        game->say(game, sender->id, ZENO_GAME_EVERYBODY, text);
}

static void expect_chat(const rig_player *listener, uint32_t from, const char *name, const char *text)
{
    zeno_game_event event = {.size = sizeof event};
    cr_assert(zeno_client_next_game_event(listener->client, &event));
    cr_assert(event.type == ZENO_GAME_EVENT_CHAT && event.player == from);
    cr_assert_str_eq(event.name, name);
    cr_assert_str_eq(event.text, text);
}

Test(chat, goes_through_the_mode_to_one_or_to_all)
{
    stage.mode.chat = pass_chat_on;
    rig *rig = open_observed();
    rig_player *player = rig_join(rig, POOR_LINK);
    rig_player *spectator = stage_spectate(rig, POOR_LINK);
    cr_assert(zeno_client_may_say(player->client) && zeno_client_say(player->client, "héllo"));
    rig_run(rig, 2);
    cr_assert(zeno_client_say(spectator->client, "behind you"));
    rig_run(rig, 2);
    expect_chat(player, rig_id(player), "client 1", "héllo");
    cr_assert_not(zeno_client_next_game_event(player->client, &(zeno_game_event){.size = sizeof(zeno_game_event)}));
    expect_chat(spectator, rig_id(player), "client 1", "héllo");
    expect_chat(spectator, ZENO_CLIENT_NOBODY, "", "spectators keep quiet");
    cr_assert_str_eq(notes, "[said 0 client 1: héllo]");
    cr_assert_not(stage.game->say(stage.game, 9, ZENO_GAME_EVERYBODY, "from nobody there"));
    cr_assert_not(stage.game->say(stage.game, ZENO_GAME_NOBODY, 9, "to nobody there"));
    rig_destroy(rig);
}

Test(chat, is_refused_when_empty_too_long_or_too_fast_and_a_flood_drops_nobody)
{
    stage.mode.chat = pass_chat_on;
    rig *rig = stage_open();
    rig_player *player = rig_join(rig, POOR_LINK);
    char text[ZENO_CLIENT_MOST_TEXT_BYTES + 2] = "";
    cr_assert_not(zeno_client_say(player->client, text) || zeno_client_say(player->client, NULL));
    memset(text, 'a', sizeof text - 1);
    cr_assert_not(zeno_client_say(player->client, text));
    uint32_t said = 0;
    for (int i = 0; i < 100; i++)
        said += zeno_client_say(player->client, text + 1);
    cr_assert_eq(said, 40);
    rig_run(rig, 3);
    for (uint32_t i = 0; i < said; i++)
        expect_chat(player, rig_id(player), "client 1", text + 1);

    for (int i = 0; i < 5000; i++)
        stage.game->say(stage.game, ZENO_GAME_NOBODY, ZENO_GAME_EVERYBODY, text + 1);
    stage.game->kill(stage.game, rig_id(player), ZENO_GAME_NOBODY);
    rig_run(rig, 3);
    cr_assert_eq(player->events[ZENO_CLIENT_EVENT_DEATH], 1);
    cr_assert_eq(zeno_client_get_statistics(player->client).resumes, 0);
    rig_destroy(rig);
}

static void echo(void *state, zeno_game *game, const zeno_game_sender *sender, const void *bytes, size_t size)
{
    (void)state;
    game->send(game, sender->id, bytes, size);
}

Test(spectators, may_send_only_what_the_mode_has_a_hook_for)
{
    rig *rig = stage_open();
    rig_player *spectator = stage_spectate(rig, CLEAR_LINK);
    cr_assert_not(zeno_client_send_message(spectator->client, "hi", 2));
    cr_assert_not(zeno_client_may_say(spectator->client) || zeno_client_say(spectator->client, "hi"));
    zeno_session_send_play_message(&spectator->client->session, &(zeno_play_message){ZENO_MESSAGE_SAY, .said = "hi"});
    zeno_session_send_play_message(&spectator->client->session, &(zeno_play_message){.type = ZENO_MESSAGE_GAME});
    rig_run(rig, 0.5);
    cr_assert_eq(rig_state(spectator), ZENO_CLIENT_PLAYING);

    stage.mode.spectator_message = echo;
    spectator = stage_spectate(rig, CLEAR_LINK);
    cr_assert(zeno_client_send_message(spectator->client, "hi", 2));
    rig_run(rig, 0.5);
    zeno_client_message message;
    cr_assert(zeno_client_next_message(spectator->client, &message));
    cr_assert(message.size == 2 && memcmp(message.bytes, "hi", 2) == 0);
    rig_destroy(rig);
}
