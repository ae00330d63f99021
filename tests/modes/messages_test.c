/* Game messages both ways, and the scoreboard. */
#include "modes/puppet.h"

TestSuite(messages, .fini = puppet_close);

static void greet(zeno_game *game, uint32_t player)
{
    cr_assert(game->send(game, player, "welcome", 7));
}

TestOnBothNetworks(messages, they_arrive_once_and_in_order_both_ways_over_a_bad_link)
{
    zeno_game *game = puppet_open(&options);
    puppet.on_join = greet;
    rig_player *player = puppet_join();
    cr_assert_str_eq(next_message(player), "welcome");
    rig_set_link(player, LINK(.latency_ms = 100, .jitter_ms = 30, .loss_percent = 10, .duplicate_percent = 10));
    for (const char *letter = "abcde"; *letter != '\0'; letter++) {
        cr_assert(zeno_client_send_message(player->client, letter, 1) && game->send(game, 0, letter, 1));
        rig_run(puppet.rig, 0.05);
    }
    puppet_expect(10, "0 says a; 0 says b; 0 says c; 0 says d; 0 says e; ");
    for (const char *letter = "abcde"; *letter != '\0'; letter++)
        cr_assert_eq(next_message(player)[0], *letter);
    cr_assert_str_eq(next_message(player), "");
}

Test(messages, one_may_be_empty_or_256_bytes_long)
{
    zeno_game *game = puppet_open(NULL);
    rig_player *player = puppet_join();
    char bytes[257];
    memset(bytes, 'x', sizeof bytes);
    cr_assert(game->send(game, 0, bytes, 256) && !game->send(game, 0, bytes, 257) && game->send(game, 0, NULL, 0));
    cr_assert(zeno_client_send_message(player->client, "", 0));
    puppet_expect(1, "0 says ; ");
    cr_assert_eq(strlen(next_message(player)), 256);
    zeno_client_message empty;
    cr_assert(zeno_client_next_message(player->client, &empty) && empty.size == 0);
}

Test(messages, spectators_get_what_everybody_does_and_are_not_heard)
{
    rig_options options = rig_default_options();
    options.settings.spectators = true;
    zeno_game *game = puppet_open(&options);
    rig_player *first = puppet_join();
    rig_player *second = puppet_join();
    rig_player *spectator = puppet_join_as("", true);
    cr_assert(game->send(game, 1, "psst", 4) && game->send(game, ZENO_GAME_EVERYBODY, "all", 3));
    cr_assert_not(game->send(game, rig_id(spectator), "psst", 4));
    cr_assert(
        zeno_session_send_play_message(&spectator->client->session, &(zeno_play_message){.type = ZENO_MESSAGE_GAME}));
    puppet_expect(1, "");
    cr_assert_eq(zeno_match_count(puppet.rig->match)->messages_refused, 1);
    cr_assert_str_eq(next_message(first), "all");
    cr_assert_str_eq(next_message(second), "psst");
    cr_assert_str_eq(next_message(spectator), "all");
}

static uint32_t points_queued;

static void spend_freely(zeno_game *game, uint32_t player)
{
    for (int i = 0; i < 100; i++)
        points_queued += game->add_score(game, player, 1);
}

Test(messages, a_client_that_sends_too_many_is_cut_short_and_cannot_crowd_out_a_tick)
{
    puppet_open(NULL);
    rig_player *player = puppet_join();
    rig_set_link(player, LINK(0));
    puppet.on_message = spend_freely;
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    size_t size = zeno_play_message_write(&(zeno_play_message){.type = ZENO_MESSAGE_GAME}, bytes, sizeof bytes);
    for (int i = 0; i < 400; i++)
        cr_assert(zeno_transport_send(player->link, 0, ZENO_CHANNEL_RELIABLE, bytes, size));
    while (puppet.messages == 0)
        rig_run_to_tick(puppet.rig, puppet.rig->world->tick + 1);
    cr_assert_lt(points_queued, 100 * puppet.messages);
    cr_assert(puppet.game->heal(puppet.game, 0, 1), "the queue of that tick had no room left");
    rig_run(puppet.rig, 1);
    cr_assert(puppet.messages >= 250 && puppet.messages < 310, "%d were heard", (int)puppet.messages);
    cr_assert_eq(puppet_view(0).score, (int32_t)points_queued);
}

static zeno_client_scores ask_for_scores(const rig_player *player)
{
    zeno_client_scores scores;
    zeno_client_get_scores(player->client, &scores);
    rig_run(puppet.rig, 1);
    zeno_client_get_scores(player->client, &scores);
    rig_run(puppet.rig, 1);
    return scores;
}

Test(messages, the_scoreboard_has_the_best_twenty_wherever_they_are)
{
    rig_options options = rig_default_options();
    options.settings.bots = 30;
    zeno_game *game = puppet_open(&options);
    puppet.vetoes = true;
    rig_player *player = puppet_join();
    for (uint32_t id = 0; id < 30; id++)
        game->set_score(game, id, (int32_t)(id * 7 % 30) - 15);
    game->set_score(game, 30, -100);
    game->set_team(game, 17, 3);
    game->kill(game, 17, NOBODY);

    zeno_client_scores scores = ask_for_scores(player);
    cr_assert(scores.player_count == 31 && scores.count == 20);
    for (int32_t row = 0; row < 20; row++)
        cr_assert_eq(scores.rows[row].score, 14 - row);
    cr_assert(scores.rows[0].id == 17 && scores.rows[0].team == 3 && scores.rows[0].deaths == 1);
    cr_assert_str_eq(scores.rows[0].name, "house bot 18");

    game->set_score(game, 30, 100);
    cr_assert_eq(ask_for_scores(player).rows[0].id, 30);
}
