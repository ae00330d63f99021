/* A real match, and clients played by the test, which send what the client library never would. */
#include "fuzz/fixture.h"
#include "fuzz/puppet.h"

#include <criterion/criterion.h>

static struct {
    zeno_settings settings;
    zeno_transport *clients;
    zeno_match *match;
    const zeno_match_counters *counters;
    zeno_nanoseconds now;
    uint16_t presses;
    size_t log_lines;
    size_t farewells;
} scene;

static void hear(zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)peer;
    scene.farewells += channel == ZENO_CHANNEL_RELIABLE && size > 0 && bytes[0] == ZENO_MESSAGE_FAREWELL;
}

static void count_line(void *context, zeno_log_level level, const char *line)
{
    (void)context;
    (void)level;
    fuzz_require_plain(line);
    scene.log_lines++;
}

static void start_match(const char *exempt_addresses)
{
    scene.settings = zeno_settings_default();
    scene.settings.rules.tick_rate = ZENO_SECOND / FUZZ_TICK;
    snprintf(scene.settings.exempt_addresses, sizeof scene.settings.exempt_addresses, "%s", exempt_addresses);
    scene.clients = puppet_create(zeno_match_peer_capacity(&scene.settings), true, hear);
    zeno_error error;
    zeno_match_options options = {.settings = &scene.settings,
                                  .map = fuzz_fixture_map(),
                                  .mode = zeno_free_for_all(),
                                  .transport = scene.clients,
                                  .logger = {.write = count_line}};
    scene.match = zeno_match_create(&options, &error);
    cr_assert_not_null(scene.match, "%s", error.message);
    scene.counters = zeno_match_count(scene.match);
    scene.now = FUZZ_START_TIME;
}

static void end_match(void)
{
    zeno_match_destroy(scene.match);
    zeno_transport_destroy(scene.clients);
}

TestSuite(players, .fini = end_match);

static void tick(int count)
{
    for (int i = 0; i < count; i++)
        zeno_match_tick(scene.match, scene.now += FUZZ_TICK);
}

static void say(zeno_peer peer, const zeno_session_message *message)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    puppet_say(scene.clients, peer, ZENO_CHANNEL_RELIABLE, bytes,
               zeno_session_message_write(message, bytes, sizeof bytes));
}

static void greet(zeno_peer peer, const char *name)
{
    zeno_session_message message = {
        .hello = {ZENO_PROTOCOL_VERSION, ZENO_SIMULATION_VERSION, .resumed_player = ZENO_NO_PLAYER}};
    snprintf(message.hello.name, sizeof message.hello.name, "%s", name);
    say(peer, &message);
}

static void join(zeno_peer peer)
{
    greet(peer, "ada");
    say(peer, &(zeno_session_message){.type = ZENO_MESSAGE_READY});
    tick(3);
}

static void ask(const zeno_play_message *message)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    puppet_say(scene.clients, 0, ZENO_CHANNEL_RELIABLE, bytes, zeno_play_message_write(message, bytes, sizeof bytes));
}

static zeno_input_message inputs_for_next_tick(void)
{
    zeno_tick now = zeno_match_world(scene.match)->tick;
    return (zeno_input_message){
        .has_ack = true, .ack_tick = now, .verified_tick = now, .newest_tick = now + 1, .input_count = 1};
}

static void send_inputs(zeno_input_message message)
{
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    zeno_stream stream = zeno_stream_writer(bytes, sizeof bytes);
    zeno_code_input_message(&stream, &message, 0);
    puppet_say(scene.clients, 0, ZENO_CHANNEL_UNRELIABLE, bytes, zeno_stream_size(&stream));
    tick(1);
}

static void press(zeno_press pressed)
{
    zeno_input_message message = inputs_for_next_tick();
    pressed.tick = message.newest_tick;
    message.first_press_number = scene.presses++;
    message.press_count = 1;
    message.presses[0] = pressed;
    send_inputs(message);
}

/* The writer refuses such a float, so it is put in the place of a good one. */
static void fire_at_bits(uint32_t bits)
{
    zeno_input_message message = inputs_for_next_tick();
    message.first_press_number = scene.presses;
    message.press_count = 1;
    message.presses[0] = (zeno_press){
        .tick = message.newest_tick, .type = ZENO_PRESS_FIRE, .target.z = 1.0f, .target_player = ZENO_NO_PLAYER};
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    zeno_stream stream = zeno_stream_writer(bytes, sizeof bytes);
    zeno_code_input_message(&stream, &message, 0);
    size_t size = zeno_stream_size(&stream);
    stream.position_bits -= 32 + 1 + 5; /* z, no player, and a rewind of 0 */
    zeno_code_bits(&stream, bits, 32);
    puppet_say(scene.clients, 0, ZENO_CHANNEL_UNRELIABLE, bytes, size);
    tick(1);
}

Test(players, fields_that_are_not_finite_or_out_of_range_are_refused_and_counted)
{
    start_match("");
    join(0);
    static const uint32_t floats[] = {0x7FC00000, 0x7F800000, 0xFF800000, 0x7F7FFFFF};
    for (size_t i = 0; i < 4; i++)
        fire_at_bits(floats[i]);
    zeno_input_message message = inputs_for_next_tick();
    message.inputs[0].move.x = 512;
    send_inputs(message);
    message = inputs_for_next_tick();
    message.newest_tick += 100000;
    send_inputs(message);
    message = inputs_for_next_tick();
    message.ack_tick = message.verified_tick += 5;
    send_inputs(message);
    cr_assert_eq(scene.counters->messages_refused, 7);
    cr_assert_eq(scene.counters->inputs_received, 0);

    fire_at_bits(0x40A00000); /* 5 */
    cr_assert_eq(scene.counters->events[ZENO_EVENT_ARROW_FIRED], 1);
    cr_assert_eq(scene.farewells, 0);
}

Test(players, bad_targets_unknown_kinds_and_cooldowns_are_refused_and_counted)
{
    start_match("");
    join(0);
    const uint64_t *refusals = scene.counters->refusals;
    join(1);
    zeno_command send_away = {
        .type = ZENO_COMMAND_TELEPORT, .player = 1, .source = ZENO_NO_PLAYER, .position = {60.0, 100.0, 0.0}};
    cr_assert(zeno_match_command(scene.match, &send_away));
    tick(1);
    press((zeno_press){.type = ZENO_PRESS_FIRE, .kind = 1, .target_player = 1});
    press((zeno_press){.type = ZENO_PRESS_FIRE, .kind = 1, .target_player = 4095});
    press((zeno_press){.type = ZENO_PRESS_FIRE, .kind = 1, .target_player = 0});
    cr_assert_eq(refusals[ZENO_REFUSAL_BAD_TARGET], 3);
    press((zeno_press){.type = ZENO_PRESS_FIRE, .kind = 7, .target_player = ZENO_NO_PLAYER});
    press((zeno_press){.type = ZENO_PRESS_CAST, .kind = 7});
    cr_assert_eq(refusals[ZENO_REFUSAL_UNKNOWN_KIND], 2);
    cr_assert_eq(scene.counters->events[ZENO_EVENT_ARROW_FIRED], 0);

    for (int i = 0; i < 3; i++)
        press((zeno_press){.type = ZENO_PRESS_CAST, .kind = 2});
    cr_assert_eq(scene.counters->events[ZENO_EVENT_CAST], 1);
    cr_assert_eq(refusals[ZENO_REFUSAL_COOLDOWN], 2);
}

Test(players, requests_are_rationed_and_tuning_needs_the_right)
{
    start_match("");
    join(0);
    ask(&(zeno_play_message){.type = ZENO_MESSAGE_TUNING, .tuning = {"rules.movement.speed", 9.0f}});
    for (int i = 1; i < 1000; i++)
        ask(&(zeno_play_message){.type = ZENO_MESSAGE_SCORES_REQUEST});
    tick(1);
    cr_assert_eq(scene.counters->messages_refused, 1 + 750);
    cr_assert_eq(zeno_match_settings(scene.match)->rules.movement.speed, scene.settings.rules.movement.speed);
}

Test(players, a_name_that_is_not_plain_text_gets_no_place_and_the_log_is_not_flooded)
{
    static const char *const names[] = {"a\nb", "\x1B[2J", "\xC0\xAF", "\xED\xA0\x80", "\xE2\x80\xA8", "caf\xC3"};
    start_match("");
    for (size_t i = 0; i < 6000; i++) {
        greet(0, names[i % 6]);
        tick(i % 60 == 59);
    }
    cr_assert_eq(scene.counters->players_peak, 0);
    cr_assert_eq(scene.farewells, 6000);
    cr_assert_lt(scene.log_lines, 100);

    greet(0, "%n\"<b>\xF0\x9F\x8F\xB9");
    tick(1);
    zeno_slot_info occupant;
    cr_assert(zeno_match_slot_info(scene.match, 0, &occupant));
    cr_assert_str_eq(occupant.name, "%n\"<b>\xF0\x9F\x8F\xB9");
}

static void join_and_vanish(int times)
{
    for (int i = 0; i < times; i++) {
        join(0);
        puppet_hang_up(scene.clients, 0, ZENO_LINK_LOST);
    }
    tick(1);
}

Test(players, one_address_cannot_fill_the_server_by_joining_and_vanishing)
{
    start_match("");
    join(1);
    join_and_vanish(24);
    cr_assert_eq(scene.counters->players, scene.settings.connections_per_address);
    zeno_slot_info stayer;
    cr_assert(zeno_match_slot_info(scene.match, 0, &stayer) && stayer.is_connected);
}

Test(players, an_exempt_address_keeps_the_places_of_all_its_lost_players)
{
    start_match("127.0.0.0/8");
    join_and_vanish(24);
    cr_assert_eq(scene.counters->players, 24);
}
