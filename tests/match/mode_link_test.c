/* What passes between a game mode and a game's client: messages, spare buttons, vetoes and the yaw of a spawn. */
#include "match/networks.h"

#include <string.h>

static struct {
    zeno_game *game;
    bool vetoes;
    uint32_t buttons;
    uint32_t presses[4];
} mode;

static void *on_create(zeno_game *game)
{
    mode.game = game;
    return &mode;
}

static void on_join(void *state, zeno_game *game, uint32_t player)
{
    (void)state;
    game->spawn(game, player, (zeno_game_xyz){10.0 * player, 0, 0}, 135.0 - player);
}

static bool on_hit(void *state, zeno_game *game, const zeno_game_hit *hit)
{
    (void)state;
    (void)game;
    (void)hit;
    return !mode.vetoes;
}

static void on_tick(void *state, zeno_game *game)
{
    (void)state;
    zeno_game_player player;
    if (!game->get_player(game, 0, &player))
        return;
    for (int i = 0; i < 4; i++)
        mode.presses[i] += (player.buttons & ~mode.buttons) >> i & 1;
    mode.buttons = player.buttons;
}

static rig *open_rig(void)
{
    static const zeno_mode hooks = {.version = ZENO_MODE_VERSION,
                                    .name = "test",
                                    .create = on_create,
                                    .join = on_join,
                                    .hit = on_hit,
                                    .tick = on_tick};
    rig_options options = rig_default_options();
    options.mode = &hooks;
    options.frame = ZENO_SECOND / 144;
    return rig_create(&options);
}

static void send_numbers(rig *rig, uint32_t first, uint32_t count)
{
    for (uint32_t number = first; number < first + count; number++) {
        cr_assert(mode.game->send(mode.game, 0, &number, sizeof number));
        if (number % 50 == 0)
            rig_run(rig, 0.05);
    }
    rig_run(rig, 1);
}

static void expect_numbers(const rig_player *player, uint32_t first, uint32_t count)
{
    for (uint32_t number = first; number < first + count; number++) {
        zeno_client_message message;
        cr_assert(zeno_client_next_message(player->client, &message));
        cr_assert(message.size == sizeof number && memcmp(message.bytes, &number, sizeof number) == 0, "%u", number);
    }
}

Test(mode_link, up_to_4096_messages_wait_for_a_read_and_any_more_are_counted)
{
    rig *rig = open_rig();
    rig_player *player = rig_join(rig, LINK(.latency_ms = 40));
    send_numbers(rig, 0, 13);
    expect_numbers(player, 0, 11);
    send_numbers(rig, 13, 4094);
    cr_assert_eq(zeno_client_count_lost_messages(player->client), 0);
    expect_numbers(player, 11, 4096);

    send_numbers(rig, 0, 4100);
    cr_assert_eq(zeno_client_count_lost_messages(player->client), 4);
    cr_assert_not_null(strstr(player->last_log_line, "dropping the oldest"));
    expect_numbers(player, 4, 4096);
    cr_assert_not(zeno_client_next_message(player->client, &(zeno_client_message){0}));
    rig_destroy(rig);
}

static void hold(rig_player *player, uint8_t buttons, int frames)
{
    zeno_client_set_controls(player->client, &(zeno_client_controls){.buttons = buttons});
    rig_run(player->rig, frames / 144.0);
}

Test(mode_link, every_tap_of_a_spare_button_is_a_press_however_short)
{
    rig *rig = open_rig();
    rig_player *player = join_at(rig, LINK(.latency_ms = 40), 0, 0);
    for (int frames = 0; frames <= 1; frames++) {
        for (int gap = 0; gap < 12; gap++) {
            memset(mode.presses, 0, sizeof mode.presses);
            for (int tap = 0; tap < 30; tap++) {
                hold(player, 8 | 1, frames);
                hold(player, 8, gap);
            }
            hold(player, 0, 200);
            cr_assert_arr_eq(mode.presses, ((uint32_t[]){30, 0, 0, 1}), sizeof mode.presses, "%u", mode.presses[0]);
            cr_assert_eq(mode.buttons, 0);
        }
    }
    rig_destroy(rig);
}

Test(mode_link, a_flood_of_taps_is_cut_short_and_the_button_ends_as_it_is_held)
{
    rig *rig = open_rig();
    rig_player *player = join_at(rig, LINK(.latency_ms = 40), 0, 0);
    for (int change = 1; change <= 1001; change++)
        hold(player, change % 2, 0);
    rig_run(rig, 1.5);
    cr_assert(mode.presses[0] == 32 && mode.buttons == 1);
    rig_destroy(rig);
}

Test(mode_link, a_vetoed_hit_says_so_to_the_shooter_and_the_victim)
{
    rig *rig = open_rig();
    rig_player *shooter = join_at(rig, LINK(.latency_ms = 40), 0, 0);
    rig_player *victim = join_at(rig, LINK(.latency_ms = 40), 5, 0);
    for (uint32_t shot = 1; shot <= 2; shot++) {
        mode.vetoes = shot == 1;
        zeno_client_fire(shooter->client, DIRECT, (zeno_xyz){5, 1, 0}, ZENO_CLIENT_NOBODY);
        rig_run(rig, 3);
        for (const rig_player *each = shooter; each <= victim; each++) {
            const zeno_client_full_event *hit = &each->latest[ZENO_CLIENT_EVENT_ARROW_HIT];
            cr_assert(each->events[ZENO_CLIENT_EVENT_ARROW_HIT] == shot && hit->event.player == rig_id(victim));
            cr_assert_eq(hit->vetoed, mode.vetoes);
        }
    }
    rig_destroy(rig);
}

Test(mode_link, a_client_learns_the_yaw_of_each_spawn_whether_or_not_it_predicts)
{
    rig *rig = open_rig();
    for (uint32_t id = 0; id < 2; id++) {
        zeno_client_options options = zeno_client_default_options();
        options.predict = id == 1;
        rig_player *player = rig_connect(rig, LINK(.latency_ms = 80, .loss_percent = 5), &options);
        const zeno_client_full_event *respawn = &player->latest[ZENO_CLIENT_EVENT_RESPAWN];
        rig_run(rig, 4);
        cr_assert(respawn->event.player == id && respawn->yaw_degrees == 135.0f - (float)id);
        cr_assert(mode.game->spawn(mode.game, id, (zeno_game_xyz){3, 0, 3}, -20.5));
        rig_run(rig, 2);
        cr_assert_eq(respawn->yaw_degrees, -20.5f);
    }
    cr_assert_eq(rig->players[0].events[ZENO_CLIENT_EVENT_RESPAWN], 2, "it is told only of its own");
    rig_destroy(rig);
}

Test(mode_link, both_calls_take_from_one_queue_and_no_more_than_the_size_is_written)
{
    rig *rig = open_rig();
    zeno_client *client = rig_join(rig, LINK(0))->client;
    for (zeno_tick tick = 1; tick <= 3; tick++)
        zeno_event_feed_add(&client->events, ZENO_CLIENT_EVENT_RESPAWN, tick, 0);
    cr_assert_not(zeno_client_poll_event(client, &(zeno_client_full_event){0}));

    zeno_client_full_event older = {.size = offsetof(zeno_client_full_event, yaw_degrees), .yaw_degrees = 7};
    cr_assert(zeno_client_poll_event(client, &older) && older.event.tick == 1 && older.yaw_degrees == 7);
    zeno_client_event plain;
    cr_assert(zeno_client_next_event(client, &plain) && plain.tick == 2);
    zeno_client_full_event newer[2] = {{.size = sizeof newer}, {.size = 7}};
    cr_assert(zeno_client_poll_event(client, newer) && newer[0].event.tick == 3);
    cr_assert(newer[0].size == sizeof newer && newer[1].size == 7);
    rig_destroy(rig);
}
