/* A client, and a broken server that may send it anything: welcomes, maps, snapshots, events and the rest. Whatever
 * comes, all that the client gives a game to draw is finite and all its text is plain. The first byte sets options. */
#include "fuzz/puppet.h"
#include "fuzz/stage.h"

#include <math.h>
#include <string.h>

enum {
    SPECTATES = 1,
    SKIPS_PREDICTION = 2,
    MOST_LOOKED_AT = 16,
};

static void require_finite(zeno_xyz point)
{
    FUZZ_REQUIRE(isfinite(point.x) && isfinite(point.y) && isfinite(point.z));
}

static void look_at_player(const zeno_client_player *player)
{
    require_finite(player->position);
    require_finite(player->velocity);
    fuzz_require_plain(player->name);
}

static void look_at_world(const zeno_client *client)
{
    zeno_client_self self;
    if (zeno_client_get_self(client, &self))
        look_at_player(&self.player);
    zeno_client_player others[MOST_LOOKED_AT];
    size_t count = zeno_client_get_others(client, others, MOST_LOOKED_AT);
    for (size_t i = 0; i < count && i < MOST_LOOKED_AT; i++)
        look_at_player(&others[i]);
    zeno_client_arrow arrows[MOST_LOOKED_AT];
    count = zeno_client_get_arrows(client, arrows, MOST_LOOKED_AT);
    for (size_t i = 0; i < count && i < MOST_LOOKED_AT; i++)
        require_finite(arrows[i].position);

    zeno_client_effect effects[MOST_LOOKED_AT];
    zeno_client_ability ability;
    zeno_client_footing footing;
    zeno_client_get_effects(client, effects, MOST_LOOKED_AT);
    zeno_client_get_footing(client, &footing);
    if (zeno_client_get_arrow_kind(client, 0, &ability))
        fuzz_require_plain(ability.name);
    if (zeno_client_get_skill(client, 0, &ability))
        fuzz_require_plain(ability.name);
}

static void read_news(zeno_client *client)
{
    for (zeno_client_event event; zeno_client_next_event(client, &event);) {
        require_finite(event.position);
        fuzz_require_plain(event.name);
        fuzz_require_plain(event.other_name);
    }
    for (zeno_client_message message; zeno_client_next_message(client, &message);)
        FUZZ_REQUIRE(message.size <= sizeof message.bytes);
    zeno_client_scores scores;
    zeno_client_get_scores(client, &scores);
    zeno_client_get_statistics(client);
    zeno_client_status status = zeno_client_get_status(client);
    fuzz_require_plain(status.reason);
    fuzz_require_plain(status.server_name);
}

static void play_frame(zeno_client *client, zeno_nanoseconds now, uint32_t turn)
{
    fuzz_stage_act(client, turn);
    zeno_client_update_at(client, now);
    look_at_world(client);
    read_news(client);
}

static bool run(const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return false;
    zeno_client_options options = zeno_client_default_options();
    options.spectate = bytes[0] & SPECTATES;
    options.predict = !(bytes[0] & SKIPS_PREDICTION);
    zeno_transport *server = puppet_create(1, false, NULL);
    zeno_nanoseconds now = FUZZ_START_TIME;
    zeno_client *client = zeno_client_create(&options, server, now);
    FUZZ_REQUIRE(client != NULL);

    uint32_t turn = 0;
    fuzz_script_reader reader = {.rest = bytes + 1, .size = size - 1};
    for (fuzz_step step; fuzz_script_next(&reader, ZENO_MOST_MESSAGE_BYTES, &step);) {
        for (uint32_t i = 0; i < step.ticks && turn < FUZZ_MOST_TICKS; i++)
            play_frame(client, now += FUZZ_TICK, ++turn);
        if (step.action < FUZZ_ACTION_HANG_UP)
            puppet_say(server, 0, (zeno_channel)step.action, step.bytes, step.size);
        else if (step.action == FUZZ_ACTION_HANG_UP)
            puppet_hang_up(server, 0, (zeno_link_end)step.actor);
        else if (step.action == FUZZ_ACTION_LONG_WAIT)
            now += 3 * ZENO_SECOND;
    }
    play_frame(client, now + FUZZ_TICK, turn + 1);
    bool got_in = zeno_client_get_status(client).state == ZENO_CLIENT_PLAYING;
    zeno_client_free(client);
    return got_in;
}

static void make_seeds(fuzz_seed_sink *sink)
{
    static fuzz_script from_client;
    static fuzz_script from_server;
    static uint8_t seed[1 + FUZZ_MOST_SCRIPT_BYTES];
    for (fuzz_role role = 0; role < FUZZ_ROLE_COUNT; role++) {
        fuzz_stage_record(role, &from_client, &from_server);
        seed[0] = role == FUZZ_ROLE_SPECTATOR ? SPECTATES : 0;
        memcpy(seed + 1, from_server.bytes, from_server.size);
        sink(seed, 1 + from_server.size);
    }
    seed[0] = SKIPS_PREDICTION;
    sink(seed, 1 + from_server.size);
}

const fuzz_target FUZZ_SNAPSHOT = {run, make_seeds};
