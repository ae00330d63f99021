#include "engine/game.h"
#include "engine/game_float_mode.h"

#include <zeno/replay.h>

enum {
    TICKS = 30,
    MOST_LISTED = 16
};

static const game_float_mode MODES[] = {
    {FE_TONEAREST, .flushes_results = true},
    {FE_TONEAREST, .flushes_inputs = true},
    {.rounding = FE_UPWARD},
    {.rounding = FE_DOWNWARD},
    {FE_TOWARDZERO, true, true},
};

#define MODE_COUNT (sizeof MODES / sizeof *MODES)

TestSuite(float_mode, .init = scratch_enter, .fini = scratch_remove, .timeout = 300);

/* Of the numbers that the library has answered with. It does no arithmetic on them. */
static uint64_t digest;

static void note_bytes(const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3;
}

#define NOTE(value) note_bytes(&(value), sizeof(value))

static void note_players(const zeno_client_player *players, size_t count)
{
    for (size_t i = 0; i < count && i < MOST_LISTED; i++)
        NOTE(players[i].position), NOTE(players[i].velocity), NOTE(players[i].yaw_degrees);
}

static void note_arrows(const zeno_client_arrow *arrows, size_t count)
{
    for (size_t i = 0; i < count && i < MOST_LISTED; i++)
        NOTE(arrows[i].position), NOTE(arrows[i].direction), NOTE(arrows[i].t);
}

static uint64_t digest_of_client(const zeno_client *client)
{
    zeno_client_player players[MOST_LISTED];
    zeno_client_arrow arrows[MOST_LISTED];
    zeno_client_self self;
    zeno_client_flight flight;
    zeno_xyz hit;
    digest = 0;
    note_players(players, zeno_client_get_others(client, players, MOST_LISTED));
    note_arrows(arrows, zeno_client_get_arrows(client, arrows, MOST_LISTED));
    cr_assert(zeno_client_get_self(client, &self));
    note_players(&self.player, 1);
    cr_assert(zeno_client_preview_arrow(client, 0, (zeno_xyz){7.1, -3.3, 2.9}, &flight));
    cr_assert(zeno_client_cast_ray(client, (zeno_xyz){0.1, 3.3, 0.7}, (zeno_xyz){1.9, -1.7, 0.3}, &hit));
    zeno_xyz point = zeno_curve_point(flight.curve, 0.3);
    NOTE(flight.curve), NOTE(flight.end_t), NOTE(hit), NOTE(point);
    return digest;
}

Test(float_mode, a_client_predicts_and_answers_the_same_in_every_mode)
{
    process server = game_start_server(0);
    game played;
    game_connect(&played, &server, zeno_client_default_options());
    for (size_t i = 0; i < MODE_COUNT; i++) {
        game_set_float_mode(MODES[i]);
        unsigned long long set = game_read_float_mode();
        game_play(&played, TICKS);
        uint64_t answers = digest_of_client(played.client);
        cr_assert_eq(game_read_float_mode(), set);
        game_set_float_mode(DEFAULT_FLOAT_MODE);
        cr_assert_eq(zeno_client_get_statistics(played.client).corrections[ZENO_CORRECTION_UNEXPLAINED], 0, "%zu", i);
        cr_assert_eq(digest_of_client(played.client), answers, "%zu", i);
    }
    game_finish(&played, MODE_COUNT * TICKS);
    process_stop(&server);
}

typedef struct witness {
    unsigned long long expected;
    size_t ticks;
    size_t lines;
} witness;

static void check_and_change_mode(void *context, zeno_client *client, uint64_t tick)
{
    witness *seen = context;
    cr_assert_eq(game_read_float_mode(), seen->expected);
    zeno_client_set_controls(client, &(zeno_client_controls){.move_x = 0.3f});
    cr_assert_eq(game_read_float_mode(), seen->expected);
    game_set_float_mode(MODES[(tick + seen->ticks++) % MODE_COUNT]);
    seen->expected = game_read_float_mode();
}

static void check_line(void *context, const char *line)
{
    witness *seen = context;
    cr_assert_eq(game_read_float_mode(), seen->expected, "%s", line);
    seen->lines++;
}

Test(float_mode, callbacks_run_in_the_games_mode_and_may_change_it)
{
    process server = game_start_server(0);
    game_set_float_mode(ODDEST_FLOAT_MODE);
    witness seen = {.expected = game_read_float_mode()};
    zeno_client_options options = zeno_client_default_options();
    options.context = &seen;
    options.before_tick = options.after_tick = check_and_change_mode;
    options.log = check_line;
    options.link_can_change = true;
    options.resume_seconds = 0.0;
    game played;
    game_connect(&played, &server, options);
    game_play(&played, TICKS);

    /* The library logs that the connection has gone silent. */
    zeno_client_set_link(played.client, &(zeno_client_link){.loss_percent = 100.0});
    game_play(&played, TICKS);
    cr_assert(seen.ticks > 0 && seen.lines > 0);
    cr_assert_eq(game_read_float_mode(), seen.expected);
    game_set_float_mode(DEFAULT_FLOAT_MODE);
    game_finish(&played, TICKS);
    process_stop(&server);
}

static uint64_t digest_of_replay(const char *path)
{
    zeno_replay_error error;
    zeno_replay *replay = zeno_replay_open(path, &error);
    cr_assert_not_null(replay, "%s", error.message);
    digest = 0;
    zeno_replay_seek(replay, 0.11);
    for (int frame = 0; frame < 200; frame++) {
        zeno_client_player players[MOST_LISTED];
        zeno_client_arrow arrows[MOST_LISTED];
        zeno_entity entities[MOST_LISTED] = {{.size = sizeof *entities}};
        zeno_replay_advance(replay, 0.013);
        zeno_replay_status status = zeno_replay_get_status(replay);
        NOTE(status.seconds), NOTE(status.tick), NOTE(status.length_seconds);
        note_players(players, zeno_replay_get_players(replay, players, MOST_LISTED));
        note_arrows(arrows, zeno_replay_get_arrows(replay, arrows, MOST_LISTED));
        size_t count = zeno_replay_get_entities(replay, entities, MOST_LISTED);
        for (size_t i = 0; i < count && i < MOST_LISTED; i++)
            NOTE(entities[i].position);
    }
    zeno_replay_close(replay);
    return digest;
}

Test(float_mode, a_replay_shows_the_same_in_every_mode)
{
    const char *paths[] = {RECORDINGS "/format-1.zrec", RECORDINGS "/game-track.zrec"};
    for (size_t i = 0; i < 2 * MODE_COUNT; i++) {
        uint64_t expected = digest_of_replay(paths[i % 2]);
        game_set_float_mode(MODES[i / 2]);
        unsigned long long set = game_read_float_mode();
        cr_assert_eq(digest_of_replay(paths[i % 2]), expected, "%zu", i);
        cr_assert_eq(game_read_float_mode(), set);
        game_set_float_mode(DEFAULT_FLOAT_MODE);
    }
}
