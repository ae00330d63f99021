/* A match, and four clients that may send it anything: hellos, inputs, tunings and the rest. Whatever they do, the
 * world stays sound and all that the match sends can be read. */
#include "fuzz/fixture.h"
#include "fuzz/puppet.h"

#include <string.h>

static zeno_match *match;
static uint32_t position_bits;

static bool are_notices(const uint8_t *bytes, size_t size)
{
    zeno_stream stream = zeno_stream_reader(bytes, size);
    zeno_tick tick = zeno_code_events_start(&stream, 0);
    zeno_wire_event notice;
    while (zeno_code_flag(&stream, false))
        zeno_code_event(&stream, &notice, tick);
    return zeno_stream_finish(&stream);
}

static void require_readable(zeno_peer peer, zeno_channel channel, const uint8_t *bytes, size_t size)
{
    (void)peer;
    static zeno_snapshot snapshot;
    zeno_session_message session;
    zeno_play_message play;
    if (channel == ZENO_CHANNEL_UNRELIABLE) {
        FUZZ_REQUIRE(zeno_snapshot_read(&snapshot, bytes, size, zeno_match_world(match)->tick, position_bits));
        zeno_stream entities = zeno_stream_reader(snapshot.entities, snapshot.entity_bytes);
        for (zeno_entity_record record; !entities.failed && zeno_stream_size(&entities) < snapshot.entity_bytes;)
            zeno_code_entity_record(&entities, &record);
        FUZZ_REQUIRE(!entities.failed);
    } else if (channel == ZENO_CHANNEL_RELIABLE && zeno_session_message_read(&session, bytes, size)) {
        position_bits = session.type == ZENO_MESSAGE_WELCOME ? session.welcome.position_bits : position_bits;
    } else if (channel == ZENO_CHANNEL_RELIABLE) {
        FUZZ_REQUIRE(are_notices(bytes, size) || zeno_play_message_read(&play, bytes, size));
    }
}

static void require_sound_world(void)
{
    zeno_slot_info occupant;
    for (uint32_t id = 0; id < zeno_match_settings(match)->max_players; id++) {
        if (!zeno_match_slot_info(match, id, &occupant))
            continue;
        fuzz_require_plain(occupant.name);
        FUZZ_REQUIRE(occupant.player == NULL || zeno_body_is_sound(&occupant.player->body));
    }
}

static void act_as_host(const fuzz_step *step)
{
    zeno_error error;
    if (step->actor == 0)
        FUZZ_REQUIRE(zeno_match_change_map(match, fuzz_fixture_map(), &error));
    else if (step->actor == 1)
        zeno_match_drain(match, !zeno_match_is_draining(match));
    else
        zeno_match_kick(match, step->actor, "out", &error);
}

static bool run(const uint8_t *bytes, size_t size)
{
    fuzz_restart_randomness();
    zeno_transport *clients = puppet_create(fuzz_fixture_peer_capacity(), true, require_readable);
    match = fuzz_fixture_match(clients, fuzz_fixture_authorizer());
    zeno_nanoseconds now = FUZZ_START_TIME;
    uint32_t ticks = 0;
    fuzz_script_reader reader = {.rest = bytes, .size = size};
    for (fuzz_step step; fuzz_script_next(&reader, ZENO_MOST_MESSAGE_BYTES, &step);) {
        for (uint32_t i = 0; i < step.ticks && ticks < FUZZ_MOST_TICKS; i++, ticks++) {
            zeno_match_tick(match, now += FUZZ_TICK);
            require_sound_world();
        }
        if (step.action < FUZZ_ACTION_HANG_UP)
            puppet_say(clients, (zeno_peer)step.actor, (zeno_channel)step.action, step.bytes, step.size);
        else if (step.action == FUZZ_ACTION_HANG_UP)
            puppet_hang_up(clients, (zeno_peer)step.actor, ZENO_LINK_LOST);
        else if (step.action == FUZZ_ACTION_LONG_WAIT)
            now += 3 * ZENO_SECOND;
        else if (step.action == FUZZ_ACTION_HOST && ticks++ < FUZZ_MOST_TICKS)
            act_as_host(&step);
    }
    zeno_match_tick(match, now + FUZZ_TICK);
    require_sound_world();
    const zeno_match_counters *counters = zeno_match_count(match);
    bool got_in = counters->snapshots_sent > 0 && counters->messages_refused == 0;
    zeno_match_destroy(match);
    zeno_transport_destroy(clients);
    return got_in;
}

/* A second client takes the first one's place, with the secret that the fixed randomness gave it. */
static void add_resume(fuzz_script *script, const fuzz_script *from_server)
{
    zeno_session_message message;
    zeno_welcome welcome = {0};
    fuzz_script_reader reader = {.rest = from_server->bytes, .size = from_server->size};
    for (fuzz_step step; fuzz_script_next(&reader, ZENO_MOST_MESSAGE_BYTES, &step);) {
        if (step.action == ZENO_CHANNEL_RELIABLE && zeno_session_message_read(&message, step.bytes, step.size))
            welcome = message.welcome;
    }
    message = (zeno_session_message){
        .hello = {ZENO_PROTOCOL_VERSION, ZENO_SIMULATION_VERSION, "again", "id", .resumed_player = welcome.player}};
    memcpy(message.hello.resume_secret, welcome.resume_secret, sizeof welcome.resume_secret);
    uint8_t bytes[ZENO_MOST_MESSAGE_BYTES];
    size_t size = zeno_session_message_write(&message, bytes, sizeof bytes);
    fuzz_script_add(script, (fuzz_step){ZENO_CHANNEL_RELIABLE, 1, 1, bytes, size});
    size = zeno_session_message_write(&(zeno_session_message){.type = ZENO_MESSAGE_READY}, bytes, sizeof bytes);
    fuzz_script_add(script, (fuzz_step){ZENO_CHANNEL_RELIABLE, 1, 1, bytes, size});
    fuzz_script_add(script, (fuzz_step){.action = FUZZ_ACTION_HOST, .ticks = 3});
}

static void make_seeds(fuzz_seed_sink *sink)
{
    static fuzz_script from_client;
    static fuzz_script from_server;
    for (fuzz_role role = 0; role < FUZZ_ROLE_COUNT; role++) {
        fuzz_fixture_record(role, &from_client, &from_server);
        sink(from_client.bytes, from_client.size);
        add_resume(&from_client, &from_server);
        sink(from_client.bytes, from_client.size);
    }
}

const fuzz_target FUZZ_INPUT = {run, make_seeds};
