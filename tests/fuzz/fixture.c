#include "fuzz/fixture.h"

#include "base/text.h"
#include "fuzz/puppet.h"
#include "map/map_file.h"

#include <string.h>

const zeno_map *fuzz_fixture_map(void)
{
    static const char text[] = "{\"shapes\": [{\"box\": {\"center\": [0, -0.5, 0], \"size\": [40, 1, 40]}},"
                               " {\"box\": {\"center\": [4, 0, 0], \"size\": [2, 1, 3], \"rotation\": [0, 0, 20]}}],"
                               " \"spawns\": [[0, 0, 0], [0, 0, 4], [-4, 0, 2]]}";
    static const zeno_map *map;
    zeno_error error;
    if (map == NULL)
        map = zeno_map_load(fuzz_file_of(text, sizeof text - 1), &error);
    FUZZ_REQUIRE(map != NULL);
    return map;
}

static zeno_settings fixture_settings(void)
{
    zeno_settings settings = zeno_settings_default();
    settings.max_players = 5;
    settings.bots = 2;
    settings.rules.tick_rate = ZENO_SECOND / FUZZ_TICK;
    settings.resume_grace_seconds = 8.0f;
    return settings;
}

uint32_t fuzz_fixture_peer_capacity(void)
{
    zeno_settings settings = fixture_settings();
    return zeno_match_peer_capacity(&settings);
}

static void check_line(void *context, zeno_log_level level, const char *line)
{
    (void)context;
    (void)level;
    fuzz_require_plain(line);
}

zeno_match *fuzz_fixture_match(zeno_transport *transport, zeno_authorizer authorizer)
{
    zeno_settings settings = fixture_settings();
    zeno_match_options options = {
        .settings = &settings,
        .map = fuzz_fixture_map(),
        .mode = fuzz_game_mode(),
        .step = &FUZZ_STEP,
        .transport = transport,
        .logger = {.write = check_line},
        .start_tick = FUZZ_START_TICK,
        .seed = 1,
        .authorizer = authorizer,
    };
    zeno_error error;
    zeno_match *match = zeno_match_create(&options, &error);
    FUZZ_REQUIRE(match != NULL);
    return match;
}

static zeno_rejection trust(void *context, const zeno_join_request *request, zeno_grant *pass, zeno_error *why)
{
    (void)context;
    (void)why;
    if (!request->is_resuming)
        zeno_text_copy_plain(pass->identity, sizeof pass->identity, request->credential);
    pass->may_tune = true;
    return ZENO_REJECTION_NONE;
}

zeno_authorizer fuzz_fixture_authorizer(void)
{
    return (zeno_authorizer){.inspect = trust};
}

void fuzz_fixture_act(zeno_client *client, uint32_t turn)
{
    zeno_client_controls controls = {.move_x = turn % 16 < 10 ? 1.0f : -1.0f, .yaw_degrees = (float)turn, .run = true};
    zeno_client_set_controls(client, &controls);
    zeno_client_set_buttons(client, turn % 12 == 9 ? 0x8000 : turn / 8 % 2);
    if (turn % 8 == 1)
        zeno_client_jump(client);
    if (turn % 4 == 2)
        zeno_client_fire(client, turn / 4 % 3, (zeno_xyz){0.0, 1.0, 4.0}, turn / 4 % 3 == 1 ? 0 : ZENO_CLIENT_NOBODY);
    if (turn % 32 == 23)
        zeno_client_cast(client, turn / 32 % 3);
}

typedef struct side {
    zeno_transport *listener; /* of what this side says */
    fuzz_script *script;
    uint32_t ticks_unrecorded;
} side;

static side client_side, server_side;

static void pass_on(side *speaker, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    fuzz_script_add(speaker->script, (fuzz_step){channel, 0, speaker->ticks_unrecorded, bytes, size});
    speaker->ticks_unrecorded = 0;
    puppet_say(speaker->listener, 0, channel, bytes, size);
}

static void forward_from_client(zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)peer;
    pass_on(&client_side, channel, bytes, size);
}

static void forward_from_server(zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)peer;
    pass_on(&server_side, channel, bytes, size);
}

static void play_role(fuzz_role role, zeno_client *client, zeno_match *match, uint32_t turn)
{
    zeno_client_scores scores;
    if (role == FUZZ_ROLE_SPECTATOR)
        zeno_client_set_viewpoint(client, (zeno_xyz){1.0, 2.0, turn}, turn < 20 ? 0 : ZENO_CLIENT_NOBODY);
    else
        fuzz_fixture_act(client, turn);
    if (role == FUZZ_ROLE_FIGHTER && turn == 12)
        zeno_match_command(match, &(zeno_command){.type = ZENO_COMMAND_KNOCK_BACK,
                                                  .player = client->session.welcome.player,
                                                  .source = ZENO_NO_PLAYER,
                                                  .vector = {4.0f, 3.0f, 0.0f},
                                                  .amount = 0.2f});
    if (role != FUZZ_ROLE_FIGHTER && turn == 10)
        FUZZ_REQUIRE(zeno_client_say(client, "h\xC3\xA9") && zeno_client_send_message(client, "hello", 5));
    if (role != FUZZ_ROLE_TUNER || turn != 8)
        return;
    zeno_client_tune(client, "rules.movement.speed", 6.0);
    zeno_client_tune(client, ZENO_TIME_SCALE_KEY, 0.5);
    zeno_client_get_scores(client, &scores);
}

void fuzz_fixture_record(fuzz_role role, fuzz_script *from_client, fuzz_script *from_server)
{
    fuzz_restart_randomness();
    from_client->size = from_server->size = 0;
    client_side = (side){puppet_create(fuzz_fixture_peer_capacity(), true, forward_from_server), from_client, 0};
    server_side = (side){puppet_create(1, false, forward_from_client), from_server, 0};
    zeno_match *match = fuzz_fixture_match(client_side.listener, fuzz_fixture_authorizer());
    zeno_client_options options = zeno_client_default_options();
    options.name = "Zo\xC3\xAB";
    options.spectate = role == FUZZ_ROLE_SPECTATOR;
    zeno_client *client = zeno_client_create(&options, &FUZZ_STEP, server_side.listener, FUZZ_START_TIME);
    FUZZ_REQUIRE(client != NULL);

    /* This only connects: a client ignores an unreliable message that comes before its welcome. */
    pass_on(&server_side, ZENO_CHANNEL_UNRELIABLE, (const uint8_t *)"", 0);
    for (uint32_t turn = 1; turn <= FUZZ_RECORDED_TICKS; turn++) {
        zeno_nanoseconds now = FUZZ_START_TIME + turn * FUZZ_TICK;
        play_role(role, client, match, turn);
        zeno_client_update_at(client, now);
        server_side.ticks_unrecorded++;
        zeno_match_tick(match, now);
        client_side.ticks_unrecorded++;
    }
    FUZZ_REQUIRE(client->session.phase == ZENO_PHASE_PLAYING && zeno_client_get_entities(client, NULL, 0) > 0);
    zeno_client_free(client);
    zeno_match_destroy(match);
    zeno_transport_destroy(client_side.listener);
}
