/* The real client library, and a broken server played by the test. */
#include "end_to_end/process.h"
#include "fuzz/fixture.h"
#include "fuzz/puppet.h"

#include <math.h>
#include <unistd.h>

static struct {
    zeno_transport *server;
    zeno_map_store *maps;
    zeno_client *client;
    zeno_nanoseconds now;
    zeno_hello last_hello;
} scene;

static void hear(zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)peer;
    zeno_session_message message;
    if (channel == ZENO_CHANNEL_RELIABLE && zeno_session_message_read(&message, bytes, size) &&
        message.type == ZENO_MESSAGE_HELLO)
        scene.last_hello = message.hello;
}

static zeno_client_status update(void)
{
    zeno_client_update_at(scene.client, scene.now += FUZZ_TICK);
    return zeno_client_get_status(scene.client);
}

static void connect_client(void)
{
    if (scene.client != NULL)
        zeno_client_free(scene.client);
    zeno_client_options options = zeno_client_default_options();
    options.maps = scene.maps;
    options.password = "sesame";
    scene.server = puppet_create(1, false, hear);
    scene.client = zeno_client_create(&options, NULL, scene.server, scene.now);
    puppet_say(scene.server, 0, ZENO_CHANNEL_UNRELIABLE, (const uint8_t *)"", 0);
    update();
}

static void set_up(void)
{
    scratch_enter();
    scene.maps = zeno_map_store_create("cache");
    scene.now = FUZZ_START_TIME;
    connect_client();
}

static void tear_down(void)
{
    zeno_client_free(scene.client);
    zeno_map_store_destroy(scene.maps);
    scratch_remove();
}

TestSuite(clients, .init = set_up, .fini = tear_down);

static zeno_welcome good_welcome(void)
{
    zeno_welcome welcome = {
        .protocol_version = ZENO_PROTOCOL_VERSION,
        .simulation_version = ZENO_SIMULATION_VERSION,
        .server_name = "../../outside",
        .player = 3,
        .resumed = true,
        .resume_secret = "secret",
        .snapshot_rate = 30,
        .position_bits = ZENO_LEAST_POSITION_BITS,
        .timeout_ms = 5000,
        .resume_grace_ms = 30000,
        .map_size = (uint32_t)fuzz_fixture_map()->size,
        .rules = zeno_settings_default().rules,
    };
    memcpy(welcome.map_hash, fuzz_fixture_map()->hash, sizeof welcome.map_hash);
    return welcome;
}

static void send_welcome(zeno_welcome welcome)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES] = {0};
    zeno_session_message message = {.type = ZENO_MESSAGE_WELCOME, .welcome = welcome};
    puppet_say(scene.server, 0, ZENO_CHANNEL_RELIABLE, bytes,
               zeno_session_message_write(&message, bytes, sizeof bytes));
}

static void send_map(const uint8_t *bytes, size_t size)
{
    uint8_t piece[ZENO_MOST_MESSAGE_BYTES] = {0};
    cr_assert_lt(size, sizeof piece);
    memcpy(piece + 1, bytes, size);
    puppet_say(scene.server, 0, ZENO_CHANNEL_BULK, piece, size + 1);
}

static void reach_ready(void)
{
    send_welcome(good_welcome());
    send_map(fuzz_fixture_map()->bytes, fuzz_fixture_map()->size);
    update();
    cr_assert_eq(scene.client->session.phase, ZENO_PHASE_READY);
}

static void expect_broken(const char *reason)
{
    zeno_client_status status = update();
    cr_expect_eq(status.end, ZENO_CLIENT_END_BROKEN_SERVER, "%s: %s", reason, status.reason);
    expect_text(status.reason, reason);
    connect_client();
}

Test(clients, a_welcome_that_is_out_of_bounds_ends_the_connection)
{
    zeno_welcome welcomes[8];
    for (size_t i = 0; i < 8; i++)
        welcomes[i] = good_welcome();
    welcomes[0].map_size = ZENO_MAP_MOST_BYTES + 1;
    welcomes[1].map_size = 0;
    welcomes[2].snapshot_rate = 0;
    welcomes[3].position_bits = 1;
    welcomes[4].rules.tick_rate = 255;
    welcomes[5].rules.movement.speed = NAN;
    welcomes[6].player = ZENO_NO_PLAYER;
    welcomes[7].server_name[0] = '\x1B';
    for (size_t i = 0; i < 8; i++) {
        send_welcome(welcomes[i]);
        expect_broken("malformed or unexpected");
    }
}

Test(clients, a_map_that_is_not_as_announced_is_neither_used_nor_kept)
{
    const zeno_map *map = fuzz_fixture_map();
    uint8_t junk[ZENO_MOST_MESSAGE_BYTES] = {0};
    send_welcome(good_welcome());
    send_map(junk, map->size + 1);
    expect_broken("more of a map than it announced");
    send_welcome(good_welcome());
    send_map(junk, map->size);
    expect_broken("not a Zeno map");

    zeno_welcome welcome = good_welcome();
    memcpy(welcome.map_hash, "../outside", sizeof "../outside");
    send_welcome(welcome);
    send_map(map->bytes, map->size);
    expect_broken("not the map that was announced");
    cr_assert_eq(scratch_count_files("."), 0);
}

Test(clients, the_cache_gets_one_file_named_by_the_maps_own_hash)
{
    reach_ready();
    char path[128];
    snprintf(path, sizeof path, "cache/%s", zeno_map_file_name_of(fuzz_fixture_map()->hash).text);
    cr_assert_eq(strspn(path + strlen("cache/"), "0123456789abcdef"), 64);
    cr_assert_eq(access(path, R_OK), 0);
    cr_assert_eq(scratch_count_files("cache"), 1);
    cr_assert_eq(scratch_count_files("."), 1);
}

static void send_snapshot(zeno_snapshot_head head)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES] = {0};
    zeno_stream stream = zeno_stream_writer(bytes, sizeof bytes);
    zeno_code_snapshot_head(&stream, &head, 0);
    zeno_snapshot_end_profiles(&stream, (zeno_record_groups){0}, 0);
    cr_assert_not(stream.failed);
    puppet_say(scene.server, 0, ZENO_CHANNEL_UNRELIABLE, bytes, zeno_stream_size(&stream));
}

static zeno_snapshot_head good_head(zeno_tick tick)
{
    return (zeno_snapshot_head){
        .tick = tick, .tick_in_full = true, .journal_start = tick, .has_body = true, .body.alive = true};
}

static void expect_refused(zeno_snapshot_head head)
{
    reach_ready();
    send_snapshot(head);
    expect_broken("malformed or unexpected");
}

Test(clients, a_snapshot_with_an_unsound_body_or_another_tick_rate_ends_the_connection)
{
    zeno_snapshot_head head = good_head(10);
    head.body.character.position.x = NAN;
    expect_refused(head);
    head = good_head(10);
    head.body.character.velocity.y = 1e30f;
    expect_refused(head);
    head = good_head(10);
    head.has_rules = true;
    head.rules_revision = 1;
    head.rules = good_welcome().rules;
    head.rules.tick_rate = 20;
    expect_refused(head);
}

Test(clients, a_leap_of_centuries_is_not_stepped_through)
{
    reach_ready();
    send_snapshot(good_head(10));
    update();
    send_snapshot(good_head(INT64_C(1) << 41));
    cr_assert_eq(update().state, ZENO_CLIENT_PLAYING);
    cr_assert_lt(zeno_client_get_statistics(scene.client).predicted_ticks, 100);
}

Test(clients, the_password_itself_is_never_sent)
{
    cr_assert_eq(strlen(scene.last_hello.credential), 64);
    cr_assert_null(strstr(scene.last_hello.credential, "sesame"));
}

Test(clients, the_resume_secret_goes_only_to_the_key_that_gave_it)
{
    reach_ready();
    for (uint8_t key = 0; key < 2; key++) {
        scene.client->session.server_key.bytes[0] = key;
        puppet_hang_up(scene.server, 0, ZENO_LINK_LOST);
        puppet_say(scene.server, 0, ZENO_CHANNEL_UNRELIABLE, (const uint8_t *)"", 0);
        update();
        cr_assert_str_eq((const char *)scene.last_hello.resume_secret, key == 0 ? "secret" : "");
    }
}

Test(clients, a_server_that_chatters_and_never_gets_on_is_given_up)
{
    for (int has_welcomed = 0; has_welcomed < 2; has_welcomed++) {
        if (has_welcomed)
            send_welcome(good_welcome());
        for (int i = 0; i < 60 * ZENO_SECOND / FUZZ_TICK && update().state != ZENO_CLIENT_ENDED; i++) {
            if (scene.client->session.phase != ZENO_PHASE_CONNECTING)
                send_map((const uint8_t *)"", 0);
        }
        cr_expect_eq(update().state, ZENO_CLIENT_ENDED);
        connect_client();
    }
}

Test(clients, a_flood_of_welcomes_cannot_keep_it_loading_maps)
{
    reach_ready();
    for (int i = 0; i < 1000; i++)
        send_welcome(good_welcome());
    cr_expect_lt(update().map_serial, 100);
    expect_broken("too often");
}
